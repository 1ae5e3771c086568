"""From a question as it is typed to the statement that it asks about.

Begin with `question`, which is the result, and `reading`, which takes the steps in order.
"""

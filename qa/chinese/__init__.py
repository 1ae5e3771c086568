"""Chinese questions: reading them, and answering them from whole sentences without a verifier.

Begin with `reading` for the question, and `route` for the answer. The steps are those of `qa.sentences`,
whose ranker is shared, but they compare characters and not the words of a tree.
"""

"""Conditions on the answers to a list question, which code checks exactly.

Begin with `kinds`, which has the conditions. `reading` finds them in a question.
"""

"""What must hold of the facts: the rule file, inference by it, and violations of it.

Begin with `model`, which says what a rule is. `file` reads rules, `inference` answers questions by them,
and `check` finds the facts that break them.
"""

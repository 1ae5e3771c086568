"""What must hold of the facts: the rule file, inference by it, and violations of it."""

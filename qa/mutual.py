"""Relations that hold in either order."""

MUTUAL_VERBS = frozenset([
    "marry", "marry to", "wed", "meet", "meet with", "divorce", "border", "merge with", "collide with",
    "collaborate with", "compete with", "compete against", "draw with", "negotiate with", "play against",
])  # fmt: skip
"""What one does to another, the other does to them."""

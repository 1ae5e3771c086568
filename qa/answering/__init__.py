"""From what supports and denies each candidate to a verdict and its answers."""

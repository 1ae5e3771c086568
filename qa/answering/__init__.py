"""From what supports and denies each candidate to a verdict and its answers.

Begin with `answerer`. It has `gathering` collect the supports, `positions` weigh them, and `replies` write
them out. `assembly` puts these together for a build.
"""

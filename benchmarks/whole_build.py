"""Build a corpus on two workers, and print the time, the memory of all processes together, and the counts.

    python benchmarks/whole_build.py NEWS BUILD

For a cold run, point POSTULATE_HOME at a new folder and run `postulate download` first.
"""

import sys
from pathlib import Path

from scale import measure

if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(measure(Path(sys.argv[1]), Path(sys.argv[2])))

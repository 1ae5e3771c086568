"""Compile the table of given names that nearly always go with one pronoun.

pip install nomquamgender
python tools/compile_pronouns.py
"""

import gzip
import json
from importlib.metadata import distribution
from pathlib import Path

from postulate.pipeline.rules.given_names import TABLE

FEWEST_SOURCES, FEWEST_BEARERS = 18, 1000
MOST_EXCEPTIONS = 0.03

if __name__ == "__main__":
    path = distribution("nomquamgender").locate_file("nomquamgender/name_data.json")
    women = {
        name: share
        for name, (sources, bearers, share, _) in sorted(json.loads(Path(str(path)).read_bytes()).items())
        if sources >= FEWEST_SOURCES and bearers >= FEWEST_BEARERS and name.isalpha()
    }
    table = {
        "he": " ".join(name for name, share in women.items() if share <= MOST_EXCEPTIONS),
        "she": " ".join(name for name, share in women.items() if share >= 1 - MOST_EXCEPTIONS),
    }
    TABLE.write_bytes(gzip.compress(json.dumps(table).encode(), mtime=0))
    print({pronoun: len(names.split()) for pronoun, names in table.items()})

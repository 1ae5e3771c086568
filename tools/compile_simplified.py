"""Compile the simplified form of each traditional character from CC-CEDICT, which is under CC BY-SA 4.0.

python tools/compile_simplified.py cedict_1_0_ts_utf-8_mdbg.txt.gz
"""

import gzip
import json
import sys
from collections import Counter, defaultdict

from postulate.smoothing.languages import has_han
from postulate.smoothing.simplified import TABLE

MOSTLY = 0.9
"""A character that stays as it is in more of the entries than this leaves is also a simplified one."""

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    forms = defaultdict[str, Counter[str]](Counter)
    with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
        for traditional, plain, _ in (line.split(" ", 2) for line in lines if not line.startswith("#")):
            for old, new in zip(traditional, plain, strict=False):
                forms[old][new] += 1
    table = {
        old: new.most_common(1)[0][0]
        for old, new in sorted(forms.items())
        if has_han(old) and new[old] < (1 - MOSTLY) * new.total()
    }
    # What others become must not change again.
    table = {old: new for old, new in table.items() if old not in set(table.values())}
    TABLE.write_text(json.dumps(["".join(table), "".join(table.values())], ensure_ascii=False), "utf-8")
    print(f"{TABLE}: {len(table):,} characters")

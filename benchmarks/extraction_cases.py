"""Score extraction on a file of cases, and print those that fail.

    python benchmarks/extraction_cases.py CASES.jsonl

A case has `text` and lists of [subject, predicate, object]: `has` (asserted, and not negated), `denied`
(negated) and `lacks` (not stated as a fact). `types` gives the argument types of the first in `has`.
"""

import json
import sys
from pathlib import Path
from typing import Any

from postulate.eg import Triple
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor


def matching(expected: list[str], triples: list[Triple]) -> list[Triple]:
    subject, predicate, direct = (part.lower() for part in expected)
    return [
        triple
        for triple in triples
        if subject in triple.subject.lower()
        and direct in triple.object.lower()
        and set(predicate.split()) <= set(triple.predicate.split())
    ]


def is_right(case: dict[str, Any], triples: list[Triple]) -> bool:
    facts = [triple for triple in triples if triple.asserted and not triple.negated]
    denials = [triple for triple in triples if triple.negated]
    return (
        all(matching(expected, facts) for expected in case.get("has", []))
        and all(matching(expected, denials) for expected in case.get("denied", []))
        and not any(matching(expected, facts) for expected in case.get("lacks", []))
        and (
            "types" not in case
            or case["types"] in [[t.subject_type, t.object_type] for t in matching(case["has"][0], facts)]
        )
    )


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cases = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    found = Extractor(cache=False).extract([Article("case", case["text"]) for case in cases])
    wrong = [(case, one) for case, one in zip(cases, found, strict=True) if not is_right(case, one.triples)]
    for case, one in wrong:
        print(repr(case["text"]), [triple[:8] for triple in one.triples])
    print(f"{len(cases) - len(wrong)} of {len(cases)} right")


if __name__ == "__main__":
    main()

"""Build some articles, put a file of questions to them, and print those that are answered wrongly.

    python benchmarks/question_cases.py ARTICLES.jsonl QUESTIONS.jsonl [--method NAME] [--lang CODE]

A case has `kind`, `question`, and the lists `verdict` (any of these is right), `has` (each is part of some
answer, in any letter case) and `lacks` (none is). Every answer must also quote a sentence of the articles.
"""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from postulate.common import QueryError
from postulate.pipeline.build import build
from postulate.qa import Reasoner
from postulate.smoothing.languages import ENGLISH, language_of


def faults(case: dict[str, Any], reasoner: Reasoner, corpus: str) -> Iterator[str]:
    try:
        reply = reasoner.ask(case["question"])
        verdict, answers = reply.verdict, reply.answers
    except QueryError:
        verdict, answers = "unknown", []
    texts = [answer.text for answer in answers]

    def is_given(name: str) -> bool:
        return any(name.lower() in text.lower() for text in texts)

    if verdict not in case["verdict"]:
        yield f"the verdict is {verdict}, not {' or '.join(case['verdict'])}"
    yield from (f"{name} is not among {texts}" for name in case.get("has", []) if not is_given(name))
    yield from (f"{name} is among {texts}" for name in case.get("lacks", []) if is_given(name))
    for answer in answers:
        if not any(" ".join(each.sentence.split()) in corpus for each in answer.evidence):
            yield f"{answer.text} quotes no sentence of the articles"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--method")
    parser.add_argument("--lang", help="By default, that of the questions.")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.questions.read_bytes().splitlines() if line.strip()]
    written = language_of(" ".join(case["question"] for case in cases))
    asked, right = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        built = build(options.articles, Path(folder, "build"), lang=options.lang or (written or ENGLISH).code)
        articles = built.articles().to_table(columns=["title", "text"]).to_pylist()
        corpus = "\n".join(" ".join(text.split()) for each in articles for text in each.values() if text)
        reasoner = Reasoner.open(built.path, method=options.method)
        for case in cases:
            if found := list(faults(case, reasoner, corpus)):
                print(f"{case['kind']}: {case['question']} ({'; '.join(found)})", flush=True)
            asked[case["kind"]] += 1
            right[case["kind"]] += not found
    print(", ".join(f"{kind} {right[kind]}/{count}" for kind, count in asked.items()))
    print(f"{right.total()} of {len(cases)} right ({right.total() / len(cases):.1%})")


if __name__ == "__main__":
    main()

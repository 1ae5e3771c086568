"""Time questions to an open build, beside an extractive reader on ten passages, with the same threads.

    python benchmarks/question_speed.py BUILD [--count 100] [--questions FILE] [--method NAME]

Questions are made from facts drawn at random, so an entity is asked about as often as it is mentioned. One in
four has another fact's predicate, and so most likely no answer. Each is asked once. The reader's retrieval
is not timed, which favours it.
"""

import argparse
import random
import re
import resource
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil
import pyarrow.dataset as ds

from postulate.common import QueryError
from postulate.datasets.question_peers import as_question, read
from postulate.eg import Triple
from postulate.pipeline.spacy_parser import DEFAULT_PARSER, load_parser
from postulate.pipeline.statements.claims import content_words
from postulate.pipeline.statements.inflection import inflected
from postulate.pipeline.stored import Build
from postulate.qa import Reasoner
from postulate.qa.facts.store import Facts
from postulate.smoothing.runtime import load_network, thread_count
from postulate.smoothing.settings import DEFAULT_ENCODER, DEFAULT_VERIFIER

PASSAGES, WORDS, WARM_UP = 10, 100, 8

OF_SUBJECT = (
    "What did {subject} {verb}?",
    "Who did {subject} {verb}?",
    "{subject} {verbs} [MASK].",
    "Did {subject} {verb} {object}?",
    "When did {subject} {verb} {object}?",
    "Where did {subject} {verb} {object}?",
)
OF_OBJECT = ("Who {verbs} {object}?", "Which {kind} {verbs} {object}?", "[MASK] {verbs} {object}.")
OF_COMMONEST = (
    "Who criticised {}?",
    "Who supports {}?",
    "What did {} announce?",
    "Who did {} defeat?",
    "Which company works with {}?",
    "{} is in [MASK].",
)


def made_questions(path: Path, count: int) -> list[str]:
    triples, chance = Build.open(path).triples(), random.Random(0)
    total = triples.count_rows()
    rows = triples.take(sorted(chance.sample(range(total), min(total, 20 * count)))).to_pylist()
    facts = [
        fact
        for fact in (Triple(*(row[field] for field in Triple._fields)) for row in rows)
        if fact.asserted and fact.subject_key and fact.object_key and fact.predicate.split()[0] != "be"
    ]
    chance.shuffle(facts)
    questions: dict[str, None] = {}
    for fact in facts:
        if forms := OF_SUBJECT * fact.subject_named + OF_OBJECT * fact.object_named:
            verb = (chance.choice(facts) if len(questions) % 4 == 3 else fact).predicate
            text = chance.choice(forms).format(
                subject=fact.subject,
                object=fact.object if fact.object_named else f"the {fact.object}",
                verb=verb,
                verbs=" ".join(inflected(verb.split())),
                kind=fact.subject_type.replace("_", " "),
            )
            questions[text] = None
    return list(questions)[:count]


def commonest_entity(path: Path) -> tuple[str, int]:
    triples, mentions = Build.open(path).triples(), Counter[str]()
    for side in ("subject", "object"):
        counts = triples.to_table(columns=[side], filter=ds.field(f"{side}_named"))[side].value_counts()
        mentions.update({row["values"]: row["counts"] for row in counts.to_pylist()})
    return mentions.most_common(1)[0]


def load_models() -> None:
    text = " ".join(["The weights of a model are read when it is first run."] * 8)
    load_parser(DEFAULT_PARSER).parse([text])
    encoder, verifier = load_network(DEFAULT_ENCODER, "encoder"), load_network(DEFAULT_VERIFIER, "verifier")
    list(encoder.run(encoder.tokenize([text]), "sentence"))
    list(verifier.run(verifier.tokenize([(text, "It is read.")]), "logits"))


def retrieve(path: Path, questions: Sequence[str]) -> list[list[tuple[str, str]]]:
    """For each question ten sentences by BM25, each with the hundred words of its article around it."""
    build = Build.open(path)
    facts, found = Facts(build), []
    for question in questions:
        text = question.replace("[MASK]", "")
        names = [name for name in re.findall(r"[A-Z]\w+(?: [A-Z]\w+)*", text) if content_words(name)]
        found.append(facts.sentences(names, sorted(content_words(text)), PASSAGES))
    wanted = ds.field("id").isin(list({each.article for some in found for each in some}))
    texts = dict(
        zip(*build.articles().to_table(["id", "text"], filter=wanted).to_pydict().values(), strict=True)
    )
    pairs = [[(each.text, around(each.text, texts[each.article])) for each in some] for some in found]
    # A search engine fills its ten places even when little matches.
    spare = [pair for some in pairs for pair in some]
    return [some + random.Random(0).choices(spare, k=PASSAGES - len(some)) for some in pairs]


def around(sentence: str, article: str) -> str:
    words = article.split()
    before = len(article[: max(0, article.find(sentence[:40]))].split())
    start = max(0, min(before - (WORDS - len(sentence.split())) // 2, len(words) - WORDS))
    return " ".join(words[start : start + WORDS])


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--count", type=int, default=100, help="How many questions to make.")
    parser.add_argument("--questions", type=Path, help="A file with a question a line, in their place.")
    parser.add_argument("--method")
    options = parser.parse_args()
    # Scanning the triples takes memory that answering does not.
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        made = other.submit(made_questions, options.build, WARM_UP + options.count).result()
        entity, mentions = other.submit(commonest_entity, options.build).result()
    warm_up, questions = made[:WARM_UP], made[WARM_UP:]
    if options.questions:
        lines = options.questions.read_text(encoding="utf-8-sig").splitlines()
        questions = list(dict.fromkeys(filter(None, map(str.strip, lines))))

    load_models()
    models = psutil.Process().memory_info().rss
    reasoner, verdicts = Reasoner.open(options.build, method=options.method), Counter[str]()

    def ask(question: str) -> None:
        try:
            verdicts[reasoner.ask(question).verdict] += 1
        except QueryError:
            verdicts["not understood"] += 1

    print(
        f"Opening, and {WARM_UP} questions to warm up: {sum(seconds(partial(ask, q)) for q in warm_up):.1f} s"
    )
    verdicts.clear()
    ours = [seconds(partial(ask, question)) for question in questions]
    median, ninth = np.percentile(ours, [50, 90])
    print(f"{len(questions)} questions, {thread_count()} threads: {dict(verdicts.most_common())}")
    print(f"Median {median:.3f} s, nine in ten within {ninth:.3f} s")
    print(f"Slowest: {max(ours):.2f} s, {questions[int(np.argmax(ours))]}")
    print(f"The commonest entity is {entity}, in {mentions:,} triples:")
    for question in (form.format(entity) for form in OF_COMMONEST):
        print(f"  {seconds(partial(ask, question)):.2f} s  {question}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if psutil.MACOS else 1024)
    print(f"Peak resident memory: {(peak - models) / 1e9:.2f} GB beyond the models' {models / 1e9:.2f} GB")

    import torch

    torch.set_num_threads(thread_count())
    retrieved = retrieve(options.build, questions)
    for place, name in ((1, f"passages of {WORDS} words"), (0, "single sentences")):
        jobs = [
            partial(read, as_question(question), [pair[place] for pair in pairs])
            for question, pairs in zip(questions, retrieved, strict=True)
        ]
        jobs[0]()
        theirs = np.median([seconds(job) for job in jobs])
        print(f"The reader on ten {name}: median {theirs:.3f} s. We are {theirs / median:.1f} times as fast.")


if __name__ == "__main__":
    main()

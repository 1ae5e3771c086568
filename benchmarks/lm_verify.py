"""`lm verify` beside retrieval with an NLI cross-encoder, on true claims and on false ones made from them.

python benchmarks/lm_verify.py --data DIR --split test --count 50

The true claims are LAMA's facts in their templates, checked against its evidence sentences, and CaRB's
tuples, checked against its sentences. Each is also reversed, negated, and given another fact's subject or
object. None of this uses Postulate's extraction.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.stats import bootstrap

from postulate.datasets import carb
from postulate.datasets.catalogue import sources
from postulate.datasets.denials import negated_cloze
from postulate.datasets.question_files import MASK, SUBJECT, detokenise
from postulate.datasets.question_peers import Retrieval
from postulate.datasets.question_sets import (
    QuestionSet,
    as_articles,
    build_of,
    half_of,
    holds,
    read_question_set,
)
from postulate.lm.verifying import verify
from postulate.qa import Reasoner
from postulate.smoothing.runtime import load_network
from postulate.smoothing.sentences import PREPOSITIONS
from postulate.smoothing.settings import DEFAULT_VERIFIER

KINDS = ("true", "reversed", "negated", "swapped")
PEERS = (DEFAULT_VERIFIER, "cross-encoder/nli-MiniLM2-L6-H768")
Fact = tuple[str, str, str]
"""A subject, a statement with a place for each argument, and an object."""


def lama_facts(name: str, split: str, data: Path | None) -> tuple[QuestionSet, list[Fact]]:
    found = read_question_set(name, split, data)
    return found, [
        (each.subject, each.cloze or "", each.gold[0])
        for each in found.questions
        # A fact that its evidence does not even name is supported by nothing.
        if any(holds(text, each.gold[0]) for text in each.evidence)
    ]


def carb_facts(split: str, data: Path | None) -> tuple[QuestionSet, list[Fact]]:
    source = sources()["carb"]
    gold = carb.read_gold(source.locate("dev.txt", data), source.locate("gold/dev.tsv", data))
    facts = []
    for sentence, tuples in gold.items():
        for first, relation, second in tuples if half_of(sentence) == split else ():
            # With "is" or "has" alone, the reverse is often true too.
            if first[:1].isupper() and len(first.split()) > 1 and 0 < len(second.split()) <= 6:
                if (
                    relation not in ("is", "was", "are", "were", "has", "had")
                    and second.split()[0] not in PREPOSITIONS
                ):
                    facts.append(
                        (
                            detokenise(first.split()),
                            f"{SUBJECT} {relation} {MASK}.",
                            detokenise(second.split()),
                        )
                    )
                    break
    random.Random(0).shuffle(facts)
    articles = as_articles(detokenise(sentence.split()) for sentence in gold)
    return QuestionSet("carb", split, articles, [], source), facts


def claims_of(facts: list[Fact], count: int) -> list[list[str]]:
    """For each fact, a claim of each kind."""
    chance, alike = random.Random(0), defaultdict[str, list[Fact]](list)
    for fact in facts:
        alike[fact[1]].append(fact)
    known, rows = set(facts), []
    for subject, cloze, answer in facts:
        if len(rows) == count:
            break
        pool = alike[cloze] if len(alike[cloze]) > 10 else facts
        is_subject = len(rows) % 2
        swaps = [(each[0], cloze, answer) if is_subject else (subject, cloze, each[2]) for each in pool]
        if denial := negated_cloze(cloze):
            swapped = chance.choice([each for each in swaps if each not in known])
            variants = [
                (subject, cloze, answer),
                (answer, cloze, subject),
                (subject, denial, answer),
                swapped,
            ]
            texts = [text.replace(SUBJECT, first).replace(MASK, second) for first, text, second in variants]
            rows.append([text[0].upper() + text[1:] for text in texts])
    return rows


def ours(claim: str, reasoner: Reasoner) -> str:
    verdicts = {each.verdict for each in verify(claim, reasoner)}
    return (
        "supported"
        if verdicts == {"supported"}
        else "contradicted"
        if "contradicted" in verdicts
        else "unseen"
    )


def peer(claim: str, passages: list[str], name: str) -> tuple[str, float]:
    """Supported if any passage entails it, and else contradicted if the best match contradicts it."""
    network = load_network(name, "verifier")
    labels = [label[:6] for label in network.description["labels"]]
    logits = np.zeros((len(passages), len(labels)))
    for places, batch in network.run(network.tokenize([(each, claim) for each in passages]), "logits"):
        logits[places] = batch
    chosen = [labels[best] for best in logits.argmax(1)]
    entailment = (np.exp(logits) / np.exp(logits).sum(1, keepdims=True))[:, labels.index("entail")].max()
    verdict = "supported" if "entail" in chosen else "contradicted" if chosen[0] == "contra" else "unseen"
    return verdict, float(entailment)


def precision(marked: np.ndarray) -> float:
    return marked[:, 0].sum() / max(marked.sum(), 1)


def report(records: list[dict], seconds: dict[str, float]) -> None:
    marks = {name: np.array([each[name] for each in records]).reshape(-1, len(KINDS)) for name in seconds}
    supported = {name: each == "supported" for name, each in marks.items()}
    for name in PEERS:
        chances = np.array([each[f"{name} chance"] for each in records]).reshape(-1, len(KINDS))
        strict = np.sort(chances[:, 0])[-max(supported["verify"][:, 0].sum(), 1)]
        supported[f"{name}, at our recall"] = chances >= strict
    print(f"{len(records) // len(KINDS)} facts. Marked supported:", *KINDS, sep=" | ")
    for name, marked in supported.items():
        lead = bootstrap(
            (np.arange(len(marked)),),
            lambda rows, marked=marked: precision(supported["verify"][rows]) - precision(marked[rows]),
            method="percentile",
            n_resamples=2000,
            rng=0,
        ).confidence_interval
        print(
            name,
            *marked.sum(0),
            f"precision {precision(marked):.3f}",
            f"our lead [{lead.low:.3f}, {lead.high:.3f}]",
            sep=" | ",
        )
    print("Marked contradicted:")
    for name, each in marks.items():
        print(
            name,
            *(each == "contradicted").sum(0),
            f"{seconds[name] / seconds['verify']:.2f} of our time",
            sep=" | ",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--count", type=int, default=50, help="facts of each set")
    parser.add_argument("--claims", type=Path, help="a file for each claim and its verdicts")
    given = parser.parse_args()
    sets = [lama_facts(name, given.split, given.data) for name in ("google-re", "t-rex")]
    records, seconds = [], dict.fromkeys(["verify", *PEERS], 0.0)
    for corpus, facts in [*sets, carb_facts(given.split, given.data)]:
        reasoner, retrieval = Reasoner.open(build_of(corpus)), Retrieval(corpus)
        for row in claims_of(facts, given.count):
            for kind, claim in zip(KINDS, row, strict=True):
                passages = [passage for passage, _ in retrieval.passages(claim)]
                record = {"set": corpus.name, "kind": kind, "claim": claim, "passages": passages}
                for name in seconds:
                    start = time.process_time()
                    if name == "verify":
                        record[name] = ours(claim, reasoner)
                    else:
                        record[name], record[f"{name} chance"] = peer(claim, passages, name)
                    seconds[name] += time.process_time() - start
                records.append(record)
    if given.claims:
        given.claims.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    report(records, seconds)


if __name__ == "__main__":
    main()

"""Estimate how often each extraction rule is right, and write it to qa/facts/data/confidence.json.

    python tools/fit_confidence.py BUILD

Random facts are written as sentences, and the verifier says whether each follows from the sentence that it
was read from. So the shares are model-labelled, and the verifier's own errors count against the rule.
"""

import json
import random
import sys
from collections import defaultdict

import pyarrow.dataset as ds

from postulate.eg import Triple
from postulate.pipeline.stored import Build
from postulate.qa.facts.belief import CONFIDENCE_FILE, USUAL
from postulate.qa.facts.prose import write_fact
from postulate.smoothing.settings import DEFAULT_VERIFIER
from postulate.smoothing.verifier import load_verifier

FILES_READ, FOR_EACH_RULE, LONGEST_SENTENCE = 12, 40, 250
PRIOR = 40
"""Each rule starts with so many facts at the share of all rules, since its own sample is small."""


def facts_by_rule(path: str) -> dict[str, list[Triple]]:
    files = Build.open(path).files("triples")
    is_fact = ds.field("asserted") & (ds.field("subject_key") != "") & (ds.field("object_key") != "")
    table = ds.dataset(files[:: len(files) // FILES_READ + 1]).to_table(list(Triple._fields), filter=is_fact)
    found = defaultdict(list)
    for fact in map(Triple._make, zip(*table.to_pydict().values(), strict=True)):
        # The verifier sees one sentence, and so cannot tell who "she" is.
        is_told = fact.subject in fact.sentence and fact.object in fact.sentence
        if is_told and not fact.speaker and len(fact.sentence) <= LONGEST_SENTENCE:
            found[fact.rule].append(fact)
    return found


def main(path: str) -> None:
    facts, verifier, right, judged = facts_by_rule(path), load_verifier(DEFAULT_VERIFIER), {}, {}
    for rule, own in sorted(facts.items()):
        sample = random.Random(0).sample(own, min(len(own), FOR_EACH_RULE))
        odds = verifier.log_odds([(fact.sentence, write_fact(fact)) for fact in sample])
        right[rule], judged[rule] = int((odds > 0).sum()), len(sample)
        print(f"{rule}: {right[rule]} of {judged[rule]}")
    usual = sum(right[rule] / judged[rule] * len(facts[rule]) for rule in facts) / sum(
        map(len, facts.values())
    )
    shares = {rule: round((right[rule] + PRIOR * usual) / (judged[rule] + PRIOR), 2) for rule in right}
    CONFIDENCE_FILE.write_text(json.dumps({USUAL: round(usual, 2), **shares}, indent=2) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])

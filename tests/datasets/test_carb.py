"""CaRB's scoring and its command, on invented sentences."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.datasets.carb import Phrases, estimates, evaluate_carb, match, tally
from postulate.datasets.catalogue import sources


def literal_match(gold, predicted):
    def shared(wanted, given):
        spare = given.split()
        for word in wanted.split():
            if word in spare:
                spare.remove(word)
        return len(given.split()) - len(spare), spare

    count, spare = shared(gold.relation, predicted.relation)
    if "be" in spare and {"be", "is", "was"} & set(gold.relation.split()):
        count += 1
    if count == 0:
        return 0, 0
    straight = shared(gold.first, predicted.first)[0] + shared(gold.second, predicted.second)[0]
    crossed = shared(gold.first, predicted.second)[0] + shared(gold.second, predicted.first)[0]
    count += max(straight, crossed) if "said" in gold.relation else straight
    return count / len(" ".join(predicted).split()), count / len(" ".join(gold).split())


def literal_tally(gold, predicted):
    recall = sum(max((literal_match(g, p)[1] for p in predicted), default=0) for g in gold)
    precision, wanted, given = 0, list(gold), list(predicted)
    while wanted and given:
        g, p = max(((g, p) for g in wanted for p in given), key=lambda pair: literal_match(*pair)[0])
        precision += literal_match(g, p)[0]
        wanted.remove(g)
        given.remove(p)
    return precision, len(predicted), recall, len(gold)


PART = st.lists(st.sampled_from(["a", "A", "b", "be", "is", "was", "said"]), max_size=4).map(" ".join)
TUPLES = st.lists(st.builds(Phrases, PART, PART, PART), max_size=4)


@given(TUPLES, TUPLES)
def test_the_scoring_equals_a_literal_version(gold, predicted):
    assert tally(gold, predicted) == pytest.approx(literal_tally(gold, predicted))


def test_an_example_worked_by_hand():
    gold = [Phrases("Ada", "sold", "the farm in May"), Phrases("Bo", "said", "it rained")]
    predicted = [
        Phrases("Ada", "sold", "the farm"),  # 4 of its 4 words, and of the gold 6
        Phrases("Ada", "sold the farm in", "May"),  # 3 of 6, but that gold tuple is taken
        Phrases("it rained hard", "said", "Bo"),  # 4 of 5, and all of the gold, in the other order
    ]
    found = estimates([tally(gold, predicted), tally([Phrases("Cy", "ran", "")], [])])
    precision, recall = (1 + 4 / 5) / 3, (4 / 6 + 1 + 0) / 3
    f1 = 2 * precision * recall / (precision + recall)
    assert [estimate.value for estimate in found.values()] == pytest.approx([precision, recall, f1])
    assert found["recall"][1:] == pytest.approx((0, (4 / 6 + 1) / 2))
    assert match(gold[0], Phrases("Ada", "Sold", "the farm in May")) == (0, 0)


SENTENCES = ["Volvo hired Ada Lind in May .", "She may buy a farm .", "Hello ."]
GOLD = [
    f"{SENTENCES[0]} \thired\tVolvo\tAda Lind\tin May\tC: Bo said",
    f"{SENTENCES[1]}\tmay buy\tShe\ta farm",
]


@pytest.fixture
def copy(tmp_path):
    (tmp_path / "carb" / "gold").mkdir(parents=True)
    (tmp_path / "carb" / "dev.txt").write_text("\n".join(SENTENCES) + "\n")
    (tmp_path / "carb" / "gold" / "dev.tsv").write_text("\n".join(GOLD) + "\n")
    return tmp_path


def postulate(*arguments):
    command = [sys.executable, "-m", "postulate.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_command_needs_no_build(copy):
    done = postulate("evaluate", "carb", "--data", copy, "--json")
    found = json.loads(done.stdout)["carb"]
    assert (found["sentences"], found["gold"], found["predicted"]) == (3, 2, 2)
    assert (found["precision"], found["recall"]) == pytest.approx((1, (4 / 6 + 1) / 2))
    assert "not the published one" in done.stderr
    assert "Only the dev split" in postulate("evaluate", "carb", "--split", "test").stderr


def test_what_is_scored_is_what_extract_prints(copy):
    articles = copy / "articles.jsonl"
    articles.write_text("".join(json.dumps({"text": sentence}) + "\n" for sentence in SENTENCES))
    printed = map(json.loads, postulate("extract", articles, "--json").stdout.splitlines())
    scored = [phrases for found in evaluate_carb(copy).predicted.values() for phrases in found]
    assert sorted(scored) == sorted(
        (t["subject_text"], t["predicate_text"], t["object_text"]) for t in printed
    )


@pytest.mark.parametrize(
    ("text", "message"), [("", "no tuples"), ("Hello .\tis", "Line 1"), ("Other .\tis\ta\tb", "Line 1")]
)
def test_a_damaged_copy_is_refused(copy, text, message):
    (copy / "carb" / "gold" / "dev.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        evaluate_carb(copy)


def test_the_files_are_pinned():
    source = sources()["carb"]
    assert len(source.url.split("/")[5]) == 40
    assert {file: len(digest) for file, digest in source.sha256.items()} == {
        "dev.txt": 64,
        "gold/dev.tsv": 64,
    }

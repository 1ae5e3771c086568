"""Every sentence here is invented."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError, QueryError
from postulate.lm.verifying import verify, verify_list
from postulate.lm.verifying.splitting import split_claims
from postulate.pipeline.build import build
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.qa import Reasoner

ARTICLES = [
    "Norcap bought Velia in 2016.",
    "Ada Lind was born in Oslo. She founded Norcap.",
    "Calder did not buy Brightline.",
    "Clara Holm is a Danish jazz pianist.",
    "Kai Berg (born 4 May 1962) is a rower.",
    "The Harbour Commission began an investigation in late 1995.",
    "Kestrel acquired Dovetail in 2019.",
    "Kestrel did not acquire Dovetail in 2019.",
    "Tormund plans to buy Ashford.",
    'Ada Lind wrote "Wolf Light" in 1994. Ada Lind wrote "Wind, Sand and Salt" in 1998.',
    'Ada Lind wrote "The Long Road" in 2001. Bo Quist wrote "Winter" in 1990.',
]
QUESTION = "Which books by Ada Lind start with W?"


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verifying")
    lines = (
        json.dumps({"id": f"a{n}", "date": "2020-03-01", "text": text}) for n, text in enumerate(ARTICLES)
    )
    (folder / "articles.jsonl").write_text("\n".join(lines))
    return Reasoner.open(build([folder / "articles.jsonl"], folder / "build").path)


def claims(text):
    return [claim.text for claim in split_claims(text, DEFAULT_PARSER)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Norcap bought Velia and Calder.", ["Norcap bought Velia.", "Norcap bought Calder."]),
        ("Ada Lind left Norcap. She owns Velia.", ["Ada Lind left Norcap.", "Ada Lind owns Velia."]),
        (
            "Sure! Here is what I found:\n\n1. **Norcap** owns Velia.[1]\n\nI hope this helps!",
            ["Norcap owns Velia."],
        ),
        ("Does Norcap own Velia? Yes, Norcap owns Velia.", ["Norcap owns Velia."]),
        ("Leeds beat Derby, and Derby beat Leeds.", ["Leeds beat Derby.", "Derby beat Leeds."]),
        ("The ferry sank.", ["The ferry sank."]),
    ],
)
def test_a_text_is_split_into_claims(text, expected):
    assert claims(text) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Norcap bought Velia because Calder sued Tormund.",
        "Norcap bought Velia for $40 million.",
        "Officials said that Norcap bought Velia.",
        "President Lind met Bo Quist at the Winter Palace.",
    ],
)
def test_what_the_facts_leave_out_is_checked_in_the_whole_sentence(sentence):
    assert sentence in claims(sentence)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Norcap owns Velia.", "supported"),
        ("Calder didn't buy Brightline.", "supported"),
        ("Kai Berg was born in the year 1962.", "supported"),
        ("Calder bought Brightline.", "contradicted"),
        ("Norcap did not buy Velia.", "contradicted"),
        ("Clara Holm is not a pianist.", "contradicted"),
        ("The Harbour Commission did not begin an investigation in late 1995.", "contradicted"),
        ("Velia bought Norcap.", "unseen"),
        ("An investigation in late 1995 began the Harbour Commission.", "unseen"),
        ("Calder bought Velia.", "unseen"),
        ("Norcap bought Velia in 2011.", "unseen"),
        ("Tormund bought Ashford.", "unseen"),
    ],
)
def test_a_claim_gets_its_verdict_and_evidence(news, claim, verdict):
    [checked] = verify(claim, news)
    assert checked.verdict == verdict
    assert bool(checked.evidence) == (verdict != "unseen")
    assert all(any(each.sentence in article for article in ARTICLES) for each in checked.evidence)


def test_a_true_half_does_not_carry_a_false_one(news):
    checked = verify("Ada Lind, who founded Norcap, was born in Madrid.", news)
    assert {each.claim: each.verdict for each in checked} == {
        "Ada Lind founded Norcap.": "supported",
        "Ada Lind was born in Madrid.": "unseen",
    }


def test_a_disputed_claim_shows_both_sides(news):
    [checked] = verify("Kestrel acquired Dovetail.", news)
    assert checked.verdict == "contradicted"
    assert "not" in checked.evidence[0].sentence and "not" not in checked.otherwise[0].sentence


@pytest.mark.parametrize(
    "answer",
    [
        ["Wolf Light", "The Long Road", "Winter"],
        "Here they are:\n1. **Wolf Light** (1994)\n2. The Long Road - a novel\n3. Winter\n\nEnjoy!",
        "1. Reason: it starts with W. Title: Wolf Light\n2. Reason: none. Title: Long Road\n3. Title: Winter",
        'She wrote "Wolf Light," "The Long Road" and "Winter".',
        "She wrote wolf light, The Long Road, and Winter.",
        "Wolf Light\nThe Long Road\nWinter\nWolf Light",
    ],
)
def test_a_list_is_scored_however_it_is_written(news, answer):
    report = verify_list(answer, QUESTION, news)
    assert [item.verdict for item in report.items] == ["satisfied", "unsatisfied", "irrelevant"]
    assert report.scores[:5] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0.5, 0])
    assert report.missing == ["Wind, Sand and Salt"]


def test_a_title_keeps_its_comma_and_its_and(news):
    assert verify_list("Wind, Sand and Salt and Wolf Light.", QUESTION, news).scores.all_correct == 1
    assert verify_list("None.", QUESTION, news).items == []


@settings(max_examples=10)
@given(st.lists(st.sampled_from(["Wolf Light", "Wind, Sand and Salt", "The Long Road", "Emma"]), min_size=1))
def test_the_scores_are_the_shares_of_the_verdicts(news, titles):
    report = verify_list("\n".join(f"- {title}" for title in titles), QUESTION, news)
    verdicts = [item.verdict for item in report.items]
    assert len(verdicts) == len(set(titles))
    for verdict in ("irrelevant", "satisfied", "unsatisfied"):
        assert getattr(report.scores, verdict) == pytest.approx(verdicts.count(verdict) / len(verdicts))


def test_what_cannot_be_checked_is_refused(news):
    with pytest.raises(InputError, match="no text"):
        verify(" \n", news)
    with pytest.raises(InputError, match="at most 100,000"):
        verify("Norcap owns Velia. " * 10_000, news)
    with pytest.raises(QueryError, match="--lang zh"):
        verify("谷歌收购了优酷。", news)
    with pytest.raises(InputError, match="-b DIR"):
        verify("Norcap owns Velia.", Reasoner.open())
    with pytest.raises(InputError, match="asks for yes or no"):
        verify_list("Velia", "Did Norcap buy Velia?", news)


def test_a_question_with_no_right_answer_says_why(news):
    assert "has no answer" in verify_list("Velia", "What does Tormund own?", news).notes[0]
    report = verify_list("Velia", "What does Norcap own?", news, constraints=["starts with Z"])
    assert "meets all of: starts with the letter Z" in report.notes[0]


def test_the_command_prints_a_list_of_claims(news, tmp_path):
    (tmp_path / "answer.md").write_text("Norcap owns Velia. Calder bought Brightline.", encoding="utf-8-sig")
    arguments = ["lm", "verify", "--file", str(tmp_path / "answer.md"), "-b", str(news.build.path)]
    records = json.loads(CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False).stdout)
    assert [each["verdict"] for each in records] == ["supported", "contradicted"]
    assert records[0]["evidence"][0]["sentence"] == ARTICLES[0]
    assert "1 supported, 1 contradicted, 0 unseen" in CliRunner().invoke(app, arguments).stdout

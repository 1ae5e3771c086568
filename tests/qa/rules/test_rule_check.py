"""Rules on a build of invented articles: questions, violations and the command."""

import datetime
import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.datasets.sample import SAMPLE
from postulate.pipeline.build import build
from postulate.qa import Reasoner
from postulate.qa.facts.times import Period, same_time
from postulate.qa.rules.check import check
from postulate.qa.rules.proposals import propose
from postulate.qa.rules.world import _cliques

ARTICLES = [
    (
        "2020-01-10",
        "Ada Lind was born in Valencia. She married Tom Hale in 2015. Ada Lind supports the bill.",
    ),
    ("2020-01-11", "Ada Lind was born in Spain. Ada Lind opposes the bill."),
    ("2020-01-12", "Lind was born in Madrid. Tom Hale supported the treaty."),
    ("2020-01-13", "The painter Ada Lind was born in Valencia in 1980. Mark Drury married Ada Lind in 2015."),
    (
        "2020-01-13",
        "Omar Quist was born in Brindleton. Omar Quist was born in Velmark. Brindleton is in Velmark.",
    ),
    ("2020-01-14", "Quillon Software is part of Norvane Systems. Norvane Systems is part of Casterly Group."),
    ("2020-01-15", "Casterly Group is part of Quillon Software. Eva Moss was born in Oslo."),
    ("2020-01-15", "Mabbott Shoes is part of Ferrow Group. Ferrow Group is part of Linden Partners."),
    ("2020-01-15", "Marta Okonjo led Halbrook Foods in 2010. Ingrid Halloran leads Halbrook Foods."),
    ("2020-01-15", "Rex is a dog. Rex is a cat. Fido is a guide dog. Sara Wren married Colm Ferriday."),
    (
        "2020-01-16",
        "Kelvara Energy bought Stormhaven Turbines. Kelvara Energy does not own Stormhaven Turbines.",
    ),
    ("2023-05-01", "Verrin Holdings Inc was born in Lisbon. Tom Hale opposed the treaty."),
]
RULES = """functional: X was born in Y
symmetric: X married Y
functional: X married one Y
X supports Y excludes X opposes Y
transitive: X is part of Y
irreflexive: X is part of Y
functional: one X leads Y
dog is a mammal
disjoint: dog, cat
types: person was born in location
X bought Y implies X owns Y
X is a mammal implies X has a spine
symmetric: X sued Y
dog is a gizmo
unicorn is a horse
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    records = ({"id": f"a{at}", "date": date, "text": text} for at, (date, text) in enumerate(ARTICLES))
    (folder / "articles.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "rules").write_text(RULES)
    build([folder / "articles.jsonl"], folder / "build")
    return folder


@pytest.fixture(scope="module")
def ruled(folder):
    return Reasoner.open(folder / "build", graph="none", method="exact", rules=folder / "rules")


@pytest.mark.parametrize(
    ("question", "verdict", "line"),
    [
        ("Did Colm Ferriday marry Sara Wren?", "yes", None),
        ("Was Eva Moss born in Madrid?", "no", 1),
        ("Was Eva Moss born in France?", "no", 1),
        ("Was Eva Moss born in Norway?", "unknown", None),
        ("Was Omar Quist born in Velmark?", "yes", None),
        ("Is Mabbott Shoes part of Linden Partners?", "yes", 5),
        ("Is Linden Partners part of Mabbott Shoes?", "no", 6),
        ("Does Tom Hale lead Halbrook Foods?", "no", 7),
        ("Did Tom Hale lead Halbrook Foods?", "unknown", None),
        ("Did Tom Hale lead Halbrook Foods in 2010?", "no", 7),
        ("Did Marta Okonjo lead Halbrook Foods?", "yes", None),
        ("Does Fido have a spine?", "yes", 12),
        ("Is Fido a cat?", "no", 9),
    ],
)
def test_verdicts_by_the_rules(ruled, question, verdict, line):
    reply = ruled.ask(question)
    assert reply.verdict == verdict
    assert not line or any(f"rule on line {line} " in step for step in reply.answers[0].path)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Who married Sara Wren?", {"Colm Ferriday"}),
        ("What is part of Linden Partners?", {"Ferrow Group", "Mabbott Shoes"}),
        ("Who has a spine?", {"Rex", "Fido"}),
        ("Which gizmo has a spine?", {"Rex", "Fido"}),
        ("Who was born in Lisbon?", set()),
    ],
)
def test_answers_by_the_rules(ruled, question, answers):
    assert {answer.text for answer in ruled.ask(question).answers} == answers


def test_violations_and_their_repair(folder, ruled):
    report = check(ruled.rules, folder / "build")
    found = {
        each.rule.line: (
            [rule.line for rule in each.through],
            {t.article for f in each.facts for t in f.triples},
        )
        for each in report.violations
    }
    assert len(found) == len(report.violations)
    assert found == {
        1: ([], {"a0", "a2", "a3"}),
        3: ([2], {"a0", "a3"}),
        4: ([], {"a0", "a1"}),
        6: ([5], {"a5", "a6"}),
        9: ([], {"a9"}),
        10: ([], {"a11"}),
        11: ([], {"a10"}),
    }
    assert len(report.retractions) == 7
    assert [fact.triples[0].object for fact in report.retractions if "Lind was born" in fact.text] == [
        "Madrid"
    ]
    assert report.is_least
    assert report.is_complete
    assert [rule.line for rule in report.unused] == [13, 15]


def test_the_command(folder):
    def run(*arguments):
        return CliRunner().invoke(app, ["check", str(folder / "rules"), *map(str, arguments)])

    before = {path: path.stat().st_mtime_ns for path in (folder / "build").rglob("*")}
    assert run().exit_code == 0
    shown = run("-b", folder / "build")
    assert shown.exit_code == 3
    assert '"Lind was born in Madrid." (a2, 2020-01-12)' in shown.stdout
    brief = json.loads(run("-b", folder / "build", "--json", "--limit", 2, "--time-limit", 0).stdout)
    assert (brief["counts"]["violations"], len(brief["violations"])) == (7, 2)
    assert brief["repair"]["least"] is False
    assert before == {path: path.stat().st_mtime_ns for path in (folder / "build").rglob("*")}


def test_the_sample_keeps_its_rules(sample_build):
    report = check(SAMPLE.with_suffix(".rules"), sample_build)
    assert report.facts > 100
    assert (report.violations, report.contradictions, report.redundant) == ([], [], [])


def test_planted_rules_are_proposed_as_valid_lines(tmp_path, parse):
    rows = [("P0", "was born in", "T0")]
    for at in range(12):
        one, other, firm = f"P{at}", f"Q{at}", f"F{at}"
        rows += [(one, "married", other), (other, "married", one), (one, "was born in", f"T{at % 4}")]
        rows += [(one, "owns", firm), (firm, "belongs to", one), *[(one, "bought", firm)] * (at < 5)]
        rows += [(one, f"voted {'for' if (at + bill) % 2 else 'against'}", f"B{bill}") for bill in range(4)]
    rows += [(f"A{one}", "outranks", f"A{other}") for one, other in combinations(range(7), 2)] * 2
    types = {"P": "person", "T": "location"}
    records = (
        {
            "subject": a,
            "predicate": p,
            "object": b,
            "subject_type": types.get(a[0]),
            "object_type": types.get(b[0]),
        }
        | {"sentence": f"Report {at} says that {a} {p} {b}."}
        for at, (a, p, b) in enumerate(rows)
    )
    (tmp_path / "triples.jsonl").write_text("\n".join(map(json.dumps, records)))
    built = build([tmp_path / "triples.jsonl"], tmp_path / "build").path
    lines = [proposal.text for proposal in propose(built)]
    assert sorted(lines) == [
        "X has bought Y implies Y belongs to X",
        "X has voted against Y excludes X has voted for Y",
        "asymmetric: X outranks Y",
        "functional: X was born in one Y",
        "inverse: X owns Y, Y belongs to X",
        "symmetric: X has married Y",
        "transitive: X outranks Y",
        "types: person has married person",
        "types: person was born in location",
    ]
    assert check(parse(*lines), built).passes
    assert not propose(built, parse(*lines))


days = st.integers(0, 40).map(lambda day: datetime.date(2020, 1, 1) + datetime.timedelta(day))
periods = st.builds(
    lambda ends, is_open, stated: Period(None if is_open else min(ends), max(ends), stated, None),
    st.lists(days, min_size=1, max_size=2),
    st.booleans(),
    st.booleans(),
)


@settings(max_examples=60)
@given(st.lists(periods, min_size=1, max_size=12, unique=True))
def test_moments_hold_exactly_the_times_that_meet(times):
    moments = list(_cliques(times))
    assert {time for moment in moments for time in moment} == set(times)
    together = {pair for moment in moments for pair in combinations(moment, 2)}
    assert together == {pair for pair in combinations(times, 2) if same_time(*pair)}

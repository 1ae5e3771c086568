import json
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError, QueryError
from postulate.qa import Reasoner
from postulate.qa.expansion import or_query

STORED = [
    "Who owns YouTube?",
    "Who acquired YouTube?",
    "What did YouTube buy?",
    "Who bought Skype?",
    "youtube ???",
    "By whom was YouTube purchased?",
    "Who owned YouTube?",
    "Who did not buy YouTube?",
    "Who bought YouTube after 2005?",
    "When was YouTube bought?",
    None,
    "who bought youtube",
]


@pytest.fixture(scope="module")
def reasoner():
    return Reasoner.open()


def found_by(query, texts):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE news USING fts5(text)")
    database.executemany("INSERT INTO news VALUES (?)", [(text,) for text in texts])
    return [text for (text,) in database.execute("SELECT text FROM news WHERE news MATCH ?", [query])]


def test_an_expansion_finds_other_wordings_in_a_search_engine(reasoner):
    wordings = reasoner.expand("buy", limit=12, method="smoothed")
    own = wordings[0]
    assert (own.text, own.forms) == ("X buys Y", ["buys", "buy", "bought", "buying"])
    assert "was bought by" in own.passives
    assert len(wordings) == 12
    assert not any(wording.text.startswith("X buys ") for wording in wordings[1:])
    assert all(wording.swapped == wording.text.startswith("Y") for wording in wordings)
    texts = ["Saab was purchased by Volvo", "Volvo sued Saab"]
    assert found_by(wordings.query, texts) == texts[:1]


@pytest.mark.parametrize(
    ("relation", "method", "wanted", "junk"),
    [
        ("defeat", "verified", {"X beats Y", "Y loses to X"}, {"X sows Y", "X levels Y", "X knocks Y"}),
        ("play against", "verified", {"X beats Y", "X loses to Y"}, {"X plays out against Y"}),
        ("visit", "smoothed", {"X travels to Y", "X arrives in Y"}, {"X meets in Y", "X is arrested in Y"}),
        ("work for", "smoothed", {"X works at Y", "Y employs X"}, {"X works on Y", "X works in Y"}),
    ],
)
def test_an_expansion_leaves_out_what_would_find_other_things(reasoner, relation, method, wanted, junk):
    texts = {wording.text for wording in reasoner.expand(relation, limit=30, method=method)}
    assert wanted <= texts
    assert not junk & texts


@pytest.mark.parametrize(
    ("relation", "statement"),
    [
        ("owner of", "X is the owner of Y"),
        ("the head of", "X is the head of Y"),
        ("founder", "X is the founder of Y"),
        ("godfather of", "X is the godfather of Y"),
        ("acquisition of", "X acquires Y"),
        ("based in", "X is based in Y"),
        ("critical of", "X is critical of Y"),
        ("lost to", "X loses to Y"),
        ("die of", "X dies of Y"),
        ("coach", "X coaches Y"),
    ],
)
def test_a_bare_relation_may_lack_its_verb(reasoner, relation, statement):
    assert reasoner.expand(relation, limit=1, method="graph")[0].text == statement


@given(st.lists(st.text(), max_size=3))
def test_no_phrase_can_break_out_of_the_query(phrases):
    query = or_query([*phrases, 'x" OR text:*'])
    assert "x or text" in found_by(query, ["x or text", "unrelated words"])
    assert query.count('"') == 2 * len(query.split(" OR "))


def test_a_denial_is_not_expanded(reasoner):
    with pytest.raises(QueryError, match="plain relation"):
        reasoner.expand("X does not own Y")


def test_the_command_prints_wordings_and_a_query():
    result = CliRunner().invoke(app, ["expand", "X invaded Y", "--method", "graph", "--limit", "3", "--json"])
    printed = json.loads(result.stdout)
    assert len(printed["wordings"]) == 3
    assert printed["query"].startswith('"invades" OR "invade" OR "invaded"')


def test_the_same_question_is_entailed_in_both_directions(reasoner):
    matches = reasoner.same_question("Who bought YouTube?", STORED)
    assert matches[0] == (11, "who bought youtube", 1.0)
    assert {match.index for match in matches[1:]} == {1, 5}


@pytest.mark.parametrize(
    ("question", "stored", "is_same"),
    [
        ("Who married Ada?", "Who did Ada marry?", True),
        ("Who is married to Ada?", "Who is Ada married to?", True),
        ("Did Ada Moss meet Bo Lind?", "Did Bo Lind meet Ada Moss?", True),
        ("Who sued Ada?", "Who did Ada sue?", False),
        ("What meets the need?", "What does the need meet?", False),
    ],
)
def test_only_a_mutual_verb_may_be_turned_round(reasoner, question, stored, is_same):
    assert bool(reasoner.same_question(question, [stored], method="exact")) == is_same


def test_conditions_must_mean_the_same(reasoner):
    stored = ["What did Volvo buy since 2006?", "What did Volvo buy since 2005?", "What did Volvo buy?"]
    matches = reasoner.same_question("What was bought by Volvo after 2005?", stored, method="exact")
    assert [match.index for match in matches] == [0]


def test_only_questions_with_the_same_names_are_parsed_and_only_once(monkeypatch):
    reasoner, read = Reasoner.open(graph="none", method="exact"), []
    reader = reasoner._matcher._reader
    monkeypatch.setattr(reader, "read", lambda text, real=reader.read: read.append(text) or real(text))
    stored = [f"Who bought Firm{number}?" for number in range(10_000)]
    for _ in range(2):
        assert [match.index for match in reasoner.same_question("Firm77 was bought by whom?", stored)] == [77]
    assert [text for text in read if text in stored] == ["Who bought Firm77?"]


def test_bad_input_to_same_question(reasoner):
    with pytest.raises(QueryError):
        reasoner.same_question("???", STORED)
    with pytest.raises(InputError, match="list"):
        reasoner.same_question("Who bought YouTube?", "Who bought YouTube?")

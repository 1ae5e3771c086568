"""Every sentence here is invented."""

import json

import pytest

from postulate.pipeline.build import build
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.pipeline.statements.sentence_reader import SentenceReader
from postulate.qa.facts.store import Facts
from postulate.qa.questions.reading import QuestionReader
from postulate.qa.sentences.route import SentenceRoute
from postulate.smoothing.settings import DEFAULT_VERIFIER
from postulate.smoothing.verifier import load_verifier

ARTICLES = [
    "Joris Maes is a Belgian cyclist.",
    "Clara Holm is a Danish jazz pianist.",
    "Edda Brandt (born 4 May 1962 in Bremen, Germany) is a rower.",
    "Otto Reese was a poet. He died in Lisbon in 1950.",
    "The Volvo Tern is a small car that is made by Volvo.",
    "The ferry was cancelled because a storm had damaged the pier.",
    "Norcap hired 300 welders in 2019, the union said.",
    "Norcap plans to buy Velia.",
    "Tormund will open a factory in Ghent.",
    "Critics accused Bo Quist of bribing Ivo Kall.",
    "Calder did not buy Brightline.",
    "Liv Sand sued Nils Roos.",
    "Kestrel owns Dovetail.",
    "Redhill played against Ashford.",
    "Mia Falk, whose husband Jon Aker was born in Graz, is a singer.",
]


@pytest.fixture(scope="module")
def facts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentences")
    lines = (
        json.dumps({"id": f"a{n}", "date": "2020-03-01", "text": text}) for n, text in enumerate(ARTICLES)
    )
    (folder / "articles.jsonl").write_text("\n".join(lines))
    return Facts(build([folder / "articles.jsonl"], folder / "build"))


@pytest.fixture(scope="module")
def parts(facts):
    parser = SentenceReader(DEFAULT_PARSER)
    return QuestionReader(parser, facts.knows).read, SentenceRoute(facts, parser, DEFAULT_VERIFIER)


@pytest.fixture(scope="module")
def ask(parts):
    read, route = parts
    return lambda text, **options: route.supports(read(text), **options)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Joris Maes is a citizen of [MASK].", "Belgium"),
        ("What instrument does Clara Holm play?", "piano"),
        ("Edda Brandt was born in [MASK].", "Bremen"),
        ("When was Edda Brandt born?", "4 May 1962"),
        ("Where did Otto Reese die?", "Lisbon"),
        ("The Volvo Tern is produced by [MASK].", "Volvo"),
        ("Why was the ferry cancelled?", "a storm had damaged the pier"),
        ("How many welders did Norcap hire?", "300"),
        ("What does Norcap plan to buy?", "Velia"),
        ("Where will Tormund open a factory?", "Ghent"),
    ],
)
def test_the_first_answer_follows_from_a_sentence(ask, question, answer):
    best = ask(question)[0]
    assert answer in best.answer and len(best.answer.split()) <= len(answer.split()) + 1
    assert not best.denies and 0 < best.score < 1
    assert any(best.sentence in article for article in ARTICLES)


@pytest.mark.parametrize(
    "question",
    [
        "Who bought Velia?",
        "Did Norcap buy Velia?",
        "Where did Tormund open a factory?",
        "Who bribed Ivo Kall?",
        "Who sued Liv Sand?",
        "Did Nils Roos sue Liv Sand?",
        "Who bought Dovetail?",
        "Did Kestrel buy Dovetail?",
        "Did Redhill beat Ashford?",
        "Where was Mia Falk born?",
        "Where was Joris Maes born?",
        "Bremen was born in [MASK].",
        "Where was Nils Roos sued?",
        "Why did Otto Reese die?",
        "Did Edda Brandt die in Lisbon?",
        "Who founded Unheard Industries?",
    ],
)
def test_what_the_text_does_not_tell_gets_nothing(ask, question):
    assert ask(question) == []


def test_only_an_overt_denial_denies(ask):
    assert [support.denies for support in ask("Did Calder buy Brightline?")] == [True]
    assert ask("Who bought Brightline?") == []
    claimed = ask("Did Calder buy Brightline?")[0]._replace(answer="Calder", denies=False)
    assert [(each.answer, each.denies) for each in ask("Who bought Brightline?", known=[claimed])] == [
        ("Calder", True)
    ]
    assert ask("Was Edda Brandt born in Hamburg?") == []


def test_a_support_has_its_time_its_speaker_and_its_inference(ask):
    [support] = ask("Did Norcap employ welders?")
    assert (support.time, support.past, support.speaker) == ("in 2019", True, "union")
    assert (support.article, support.date) == ("a6", "2020-03-01")
    assert support.path[-1].startswith('The sentence entails "Norcap employed welders."')


def test_the_budget_counts_pairs_and_a_known_answer_costs_none(ask):
    verifier, question = load_verifier(DEFAULT_VERIFIER), "Whom did Liv Sand sue?"
    before = verifier.asked
    assert ask(question, budget=0) == [] and verifier.asked == before
    [support] = ask(question, budget=1)
    assert verifier.asked == before + 1
    assert ask(question, known=[support._replace(score=1.0)]) == []


def test_confirm_reads_the_resolved_sentence(facts, parts, ask):
    read, route = parts
    question = "Where did Otto Reese die?"
    right = ask(question)[0]
    assert right.sentence.startswith("He died")
    # Only what follows from a triple is confirmed, and the triple says where its sentence stands.
    right = right._replace(fact=facts.about("Lisbon").read()[0])
    good, bad = route.confirm(read(question), [right, right._replace(answer="Porto")])
    assert good > 0.9 > 0.1 > bad

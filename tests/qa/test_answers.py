import json

import pytest

from postulate.common import InputError, QueryError
from postulate.eg.counting import count_triples
from postulate.eg.settings import GraphSettings
from postulate.eg.subgraph import UNTYPED
from postulate.pipeline.build import build
from postulate.qa import Reasoner

# Invented.
ARTICLES = [
    "Volvo bought Scania in 2016. Volvo failed to buy Saab. Volvo may buy Opel. Fiat owns Lancia.",
    "Zoë Lind founded Kestrel Labs. She was born in Bergen. Zoë Lind, the mayor of Oslo, sued Fiat.",
    "Chile exports copper to Peru. Everton lost to Fulham. Leeds beat Burnley.",
    "Peter Holm painted Oslo with a brush. Peter Holm painted Bergen without a brush.",
    "Velia bombed the bridge, officials said.",
    "Velia did not bomb the bridge, inspectors said.",
]


@pytest.fixture(scope="module")
def archive(tmp_path_factory, sample_build):
    folder = tmp_path_factory.mktemp("archive")
    records = [{"id": f"a{n}", "text": text, "date": "2020-01-02"} for n, text in enumerate(ARTICLES)]
    (folder / "news.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return Reasoner.open(build([folder / "news.jsonl"], folder / "build").path, graph=sample_build)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who bought Scania?", ["Volvo"]),
        ('"Who bought Scania?"', ["Volvo"]),
        ("Scania was bought by whom?", ["Volvo"]),
        ("who bought scania", ["Volvo"]),
        ("WHO FOUNDED KESTREL LABS?", ["Zoë Lind"]),
        ("What does Volvo own?", ["Scania"]),
        ("What did Volvo buy in 2016?", ["Scania"]),
        ("What did Volvo buy in 1999?", []),
        ("Who was Scania bought by?", ["Volvo"]),
        ("What was bought by Volvo?", ["Scania"]),
        ("Who bought Lancia?", []),
        ("Who bought Opel?", []),
        ("Who did not buy Saab?", ["Volvo"]),
        ("Who did Everton lose to?", ["Fulham"]),
        ("To whom did Everton lose?", ["Fulham"]),
        ("Who played against Burnley?", ["Leeds"]),
        ("Who did Zoe Lind sue?", ["Fiat"]),
        ("Who did Lind sue?", ["Fiat"]),
        ("Who did Bo Lind sue?", []),
        ("Where was Zoë Lind born?", ["Bergen"]),
        ("Who's the mayor of Oslo?", ["Zoë Lind"]),
        ("Who is Zoë Lind?", ["the mayor of Oslo"]),
        ("Who exports copper to Peru?", ["Chile"]),
        ("Who exports copper to Japan?", []),
        ("What did Peter Holm paint without a brush?", ["Bergen"]),
    ],
)
def test_open_questions(archive, question, expected):
    reply = archive.ask(question)
    assert [answer.text for answer in reply.answers] == expected
    assert reply.verdict == ("answered" if expected else "unknown")


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Did Volvo buy Scania?", "yes"),
        ("Didn't Volvo buy Scania?", "yes"),
        ("Was Scania bought by Volvo?", "yes"),
        ("Does Volvo own Scania?", "yes"),
        ("Does Chile export copper to Peru?", "yes"),
        ("Is Zoë Lind the mayor of Oslo?", "yes"),
        ("Did Volvo buy Saab?", "no"),
        ("Did Volvo buy Opel?", "unknown"),
        ("Did Scania buy Volvo?", "unknown"),
        ("Did Fiat buy Lancia?", "unknown"),
        ("Does Volvo own Saab?", "unknown"),
        ("Did Volvo buy Scania in 2010?", "unknown"),
        ("Did Velia bomb the bridge?", "disputed"),
        ("Who bombed the bridge?", "disputed"),
    ],
)
def test_verdicts(archive, question, verdict):
    assert archive.ask(question).verdict == verdict


def test_an_answer_shows_its_sentence_and_the_inference(archive):
    [answer] = archive.ask("Who owns Scania?").answers
    [evidence] = answer.evidence
    assert (evidence.sentence, evidence.article, evidence.date) == (
        "Volvo bought Scania in 2016.",
        "a0",
        "2020-01-02",
    )
    assert '"Volvo buys Scania" entails "Volvo owns Scania"' in answer.path[0]
    assert archive.ask("Who owns Scania?", "exact").verdict == "unknown"


@pytest.mark.parametrize("question", ["", "?", "hello", "Who?"])
def test_a_question_that_is_not_understood_shows_the_forms(archive, question):
    with pytest.raises(QueryError, match="Ask, for example"):
        archive.ask(question)


def test_questions_need_a_build():
    with pytest.raises(InputError, match="-b DIR"):
        Reasoner.open().ask("Who bought Scania?")


def test_a_company_is_found_by_its_short_name(news):
    assert [answer.text for answer in news.ask("Who owns Quillon?").answers] == ["Norvane Systems"]


@pytest.mark.parametrize("question", ["Who bought what?", "Who bought it?"])
def test_a_question_that_names_nothing_has_no_answer_among_the_triples(news, question):
    assert news.ask(question).verdict == "unknown"


def test_a_pronoun_or_a_clause_is_stored_but_is_never_an_answer_or_counted(tmp_path):
    texts = [
        "She sued Lancia.",
        "Opel announced that sales fell.",
        "Opel hired them.",
        "Fiat hired Ada Lind.",
    ]
    (tmp_path / "news.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    built = build([tmp_path / "news.jsonl"], tmp_path / "build")
    assert built.counts["triples"] == 4
    reasoner = Reasoner.open(built.path, sentences=False)
    for question in (
        "Who sued Lancia?",
        "What sued Lancia?",
        "What did Opel announce?",
        "What did Opel hire?",
    ):
        assert reasoner.ask(question).verdict == "unknown"
    assert [answer.text for answer in reasoner.ask("Who did Fiat hire?").answers] == ["Ada Lind"]
    counts = count_triples(built.triples().to_table(), GraphSettings())
    assert counts[UNTYPED]["relation"].to_pylist() == ["(hire.1,hire.2)"]

"""Times, sources, names, kinds and compound questions, with default settings."""

import json
from dataclasses import asdict

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import QueryError
from postulate.pipeline.build import build
from postulate.qa import Reasoner
from postulate.qa.answering.departures import tells_of_leaving

WIRE = "Tessel Foods bought Orla Dairies after months of talks with the family that had run it."
# Invented: date, source, text.
ARTICLES = [
    ("2006-03-01", "Post", "Halden Group owns Pellam Mills. Nora Quist is the chairman of Halden Group."),
    ("2018-05-01", "Times", "Halden Group no longer owns Pellam Mills. Vesta Holdings owns Pellam Mills."),
    ("2017-02-01", "Times", "Bo Arnesen is the chairman of Halden Group."),
    ("2004-01-10", "Post", "Corvin Bank owns Lumo Radio. Ida Strand works for Corvin Bank."),
    ("2015-06-10", "Post", "Corvin Bank sold Lumo Radio in 2015. Ida Strand left Corvin Bank in 2014."),
    ("2012-01-05", "Post", "Arden Steel owned Kelby Docks from 1990 to 1999. Marlow Oil owned Tarn Field."),
    ("2010-04-04", "Post", "Selby Motors has not bought Avon Tyres."),
    ("2016-09-09", "Times", "Selby Motors bought Avon Tyres in 2016."),
    ("2020-01-01", "Post", f"{WIRE} Farmers welcomed the news."),
    ("2020-01-01", "Times", f"{WIRE} Shares rose in early trading in Oslo."),
    ("2020-02-01", "Post", "Brandt Media bought Echo Films."),
    ("2020-02-02", "Times", "On Friday, Brandt Media finally bought Echo Films."),
    ("2021-03-03", "Post", "Velia shelled the harbour, General Oren Tal said."),
    ("2021-03-04", "Times", "Velia did not shell the harbour, observers said."),
    ("2019-03-12", "Post", "Anna Berg visited Lisbon on Sunday. Anna Berg visited Japan in 2011."),
    (
        "2019-05-01",
        "Times",
        "Peter Berg visited Madrid. Peter Berg sued Kalmar Corp. Peter Berg sued John Dale.",
    ),
    (
        "2019-06-01",
        "Post",
        "José Núñez founded Lark Systems in 1998. He was born in Porto. He married Eva Holm.",
    ),
    ("2019-06-02", "Times", "Eva Holm was born in Porto. Eva Holm works for the World Health Organization."),
    ("2019-06-03", "Post", "Tessel Foods sacked Colin Webb. Tessel Foods snapped up Varna Mills."),
    ("2019-06-04", "Times", "Velia killed Omar Radu. Omar Radu was killed in Spain."),
    ("2019-06-05", "Post", "Rolf Dahl sued several companies. Rolf Dahl sued Kalmar Corp."),
    ("2019-06-06", "Post", "Mira Voss wrote the novel “Where Is the Pier?” in 2017."),
    ("2019-07-01", "Post", "President Maria Solberg praised Lark Systems."),
    ("2019-07-02", "Times", "In a speech, Maria Solberg warmly praised Lark Systems."),
    ("2019-08-01", "Post", "Pavel Drake died in February 2016. Tom Vik visited Florida and Peru."),
    ("2019-08-02", "Times", "Pavel Drake died in 2016. Florida is a state. Tom Vik won the election."),
    (
        "2019-08-03",
        "Post",
        "Nimbus Air founder Karl Ek retired. Tom Vik won Ohio. Sorel is a river in Quebec.",
    ),
    ("2019-08-04", "Post", "Karl Ek and his wife, Jill, sailed. The senator criticised Nimbus Air."),
    ("2019-08-05", "Times", "Jill Ek is the wife of Karl Ek. Lena Falk criticised Nimbus Air."),
    ("2019-08-06", "Post", "Lena Falk resigned in May because of errors in her accounts."),
    ("2019-08-07", "Post", "Lena Falk never met Karl Ek, her lawyer said."),
    ("2019-08-08", "Post", "Inspectors said that Nimbus Air had not polluted the lake."),
    *[
        ("2019-09-01", outlet, f"{opening} Ivo Marsh was born in Kenya, Tom Vik said.")
        for outlet, opening in (("Post", "Clearly,"), ("Times", "As all know,"), ("Herald", "In truth"))
    ],
    ("2021-05-05", "Post", "Emil Haug founded Skarre Shipping Inc. in 1987. Holt Group owns Tyra Corp."),
    ("2021-05-06", "Post", "Fjell Freight acquired Skarre Shipping Inc. on Monday."),
    ("2022-05-06", "Times", "Rook Capital bought Tyra Corp., and the deal made it famous."),
    ("2023-01-09", "Post", "Harwick Town have sacked coach Piet Lammers after a poor winter."),
    ("2023-01-10", "Post", "Dorne Bank chairman Ulf Rehn has resigned."),
    ("2023-01-11", "Post", "Sara Lunde was elected president of Ostrava Chess Club on Monday."),
    ("2023-01-12", "Post", "“It works,” said Dr Leila Amari, a surgeon."),
    ("2023-01-13", "Post", "Carl Moen was convicted of arson at Bristol Crown Court."),
    ("2023-01-14", "Post", "Rita Solheim was acquitted of perjury."),
    ("2023-01-15", "Post", "Jon Tveit was acquitted of murder. Jon Tveit was jailed for theft."),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("answering")
    records = [
        {"id": f"a{n}", "date": date, "source": source, "text": text}
        for n, (date, source, text) in enumerate(ARTICLES)
    ]
    (folder / "news.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return build([folder / "news.jsonl"], folder / "build").path


@pytest.fixture(scope="module")
def archive(folder):
    return Reasoner.open(folder)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who owns Pellam Mills?", ["Vesta Holdings"]),
        ("Who owned Pellam Mills in 2006?", ["Halden Group"]),
        ("Who is the chairman of Halden Group?", ["Bo Arnesen", "Nora Quist"]),
        ("Who owns Lumo Radio?", []),
        ("Who owns Skarre Shipping?", ["Fjell Freight"]),
        ("What does Emil Haug own?", []),
        # This purchase has no date, so it may have come first.
        ("What does Holt Group own?", ["Tyra Corp."]),
        ("Who owns Kelby Docks?", []),
        ("Who owned Kelby Docks in 1995?", ["Arden Steel"]),
        ("When did Anna Berg visit Lisbon?", ["Sunday, 10 March 2019"]),
        ("When was Lark Systems founded?", ["1998"]),
        ("Selby Motors bought Avon Tyres in [MASK].", ["2016"]),
        ("Which country did Anna Berg visit?", ["Japan"]),
        ("Which city did Anna Berg visit?", ["Lisbon"]),
        ("Which company did Peter Berg sue?", ["Kalmar Corp."]),
        ("What did Peter Berg visit?", ["Madrid"]),
        ("where was jose nunez born", ["Porto"]),
        ("Who works for the WHO?", ["Eva Holm"]),
        ("Who married José Núñez?", ["Eva Holm"]),
        ("Who works for Tessel Foods?", []),
        ("Who killed Omar Radu?", ["Velia"]),
        ("Where was Omar Radu killed?", ["Spain"]),
        ("Which companies did Rolf Dahl sue?", ["Kalmar Corp."]),
        ("Who praised Lark Systems?", ["Maria Solberg"]),
        ("Who was born in Porto and founded Lark Systems?", ["José Núñez"]),
        ("Who was born in Porto and founded Echo Films?", []),
        ("Who did the founder of Lark Systems marry?", ["Eva Holm"]),
        ("Where was the founder of Echo Films born?", []),
        ("When did Pavel Drake die?", ["February 2016"]),
        ("Which countries did Tom Vik visit?", ["Peru"]),
        ("Which states did Tom Vik win?", ["Ohio"]),
        ("Who founded Nimbus Air?", ["Karl Ek"]),
        ("Sorel is a [MASK].", ["river"]),
        ("Who is Karl Ek's wife?", ["Jill Ek"]),
        ("Who is Karl Ek's running mate?", []),
        ("Who criticised Nimbus Air?", ["Lena Falk"]),
        ("Who is the coach of Harwick Town?", []),
        ("Who is the chairman of Dorne Bank?", []),
        ("Who is Leila Amari?", ["a surgeon"]),
    ],
)
def test_open_questions(archive, question, expected):
    assert [answer.text for answer in archive.ask(question).answers] == expected


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Does Halden Group own Pellam Mills?", "no"),
        ("Did Halden Group own Pellam Mills?", "yes"),
        ("Did Halden Group own Pellam Mills in 2006?", "yes"),
        ("Did Halden Group own Pellam Mills in 1990?", "unknown"),
        ("Does Corvin Bank own Lumo Radio?", "no"),
        ("Does Ida Strand work for Corvin Bank?", "no"),
        ("Does Colin Webb work for Tessel Foods?", "no"),
        ("Does Tessel Foods own Varna Mills?", "yes"),
        ("Did Ida Strand work for Corvin Bank?", "yes"),
        ("Does Marlow Oil own Tarn Field?", "unknown"),
        ("Did Selby Motors buy Avon Tyres?", "yes"),
        ("Did Velia shell the harbour?", "disputed"),
        ("Did Anna Berg visit Madrid?", "unknown"),
        ("Did Anna Berg visit Lisbon and visit Japan?", "yes"),
        ("Did Anna Berg visit Lisbon and sue John Dale?", "unknown"),
    ],
)
def test_verdicts(archive, question, verdict):
    assert archive.ask(question).verdict == verdict


def test_the_noun_before_a_title_is_no_second_answer(archive):
    [answer] = archive.ask("What did Mira Voss write?").answers
    assert answer.text.startswith("Where Is the Pier")


def test_an_answer_in_the_present_shows_its_date(archive):
    assert archive.ask("Who owns Pellam Mills?").answers[0].when == "as of 1 May 2018"


def test_copies_count_once_and_independent_reports_add_up(archive):
    once, copied, twice = (
        archive.lookup(statement, "exact")
        for statement in (
            "Peter Berg visited Madrid",
            "Tessel Foods bought Orla Dairies",
            ["Brandt Media", "bought", "Echo Films"],
        )
    )
    assert len(copied.evidence) == 1
    assert once.probability == copied.probability < twice.probability < 1


def test_a_statement_is_seen_denied_disputed_or_unseen(archive):
    statements = [
        "Anna Berg visited Lisbon",
        "Halden Group owns Pellam Mills",
        "Velia shelled the harbour",
        "Anna Berg visited Rome",
    ]
    seen, denied, disputed, unseen = beliefs = [archive.lookup(statement) for statement in statements]
    assert [belief.status for belief in beliefs] == ["seen", "denied", "disputed", "unseen"]
    assert denied.probability < disputed.probability < seen.probability
    assert unseen.probability is None
    assert [each.speaker for each in (*disputed.evidence, *disputed.against)] == ["Oren Tal", "observer"]
    with pytest.raises(QueryError, match="is a question"):
        archive.lookup("Who visited Lisbon?")


def test_a_disputed_answer_shows_both_sides(archive):
    reply = archive.ask("Who shelled the harbour?")
    [answer] = reply.answers
    assert (reply.verdict, answer.evidence[0].article, answer.against[0].article) == (
        "disputed",
        "a12",
        "a13",
    )


def test_a_chain_shows_both_of_its_sentences(archive):
    [answer] = archive.ask("Where was the founder of Lark Systems born?").answers
    assert {each.sentence for each in answer.evidence} == {
        "José Núñez founded Lark Systems in 1998.",
        "He was born in Porto.",
    }
    assert answer.prose == ["José Núñez founded Lark Systems in 1998.", "José Núñez was born in Porto."]


def test_related_facts_are_no_answers(archive):
    reply = archive.ask("Who founded Echo Films?")
    assert (reply.verdict, reply.answers) == ("unknown", [])
    assert all("Echo Films" in fact.text for fact in reply.related)
    assert reply.related


def test_a_shared_surname_is_pointed_out(archive):
    [note] = archive.ask("What did Berg visit?").notes
    assert "Anna Berg" in note and "Peter Berg" in note


def test_a_removed_candidate_names_its_constraint(archive):
    reply = archive.ask("What did Anna Berg visit after 2015?", constraints=["starts with L"])
    assert [answer.text for answer in reply.answers] == ["Lisbon"]
    assert [(each.text, each.constraint) for each in reply.removed] == [
        ("Japan", "after 2015"),
        ("Japan", "starts with the letter L"),
    ]


def test_the_commands(archive, folder):
    def run(*arguments):
        result = CliRunner().invoke(app, [*arguments, "-b", str(folder), "--method", "exact"])
        assert result.exit_code == 0, result.output
        return result.stdout

    assert run("ask", "Who bought Avon Tyres?", "--prose") == "Selby Motors bought Avon Tyres in 2016.\n"
    assert 'Removed Japan: it fails "after 2015"' in run(
        "ask", "What did Anna Berg visit?", "--where", "after 2015"
    )
    assert "not answers" in run("ask", "Who founded Echo Films?")
    assert "said by Oren Tal" in run("lookup", "Velia shelled the harbour")
    statement = "Anna Berg visited Lisbon"
    # JSON has lists where the marks are tuples.
    expected = json.loads(json.dumps(asdict(archive.lookup(statement, "exact"))))
    assert json.loads(run("lookup", statement, "--json")) == expected


def test_a_marked_reason_answers_why(archive):
    assert "errors" in archive.ask("Why did Lena Falk resign?").answers[0].text


def test_repeating_a_claim_does_not_make_it_certain(archive):
    [answer] = archive.ask("Where was Ivo Marsh born?").answers
    assert len(answer.evidence) == 3
    assert 0.85 < answer.score <= 0.9


def test_a_fact_leads_back_to_its_sentence(archive):
    facts = archive.facts.about("José Núñez").read()
    found = {archive.facts.sentence_of(fact).resolved for fact in facts}
    assert "José Núñez was born in Porto." in found
    assert len(found) == len({fact.sentence for fact in facts})


@pytest.mark.parametrize("question", ["Did Lena Falk meet Karl Ek?", "Did Nimbus Air pollute the lake?"])
def test_a_reported_denial_counts(archive, question):
    reply = archive.ask(question)
    assert reply.verdict == "no"
    assert reply.answers[0].evidence[0].speaker


@pytest.mark.parametrize(
    ("sentence", "has_left"),
    [
        ("Elm have sacked manager Bo Ek after five defeats.", True),
        ("Elm fired its chief executive, Bo Ek, on Monday.", True),
        ("Elm manager Bo Ek has been sacked.", True),
        ("Bo Ek has stepped down as manager of Elm.", True),
        ("Bo Ek, the manager of Elm, resigned on Friday.", True),
        ("Elm have not sacked manager Bo Ek.", False),
        ("Fans urged Elm to sack manager Bo Ek.", False),
        ("Elm may sack manager Bo Ek.", False),
        ("Elm hired ousted coach Bo Ek.", False),
        ("Elm sacked manager Bo Ek's assistant.", False),
        ("Elm manager Bo Ek dismissed the report.", False),
        ("Elm manager Bo Ek quit smoking.", False),
        ("Elm manager Bo Ek resigned from the council.", False),
        ("Elm manager Bo Ek retired as a player.", False),
        ("Elm manager Bo Ek was dismissed as a dreamer.", False),
        ("Elm manager Bo Ek was sacked by Ash.", False),
        ("Bo Ek resigned as coach of Ash to become manager of Elm.", False),
    ],
)
def test_a_sentence_may_end_the_post_that_it_names(sentence, has_left):
    assert tells_of_leaving(sentence, "Bo Ek", "Elm") == has_left


def test_the_scene_is_no_second_answer(archive):
    [answer] = archive.ask("What was Carl Moen convicted of?").answers
    assert answer.text.startswith("arson")


def test_an_office_outlasts_the_day_of_the_election(archive):
    answer = archive.ask("Who is the president of Ostrava Chess Club?").answers[0]
    assert (answer.text, answer.when) == ("Sara Lunde", "as of Monday, 9 January 2023")


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Was Rita Solheim convicted of perjury?", "no"),
        ("Was Rita Solheim convicted?", "no"),
        ("Was Rita Solheim convicted of arson?", "unknown"),
        ("Was Rita Solheim ever convicted?", "unknown"),
        ("Was Jon Tveit found guilty of murder?", "no"),
    ],
)
def test_an_acquittal_denies_a_conviction(archive, question, verdict):
    assert archive.ask(question).verdict == verdict


def test_an_acquittal_leaves_other_charges_open(archive):
    assert archive.ask("Was Jon Tveit convicted?").verdict != "no"


@pytest.mark.parametrize("text", ["Tell me about Nimbus Air", "what do you know about Karl Ek?"])
def test_a_request_for_a_profile_is_sent_to_about(archive, text):
    with pytest.raises(QueryError, match=r"not understood.*Reasoner\.about"):
        archive.ask(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Pellam Mlls", "Pellam Mills"), ("Lumo Raido", "Lumo Radio"), ("Lumo Radio", ""), ("Zorbex", "")],
)
def test_a_misspelt_name_gets_a_suggestion(archive, typed, meant):
    note = f"The articles do not mention {typed}. Did you mean {meant}?"
    assert archive.ask(f"Who sued {typed}?").notes == [note] * bool(meant)

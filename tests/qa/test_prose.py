"""Every sentence here is invented."""

import pytest

from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor
from postulate.qa.facts.prose import write_fact

CASES = [
    ("Saab was bought by Volvo in 2016.", "buy", "Volvo bought Saab in 2016."),
    ("Volvo, which owns Saab, is thriving.", "own", "Volvo owns Saab."),
    ("Ada Lind worked for Volvo.", "work for", "Ada Lind worked for Volvo."),
    ("Volvo has already overtaken Saab.", "overtake", "Volvo has overtaken Saab."),
    ("Volvo is building a factory.", "build", "Volvo is building a factory."),
    ("Volvo has been cutting jobs.", "cut", "Volvo has been cutting jobs."),
    ("The welders want a new contract.", "want", "The welders want a new contract."),
    ("The engines were made in Ghent.", "make in", "The engines were made in Ghent."),
    ("Volvo signed a new deal with Saab.", "sign deal with", "Volvo signed a new deal with Saab."),
    ("Last week Volvo sued Saab.", "sue", "Volvo sued Saab last week."),
    ("The United States sanctioned Volvo.", "sanction", "The United States sanctioned Volvo."),
    ("Ada Lind arrived late. She praised Volvo.", "praise", "Ada Lind praised Volvo."),
    ("Senator Ada Lind arrived.", "be", "Ada Lind is a senator."),
    ("Ada Lind, the mayor of Oslo, resigned.", "mayor of", "Ada Lind is the mayor of Oslo."),
    ("Volvo CEO Ada Lind resigned.", "ceo of", "Ada Lind is the CEO of Volvo."),
    ("Norwegian President Ada Lind resigned.", "president of", "Ada Lind is the president of Norway."),
    ("Volvo's purchase of Saab surprised Ada Lind.", "purchase", "Volvo purchased Saab."),
    ("Volvo failed to buy Saab.", "buy", "Volvo did not buy Saab."),
    ("Volvo doesn't own Saab.", "own", "Volvo does not own Saab."),
    ("Volvo no longer owns Saab.", "own", "Volvo no longer owns Saab."),
    ("Ada Lind never visited Oslo.", "visit", "Ada Lind never visited Oslo."),
    ("Volvo found no fault.", "find", "Volvo found no fault."),
    ("Volvo cannot sell Saab.", "sell", "Volvo cannot sell Saab."),
    ("Volvo will buy Saab.", "buy", "Volvo will buy Saab."),
    ("Volvo might have bribed Ada Lind.", "bribe", "Volvo might have bribed Ada Lind."),
    ("Volvo should sell Saab.", "sell", "Volvo should sell Saab."),
    ("Volvo plans to buy Saab.", "buy", "It is intended that Volvo will buy Saab."),
    ("Volvo allegedly bribed Ada Lind.", "bribe", "It is claimed that Volvo bribed Ada Lind."),
    ("Volvo bought Saab, officials said.", "buy", "Volvo bought Saab, according to officials."),
    ("A lawyer said that Volvo bought Saab.", "buy", "Volvo bought Saab, according to a lawyer."),
    ("Ada Lind said that Volvo owns Saab.", "own", "Volvo owns Saab, according to Ada Lind."),
]
ROLES = [
    ("U.S. Senator", "a U.S. senator"),
    ("US Senator", "a US senator"),
    ("FBI Director", "an FBI director"),
    ("2008 candidate", "a 2008 candidate"),
    ("Former Oslo Mayor", "a former Oslo mayor"),
    ("Deputy Prime Minister", "a deputy prime minister"),
    ("First Heron Chairman", "a First Heron chairman"),
    ("then-Sen.", "a former senator"),
    ("Lind: first lady", "a first lady"),
    ("Bo Holm/Heron Swedish Minister", "a Swedish minister"),
    ("AC/DC guitarist", "an AC/DC guitarist"),
    ("her lawyer", "her lawyer"),
]


@pytest.fixture(scope="module")
def triples():
    texts = [text for text, _, _ in CASES]
    found = Extractor(cache=False).extract([Article(text, text) for text in texts])
    return {text: extraction.triples for text, extraction in zip(texts, found, strict=True)}


def fact_of(triples, text, predicate):
    return next(triple for triple in triples[text] if triple.predicate.removeprefix("be ") == predicate)


@pytest.mark.parametrize(("text", "predicate", "expected"), CASES)
def test_a_fact_is_written_as_a_sentence(triples, text, predicate, expected):
    assert write_fact(fact_of(triples, text, predicate)) == expected


@pytest.mark.parametrize(("role", "expected"), ROLES)
def test_a_title_has_the_article_and_capitals_of_a_sentence(triples, role, expected):
    fact = fact_of(triples, "Senator Ada Lind arrived.", "be")
    head = role.split()[-1].lower()
    fact = fact._replace(object=head, object_key=head, object_text=role)
    assert write_fact(fact) == f"Ada Lind is {expected}."


@pytest.mark.parametrize(
    ("text", "office", "expected"),
    [
        ("Norwegian President Ada Lind resigned.", "president of", "Ada Lind is the president of Norway."),
        ("Volvo CEO Ada Lind resigned.", "ceo of", "Ada Lind is the CEO of Norwegian."),
    ],
)
def test_only_an_office_of_state_turns_an_adjective_into_its_country(triples, text, office, expected):
    fact = fact_of(triples, text, office)._replace(object="Norwegian", object_text="Norwegian")
    assert write_fact(fact) == expected


def test_one_of_a_list_is_among_what_the_list_is_called(triples):
    fact = fact_of(triples, "Senator Ada Lind arrived.", "be")
    fact = fact._replace(rule="apposition", object_text="the two senators")
    assert write_fact(fact) == "Ada Lind is among the two senators."


def test_the_sentence_is_read_back_as_the_same_fact(triples):
    def gist(fact):
        return fact.subject_key, fact.relation, fact.object_key, fact.negated, fact.asserted

    facts = [fact_of(triples, text, predicate) for text, predicate, _ in CASES]
    again = Extractor(cache=False).extract([Article("", write_fact(fact)) for fact in facts])
    lost = [
        fact for fact, read in zip(facts, again, strict=True) if gist(fact) not in map(gist, read.triples)
    ]
    assert [write_fact(fact) for fact in lost] == []


def test_an_imported_triple_needs_no_written_phrases(triples):
    fact = fact_of(triples, "Volvo, which owns Saab, is thriving.", "own")
    bare = fact._replace(subject_text="", predicate_text="", object_text="", sentence="", rule="")
    assert write_fact(bare) == "Volvo owns Saab."

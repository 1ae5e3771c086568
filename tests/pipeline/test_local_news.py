"""The habits of local, business and sports reports. Every sentence here is invented."""

import pytest

from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor


def triples(text):
    return Extractor().extract([Article("a", text)])[0].triples


def facts(text):
    return {f"{t.subject}|{t.predicate}|{t.object}" for t in triples(text) if t.asserted}


@pytest.mark.parametrize(
    ("text", "name", "written"),
    [
        ("Acme recalls e-scooters", "e-scooter", "e-scooters"),
        ("Doctors ordered x-rays.", "x-ray", "x-rays"),
        ("Acme hires co-founder", "co-founder", "co-founder"),
        ("Ada Lind visited her mother-in-law.", "mother-in-law", "her mother-in-law"),
        ("Police praised the passers-by.", "passer-by", "the passers-by"),
        ("Sony lost €3.5m.", "€3.5m", "€3.5m"),
        ("Tom Berg was convicted of theft at Leeds Crown Court.", "theft", "theft"),
        ("Tom Berg was convicted of theft at Leeds Station.", "theft", "theft at Leeds Station"),
    ],
)
def test_an_object_is_its_phrase_and_no_more(text, name, written):
    first = triples(text)[0]
    assert (first.object, first.object_text) == (name, written)


def test_a_form_of_address_is_no_occupation():
    assert facts("Dr Ada Lind met Rev Tom Berg.") == {"Ada Lind|meet|Tom Berg"}


def test_a_sentence_may_end_in_millions():
    first, second = "Volvo sold Saab for $20m.", "Nokia Systems, based in Espoo, hired Ada Lind."
    assert {triple.sentence for triple in triples(f"{first} {second}")} == {first, second}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leeds beat Hull 2-1 on Saturday.", ("Leeds", "Hull", "on Saturday")),
        ("Ada Lind defeated Bo Holm 6-3, 3-6, 7-6 (7-4) on Friday.", ("Ada Lind", "Bo Holm", "on Friday")),
    ],
)
def test_a_score_hides_neither_the_loser_nor_the_time(text, expected):
    assert [(t.subject, t.object_text, t.time) for t in triples(text)] == [expected]


def test_two_results_are_not_one_list():
    assert "Chile|beat|Brazil" not in facts("Chile beat Italy 2-0 and Brazil beat Peru 1-0.")


def test_a_club_goes_by_its_last_word_unless_two_share_it():
    later = "Wanderers manager Ada Lind praised the fans."
    assert "Ada Lind|be manager of|Holby Wanderers" in facts(f"Holby Wanderers won the cup. {later}")
    assert "Ada Lind|be manager of|Wanderers" in facts(f"Holby Wanderers beat Marden Wanderers. {later}")


@pytest.mark.parametrize(
    ("before", "description", "subject"),
    [
        ("Norvane Industries closed a plant.", "The company", "Norvane Industries"),
        ("Tessel Foods raised prices.", "The cheese maker", "Tessel Foods"),
        ("Norvane Industries bought Tessel.", "The company", "company"),
        ("Norvane Industries sued a supplier.", "The company", "company"),
        ("Norvane Industries closed a plant.", "The parent company", "parent company"),
        ("The Medicines Agency approved the drug.", "The company", "company"),
    ],
)
def test_a_description_means_the_only_company(before, description, subject):
    assert f"{subject}|hire|Ada Lind" in facts(f"{before} {description} hired Ada Lind.")

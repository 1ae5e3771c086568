"""Lives, titles, places, aliases and types. Every sentence here is invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor


def triples(text):
    return Extractor().extract([Article("a", text)])[0].triples


def facts(text):
    return {f"{t.subject}|{t.predicate}|{t.object}" for t in triples(text) if t.asserted and not t.negated}


STATED = [
    (
        "Bo Lind (born Bo Holm on June 22, 1972 in Laval, Quebec) is a singer.",
        "Bo Lind|be bear on|June 22, 1972; Bo Lind|be bear in|Laval; Bo Lind|be bear in|Quebec; "
        "Bo Lind|be know as|Bo Holm; Bo Lind|be|singer",
    ),
    (
        "Karl Voss (2 May 1934, Leeds - 29 June 2006, Malaga) was an anatomist.",
        "Karl Voss|be bear in|Leeds; Karl Voss|die in|Malaga; Karl Voss|die on|29 June 2006",
    ),
    ("Sir Tavi Orr, OBE (1891-1960) was a painter.", "Tavi Orr|be bear in|1891; Tavi Orr|die in|1960"),
    (
        "Ivan Orlov () (Russian: Иван Орлов; b. 1879, Lyon, d. 1946, Paris) was a poet.",
        "Ivan Orlov|be bear in|Lyon; Ivan Orlov|die in|1946; Ivan Orlov|be|poet",
    ),
    (
        "Karl Voss was a German anatomist born in Bremen.",
        "Karl Voss|be bear in|Bremen; Karl Voss|be from|Germany",
    ),
    (
        "Waiting for Rain is the third album by Kestrel, released on EMI.",
        "Waiting for Rain|be release on|EMI",
    ),
    (
        "Ada Lind died on August 4, 1940 in Cebu, Philippines.",
        "Ada Lind|die in|Cebu; Ada Lind|die in|Philippines",
    ),
    (
        "Ada Lind was born in West Ham, London, England.",
        "Ada Lind|be bear in|London; Ada Lind|be bear in|England",
    ),
    ("Ada Lind died at her home in Helsinki.", "Ada Lind|die in|Helsinki"),
    ("Ada Lind was born and raised in the town of Bergen.", "Ada Lind|be raise in|Bergen"),
    ("Ada Lind was born and raised in Rome.", "Ada Lind|be bear in|Rome"),
    ("Ada Lind was born July 27, 1933.", "Ada Lind|be bear on|July 27, 1933"),
    ("The film was written and directed by Ada Lind.", "Ada Lind|write|film; Ada Lind|direct|film"),
    (
        "The Saab 900 is a car made by Saab. It was launched in 1978.",
        "Saab|make|Saab 900; Saab 900|be launch in|1978",
    ),
    ("Night Ferry is an album by Kestrel. The album was released on EMI.", "Night Ferry|be release on|EMI"),
    (
        "Eric Holm, better known as Max Vento, is an entertainer. Holm lives in Ohio.",
        "Eric Holm|be know as|Max Vento; Max Vento|live in|Ohio",
    ),
    ("The World Salt Council (WSC) sued Sony.", "World Salt Council|be know as|WSC"),
    (
        "Kestrel Bay, or simply Kestrel, is a village in Kent.",
        "Kestrel Bay|be know as|Kestrel; Kestrel Bay|be in|Kent",
    ),
    ("Noah Kent read Ada Lind's novel Salt.", "Salt|be novel of|Ada Lind"),
    ("Lind was the son of Bo Lind. He studied in Oslo.", "Lind|study in|Oslo"),
    (
        "Karl Voss was a chemist. The firm grew. Sales rose. Prices fell. A war came. He died in Rome.",
        "Karl Voss|die in|Rome",
    ),
    ('Ada Lind told "This Morning Live" that she had won.', "Ada Lind|tell|This Morning Live"),
    ('Peter Holm resigned. "Michael Orr is a fine player," he told Reuters.', "Peter Holm|tell|Reuters"),
    ("Hens lay eggs.", "hen|lay|egg"),
]


@pytest.mark.parametrize(("text", "expected"), STATED)
def test_stated(text, expected):
    assert set(expected.split("; ")) <= facts(text)


@pytest.mark.parametrize(
    ("text", "unstated"),
    [
        ("The Salt War (1891-1920) was a conflict in Peru.", "1891"),
        ("President Ada Lind (1990-2010) built roads.", "1990"),
        ("Ada Lind (1990-2010) was the third mayor of Oslo.", "1990"),
        ("Ada Lind (reigned 1840-1901) was a queen.", "1840"),
        ("Ada Lind (whose son was born in 1950) is a judge.", "1950"),
        ("Ada Lind may be the judge who jailed Bo Holm.", "Ada Lind|jail"),
        ("Ada Lind is not the judge who jailed Bo Holm.", "Ada Lind|jail"),
        ("Ada Lind is a French teacher.", "France"),
        ("Ada Lind is a South African poet.", "be from"),
        ("Ada Lind looked at a house in Oslo.", "look in"),
        ("Ada Lind lives in the largest town of Norway.", "live in|Norway"),
        ("Ada Lind worked in France, Spain and Italy.", "France|be in"),
        ("He was the son of Bo Lind. He died in Rome.", "Bo Lind|die"),
        ("Anna Weber cancelled her trip to Tokyo.", "travel"),
    ],
)
def test_unstated(text, unstated):
    assert triples(text) and not [fact for fact in facts(text) if unstated in fact]


def test_a_denial_does_not_reach_the_region():
    found = triples("Ada Lind was not born in Paris, Texas.")
    assert [t.object for t in found if t.subject == "Ada Lind"] == ["Paris"]


def test_a_denied_description_gives_no_owner():
    assert not [t for t in triples("Bo Lind is not a typical Oslo resident.") if t.object == "Oslo"]


def test_the_time_is_the_whole_date():
    [death] = [t for t in triples("Ada Lind died on August 4, 1940 in Manila.") if t.object == "Manila"]
    assert death.time == "on August 4, 1940"


TITLES = [
    "Hey Marlo!",
    "Of Rivers and Men",
    "Who Is There?",
    "Salt, Sea and 3 Stars",
    "Never Go Back",
    "1914",
    "No",
]


@pytest.mark.parametrize(
    "frame",
    [
        'Ingrid Sand wrote "{}" in 1994.',
        '"{}" was written by Ingrid Sand in 1994.',
        "In 1994, Ingrid Sand wrote “{}”.",
        'Ingrid Sand wrote "Salt" in 1990, "{}" in 1994 and "Rain" in 2001.',
        'Ingrid Sand wrote "Salt" (1990), "{}" (1994), and "Rain" (2001).',
    ],
)
def test_titles_come_out_whole_with_their_years(frame):
    for title in TITLES:
        found = [t for t in triples(frame.format(title)) if t[:3] == ("Ingrid Sand", "write", title)]
        assert [(t.asserted, t.negated, t.time[-4:]) for t in found] == [(True, False, "1994")], title


def test_a_year_in_brackets_does_not_date_a_review():
    [review] = triples('Paul Adler reviewed "Winter Harbour" (1994).')
    assert (review.object, review.time) == ("Winter Harbour", None)


def test_a_name_has_one_type_in_an_article():
    found = triples(
        "Tavi Ruiz founded Kestrel Labs. She was born in Valencia. Ruiz met the mayor of Dunedin."
    )
    assert {t.subject_type for t in found if t.subject == "Tavi Ruiz"} == {"person"}
    assert {t.object_type for t in triples("Ada Lind is the mayor of Dunedin.") if t.object == "Dunedin"} == {
        "location"
    }


PARTS = [
    "Ada Lind", '"Hey Marlo!"', '"Salt,"', "``Rain''", "(born 2 May 1950 in Oslo, Norway)", "(1891-1960)",
    "(1994)", "()", "[1]", "(", ")", '"', ",", ".", "is a novel", "was a poet", "wrote", "in 1994", "and",
    "born", "May 3, 1950", "Oslo", "or simply", "(AL)", "known as",
]  # fmt: skip


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=9), st.sampled_from([" ", " ", ""]))
def test_masked_words_come_back_in_their_places(parts, space):
    article = Article("a", f"It rained. {space.join(parts)}")
    extractor = Extractor(cache=False)
    [(trees, _)] = extractor.trees([article])
    words = [
        tree.text[start:end] for tree in trees for start, end in zip(tree.starts, tree.ends, strict=True)
    ]
    assert "".join(words).replace(" ", "") == article.text.replace(" ", "")
    for tree in trees:
        [root] = [word for word, head in enumerate(tree.heads) if word == head]
        assert len(tree.subtree(root)) == len(tree)
    assert all(triple.sentence in article.text for triple in extractor.extract([article])[0].triples)


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Park Min Un spoke. U.N. Ambassador Ada Lind left.", "Ada Lind|be ambassador of|U.N.", "Park"),
        ("Bo Van Eu spoke. The EU fined Norcap.", "EU|fine|Norcap", "Bo Van"),
        ("First Lady Ada Lind waved. President Lind fired Bo Holm.", "Lind|fire|Bo Holm", "Ada Lind|fire"),
        (
            "His daughter, Ada Lind, waved. President Lind fired Bo Holm.",
            "Lind|fire|Bo Holm",
            "Ada Lind|fire",
        ),
        ("Ada Lind waved. President Lind fired Bo Holm.", "Ada Lind|fire|Bo Holm", "Holm|fire"),
        ("They met Special Counsel Robert Holm.", "Robert Holm|be|counsel", "|Special"),
        ("He came with First Lady Ada Lind.", "Ada Lind|be|First lady", "of|First"),
        ("| Bo Holm asks Supreme Court to protect Norcap", "Bo Holm|ask|Supreme Court", "| Bo"),
    ],
)
def test_a_short_name_or_a_rank_is_not_taken_for_somebody_else(text, wanted, unwanted):
    found = facts(text)
    assert any(fact.casefold().startswith(wanted.casefold()) for fact in found), found
    assert not any(unwanted in fact for fact in found)

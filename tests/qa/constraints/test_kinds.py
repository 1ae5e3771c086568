import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.common import QueryError
from postulate.qa.constraints.proper_names import kinds_of_name_in
from postulate.qa.constraints.reading import read_constraint
from postulate.qa.support import Support


def support(answer, sentence="", time=None, date=None, past=True):
    return Support(answer, None, True, 1.0, False, [], sentence, "a", date, None, time, past)


@pytest.mark.parametrize(
    ("condition", "meets", "fails"),
    [
        ("starts with S", ["The Salt Road", '"salt"', "Šibenik"], ["Theory of Salt", "A-Side"]),
        ("starts with T", ["The Salt Road"], ["Salt Road"]),
        ("starts with a vowel", ["Élan", "Østby"], ["Yonder", "1984"]),
        ("ends with e", ["Who Goes There?", "Café"], ["Tides"]),
        ("starts with the word salt", ["The Salt Road"], ["Salted Road"]),
        ("starts with St", ["The Stone Road"], ["Salt Road"]),
        ("ends in -ing", ["Salt Rising!"], ["Rising Salt"]),
        ("starts with a digit", ["1984"], ["Catch-22"]),
        ("starts with A to M", ["Dusk", "Marl"], ["Night"]),
        ("contains the letter z", ["Blaze"], ["Salt"]),
        ("ends with road", ["Salt Road!"], ["Abroad"]),
        ("has three words", ["The Salt Road", "Salt & Sea", "Forget-Me-Not – Part One"], ["Salt Road"]),
        ("has more than 2 words", ["A Salt Road"], ["Salt Road"]),
        ("has no more than 2 words", ["Salt Road", "Salt"], ["A Salt Road"]),
        ("fewer than two words", ["Salt"], ["Salt Road"]),
        ("contains the word wolf", ["The Wolf's Daughter"], ["Wolfram"]),
        ('contains "a.*b"', ["A B"], ["Arab"]),
    ],
)
def test_conditions_on_the_text(condition, meets, fails):
    constraint = read_constraint(condition)
    assert [title for title in meets + fails if constraint.holds_of(title)] == meets
    assert [title for title in meets + fails if constraint.opposite().holds_of(title)] == fails


@given(st.lists(st.text("abcé", min_size=1, max_size=3), min_size=1, max_size=5), st.integers(1, 5))
def test_counts_and_letters_agree_with_how_the_title_was_made(words, count):
    title = f"“{', '.join(words).title()}!”"
    assert read_constraint(f"at least {count} words").holds_of(title) == (len(words) >= count)
    assert read_constraint(f"not {count} words long").holds_of(title) == (len(words) != count)
    assert read_constraint("ends in E").holds_of(title) == words[-1].endswith("é")


@pytest.mark.parametrize(
    ("title", "kinds"),
    [
        ("Waiting for Lisbon", "city"),
        ("San Diego Nights", "city"),
        ("A Week in Nice", "city"),
        ("A Nice Week", ""),
        ("The Reading Room", ""),
        ("A Passage to Portugal", ""),
        ("Hope and Glory", ""),
        ("Little Wolf", ""),
        ("Grace Okafor", "person"),
        ("Jack London", "person"),
        ("Mrs Quillfeather Regrets", "person"),
        ("Emma in Zürich", "city person"),
        ("Waiting for Oluwaseun", "person"),
        ("Dear Zorvanne", "person"),
        ("Zorvanne", ""),
        ("Waiting for Everything", ""),
        ("Jasper", "person"),
        ("Ivy and the Heron", "person"),
        ("Violet Goes Home", "person"),
        ("Daisy Miller", "person"),
        ("The Violet Hour", ""),
        ("The Ivy", ""),
        ("Ruby and Gold", ""),
        ("Oak, Holly, Thorn", ""),
        ("Goodbye, Holly", "person"),
        ("Autumn in New York", "city"),
        ("Florence", "city person"),
        ("A Year in Florence", "city"),
        ("Florence's Garden", "person"),
        ("Sunny Lisbon", "city"),
        ("The Phoenix", ""),
        ("Maple & Grove", ""),
        ("India's Daughter", ""),
    ],
)
def test_names_are_told_from_ordinary_words(title, kinds):
    assert kinds_of_name_in(title) == set(kinds.split())


@pytest.mark.parametrize(
    ("sentence", "words"),
    [('Ada wrote "The Salt Road".', 3), ("Ada wrote The Salt Road.", 3), ("Ada walked the Salt Road.", 2)],
)
def test_the_sentence_tells_whether_an_article_is_part_of_the_title(sentence, words):
    assert read_constraint(f"has {words} words").holds(support("Salt Road", sentence))


@pytest.mark.parametrize(
    ("time", "date", "before", "not_before"),
    [
        ("in 2011", None, True, False),
        ("in 2012", None, False, True),
        ("last year", "2012-06-01", True, False),
        (None, "2010-06-01", True, False),
        (None, "2019-06-01", False, False),
        (None, None, False, False),
        ("in the 2010s", None, False, False),
    ],
)
def test_an_unknown_year_meets_neither_a_range_nor_its_negation(time, date, before, not_before):
    fact, constraint = support("Skype", time=time, date=date), read_constraint("before 2012")
    assert (constraint.holds(fact), constraint.opposite().holds(fact)) == (before, not_before)
    assert constraint.is_open(fact) == (not before and not not_before)


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ('Kent recorded "Tides" with a grand piano in 2001.', "with"),
        ('Kent recorded "Tides" with a cello and a piano.', "with"),
        ('With a piano, Kent recorded "Tides".', "with"),
        ('Kent recorded "Tides" and "Dusk" with a piano.', "with"),
        ('Kent recorded "Tides" without a piano.', "without"),
        ('Kent recorded "Tides" with a cello and no piano.', "without"),
        ('Kent recorded "Dusk" with a piano and "Tides" without one.', "without"),
        ('Kent recorded "Tides".', None),
        ('Kent recorded "Tides" with a cello and "Dusk" with a piano.', None),
        ('Kent recorded "Tides" and toured with a piano.', None),
        ('Kent recorded "Tides" and "Alone with a Piano".', None),
    ],
)
def test_with_and_without_are_read_from_the_answers_own_words(sentence, said):
    fact = support("Tides", sentence)
    for word in ("with", "without"):
        assert read_constraint(f"{word} a piano").holds(fact) == (said == word)
        assert read_constraint(f"not {word} a piano").holds(fact) == (said != word)


def test_a_title_alone_has_no_year():
    with pytest.raises(QueryError, match="text alone"):
        read_constraint("after 2012").holds_of("Skype")

import pytest

from postulate.common import QueryError
from postulate.qa.constraints.reading import read_constraint, take_constraints

WRITE = "What did Ada Lind write?"
BOOKS = "Which books did Ada Lind write?"


@pytest.mark.parametrize(
    ("question", "rest", "conditions"),
    [
        ("What did Ada Lind write that starts with the letter W?", WRITE, ["starts with W"]),
        ("What did Ada Lind write whose title doesn't end in 'e'?", WRITE, ["does not end with E"]),
        ("What did Ada Lind write whose first letter is not k?", WRITE, ["not starting with K"]),
        ("What did Ada Lind write with a one-word title?", WRITE, ["has 1 word"]),
        ("What did Ada Lind write with a title of no more than 4 words?", WRITE, ["at most four words"]),
        ("What did Ada Lind write without a human name in its title?", WRITE, ["has no person's name"]),
        ('What did Ada Lind write with "salt" in it, in 1990?', WRITE, ["contains salt", "1990"]),
        ("What did Ada Lind write that was not published in the 1990s?", WRITE, ["not in 1990-1999"]),
        ("What did Ada Lind write in 2000 or later?", WRITE, ["after 1999"]),
        ("What did Ada Lind write, but not with a ghostwriter?", WRITE, ["not with a ghostwriter"]),
        ("What did Ada Lind write with a pen that ends in r?", WRITE, ["with a pen", "ends with r"]),
        (
            "What did Ada Lind write that neither starts with W nor mentions a city?",
            WRITE,
            ["does not start with W", "does not contain a city's name"],
        ),
        (
            "What did Ada Lind write that does not start with W or end with s?",
            WRITE,
            ["does not start with W", "does not end with S"],
        ),
        ("Which books that start with an A or a B did Ada Lind write?", BOOKS, ["starts with A or B"]),
        ("Which three-word books did Ada Lind write?", BOOKS, ["has exactly 3 words"]),
        ("Which books published before 2000 did Ada Lind write?", BOOKS, ["until 1999"]),
        ("Which books by Ada Lind were not published before 2000?", BOOKS, ["not before 2000"]),
        ("Which of Ada Lind's books have three or more words?", BOOKS, ["has more than 2 words"]),
        ("Which books that Ada Lind wrote contain the name of a city?", BOOKS, ["contains a city name"]),
        ("what has Ada Lind written that ends in r", "what has Ada Lind written", ["ends with R"]),
        ("List all books by Ada Lind with two words?", BOOKS, ["has 2 words"]),
        ("What did Ada Lind write that has a title of no fewer than 2 words?", WRITE, ["2 or more words"]),
        ("Name the books that Ada Lind wrote without a pen?", BOOKS, ["without a pen"]),
        ("Which books by Ada Lind start with a capital D?", BOOKS, ["starts with d"]),
        ("Which books by Ada Lind start with Salt?", BOOKS, ["starts with the word salt"]),
        ("Which books by Ada Lind are from the 1990s?", BOOKS, ["1990s"]),
        ("What did Ada Lind write that starts with a letter other than W?", WRITE, ["not starting with W"]),
        ("What did Ada Lind write that ends in neither s nor e?", WRITE, ["does not end with E or S"]),
        ("What did Ada Lind write that ends with the letters ing?", WRITE, ["ends with ing"]),
        ("What did Ada Lind write without the letter e?", WRITE, ["does not contain e"]),
        ("What did Ada Lind write (with no city in the title)?", WRITE, ["no city name"]),
        ("Which firm whose name starts with N bought Skype?", "Which firm bought Skype?", ["starts with N"]),
        ("WHAT DID ADA WRITE WITHOUT A PEN", "WHAT DID ADA WRITE", ["without a pen"]),
        ("Did Norvik own Brightline in 2005?", "Did Norvik own Brightline?", ["in 2005"]),
        ("In 2005, who owned Brightline?", "who owned Brightline?", ["in 2005"]),
        ("Who did Norvik merge with since March 2010?", "Who did Norvik merge with?", ["since March 2010"]),
        ("Which books were published after 2001?", "Which books were published?", ["after 2001"]),
    ],
)  # fmt: skip
def test_conditions_are_taken_out_of_a_question(question, rest, conditions):
    left, found = take_constraints(question)
    assert (left, found) == (rest, [read_constraint(condition) for condition in conditions])
    assert [read_constraint(str(constraint)) for constraint in found] == found


@pytest.mark.parametrize(
    "question",
    [
        "Who met with Obama?",
        "Who did Norvik merge with?",
        "What did Obama discuss with the president?",
        "What did Norvik do with the money?",
        "Who charged Ada Lind with fraud?",
        "When did Norvik buy Brightline?",
        "Who won the 2016 election?",
        "Who voted in 2016 elections?",
        "Who was born in 1950?",
        'Who wrote "Love in 1999"?',
        "Who wrote The Girl with a Pearl Earring?",
        "Which game started with a bang?",
        "Who starts with Arsenal?",
        "Who published in 2001?",
        "Who uses the word genocide?",
        "Did Ada Lind mention a city?",
        "Who has a city named after him?",
        "Who bought Skype in 2011 and sold it in 2015?",
    ],
)
def test_what_only_looks_like_a_condition_stays(question):
    assert take_constraints(question) == (question, [])


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("whose title rhymes with orange", "whose title"),
        ("with more than ten letters", "ten letters"),
        ("that has twenty-one words", "twenty-one words"),
        ("that contains a country's name", "country's name"),
        ("that starts and ends with s", "starts and ends"),
        ("in 1994 and 2001", "and 2001"),
        ("in 1994 or 2001", 'joined by "or"'),
        ("that has 3 or 5 words", 'joined by "or"'),
        ("that mentions a person or a city", 'joined by "or"'),
    ],
)
def test_a_condition_that_is_not_understood_is_not_ignored(condition, message):
    with pytest.raises(QueryError, match=message):
        take_constraints(f"What did Ada Lind write {condition}?")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rhymes with orange", "not understood"),
        ("", "not understood"),
        ("starts with W, please", "not understood"),
        ("starts with W and has two words", "2 conditions"),
        ("starts with W or has two words", 'joined by "or"'),
        ("on 31 February 2001", "no such date"),
        ('contains "?"', "names no word"),
        ("with " * 1000, "2,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_condition_is_refused_with_its_cause(text, message):
    with pytest.raises(QueryError, match=message):
        read_constraint(text)

import pytest

from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor


def works_in(text):
    [found] = Extractor().extract([Article("a", text)])
    made = (t for t in found.triples if t.asserted and not t.negated and t.predicate in ("write", "record"))
    return {(t.subject, t.object, t.time, t.object_type) for t in made}


@pytest.mark.parametrize(
    ("text", "title", "time"),
    [
        ('Ada Lind wrote the novel "Looking for Oslo" in 1994.', "Looking for Oslo", "in 1994"),
        ("Ada Lind wrote ‘Don't Wake the Wolf’ in 1994.", "Don't Wake the Wolf", "in 1994"),
        ('It was in 1994 that Ada Lind wrote "Salt Road".', "Salt Road", "in 1994"),
        ('Early in 1994 Ada Lind wrote a book called "Salt Road" with a pen.', "Salt Road", "in 1994"),
        ('"Salt Road" is a novel that Ada Lind wrote in 1994.', "Salt Road", "in 1994"),
        ('"Salt Road" is a 1994 novel by Ada Lind.', "Salt Road", "1994"),
        ('Ada Lind wrote "Berlin" in 1994.', "Berlin", "in 1994"),
        ('Ada Lind\'s novel "Amber Tide" appeared in 1996.', "Amber Tide", "in 1996"),
        ('Ada Lind\'s novel "Amber Tide" won a prize in 2004.', "Amber Tide", None),
        ('Ada Lind sang. Her 1994 album "Wolf Light" sold well.', "Wolf Light", "1994"),
        ('"Frozen Hope", which Ada Lind wrote in 1985, sold well.', "Frozen Hope", "in 1985"),
        (
            '"Where Is the Orchard?", which Ada Lind wrote in 1982, sold well.',
            "Where Is the Orchard?",
            "in 1982",
        ),
    ],
)
def test_a_title_is_its_authors_work(text, title, time):
    assert works_in(text) == {("Ada Lind", title, time, "art")}


@pytest.mark.parametrize(
    "text",
    [
        'Ada Lind\'s favourite novel "Amber Tide" appeared in 1996.',
        'Ada Lind\'s next novel "Amber Tide" will appear in 2031.',
        'Ada Lind\'s film "Amber Tide" appeared in 1996.',
        'It was not in 1994 that Ada Lind wrote "Salt Road".',
        '"Salt Road" is not a novel by Ada Lind.',
        'Norvane Publishing\'s book "Amber Tide" appeared in 1996.',
    ],
)
def test_not_every_owner_is_an_author(text):
    assert works_in(text) == set()

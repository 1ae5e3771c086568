import json

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError
from postulate.datasets.kitab import ListAnswer, kitab_scores
from postulate.datasets.kitab_catalogues import generate_catalogues
from postulate.datasets.kitab_questions import KINDS, generate_questions

BOOKS = ["The Salt Road", "Tides", "Dusk", "Élan"]


def test_the_five_metrics():
    scores = kitab_scores(
        [
            ListAnswer(
                ["salt road", "Salt Road", "Tides", "Emma", "Elan!"], BOOKS, ["The Salt Road", "Élan", "Dusk"]
            ),
            ListAnswer(["Tides"], BOOKS, ["Tides"]),
            ListAnswer([], BOOKS, ["Dusk"]),
        ]
    )
    assert scores == pytest.approx((1 / 8, 3 / 4, 1 / 8, 5 / 9, 1 / 3, 3))


def test_silence_has_no_shares_and_no_questions_have_no_scores():
    assert kitab_scores([ListAnswer([], BOOKS, [])]) == (None, None, None, None, 1.0, 1)
    with pytest.raises(InputError):
        kitab_scores([])


def test_catalogues_are_seeded_and_the_splits_share_no_author():
    dev, test = generate_catalogues("dev", 10), generate_catalogues("test", 10)
    assert dev == generate_catalogues("dev", 10) != generate_catalogues("dev", 10, seed=1)
    names = [{word for catalogue in half for word in catalogue.author.split()} for half in (dev, test)]
    assert names[0].isdisjoint(names[1])
    for catalogue in dev:
        text = " ".join(article.text for article in catalogue.articles)
        assert all(book.title in text and str(book.year) in text for book in catalogue.books)


def test_questions_cover_every_kind_and_have_a_right_answer():
    questions = generate_questions(generate_catalogues("dev", 4), "dev", 16)
    assert {question.kinds[0] for question in questions} == set(KINDS)
    assert {len(question.kinds) for question in questions} == {1, 2}
    assert all(question.right and set(question.right) <= set(question.relevant) for question in questions)


def test_the_command_scores_answers_from_a_build():
    result = CliRunner().invoke(app, ["evaluate", "kitab", "--method", "exact", "--limit", "32", "--json"])
    scores = json.loads(result.stdout)["kitab"]["exact"]
    assert scores["generated"] and scores["questions"] == 32
    assert scores["satisfied"] == 1 and scores["completeness"] > 0.7
    assert set(scores["by_kind"]) == set(KINDS)
    assert sum(band["questions"] for band in scores["by_share_excluded"].values()) == 32


def test_the_command_refuses_options_that_it_has_no_use_for():
    result = CliRunner().invoke(app, ["evaluate", "kitab", "ant"])
    assert "on its own" in str(result.exception)

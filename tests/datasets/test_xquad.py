"""XQuAD's reader and its scoring rule, on invented files in its layout."""

import json

import pytest

from postulate.cli.evaluate_questions import print_results
from postulate.common import InputError
from postulate.datasets.catalogue import SPLITS
from postulate.datasets.question_evaluation import QuestionEvaluation, Run, evaluate_questions
from postulate.datasets.question_scores import Given
from postulate.datasets.question_sets import XQUAD, is_right, read_question_set

WORDINGS = {
    "en": ("Town {} lies on the Sorel River.", "Where is Town {}?", "Sorel River"),
    "zh": ("\ufeff{}号镇位于 索雷尔河 畔，属于 New Norcap 。", "{}号镇在哪里？", "索雷尔河"),
}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "xquad").mkdir()
    for lang, (context, question, answer) in WORDINGS.items():
        articles = [
            {
                "title": f"{lang} {number}",
                "paragraphs": [
                    {
                        "context": context.format(number),
                        "qas": [
                            {
                                "id": f"q{number}",
                                "question": question.format(number),
                                "answers": [{"text": answer}],
                            }
                        ],
                    }
                ],
            }
            for number in range(12)
        ]
        (tmp_path / "xquad" / f"xquad.{lang}.json").write_text(json.dumps({"data": articles}))
    return tmp_path


def test_both_languages_ask_the_same_questions_in_the_same_order(data):
    ids = {
        split: [[each.id for each in read_question_set(name, split, data).questions] for name in XQUAD]
        for split in SPLITS
    }
    assert all(english == chinese for english, chinese in ids.values())
    assert sorted(ids["dev"][0] + ids["test"][0]) == sorted(f"q{number}" for number in range(12))


def test_spaces_do_not_mark_a_chinese_answer(data):
    assert "3号镇位于索雷尔河畔，属于New Norcap。" in read_question_set("xquad-zh", "dev", data).passages


@pytest.mark.parametrize(
    ("answer", "gold", "right"),
    [
        ("位于北方的索雷尔河畔", "索雷尔河", True),
        ("位于最北方的索雷尔河畔", "索雷尔河", False),
        ("索雷尔", "索雷尔河", False),
        ("约３０％", "30%", True),
        ("300个", "30", False),
        ("1954年初", "1954 年", True),
    ],
)
def test_a_chinese_answer_may_have_six_more_characters(answer, gold, right):
    assert is_right(answer, [gold], "zh") is right


def test_the_languages_are_shown_side_by_side(data, capsys):
    given = {"xquad-en": [Given("Sorel River")] * 2, "xquad-zh": [Given("索雷尔河"), Given()]}
    results = {}
    for name, answers in given.items():
        asked = read_question_set(name, "dev", data)
        results[name] = QuestionEvaluation(
            asked, ["exact"], Run(asked.questions[:2], {"exact": answers}), Run([])
        )
    print_results(results)
    assert "Chinese has 1.00 of the English precision, and 0.50 of its coverage" in capsys.readouterr().out
    assert results["xquad-zh"].to_json()["methods"]["exact"]["coverage"] == 0.5


def test_there_are_no_peers_to_ask_alone(data):
    with pytest.raises(InputError, match="peers"):
        evaluate_questions(read_question_set("xquad-zh", "dev", data), ())

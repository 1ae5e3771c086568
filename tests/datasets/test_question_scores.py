from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.datasets.answer_cache import answers_of
from postulate.datasets.question_evaluation import QuestionEvaluation, Run
from postulate.datasets.question_files import Question
from postulate.datasets.question_scores import Given, Scores, above, best_threshold, matching_threshold

ANSWERS = st.lists(
    st.builds(Given, st.sampled_from(["right", "wrong", None]), st.integers(-3, 3)), min_size=1
)


def questions(count, subjects=None):
    return [
        Question(f"Q{number}", ("right",), "all", str(number % (subjects or count)))
        for number in range(count)
    ]


def counts(answers):
    return sum(each.text == "right" for each in answers), sum(each.text is not None for each in answers)


def test_precision_is_over_the_answered_and_recall_over_all():
    metrics = Scores.of(questions(4), [Given("right"), Given("wrong"), Given(), Given(error="What?")]).metrics
    assert [estimate.value for estimate in metrics.values()] == pytest.approx([1 / 2, 1 / 4, 1 / 3])


def test_subjects_are_resampled_whole_and_a_gain_is_paired():
    answers = [Given("right"), Given("wrong")] * 100
    apart, together = (Scores.of(questions(200, subjects), answers) for subjects in (200, 2))
    assert 0.4 < apart.metrics["f1"].low < 0.5 < apart.metrics["f1"].high < 0.6
    assert together.metrics["f1"] == (0.5, 0, 1)
    gain = Scores.of(questions(200), [Given("right")] * 16 + answers[16:]).gain_over(apart)
    assert 0 < gain.low < gain.value == pytest.approx(0.04)


@settings(max_examples=50)
@given(ANSWERS, st.integers(0, 4))
def test_the_thresholds_are_those_that_trying_each_would_find(answers, wanted):
    asked, every = questions(len(answers)), range(-3, 5)

    def f1(threshold):
        right, answered = counts(above(answers, threshold))
        return 2 * right / (answered + len(asked))

    assert f1(best_threshold(asked, answers)) == max(map(f1, every))
    enough = [threshold for threshold in every if counts(above(answers, threshold))[0] >= wanted]
    found = matching_threshold(asked, answers, wanted)
    assert (None if found is None else min(found, 4)) == max(enough, default=None)


@pytest.mark.parametrize(("ours_right", "threshold", "false"), [(1, 5, 1), (2, 2, 2), (3, None, 3)])
def test_the_readers_false_answers_are_counted_where_it_is_right_as_often(ours_right, threshold, false):
    ours = [Given("right")] * ours_right + [Given()] * (3 - ours_right)
    run = Run(
        questions(3), {"exact": ours, "reader": [Given("right", 5), Given("right", 2), Given("wrong", 9)]}
    )
    removed, denied = Question("?", (), "removed", ""), Question("?", ("Oslo",), "denied", "")
    silence = Run(
        [removed, removed, removed, denied, denied],
        {
            "exact": [Given("x"), Given(), Given(), Given(), Given("Bergen")],
            "reader": [Given("x", 6), Given("x", 3), Given("x", 1), Given("Oslo", 9), Given("Bergen", 9)],
        },
    )
    result = QuestionEvaluation(None, ["exact"], run, silence)
    assert result.thresholds == {"reader": threshold}
    assert result.false_answers == {
        "removed": {"questions": 3, "exact": 1, "reader": false},
        "denied": {"questions": 2, "exact": 0, "reader": 1},
    }


class Echo:
    def __init__(self, identity):
        self.identity, self.asked = identity, []

    def wording(self, question):
        return question.text

    def answer(self, text):
        self.asked.append(text)
        return Given(text, 0.5, [self.identity], ["A step."])


def test_a_run_resumes_where_it_stopped_and_systems_keep_their_own_answers(empty_cache):
    first, again, other = Echo("one"), Echo("one"), Echo("two")
    stopped = answers_of(first, questions(3))
    answer = next(stopped)
    assert list(answers_of(again, questions(3)))[:1] == [answer]
    assert again.asked == ["Q1", "Q2"]
    assert next(answers_of(other, questions(3))).evidence == ["two"]


def test_runs_can_share_the_cache_at_once(empty_cache):
    with ThreadPoolExecutor(3) as threads:
        found = list(threads.map(lambda name: list(answers_of(Echo(name), questions(15))), "abc"))
    later = [Echo(name) for name in "abc"]
    assert [list(answers_of(system, questions(15))) for system in later] == found
    assert not any(system.asked for system in later)


def test_a_damaged_cache_is_named(empty_cache):
    (empty_cache / "evaluation").mkdir(parents=True)
    (empty_cache / "evaluation" / "answers.sqlite").write_text("Not a database. " * 20)
    with pytest.raises(InputError, match="Delete that file"):
        list(answers_of(Echo("one"), questions(1)))

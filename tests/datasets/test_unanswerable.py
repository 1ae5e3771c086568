import pytest

from postulate.datasets.denials import negated_cloze, sentences_of
from postulate.datasets.question_sets import holds, read_question_set
from postulate.datasets.unanswerable import DENIED, KINDS, OTHER_RELATION, REMOVED, REVERSED, unanswerable


@pytest.fixture(scope="module")
def sets(question_copy):
    originals = [read_question_set(name, "dev", question_copy) for name in ("google-re", "t-rex", "qamr")]
    return {each.name: (each, unanswerable(each)) for each in originals}


def of_kind(altered, kind):
    found = [question for question in altered.both_halves if question.group == kind]
    assert found
    return found


@pytest.mark.parametrize(
    ("text", "denial"),
    [
        ("In 1950 she died in Lyon.", "In 1950 she did not die in Lyon."),
        ("The car has been sold in Oslo.", "The car has not been sold in Oslo."),
        ("Velia sells copper.", "Velia does not sell copper."),
        ("She never sold the mill.", None),
        ("She bought and sold the mill.", None),
    ],
)
def test_a_later_sentence_is_negated_at_its_verb(text, denial):
    _, sentence = sentences_of(f"The day was long. {text}")
    assert sentence.negated(sentence.root) == denial


def test_a_cloze_is_negated_with_its_slots_kept():
    assert negated_cloze("[X] plays [MASK] music.") == "[X] does not play [MASK] music."
    assert negated_cloze("The rank of [X] is [MASK].") == "The rank of [X] is not [MASK]."


@pytest.mark.parametrize("name", ["google-re", "t-rex"])
def test_a_denied_answer_stands_beside_its_subject_only_in_the_denial(name, sets):
    _, altered = sets[name]
    for question in of_kind(altered, DENIED):
        about = [
            each.text for text in altered.passages if question.subject in text for each in sentences_of(text)
        ]
        [sentence] = [text for text in about if holds(text, question.gold[0])]
        assert " not " in sentence


def test_a_subject_stays_in_the_corpus_when_its_answer_is_removed(sets):
    original, altered = sets["google-re"]
    gold = {question.text: question.gold[0] for question in original.both_halves}
    for question in of_kind(altered, REMOVED):
        assert question.gold == ()
        assert any(holds(text, question.subject.split()[-1]) for text in altered.passages)
        assert not any(holds(text, gold[question.text]) for text in altered.passages)


def test_only_the_living_are_asked_where_they_died(sets):
    _, altered = sets["google-re"]
    for question in of_kind(altered, OTHER_RELATION):
        assert question.text == f"{question.subject} died in [MASK]."
        assert any(text.startswith(f"{question.subject} (born") for text in altered.passages)


def test_a_reversed_question_has_an_answer_as_its_subject_and_its_evidence_intact(sets):
    original, altered = sets["google-re"]
    for question in of_kind(altered, REVERSED):
        [fact] = [each for each in original.both_halves if each.gold == (question.subject,)]
        assert question.text == fact.text.replace(fact.subject, question.subject)
        assert fact.evidence[0] in altered.passages


def test_qamr_denies_the_verb_that_is_asked_about(sets):
    _, altered = sets["qamr"]
    assert "Velia does not sell copper." in altered.passages
    assert "What does Velia sell?" in [question.text for question in of_kind(altered, DENIED)]
    assert "Who did not sell the mill?" not in [question.text for question in altered.both_halves]


def test_the_halves_share_one_altered_corpus(sets, question_copy):
    _, dev = sets["google-re"]
    test = unanswerable(read_question_set("google-re", "test", question_copy))
    assert dev.articles == test.articles
    assert {question.group for question in [*dev.questions, *test.questions]} == set(KINDS)
    assert not set(dev.questions) & set(test.questions)

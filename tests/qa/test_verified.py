"""The default method, with the starter graph and the real verifier. The pairs are invented."""

import pytest

from postulate.common import InputError, QueryError
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.qa import Reasoner, verified
from postulate.qa.reader import Reader
from postulate.smoothing.settings import DEFAULT_VERIFIER
from postulate.smoothing.verifier import load_verifier


@pytest.fixture(scope="module")
def starter():
    return Reasoner.open()


@pytest.fixture
def asked():
    """How many more pairs the verifier has been run on."""
    verifier = load_verifier(DEFAULT_VERIFIER)
    before = verifier.asked
    return lambda: verifier.asked - before


@pytest.mark.parametrize(
    ("specific", "general"),
    [
        ("Google bought YouTube", "Google owns YouTube"),
        ("Arsenal obliterated Manchester United", "Arsenal played against Manchester United"),
        ("Disney bought Pixar", "Disney owns Pixar"),
        ("X beat Y", "X played against Y"),
        ("Ada Lind chairs the committee", "Ada Lind is a member of the committee"),
        (["Oslo", "is the capital of", "Norway"], ["Oslo", "is in", "Norway"]),
        ("(murder.1,murder.2)#person_1#person_2", "(kill.1,kill.2)#person_1#person_2"),
        ("Ada did not speak to Bo", "Ada did not shout at Bo"),
        ("the firm be sue by the bank", "the bank take action against the firm"),
    ],
)
def test_an_inference_runs_one_way(starter, specific, general):
    there, back = starter.score([(specific, general), (general, specific)])
    assert (there.method, there.entails, back.entails) == ("verified", True, False)


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Ada voted for the plan", "Ada voted against the plan"),
        ("Ada criticised the plan", "Ada supported the plan"),
        ("Ada was born in Oslo", "Ada died in Oslo"),
        ("Arsenal beat Chelsea", "Chelsea beat Arsenal"),
        ("Norcap wants to buy Velia", "Norcap owns Velia"),
        ("A student did not pass the exam", "No student passed the exam"),
        ("Norcap may buy Velia", "Norcap bought Velia"),
        ("Norcap no longer owns Velia", "Norcap did not buy Velia"),
        ("Norcap did not buy Velia", "Norcap bought Velia"),
        ("Norcap bought Velia", "Norcap bought Velia in 2005"),
        ("Ada is the former mayor of Oslo", "Ada is the mayor of Oslo"),
    ],
)
def test_what_does_not_follow(starter, premise, hypothesis):
    assert not starter.entails(premise, hypothesis).entails


def test_the_path_gives_the_graph_and_then_the_verifier(starter):
    path = starter.entails("Ada murdered Bo", "Ada killed Bo").path
    assert "entails" in path[0]
    assert path[-1].startswith("The verifier puts the inference at")


def test_texts_without_a_relation_are_judged_alone(starter):
    grew, shrank = starter.score([("Volvo grew", "Volvo got bigger"), ("Volvo grew", "Volvo shrank")])
    assert (grew.entails, shrank.entails, grew.error) == (True, False, None)
    with pytest.raises(QueryError, match="empty"):
        starter.entails("Volvo grew", "...")


def test_half_a_character_spoils_no_batch(starter):
    pairs = [("Ada murdered Bo \ud83d", "Ada killed Bo"), ("(mur\udcffder.1,mur\udcffder.2)", "X killed Y")]
    cut, garbled = starter.score(pairs)
    assert (cut.entails, garbled.error) == (True, None)


def test_a_pair_too_long_to_judge_says_so(starter):
    with pytest.raises(QueryError, match="too long"):
        starter.entails("1, 2, " * 300, "3, 4, " * 300)


def test_the_same_sentence_needs_no_verifier(starter, asked):
    assert (starter.entails("It rained", "It rained.").score, asked()) == (1, 0)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "follows"),
    [
        ("Saab was sued by Volvo", "Volvo sued Saab", True),
        ("Saab was not sued by Volvo", "Volvo did not sue Saab", True),
        ("Ada did not buy a car", "Ada did not buy a red car", True),
        ("Ada used to live in Oslo", "Ada lives in Oslo", False),
        ("Ada died before finishing the book", "Ada finished the book", False),
        ("Volvo bought Saab in 2006 and Scania in 2013", "Volvo bought Saab in 2013", False),
        ("Ada hit Bo because Cy hit Di", "Cy hit Di because Ada hit Bo", False),
        ("Ada no longer owns the house", "Ada never owned the house", False),
    ],
)
def test_the_verifier_may_overrule_the_same_claim(starter, premise, hypothesis, follows):
    assert starter.entails(premise, hypothesis, "exact").entails
    assert starter.entails(premise, hypothesis).entails == follows


def test_a_change_of_voice_needs_no_verifier(starter, asked):
    assert (starter.entails("Saab was sued by Volvo.", "Volvo sued Saab").entails, asked()) == (True, 0)


def test_no_pair_is_verified_twice(starter, asked):
    pair = ("Quist leased the barn", "Quist rented the barn")
    first = starter.score([pair, pair[::-1], pair])
    assert (Reasoner.open().entails(*pair), asked()) == (first[0], 2)


def test_a_score_does_not_depend_on_the_batch(starter):
    pairs = [("Lind toured Peru", "Lind visited Peru"), ("It snowed", "It was cold"), ("X sued Y", "X met Y")]
    alone = [starter.entails(*pair).score for pair in pairs]
    assert [each.score for each in starter.score(pairs)] == pytest.approx(alone, abs=1e-6)
    assert starter.score([]) == []


def test_another_verifier_and_no_graph():
    other = Reasoner.open(graph="none", verifier="cross-encoder/nli-MiniLM2-L6-H768")
    pairs = [("Ada murdered Bo", "Ada killed Bo"), ("Ada won the race", "Ada lost the race")]
    killed, lost = other.score(pairs)
    assert killed.score > 0.5 > lost.score
    assert killed.score != Reasoner.open(graph="none").entails(*pairs[0]).score
    with pytest.raises(InputError, match="no model at"):
        Reasoner.open(verifier="./no such folder").entails(*pairs[0])


def test_questions_are_answered_one_way(sample_build):
    news = Reasoner.open(sample_build)
    reply = news.ask("Who owns Quillon Software?")
    assert (reply.method, reply.answers[0].text) == ("verified", "Norvane Systems")
    assert "Fenlow Rangers" in [each.text for each in news.ask("Who played against Wexcombe Rovers?").answers]
    assert news.ask("Who owns Dovecote Inns?").verdict == "unknown"
    assert news.ask("Did Norvane Systems buy Quillon Software in 1066?").verdict == "unknown"


def test_a_list_is_verified_only_until_it_is_full(starter, asked):
    listed = starter.premises("Tormund supports Velia", limit=5)
    assert [each.entails for each in listed] == [True] * 5
    assert asked() <= 32


def test_a_neighbour_is_on_one_side_only_if_the_other_way_fails(starter):
    around = starter.neighbourhood("criticize", limit=3)
    assert around.equivalent and around.general + around.specific
    for each in around.equivalent:
        assert each.text not in [other.text for other in around.general + around.specific]
    both_ways = {each.text for each in starter.premises(around.text, 50) if each.entails}
    assert not both_ways & {each.text for each in around.general}


def test_a_list_verifies_only_its_likeliest_candidates(starter, asked, monkeypatch):
    monkeypatch.setattr(verified, "MOST_VERIFIED", 5)
    listed = starter.consequences("Tormund invaded Velia")
    assert 5 <= asked() <= 10
    assert listed[0].entails and listed[0].method == "verified"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Volvo bought Saab", "Volvo has bought Saab"),
        ("Saab was taken over by Volvo", "Volvo has taken over Saab"),
        ("The banks did not sue Saab", "The banks have not sued Saab"),
        ("Ada was born in Oslo", "Ada was born in Oslo"),
        ("Saab is owned by Volvo", "Volvo owns Saab"),
        ("Kenya sells frozen fish", "Kenya sells frozen fish"),
    ],
)
def test_a_claim_keeps_its_tense_for_the_verifier(text, written):
    [statement] = Reader(DEFAULT_PARSER).read([text])
    assert statement.required[0].sentence(tensed=True) == written

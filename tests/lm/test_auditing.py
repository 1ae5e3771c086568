import random

import pytest
from scipy.stats import binomtest

from postulate.common import InputError
from postulate.datasets.pararel import Relation
from postulate.datasets.readers import Pair
from postulate.datasets.readers import Statement as Side
from postulate.eg import Graph
from postulate.lm import asking
from postulate.lm.auditing.edges import from_graph
from postulate.lm.auditing.judging import FORMS, question
from postulate.lm.auditing.paraphrases import audit_paraphrases
from postulate.lm.auditing.rules import audit_rules, group_names
from postulate.lm.auditing.sampling import Sampling
from postulate.lm.beliefs import Questionnaire, Statement
from postulate.lm.models import Gap, LanguageModel
from postulate.qa.rules.model import IS, Atom, Rule, Theory, X

CLASSES = ["bird", "animal", "fish"]
THEORY = Theory(
    Rule(kind, line, kind, (Atom(X, IS, "bird"), Atom(X, IS, other)))
    for line, (kind, other) in enumerate([("implies", "animal"), ("excludes", "fish")])
)
BIRDS, OTHERS = ["hen", "duck", "crow", "swan", "robin"], ["dog", "cow", "horse"]


@pytest.fixture(scope="module")
def masked():
    return LanguageModel.open("distilbert/distilbert-base-uncased")


def animals(names):
    return Questionnaire(
        THEORY,
        [
            Statement(Atom(name, IS, kind), name, (f"Is a {name} a {kind}?",), truth)
            for name in names
            for kind, truth in zip(CLASSES, (name in BIRDS, True, False), strict=True)
        ],
    )


def test_the_sample_size_follows_from_confidence_and_margin():
    assert [Sampling(*each).size for each in [(0.95, 0.05), (0.99, 0.05), (0.95, 0.1)]] == [385, 664, 97]
    for confidence, margin in [(95, 0.05), (0.95, 0), (float("nan"), 0.05)]:
        with pytest.raises(InputError, match="must be from"):
            Sampling(confidence, margin)


def test_independent_cases_get_wilsons_interval():
    ours = Sampling().share((number, number < 300) for number in range(1000))
    assert ours == pytest.approx((0.3, *binomtest(300, 1000).proportion_ci(method="wilson")), abs=1e-3)
    cases = [(number, number < 60, 20 <= number < 70) for number in range(100)]
    assert Sampling().f1(cases).value == pytest.approx(2 * 40 / (60 + 50))


def test_intervals_cover_the_truth_when_cases_come_in_clusters():
    draw, covered, naive = random.Random(0), 0, 0
    for _ in range(300):
        rates = [draw.betavariate(0.6, 1.4) for _ in range(25)]
        cases = [
            (n, draw.random() < rate) for n, rate in enumerate(rates) for _ in range(draw.randint(5, 25))
        ]
        ours, blind = Sampling().share(cases), Sampling().share(enumerate(each for _, each in cases))
        covered += ours.low <= 0.3 <= ours.high
        naive += blind.low <= 0.3 <= blind.high
    assert covered / 300 > 0.92
    assert naive / 300 < 0.7


def test_many_like_answers_about_few_entities_prove_little():
    assert Sampling().share((number % 3, False) for number in range(900)).high > 0.5
    assert Sampling().share([("hen", True)] * 50) == (1, 0, 1)
    assert Sampling().share([]) is None


def test_a_small_audit_agrees_with_asking_everything(masked):
    whole, dev, stages = animals(BIRDS[:3] + OTHERS[:2]), animals(BIRDS[3:] + OTHERS[2:]), []
    report = audit_rules(masked, whole, dev=dev, progress=stages.append)
    threshold = asking.threshold(dev, asking.answers(masked, dev.questions()))
    tally = whole.tally([odds > threshold for odds in asking.answers(masked, whole.questions())])
    found = report.overall
    assert (found.applicable, found.violated, found.f1.value, found.accuracy.value) == pytest.approx(tally)
    assert (report.calibration, report.questions, stages[-1].done) == ("dev", 24, stages[-1].total)


def test_yes_to_everything_breaks_the_exclusion_and_sampling_stops_early(masked):
    whole = animals([f"bird{number}" for number in range(200)])
    report = audit_rules(masked, whole, threshold=-1e3, sampling=Sampling(margin=0.3))
    assert [(each.name, each.violations.value) for each in report.groups] == [("excludes", 1), ("implies", 0)]
    assert [each.instances for each in report.groups] == [11, 11]
    assert [answer.believed for answer in report.groups[0].examples[0].answers] == [True, True]
    assert report.overall.f1.value == pytest.approx(report.f1_of_yes)


def test_an_example_names_its_own_rule_and_not_its_group(masked):
    groups = dict.fromkeys(THEORY, '2 rules like "implies"')
    [group] = audit_rules(masked, animals(BIRDS), threshold=-1e3, groups=groups).groups
    assert {each.rule for each in group.examples} == {"excludes"}


def test_many_rules_are_grouped():
    rules = [
        Rule("implies", n, f"rule {n}", (Atom(X, IS, "a"), Atom(X, "rs"[n % 2], str(n)))) for n in range(50)
    ]
    assert set(group_names(Theory(rules)).values()) == {'25 rules like "rule 0"', '25 rules like "rule 1"'}


def test_edges_come_with_names_that_were_seen_with_both_relations():
    graph = Graph.starter()
    questionnaire, groups = from_graph(graph, size=10)
    assert (len(groups), len(set(groups.values()))) == (20, 2)
    truths = [each.truth for each in questionnaire.statements]
    seen = [each for each in questionnaire.instances if each.applies(truths)]
    assert {each.rule for each in seen} == set(groups)
    assert False in truths
    for instance in seen:
        premise, conclusion = (questionnaire.statements[number].atom for number in instance.statements)
        edge = premise.relation, conclusion.relation, premise.subject != conclusion.subject
        assert graph.score(*edge[:2], swapped=edge[2]).score >= graph.threshold
        assert premise.terms in graph.shared_arguments(*edge)


def test_paraphrases_agree_with_scoring_each_object(masked):
    patterns = ["The capital of [X] is [Y].", "[Y] is the capital of [X].", "[X] is far from [Y]."]
    facts = [("France", "Paris"), ("Norway", "Oslo"), ("Burkina Faso", "Ouagadougou")]
    objects = ["Oslo", "Paris", "Rome"]
    report = audit_paraphrases(masked, [Relation("P36", patterns, facts, [*objects, "Ouagadougou"])])
    right = agreeing = 0
    for subject, gold in facts[:2]:
        gaps = [Gap(*pattern.replace("[X]", subject).split("[Y]")) for pattern in patterns]
        one, two, three = (objects[masked.log_probabilities([gap] * 3, objects).argmax()] for gap in gaps)
        right += [one, two, three].count(gold)
        agreeing += (one == two) + (one == three) + (two == three)
    assert right >= 4
    found = report.usable, report.overall.accuracy.value, report.overall.consistency.value
    assert found == pytest.approx((2 / 3, right / 6, agreeing / 6))


def test_arguments_keep_their_places_when_names_are_hidden():
    pair = Pair(Side("The mill", "was bought by", "Ada"), Side("Ada", "owns", "the mill"), True)
    assert [question(pair, form, {"ada": "person"}) for form in FORMS] == [
        "If the mill was bought by Ada, does that mean that Ada owns the mill?",
        "If thing X was bought by person Y, does that mean that person Y owns thing X?",
        "If X was bought by Y, does that mean that Y owns X?",
        "Is it true that Ada owns the mill?",
    ]

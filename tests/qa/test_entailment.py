import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError, QueryError
from postulate.pipeline.build import build
from postulate.qa import Reasoner
from postulate.qa.reader import LONGEST_QUERY

# The first entails the second, and not the reverse.
ONE_WAY = [
    ("Ada bought a red car", "Ada bought a car"),
    ("Ada did not buy a car", "Ada did not buy a red car"),
    ("Volvo bought Saab in 2006", "Volvo bought Saab"),
    ("Volvo did not buy Saab", "Volvo did not buy Saab in 2006"),
    ("Chile exports copper to Peru", "Chile exports copper"),
    ("Ada flew from Oslo to Rome", "Ada flew to Rome"),
    ("Volvo did not buy Saab or Scania", "Volvo did not buy Saab"),
    ("Volvo failed to buy Saab", "Volvo did not buy Saab"),
    ("Volvo bought Saab", "Volvo may buy Saab"),
    ("Volvo bought Saab", "Volvo bought something"),
    ("Volvo bought Saab and went bankrupt", "Volvo bought Saab"),
    ("Volvo bought Saab and Scania", "Volvo bought Scania"),
    ("Officials said that Volvo bought Saab", "Volvo bought Saab"),
    (["Tin", "is widely used in", "cans"], ["Tin", "is used in", "cans"]),
    ("Volvo probably bought Saab", "Volvo possibly bought Saab"),
    ("Nobody bought Saab", "Volvo did not buy Saab"),
    ("No students passed the exam", "Some students did not pass the exam"),
]
SAME = [
    ("He bought it", "It was bought by him"),
    (["Ada", "met", "the owner of the club"], ["Ada", "met", "the club's owner"]),
    ("Lice can transmit typhus", "Typhus can be transmitted by lice"),
    ("Saab was bought by Volvo.", "volvo bought saab"),
    (["Saab", "was bought by", "Volvo"], "Volvo bought Saab"),
    ('["Saab", "was bought by", "Volvo"]', ["Volvo", "buys", "Saab"]),
    ("X bought Y", "Y was bought by X"),
    ("A beat B", ["B", "was beaten by", "A"]),
    ("(buy.1,buy.2)", "X bought Y"),
    ("(visit.2,visit.1)#location#person", "Barack Obama visited Chile"),
    ("(buy.1,buy.2)#organization_1#organization_2", "(buy.2,buy.1)#organization_2#organization_1"),
    ("(buy.1,buy.2) volvo::organization saab::organization", "Volvo bought Saab"),
    ("NEG__(buy.1,buy.2)", "X never bought Y"),
    ("Barack Obama visited Chile", "Obama visited Chile"),
    (["The whales", "live in", "The Sea"], ["A whale", "lives in", "the sea"]),
    (["Tin", "is named in the title of", "a book"], ["Tin", "was named in a title of", "the book"]),
]
UNRELATED = [
    ("Volvo bought Saab before 2006", "Volvo bought Saab after 2006"),
    ("Volvo paid $1.5 million", "Volvo paid $15 million"),
    ("Volvo bought half of Saab", "Volvo bought all of Saab"),
    ("Volvo rarely buys factories", "Volvo probably buys factories"),
    ("Ada wants Volvo to buy Saab", "Volvo wants to buy Saab"),
    ("If Volvo buys Saab, Sony will sue Apple", "If Sony sues Apple, Volvo will buy Saab"),
    ("X bought Y", "Y bought X"),
    ("(buy.1,buy.2)#organization_1#organization_2", "(buy.1,buy.2)#organization_2#organization_1"),
    ("Volvo bought Saab", "Volvo did not buy Saab"),
    ("Volvo bought Saab", "Volvo bought Scania"),
    ("Volvo plans to buy Saab", "Volvo bought Saab"),
    ("Volvo will buy Saab", "Volvo bought Saab"),
    ("Volvo bought Saab in 2006", "Volvo bought Saab in 2010"),
    ("Chile exports copper to Peru", "Chile exports copper to Japan"),
    ("Ada visited North Korea", "Ada visited Korea"),
    ("Ada bought a fake gun", "Ada bought a gun"),
    ("Ada is the former mayor of Oslo", "Ada is the mayor of Oslo"),
    ("Ada met Bo Lind", "Ada met Cy Lind"),
    ("Ada met the vice president", "Ada met the president"),
    ("Ada sold my car", "Ada sold your car"),
    ("Ada did not fly from Oslo to Rome", "Ada did not fly from Lima to Rome"),
    ("Ada saw a race horse", "Ada saw a horse race"),
    ("The teacher's son hit Bo", "The son's teacher hit Bo"),
    ("Volvo bought half of the company", "Volvo bought the company"),
    (["Chad", "has a high rate of", "malaria"], ["Chad", "has a low rate of", "malaria"]),
    (["No airline", "serves", "Oslo"], ["An airline", "serves", "Oslo"]),
]


@pytest.mark.parametrize("method", ["exact", "graph"])
@pytest.mark.parametrize(
    ("pair", "expected"),
    [(pair, [True, False]) for pair in ONE_WAY]
    + [(pair, [True, True]) for pair in SAME]
    + [(pair, [False, False]) for pair in UNRELATED],
    ids=str,
)
def test_both_directions(news, method, pair, expected):
    results = news.score([pair, pair[::-1]], method)
    assert [result.error for result in results] == [None, None]
    assert [result.entails for result in results] == expected
    assert all(result.path and result.method == method for result in results)


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("X bought Y", "X owns Y"),
        ("Saab was bought by Volvo", "Volvo owns Saab"),
        ("X beat Y", "X played against Y"),
        ("X does not own Y", "X did not buy Y"),
    ],
)
def test_the_graph_adds_one_way_entailments(news, premise, hypothesis):
    assert news.entails(premise, hypothesis).entails
    assert not news.entails(hypothesis, premise).entails
    assert news.entails(premise, hypothesis, "exact").score == 0


def test_a_denial_holds_only_of_its_whole_clause(news):
    assert not news.entails("Ada did not visit Oslo twice", "Ada did not visit Oslo").entails
    assert not news.entails("Ada did not speak to Bo before Cy arrived", "Ada did not speak to Bo").entails
    assert not news.entails("Ada did not fly from Oslo to Rome", "Ada did not fly to Rome").entails
    assert not news.entails("Volvo does not own Saab with Ford", "Volvo did not buy Saab").entails


RELATIONS = st.sampled_from(["buy", "own", "beat", "thrash", "play against", "lose to", "acquire"])


@settings(max_examples=30)
@given(RELATIONS, RELATIONS, st.sampled_from(["XY", "YX"]))
def test_negation_turns_every_edge_round(news, premise, hypothesis, order):
    forward, backward = news.score(
        [
            (["X", f"did {premise}", "Y"], [order[0], f"did {hypothesis}", order[1]]),
            ([order[0], f"did not {hypothesis}", order[1]], ["X", f"did not {premise}", "Y"]),
        ]
    )
    assert forward.score == backward.score


def test_listed_statements_score_as_they_are_listed(news):
    following, preceding = news.consequences("X bought Y"), news.premises("X owns Y")
    assert "X owns Y" in [item.text for item in following]
    assert "X buys Y" in [item.text for item in preceding]
    assert "X does not buy Y" in [item.text for item in news.consequences("X does not own Y")]
    assert [item.score for item in following] == sorted((item.score for item in following), reverse=True)
    for item in following:
        assert news.entails("X bought Y", item.text).score == pytest.approx(item.score)


@pytest.mark.parametrize(
    "bad", ["", "...", "Volvo grew", ["Volvo", "bought"], ["a", "", "b"], None, 7, "(a.1,a.1)", '["a",']
)
def test_a_pair_that_is_not_understood_spoils_no_other(news, bad):
    good = ("X bought Y", "X bought Y")
    first, broken, last = news.score([good, (bad, "X bought Y"), good])
    assert (first.score, broken.score, last.score) == (1, 0, 1)
    assert broken.error
    with pytest.raises(QueryError):
        news.entails("X bought Y", bad)


@pytest.mark.parametrize(
    ("statement", "message"),
    [("['Volvo', 'bought', 'Saab']", "double quotes"), ("(buy.1,buy.2", "not a predicate")],
)
def test_a_malformed_statement_is_named_for_what_it_is(news, statement, message):
    with pytest.raises(QueryError, match=message):
        news.entails(statement, "X bought Y")


def test_parts_too_long_to_parse_score_nothing(news):
    pairs = [(["a", "b " * 300, "c"], "X owns Y"), (["a, " * 300, "owns", "c"], "X owns Y")]
    assert [result.score for result in news.score(pairs)] == [0, 0]


def test_a_pair_must_be_a_pair(news):
    with pytest.raises(InputError, match="Each pair"):
        news.score([None])


def test_a_negative_phrase_is_not_negated_again(news):
    path = news.entails("No bank sued Volvo", "No bank sued Volvo").path
    assert path == ['Both come down to "No bank sues Volvo"']


def test_a_statement_has_a_limit(news):
    with pytest.raises(QueryError, match="at most"):
        news.entails("X bought Y" + " and Y" * LONGEST_QUERY, "X bought Y")


@settings(max_examples=60)
@given(
    st.text(max_size=30)
    | st.lists(st.text(max_size=8) | st.sampled_from(["is", "not", "X"]), min_size=3, max_size=3)
)
def test_any_text_gets_a_score(news, query):
    [result] = news.score([(query, query)])
    assert 0 <= result.score <= 1


def test_the_methods_that_need_a_graph_ask_for_one(sample_build):
    bare = Reasoner.open(graph="none", method="exact")
    assert bare.entails("Saab was bought by Volvo", "Volvo bought Saab").method == "exact"
    with pytest.raises(InputError, match="no graph"):
        bare.entails("X bought Y", "X owns Y", "graph")
    with pytest.raises(InputError, match="no method"):
        Reasoner.open(method="guess")
    other = Reasoner.open(graph=sample_build, method="graph")
    assert len(other.graphs) == 1 and other.entails("X bought Y", "X owns Y").entails


def test_queries_leave_nothing_on_disk(sample_build, fresh_cache):
    Reasoner.open(sample_build).entails("Ada bought a secret", "Ada owns a secret")
    assert [path.name for path in fresh_cache.iterdir()] == ["models"]


def test_an_edge_between_opposites_is_passed_over(tmp_path):
    names = ["Ada Lind", "Bo Holm", "Cy Berg", "Di Falk", "Ed Sand", "Flo Dahl"]
    prizes = ["race", "vote", "match", "case", "election", "war"]
    verbs = ["won", "lost", "entered"]
    text = " ".join(f"{n} {verb} the {p}." for n, p in zip(names, prizes, strict=True) for verb in verbs)
    (tmp_path / "news.txt").write_text(text)
    news = Reasoner.open(
        build([tmp_path / "news.txt"], tmp_path / "build").path, graph="none", method="graph"
    )
    assert news.graphs[0].score("(win.1,win.2)", "(lose.1,lose.2)").score > 0
    assert news.entails("X won Y", "X entered Y").score > 0
    assert news.entails("X won Y", "X lost Y").score == 0

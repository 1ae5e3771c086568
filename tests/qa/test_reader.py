"""How pairs are read and aligned, whatever then scores them. The sentences are invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import QueryError
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.pipeline.statements.inflection import inflected
from postulate.pipeline.statements.splitting import split_pair
from postulate.qa.links import links_between
from postulate.qa.reader import LONGEST_QUERY, NoRelationError, Reader

SAME = [
    ("the company acquire the startup", "the startup be acquire by the company"),
    ("person A be leader of organization B", "Person A is the leader of Organization B."),
    ("team a beat team b", "team b was beaten by team a"),
    ("org[A] is hiring per[B]", "per[B] was hired by org[A]"),
    ("the firm have buy the mill", "The firm has bought the mill."),
    ("the mill will be sell to the firm", "The mill will be sold to the firm."),
    ("tin be widely use in cans", "Tin is widely used in cans"),
    ("ada do not own a boat", "Ada doesn't own a boat"),
    ("the ferry be sail to the island", "The ferry is sailed to the island"),
    ("the firm be sell to Volvo in 2006", "The firm was sold to Volvo in 2006"),
    ("the firm acquire the mill in 2006", "The firm acquired the mill in 2006"),
    ("Kenya exports tea", "Tea is exported by Kenya"),
    ("Oslo organised the race", "Oslo organized the race"),
    ("person A is organization B 's leader", "person A be leader of organization B"),
    ("per[A] is org[B]'s leader", "per[A] is the leader of org[B]"),
    ("person A buy company B in 2006", "company B be buy by person A in 2006"),
    ("Quinine is used in the treatment of fevers", "Quinine treats fevers"),
    ("Ada paid a visit to Oslo", "Ada visited Oslo"),
    ("Volvo made an investment in Saab", "Volvo invested in Saab"),
    ("Ore contains a proportion of tin", "Ore contains tin"),
    (["Tin", "is now used in", "cans"], ["Tin", "is used in", "cans"]),
    ("Ada relies upon Bo", "Ada relies on Bo"),
    (
        "The inquiry also demanded the return of books in Oslo",
        "The inquiry demanded the return of books in Oslo",
    ),
]
# The first entails the second, and not the reverse.
ONE_WAY = [
    ("Ada was born in the city of Oslo", "Ada was born in Oslo"),
    ("Ada lives in the north of Chile", "Ada lives in Chile"),
    ("Ada became mayor of Oslo", "Ada is the mayor of Oslo"),
    ("Ada served as mayor of Oslo", "Ada was mayor of Oslo"),
    ("Ada is a professor of history at Yale", "Ada is a professor at Yale"),
    ("Ada took a train from the station to Oslo", "Ada took a train to Oslo"),
    ("Ada did not take a train to Oslo", "Ada did not take a train from the station to Oslo"),
    ("Ada was not born in Chile", "Ada was not born in the north of Chile"),
    ("Ada bought a red car in Oslo", "Ada bought a car in Oslo"),
    ("Kenya exports tons of tea", "Kenya exports tea"),
    ("Ada sells running shoes", "Ada sells shoes"),
    ("Ada has light hair", "Ada has hair"),
    ("Ada took vitamin A", "Ada took something"),
]
UNRELATED = [
    ("team A beat team B", "team B beat team A"),
    ("Ada is somewhat like Bo", "Ada likes Bo"),
    ("Ada is far from Oslo", "Ada is from Oslo"),
    ("Team A beat Club A in 2006", "Club A beat Team A in 2006"),
    ("Team B beat Leeds", "Team A beat Leeds"),
    ("the firm be buy by the bank", "the firm buy the bank"),
    ("the firm do not buy the bank", "the firm buy the bank"),
    ("the firm plan to buy the bank", "the firm buy the bank"),
    ("the firm fail to buy the bank", "the firm buy the bank"),
    ("Volvo almost bought Saab", "Volvo bought Saab"),
    ("Volvo no longer owns Saab", "Volvo owns Saab"),
    ("Volvo allegedly bought Saab", "Volvo bought Saab"),
    ("Volvo is unlikely to buy Saab", "Volvo is likely to buy Saab"),
    ("Volvo bought Saab?", "Volvo bought Saab."),
    ("Volvo denies it bought Saab", "Volvo bought Saab"),
    ("Volvo wants the bank to buy Saab", "Volvo wants to buy Saab"),
    ("Volvo bought half of Saab", "Volvo bought Saab"),
    (["Volvo", "bought half of", "Saab"], ["Volvo", "bought all of", "Saab"]),
    (["Few banks", "lend to", "farmers"], ["Banks", "lend to", "farmers"]),
    ("Ada bought a fake gun in Oslo", "Ada bought a gun in Oslo"),
    ("Rebels made a failed attack on Oslo", "Rebels attacked Oslo"),
    ("Volvo objected to the acquisition of Saab", "Volvo acquired Saab"),
    ("Volvo has the support of Saab", "Volvo supports Saab"),
    ("Ada lives to the north of Chile", "Ada lives in Chile"),
    ("Ada was born in a colony of Spain", "Ada was born in Spain"),
    ("Fishing is banned in the north of Chile", "Fishing is banned in Chile"),
    ("Ada was almost elected mayor of Oslo", "Ada is the mayor of Oslo"),
    ("Ada gave money to Bo", "Ada gave money to Cy"),
    ("Ada gave Bo a book", "Ada gave Cy a book"),
]
NOT_SPLIT = [
    "Experts doubt Volvo {} Saab",
    "experts doubt volvo {} saab",
    "Ada said the firm {} Saab",
    "If Volvo {} Saab",
    "Few banks {} Saab",
    "No bank {} Saab",
    "Only Volvo {} Saab",
    "Volvo and Ford {} Saab",
    "Volvo {} Saab or Scania",
    "Volvo {} Saab last week",
    "Volvo {} Saab in 2006",
    "Volvo {} Saab, Ada says",
    "Volvo {} over 100 mills",
    "That means Volvo {} Saab",
    "They'd {} Saab",
]


@pytest.fixture(scope="module")
def reader():
    return Reader(DEFAULT_PARSER)


def follows(pair):
    premise, hypothesis, _ = pair
    return all(
        any(
            link.doubt is None and any(lookup.is_identity for lookup in link.lookups)
            for link in links_between(premise, claim, hypothesis)
        )
        for claim in hypothesis.required
    )


@pytest.mark.parametrize(
    ("pair", "expected"),
    [(pair, [True, True]) for pair in SAME]
    + [(pair, [True, False]) for pair in ONE_WAY]
    + [(pair, [False, False]) for pair in UNRELATED],
    ids=str,
)
def test_both_directions(reader, pair, expected):
    assert [follows(read) for read in reader.read_pairs([pair, pair[::-1]])] == expected


def test_a_pair_is_read_alike_in_any_company(reader):
    pairs = SAME + ONE_WAY + UNRELATED
    together = Reader(DEFAULT_PARSER).read_pairs(pairs)
    assert together == [Reader(DEFAULT_PARSER).read_pairs([pair])[0] for pair in pairs]
    assert together == reader.read_pairs(pairs[::-1])[::-1]


@pytest.mark.parametrize(
    "parts",
    [
        (("Kenya", "exports", "tea"), ("Tea", "is grown in", "Kenya")),
        (("Bank profits", "rise in", "Peru"), ("Bank profits", "grow in", "Peru")),
        (("The police report", "names", "the driver"), ("The police report", "blames", "a driver")),
        (
            ("The mayor of Oslo", "did not try to sell", "the Bank of Oslo"),
            ("The mayor of Oslo", "owns", "the Bank of Oslo"),
        ),
        (("person A", "be head of", "team B"), ("team B", "employ", "person A")),
    ],
)
def test_shared_arguments_show_where_the_predicates_are(parts):
    assert split_pair(*(" ".join(side) for side in parts)) == parts


@pytest.mark.parametrize("frame", NOT_SPLIT)
def test_more_than_a_plain_clause_is_left_to_the_parser(frame):
    assert split_pair(frame.format("bought"), frame.format("owned")) is None


@settings(max_examples=60)
@given(
    st.sampled_from(["Volvo", "The bank", "Ada Lind"]),
    st.sampled_from(["", "did not ", "may ", "will not ", "failed to ", "wants to ", "managed to "]),
    st.sampled_from(["buy", "invest in", "take over", "sign a deal with"]),
    st.sampled_from(["Saab", "the old mill"]),
)
def test_a_split_sentence_claims_what_the_parser_reads_in_it(reader, subject, auxiliary, verb, object):
    sentence = f"{subject} {auxiliary or 'did '}{verb} {object}."
    assert split_pair(sentence, sentence)
    [(split, _, _)], [parsed] = reader.read_pairs([(sentence, sentence)]), reader.read([sentence])
    gists = [
        [(c.subject.words, c.relation, c.object.words, c.negated, c.stance) for c in statement.required]
        for statement in (split, parsed)
    ]
    assert gists[0] == gists[1]


@pytest.mark.parametrize(
    ("lemmas", "english"),
    [
        ("acquire", "acquires"),
        ("be write by", "is written by"),
        ("have be use to treat", "has been used to treat"),
        ("do not often visit", "does not often visit"),
        ("be stop", "is stopping"),
        ("be live in", "is living in"),
        ("be head of", "is head of"),
        ("be close to", "is close to"),
        ("have control of", "has control of"),
        ("part of", "part of"),
        ("was sold to", "was sold to"),
    ],
)
def test_lemmas_are_inflected(lemmas, english):
    assert " ".join(inflected(lemmas.split())) == english


@pytest.mark.parametrize(
    ("pair", "texts"),
    [
        (("volvo buy saab", ["Volvo", "owns", "Saab"]), ("volvo buy saab", "Volvo owns Saab.")),
        (("(buy.1,buy.2)", "Volvo owns Saab"), ("Volvo buys Saab.", "Volvo owns Saab")),
        (
            ("(visit.2,visit.1)#location#person", "NEG__(live.1,live.in.2)#person#location"),
            ("Person A visits Location B.", "Person A does not live in Location B."),
        ),
        (
            ("(beat.1,beat.2)#person_1#person_2", "(lose.1,lose.to.2)#person_2#person_1"),
            ("Person A beats Person B.", "Person B loses to Person A."),
        ),
    ],
)
def test_every_form_has_a_plain_sentence(reader, pair, texts):
    assert reader.read_pairs([pair])[0].texts == texts


def test_a_sentence_without_a_relation_keeps_its_text(reader):
    [(premise, _, texts)] = reader.read_pairs([("Volvo grew", "Volvo shrank")])
    assert isinstance(premise, NoRelationError)
    assert texts == ("Volvo grew", "Volvo shrank")


@pytest.mark.parametrize("bad", ["", None, ["Volvo", "bought"], "(buy.1,buy.2", "a" * (LONGEST_QUERY + 1)])
def test_invalid_input_has_no_text(reader, bad):
    [(_, hypothesis, texts)] = reader.read_pairs([("Volvo grew", bad)])
    assert type(hypothesis) is QueryError
    assert texts is None


WORDS = st.sampled_from(
    [
        "a",
        "A",
        "the",
        "of",
        "to",
        "be",
        "is",
        "not",
        "no",
        "longer",
        "have",
        "Saab",
        "X",
        "buy",
        "sold",
        "in",
        "by",
        "half",
        "that",
        "'s",
        ".",
        "only",
    ]
)


@settings(max_examples=150)
@given(st.lists(WORDS, min_size=1, max_size=7).map(" ".join), st.booleans())
def test_any_words_follow_from_themselves(reader, text, as_parts):
    query = [text, text, text] if as_parts else f"Volvo {text} Saab"
    [pair] = reader.read_pairs([(query, query)])
    assert isinstance(pair.premise, QueryError) or follows(pair)

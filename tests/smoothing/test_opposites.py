import pytest

from postulate.smoothing.opposites import are_opposites, may_stand_in


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("(buy.1,buy.2)", "(sell.1,sell.2)", True),
        ("(purchase.1,purchase.2)", "(sell.1,sell.2)", True),
        ("(praise.1,praise.2)", "(criticize.1,criticize.2)", True),
        ("(vote.1,vote.for.2)", "(vote.1,vote.against.2)", True),
        ("(vote.1,vote.for.2)", "(vote.1,vote.on.2)", False),
        ("(buy.1,buy.2)", "(own.1,own.2)", False),
        ("(beat.1,beat.2)", "(play.1,play.against.2)", False),
    ],
)
def test_opposites(first, second, expected):
    assert are_opposites(first, second) == are_opposites(second, first) == expected


def test_without_wordnet_only_prepositions_are_opposite():
    assert not are_opposites("(win.1,win.2)", "(lose.1,lose.2)", antonyms=False)
    assert are_opposites("(vote.1,vote.for.2)", "(vote.1,vote.against.2)", antonyms=False)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("(purchase.1,purchase.from.2)", "(buy.1,buy.from.2)", True),
        ("(owner.of.1,owner.of.2)", "(own.1,own.2)", True),
        ("(invest.1,invest.2)", "(vest.1,vest.2)", True),
        ("(ship.1,ship.to.2)", "(buy.1,buy.from.2)", False),
        ("(defeat.2,defeat.in.2)", "(defeat.1,defeat.in.2)", False),
        ("(disagree.1,disagree.with.2)", "(agree.1,agree.with.2)", False),
        ("(ineligible.1,ineligible.for.2)", "(eligible.1,eligible.for.2)", False),
        ("(lack.1,lack.access.to.2)", "(have.1,have.access.to.2)", False),
        ("NEG__(buy.1,buy.2)", "(buy.1,buy.2)", False),
        ("try__(buy.1,buy.2)", "(buy.1,buy.2)", False),
    ],
)
def test_a_stand_in_keeps_polarity_and_order_even_without_wordnet(first, second, expected):
    assert may_stand_in(first, second, False) == may_stand_in(second, first, False) == expected

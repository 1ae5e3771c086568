import pytest

from postulate.smoothing.opposites import are_opposites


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

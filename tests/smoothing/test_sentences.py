import pytest

from postulate.smoothing.lexicon import lexicon
from postulate.smoothing.sentences import write_sentence


@pytest.mark.parametrize(
    ("relation", "options", "expected"),
    [
        ("(buy.1,buy.2)", {}, "X buys Y"),
        ("(buy.1,buy.2)", {"negated": True}, "X does not buy Y"),
        ("(buy.1,buy.2)", {"plural": True}, "X buy Y"),
        ("(buy.1,buy.2)", {"modal": "may", "negated": True}, "X may not buy Y"),
        ("(fly.1,fly.to.2)", {}, "X flies to Y"),
        ("(take.over.1,take.over.2)", {}, "X takes over Y"),
        ("(sign.1,sign.deal.with.2)", {}, "X signs a deal with Y"),
        ("(have.1,have.impact.on.2)", {}, "X has an impact on Y"),
        ("(have.1,have.access.to.2)", {}, "X has access to Y"),
        ("(pave.1,pave.way.for.2)", {}, "X paves the way for Y"),
        ("(test.1,test.positive.for.2)", {}, "X tests positive for Y"),
        ("(use.2,use.in.treatment.of.2)", {}, "X is used in the treatment of Y"),
        ("(be.1,be.at.war.with.2)", {}, "X is at war with Y"),
        ("(member.of.1,member.of.2)", {}, "X is a member of Y"),
        ("(analyst.at.1,analyst.at.2)", {}, "X is an analyst at Y"),
        ("(set.aside.1,set.aside.2)", {}, "X sets aside Y"),
        ("(hand.over.1,hand.over.2)", {}, "X hands over Y"),
        ("(slow.down.1,slow.down.2)", {}, "X slows down Y"),
        ("(take.1,take.part.in.2)", {}, "X takes part in Y"),
        ("(mayor.of.1,mayor.of.2)", {}, "X is the mayor of Y"),
        ("(dependent.1,dependent.on.2)", {"negated": True}, "X is not dependent on Y"),
        ("(be.1,be.in.2)", {"plural": True}, "X are in Y"),
        ("(use.2,use.in.2)", {}, "X is used in Y"),
        ("(write.2,write.in.2)", {}, "X is written in Y"),
        ("(sing.2,sing.in.2)", {}, "X is sung in Y"),
        ("(ban.2,ban.from.2)", {}, "X is banned from Y"),
        ("(bear.2,bear.in.2)", {}, "X is born in Y"),
        ("tried__(visit.1,visit.2)", {}, "X tries to visit Y"),
    ],
)
def test_sentences(relation, options, expected):
    assert write_sentence(relation, **options) == expected


@pytest.mark.parametrize(
    ("word", "pos", "lemma"),
    [("bought", "v", "buy"), ("singing", "v", "sing"), ("geese", "n", "goose"), ("zorbs", "n", "zorbs")],
)
def test_lemmas(word, pos, lemma):
    assert lexicon().lemma(word, pos) == lemma

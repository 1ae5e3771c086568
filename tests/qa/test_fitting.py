"""Every sentence here is invented."""

import pytest

from postulate.pipeline.statements.inflection import past_participle, simple_past
from postulate.qa.questions.question import filled

FILLINGS = """
    [MASK] bought Saab. => the firm => The firm bought Saab.
    [MASK] bought Saab. => eTern => eTern bought Saab.
    Volvo bought [MASK]. => The firm => Volvo bought the firm.
    Volvo bought [MASK]. => Heron Inc. => Volvo bought Heron Inc.
    Ada left in [MASK]. => Monday => Ada left on Monday.
    Ada left in [MASK]. => 4 May 1962 => Ada left on 4 May 1962.
    Ada left on [MASK]. => May 2016 => Ada left in May 2016.
    Ada left in [MASK]. => 6 pm => Ada left at 6 pm.
    Ada left in [MASK]. => last week => Ada left last week.
    Ada left in [MASK]. => two years ago => Ada left two years ago.
    Ada lives in [MASK]. => near Oslo => Ada lives near Oslo.
    Ada lives in [MASK]. => Marseille => Ada lives in Marseille.
    Ada left in [MASK]. => in 2016 => Ada left in 2016.
    Ada starred in [MASK]. => After Dark => Ada starred in After Dark.
    Ada is a [MASK]. => engineer => Ada is an engineer.
    Ada is a [MASK]. => a welder => Ada is a welder.
    Ada is [MASK] citizen. => Italian => Ada is an Italian citizen.
    Ada plays [MASK] music. => folk => Ada plays folk music.
    [MASK] engine is in the boat. => a diesel engine => A diesel engine is in the boat.
    [MASK] engine is in the boat. => diesel => A diesel engine is in the boat.
    Ada is [MASK] old. => 42 => Ada is 42 years old.
    [MASK] is on strike. => the welders => The welders are on strike.
    [MASK] owns Saab. => two banks => Two banks own Saab.
    [MASK] are on strike. => Ada Lind => Ada Lind is on strike.
    Ada translated [MASK]'s book. => her => Ada translated her book.
    Ada left because of [MASK]. => because it rained => Ada left because it rained.
    Ada left because of [MASK]. => to find work => Ada left to find work.
    Volvo bought Saab. => anything => Volvo bought Saab.
"""


@pytest.mark.parametrize("line", FILLINGS.strip().splitlines())
def test_the_words_around_a_gap_suit_the_answer(line):
    wording, answer, expected = line.strip().split(" => ")
    assert filled(wording, answer) == expected


FORMS = """
    buy:bought:bought write:wrote:written work:worked:worked grip:gripped:gripped
    overtake:overtook:overtaken co-write:co-wrote:co-written reset:reset:reset show:showed:shown
    behave:behaved:behaved become:became:become slide:slid:slid deny:denied:denied be:was:been
"""


@pytest.mark.parametrize("forms", FORMS.split())
def test_past_forms(forms):
    verb, past, participle = forms.split(":")
    assert (simple_past(verb), past_participle(verb)) == (past, participle)

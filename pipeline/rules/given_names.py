"""Given names that nearly always go with one pronoun."""

import gzip
import json
from functools import cache
from pathlib import Path

from ...smoothing.lexicon import word_set

TABLE = Path(__file__).parent / "data" / "pronouns.json.gz"
"""Compiled by `tools/compile_pronouns.py`."""

_MEN = word_set(
    """aaron abdul adam ahmed alan albert alexander ali anders andrew andy anthony antonio arthur barack barry
    ben benjamin bernard bill bob boris brian bruce carl carlos charles christopher colin craig dan daniel
    dave david dennis diego dmitry donald douglas edward emmanuel eric erik felix francisco frank fred gary
    george gordon graham greg hans harry hassan henry howard hugo ian ibrahim igor ivan jack jacob jacques
    james jason javier jeff jeremy jim joe johan john jon jonathan jorge jose joseph josh juan karl keith ken
    kenneth kevin larry lars leo louis luca lucas luis marco mario mark martin matt matthew michael miguel
    mike mohamed mohammed muhammad neil nicholas nick nicolas nigel olaf oliver omar oscar pablo patrick paul
    pedro peter philip pierre rafael rahul raj richard robert roger ronald ryan samuel scott sean sergei
    simon stefan stephen steve steven ted thomas tim timothy todd tom tomas tony victor vladimir walter
    william"""
)
_WOMEN = word_set(
    """ada aisha alice alison amanda amelia amy ana angela ann anna anne barbara betty carla carmen carol
    caroline catherine charlotte chloe christina christine claire clara claudia deborah diana diane donna
    dorothy elena elizabeth ella ellen emily emma eva fatima fiona grace hannah heather helen hillary ines
    ingrid irene isabel jane janet jennifer jessica jill joan joanna judith julia julie karen kate katherine
    katie laura lauren leila lena linda lisa louise lucia lucy margaret maria marie marta martha mary maya
    megan melissa michelle monica nadia nancy naomi natalia natalie nicole nina nora olga olivia pamela
    patricia paula priya rachel rebecca rosa ruth sally sandra sara sarah serena sharon sofia sonia sophia
    sophie stephanie susan teresa theresa ursula valerie vanessa victoria wendy zoe zoë"""
)
PRONOUN_OF_NAME = {**dict.fromkeys(_MEN, "he"), **dict.fromkeys(_WOMEN, "she")}
"""These are so common that they also show a name to be a person's."""


def usual_pronoun(given_name: str) -> str | None:
    """For a word, in lower case, that is already known to be somebody's given name."""
    return _pronouns().get(given_name)


@cache
def _pronouns() -> dict[str, str]:
    table = json.loads(gzip.decompress(TABLE.read_bytes()))
    return {name: pronoun for pronoun, names in table.items() for name in names.split()} | PRONOUN_OF_NAME

"""Whether a Chinese answer is of the kind that 哪家公司 or 哪个国家 asks for."""

import re

from ...eg import THING
from ...pipeline.fact_index.chinese import COUNTRIES, PLACES, looks_personal
from ...pipeline.fact_index.spelling import read_name
from ...pipeline.rules.chinese.nouns import type_of_noun
from ..answering.kinds import BODIES, UNSURE, Kinds, are_akin
from ..questions.question import Question
from ..support import Support

_IS_A = [("(是.1,是.2)", True)]
_MAY_BE_A_NAME = re.compile(r"(?:.[名位])?[^的\d]{2,5}")
_TERRITORY = re.compile("国家?$|城市$|[省市]份?$")
_CAN_BE_A_PLACE = re.compile("队$|政府$|俱乐部$")


class ChineseKinds(Kinds):
    def checked(self, support: Support, question: Question) -> Support | None:
        """With no capital to tell it, a name such as 吉利 is often taken for a common noun of no type."""
        is_untyped = support.type == THING and not support.named and _MAY_BE_A_NAME.fullmatch(support.answer)
        if not (is_untyped and question.asks in ("who", "where")):
            return super().checked(support, question)
        checked = super().checked(support._replace(named=True), question)
        return checked and checked._replace(score=checked.score * UNSURE)

    def may_be(self, support: Support, question: Question) -> bool:
        """A phrase that is no name may describe the noun, as 职业 does in 哪种学校."""
        noun = question.noun
        return (
            not (noun and (support.named or _TERRITORY.search(noun)))
            or self._is_a(support.answer, support.named, support.type, noun) is not False
        )

    def _judged(self, answer: str, named: bool, kind: str | None, noun: str) -> bool | None:
        called = self._facts.about(answer).having(_IS_A).others() if named else {}
        if any(each.endswith(noun[-2:]) or self._by_rules(each, noun) for each in (answer, *called)):
            return True
        wanted, name = type_of_noun(noun), "".join(read_name(answer).words)
        if _TERRITORY.search(noun) and (name in PLACES or not named):
            return named and (name in COUNTRIES) == noun.endswith(("国", "国家"))
        usual = (self._facts.type_of(answer) if named else None) or kind
        if THING in (wanted, usual or THING):
            return None
        if are_akin(usual, wanted):
            return True if wanted in BODIES or wanted == "person" else None
        if not named:
            return False
        # The parser takes many a firm for a person, and many a team for its city.
        is_sure = (
            name in PLACES or type_of_noun(answer) == usual or (usual == "person" and looks_personal(name))
        )
        return False if is_sure and not (usual == "location" and _CAN_BE_A_PLACE.search(noun)) else None

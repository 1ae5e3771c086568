"""A Chinese question as the statement that it asks about. The question word stands where the answer will."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...smoothing.languages import HAN
from ..questions.question import GAP, Asks

MEASURES = "个家位名支座所条种类项场部本首次届件台辆艘架张份块款只间门段层级笔篇枚颗句期任"

_COUNT = "[一两二三四五几]?"
_QUESTION_WORDS: list[tuple[str, Asks, bool]] = [
    (r"(?i:[\[【]mask[\]】])|_{2,}", "what", False),
    (r"(?<![称成名作认因命誉视列选改变译分])为(?:什么|何|啥)"
     r"|(?:因为?|由于|出于)(?:什么|何)(?:原因)?", "why", False),
    (
        r"(?:什么|啥)(?:时候|时间|日子)|何时|何年(?:何月)?(?:何日)?|(?:哪一?个?(?:世纪|年代|时候|[年月]份?|[天日]))+"
        r"|几月份?(?:几[日号])?|几号|几时|(?:星期|周)几|多久[之以]?前",
        "when",
        False,
    ),
    (rf"哪里|哪儿|何地|何处|(?:什么|哪{_COUNT}[个些])地[方点]|(?<=[在去到于自了])哪$", "where", False),
    (r"谁|(?<!任)何人|(?:什么|哪些|哪个)人(?![物口员才类群])", "who", False),
    (rf"哪{_COUNT}位", "who", True),
    (rf"哪(?![怕吒]){_COUNT}[些{MEASURES}]?(?:(?:类型|种类)的?)?", "what", True),
    (r"(?:什么|啥)(?:(?:样|类型|种类)的?)?|(?<![任如])何(?:种|方|$)|(?<=有)何", "what", True),
    (r"多久|多长时间|百分之(?:多少|几)"
     r"|(?<![许很众更最较太])多[大高长远重深宽厚](?:年纪|年龄)?(?![学量达])", "amount", False),
    (rf"多少[{MEASURES}]?|(?<![这那近前好十数后])几(?![乎何内十百千万])[{MEASURES}]?", "amount", True),
    (r"(?<!无论)如何|(?<!不)怎么样?|怎样", "how", False),
]  # fmt: skip
_QUESTION_WORD = re.compile("|".join(f"({pattern})" for pattern, _, _ in _QUESTION_WORDS))
_OPENING = re.compile(r"^(?:请问|请?告诉我|你知道|我想知道|有(?=谁|哪些))[，,：:]?")
_CLOSING = re.compile(r"[呢呀啊]?[\s？?。.！!]*$")
_ASKS_WHETHER = re.compile(
    r"[，,]?(?:[对是]吗|对不对|是不是|是真的吗|吗|(?<![什怎])么|(?<=[了过])没有?|与否)$"
)
_EITHER_WAY = re.compile(r"是否|是不是|有没有|有无|[能可会]否|(.)(.?)[不没]\1\2")
_ASKS_AT_THE_END = re.compile(r"(?:(?<![但于总])是|[名称]为|叫做?)$")
_TITLE = re.compile("《[^《》]*》")
_SPACE = re.compile(rf"\s+(?=[{HAN}])|(?<=[{HAN}])\s+")
_GAP = re.escape(GAP)


class Form(NamedTuple):
    """
    Attributes:
        word: The question word as it was written. A yes/no question has none, and all of it is `before`.
        takes_noun: Whether a noun at the start of `after` would say what is asked for, as in 哪家公司.
    """

    asks: Asks
    before: str
    word: str = ""
    after: str = ""
    takes_noun: bool = False


def forms_of(text: str) -> list[Form]:
    """One for each question word, or else the yes/no question."""
    text = _CLOSING.sub("", _OPENING.sub("", _SPACE.sub("", " ".join(text.split()))), count=1)
    bare = _ASKS_WHETHER.sub("", text)
    untitled = _TITLE.sub(lambda title: "〇" * len(title[0]), bare)
    words = list(_QUESTION_WORD.finditer(untitled))
    # Beside another question word or 吗, 几 is "a few".
    if len(words) > 1 or bare != text or "是否" in text:
        words = [word for word in words if not word[0].startswith("几") or word[0][1:2] in ("月", "号")]
    forms = []
    for word in words:
        _, asks, takes_noun = _QUESTION_WORDS[(word.lastindex or 1) - 1]
        forms.append(Form(asks, bare[: word.start()], word[0], bare[word.end() :], takes_noun))
    if forms:
        return forms
    if bare == text and _ASKS_AT_THE_END.search(text):
        return [Form("what", text, "什么")]
    return [Form("whether", _EITHER_WAY.sub(_affirmed, bare, count=1))]


def _affirmed(choice: re.Match[str]) -> str:
    """是不是 and 有没有 are themselves the verb, unless one follows. `statements` tries both."""
    if choice[1]:
        return choice[1] + choice[2]
    return {"是不是": "是", "有没有": "有", "有无": "有", "是否": ""}.get(choice[0], choice[0][0])


def statements(statement: str) -> Iterator[str]:
    """Plainer ways to say it, and then the statement itself. Only a parse can tell which is right."""
    rewritten = (
        re.sub(pattern, plainer, statement) for pattern, plainer in _PLAINER if re.search(pattern, statement)
    )
    yield from dict.fromkeys([*rewritten, statement])


_ADVERBIAL = r"[在于从和与跟向对给被由]|\d+年|[去今]年"
_ANYBODY = "(?:人|公司|企业|机构|球队|国家|东西)?"
_PLAINER = [
    # 是…的 only stresses what follows 是.
    (rf"^(.+)是((?:{_ADVERBIAL})[^的]+)的([^的]+)$", r"\1\2了\3"),
    (rf"^(.+)是((?:{_ADVERBIAL}).+)的$", r"\1\2"),
    (rf"^(.+)是(?!{_ADVERBIAL})([^的]+)的$", r"\1被\2"),
    (r"^(.+)是(.+)的$", r"\1\2"),
    (rf"^是?({_GAP}[^的是]{{1,3}})的(.+)$", r"\1了\2"),
    (r"^是(.+)$", r"\1"),
    # Who does it, or what it is done to, may be named last.
    (rf"^(.+)的{_ANYBODY}是({_GAP})$", r"\2\1"),
    (rf"^(.+)的{_ANYBODY}是({_GAP})$", r"\1\2"),
    (rf"^(.+的.+)是({_GAP})$", r"\2是\1"),
    (r"^(.+的[^的是]+)是([^的]+)$", r"\2是\1"),
    # What is left of 有没有 or 是不是 before a verb.
    (r"(?<=.)(?<![没拥持具享])有(?=..)", ""),
    (r"(?<=.)(?<!不)是(?=.+[了过])", ""),
]

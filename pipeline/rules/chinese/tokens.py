"""A parse's words, each with a letter for its part in a clause, and with phrases made single tokens.

n noun, name or pronoun   t time      q amount or determiner   j adjective   d 的   c "and"   k 等
v verb   s aspect   a adverb   m modal or negation   p coverb   l localiser   b 把   e 被   . punctuation
x anything else
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...parse import Parse
from ..names import NAME_TYPES
from . import words
from .usage import usage_of

_KIND_OF_POS = {
    "NOUN": "n", "PROPN": "n", "PRON": "n", "X": "n", "VERB": "v", "AUX": "a", "ADJ": "j", "ADV": "a",
    "SCONJ": "a", "NUM": "q", "DET": "q", "ADP": "p", "CCONJ": "a", "PUNCT": ".", "SYM": "q", "SPACE": "n",
}  # fmt: skip
_KIND_OF_TAG = {
    "stanford": {"VA": "j", "LC": "l", "M": "q", "OD": "q", "MSP": "a", "DEV": "a", "VC": "v", "FW": "n"},
    "universal": {"NNB": "q", "SFN": "n", "PFA": "n", "VC": "v"},
}
_ROLE_OF_LABEL = {
    "stanford": {"ROOT": "root", "compound:nn": "part", "amod": "part"}
    | dict.fromkeys(["nsubj", "nsubjpass", "nsubj:xsubj"], "subject")
    | dict.fromkeys(["dobj", "nmod:prep", "nmod:range"], "object"),
    "universal": {"root": "root", "compound": "part", "amod": "part"}
    | dict.fromkeys(["nsubj", "nsubj:pass"], "subject")
    | dict.fromkeys(["obj", "obl"], "object"),
}

_DIGITS = "\\d〇零一二三四五六七八九十两"
_AMOUNT = re.compile(
    rf"第?[{_DIGITS}几][{_DIGITS}百千万亿多余.,]*[%％个位名家次场条项种座届批份]?|[%％]|人民币|[美欧日港]?元"
)
_TIME = re.compile(
    rf"(?:[{_DIGITS}]+(?:年代|年|月份?|日|号|时|点|世纪)|[今昨前去本上当同近次][年月日天晚周]|(?:周|星期)[一二三四五六日天末]"
    r"|[上下中]午|凌晨|清晨|傍晚|深夜|夜间|夜里|早上|晚间?|[上中下]旬|年?[初底末]|日前|目前|近期|近年来?|此前|当时|当地时间|如今|现在|最近)+"
)
_LOCALISERS = words.INSIDE | {
    "后",
    "之后",
    "以后",
    "前",
    "之前",
    "下",
    "时",
    "期间",
    "以来",
    "方面",
    "之间",
    "外",
}
_CLOSING = {"《": "》", "(": ")", "（": "）", "“": "”", "「": "」", "【": "】", "‘": "’"}
_LONGEST_TERM = 12
_AFTER_A_NAME = "曾已也还则又都拟未不没"
BREAKS = frozenset("，,；;：:。！!？?")


@dataclass(slots=True)
class Token:
    """
    Attributes:
        head: The last of the words that it was made of.
        entity: An entity label, "NAME" for a name of no known kind, "PRONOUN", "TITLE", or "".
        role, governor: What the parser made of that word, and where the word that it hangs from starts.
    """

    start: int
    text: str
    kind: str
    head: str
    entity: str = ""
    role: str = ""
    governor: int = -1

    @property
    def is_name(self) -> bool:
        return self.entity in NAME_TYPES or self.entity == "NAME"


def joined(parts: list[Token], text: str, kind: str, entity: str = "") -> Token:
    first, last = parts[0], parts[-1]
    written = text[first.start : last.start + len(last.text)]
    return Token(first.start, written, kind, last.head, entity, last.role, last.governor)


def tokens_of(parse: Parse, text: str, scheme: str) -> list[Token]:
    tokens = list(_with_brackets(_resegmented(parse, list(_words(parse, scheme)), text), text))
    tokens = _with_runs(_with_entities(tokens, text), text)
    following = [*(token.kind for token in tokens[1:]), "."]
    return [part for token, kind in zip(tokens, following, strict=True) for part in _parted(token, kind)]


def _words(parse: Parse, scheme: str) -> Iterator[Token]:
    kinds, roles = _KIND_OF_TAG[scheme], _ROLE_OF_LABEL[scheme]
    for start, word, _, pos, tag, head, label, entity in zip(*parse, strict=True):
        kind, entity = kinds.get(tag) or _KIND_OF_POS.get(pos, "x"), entity[2:]
        usage, role = usage_of(word), roles.get(label) or str(label)
        if closed := _closed_kind(word, kind):
            kind, entity = closed, ""
        elif pos == "PRON":
            entity = "PRONOUN"
        elif word in words.PREPOSITIONAL:
            kind, entity = "p", ""
        elif usage == "name" or (
            (usage is None or len(word) > 3) and (pos == "PROPN" or entity in NAME_TYPES)
        ):
            kind, entity = "n", entity if entity in NAME_TYPES else "NAME"
        elif kind == "v" and role == "part" and usage != "verb":
            kind = "n"
        elif entity not in NAME_TYPES:
            entity = ""
        yield Token(start, word, kind, word, entity, role, parse.starts[head])


def _resegmented(parse: Parse, tokens: list[Token], text: str) -> list[Token]:
    """Treebanks part 成为 and 体育场, and the segmenter leaves a future 将 on the noun before it."""
    found: list[Token] = []
    for token, tag in zip(tokens, parse.tags, strict=True):
        last = found[-1] if found else None
        word = last.text + token.text if last else ""
        if last and tag == "SFN" and last.kind in "nvj":
            found[-1] = replace(joined([last, token], text, "n", last.entity), head=word)
        elif last and last.kind == "v" and len(word) == 2 and word[1] in "为于" and usage_of(word):
            found[-1] = replace(last, text=word, head=word, kind="p" if word in words.PREPOSITIONAL else "v")
        elif (
            token.kind == "n"
            and token.text[1:].endswith("将")
            and token.text[-2] not in words.BEFORE_A_GENERAL
        ):
            noun = token.text[:-1]
            found += [replace(token, text=noun, head=noun), Token(token.start + len(noun), "将", "m", "将")]
        else:
            found.append(token)
    return found


def _closed_kind(word: str, kind: str) -> str | None:
    """For a word whose part does not depend on the tagger, or only a little."""
    if word in words.OWNING:
        return "d"
    if word in words.NEGATIONS or word in words.NEAR_MISSES or word in words.CONDITIONS:
        return "m"
    if word in words.MODALS:
        return "c" if word == "或" and kind != "a" else "m"
    if word in words.ASPECTS:
        return "s"
    if word in words.AGENT_MARKERS:
        return "e"
    if word in words.CONJUNCTIONS and (kind != "p" or word not in words.COVERBS):
        return "c"
    if word in _LOCALISERS and kind in "pl":
        return "l"
    if word in words.MEASURED or (word in words.ADVERBS and kind not in "nj"):
        return "a"
    if word in ("把", "等"):
        return {"把": "b", "等": "k"}[word] if kind != "q" else None
    if not word[0].isalnum():
        return "q" if word in ("%", "％") else "."
    return "t" if _TIME.fullmatch(word) and len(word) > 1 else "q" if _AMOUNT.fullmatch(word) else None


def _with_brackets(tokens: list[Token], text: str) -> Iterator[Token]:
    """A title is a name, a quoted term is a noun, and an aside is no more than a mark."""
    at = 0
    while at < len(tokens):
        opening, last = tokens[at].text[0], at
        if closing := _CLOSING.get(opening):
            last = next((end for end in range(at, len(tokens)) if closing in tokens[end].text), at)
        parts = tokens[at : last + 1]
        is_term = len(parts) <= _LONGEST_TERM and not any(part.text in BREAKS for part in parts)
        if last > at and opening in "(（【":
            yield joined(parts, text, ".")
        elif last > at and (opening == "《" or is_term):
            whole = joined(parts, text, "n", "WORK_OF_ART" if opening == "《" else "")
            whole.head, whole.role, whole.governor = (
                whole.text.strip(opening + (closing or "")),
                parts[-2].role,
                parts[-2].governor,
            )
            yield whole
        else:
            yield tokens[at]
            last = at
        at = last + 1


def _with_entities(tokens: list[Token], text: str) -> list[Token]:
    """The words of one name, whatever they were tagged as. A lone common word is no name."""
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        if token.entity in NAME_TYPES and _is_a_verb(token):
            token.entity = ""
        if token.entity in NAME_TYPES and token.text[0] != "《":
            while end < len(tokens) and _continues(token, tokens[end]):
                end += 1
            # A whole clause is no name.
            is_whole = all(tokens[each].text in BREAKS for each in (at - 1, end) if 0 <= each < len(tokens))
            if end > at + 1 and not (is_whole and end > at + 2):
                token = joined(tokens[at:end], text, "n", token.entity)
            else:
                end = at + 1
                is_common = usage_of(token.text) not in (None, "name")
                if is_common and not (token.kind == "n" and token.entity == "PERSON"):
                    token.entity = ""
        found.append(token)
        at = end
    return found


def _continues(name: Token, token: Token) -> bool:
    is_apart = _is_a_verb(token) or is_title(token.text) or token.text[0] == "《" or token.kind in "pmseb"
    return token.entity == name.entity and not is_apart


def _is_a_verb(token: Token) -> bool:
    """Although the entity recogniser has taken it into a name."""
    usage = usage_of(token.text)
    is_tagged = token.kind == "v" and (usage == "verb" or (token.role == "root" and usage == "either"))
    return is_tagged or words.VERBS.get(token.text) in ("sell", "force", "say")


def is_title(word: str) -> bool:
    return (
        len(word) > 1 and word.lower().endswith(words.TITLE_ENDINGS) and not word.endswith(words.NOT_TITLES)
    )


def looks_personal(text: str) -> bool:
    """For what stands straight after a title."""
    usage = usage_of(text)
    is_native = text[0] in words.SURNAMES and 1 < len(text) <= 3 and usage in (None, "name")
    return is_native or (len(text) > 1 and usage != "verb" and words.TRANSLITERATING.issuperset(text))


def _with_runs(tokens: list[Token], text: str) -> list[Token]:
    """Each amount and each date as one token, and a foreign name with its dots."""
    found: list[Token] = []
    for token in tokens:
        last = found[-1] if found else None
        before = found[-2] if len(found) > 1 else None
        if last and last.kind in "qt" and token.kind != "." and _TIME.fullmatch(last.text + token.text):
            found[-1] = joined([last, token], text, "t")
        elif (
            last
            and last.kind == "q"
            and (token.kind == "q" or (token.text in ("人", "人次") and last.text[0].isdigit()))
        ):
            found[-1] = joined([last, token], text, "q")
        elif (
            before
            and last
            and last.text in (".", "比", ":", "：")
            and before.kind == "q"
            and token.text[0].isdigit()
        ):
            found[-2:] = [joined([before, token], text, "q")]
        elif before and last and last.text in ("·", "•") and before.kind in "nvj" and token.kind in "nvj":
            found[-2:] = [joined([before, token], text, "n", "PERSON")]
        else:
            found.append(token)
    return found


def _parted(token: Token, following: str) -> list[Token]:
    """The segmenter often leaves a small word on a verb or a rare name: 不是, 毕业于, 卖给, 王芳曾."""
    word = token.text

    def at(cut: int, first: str, second: str) -> list[Token]:
        return [
            Token(token.start + start, part, kind, part, "", token.role * (kind == "v"), token.governor)
            for start, part, kind in ((0, word[:cut], first), (cut, word[cut:], second))
        ]

    if token.is_name and len(word) > 2 and usage_of(word) is None and word.isalpha():
        if word[-1] in _AFTER_A_NAME and following in "vpba":
            name = replace(token, text=word[:-1], head=word[:-1])
            kind = "a" if word[-1] in words.ADVERBS else "m"
            return [name, Token(token.start + len(word) - 1, word[-1], kind, word[-1])]
        if word[0] == "据":
            name = replace(token, start=token.start + 1, text=word[1:], head=word[1:])
            return [Token(token.start, "据", "p", "据"), name]
    if word in ("不是", "并非", "而非"):
        return at(1, "m", "v") if word == "不是" else [Token(token.start, word, "x", word)]
    if token.kind != "v" or len(word) < 2 or word in words.WHOLE_VERBS or word in words.VERBS:
        return [token]
    if word[0] in "不未没" and usage_of(word[1:]) == "verb" and len(word) > 2:
        return at(1, "m", "v")
    is_long = len(word) > 2 or word[-1] == "给" or word in words.SPLIT_VERBS
    return at(len(word) - 1, "v", "p") if is_long and word[-1] in "于给在为至" else [token]

"""Reads a Chinese question: what it asks for, its names, and the relation that it asks about."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ...common import QueryError
from ...eg import THING, slots_of
from ...pipeline.fact_index.spelling import terms_of
from ...pipeline.rules.chinese import words
from ...pipeline.rules.chinese.nouns import type_of_noun
from ...pipeline.rules.chinese.usage import usage_of
from ...pipeline.statements.chinese_parts import ChinesePartReader
from ...pipeline.statements.chinese_splitting import split_chinese
from ...pipeline.statements.claims import Argument, Claim, Statement
from ...pipeline.statements.sentence_reader import SentenceReader
from ...smoothing.chinese_sentences import wording_of
from ..constraints.kinds import Constraint, InPeriod
from ..facts.chinese_times import times_in
from ..facts.store import Facts
from ..facts.times import period_of
from ..questions.compound import Bridge
from ..questions.question import ANYTHING, GAP, Question
from .forms import MEASURES, Form, forms_of, statements
from .passage import Passage, passages

LONGEST_QUESTION = 150
"""In characters."""

_FORMS = (
    "Ask, for example, 谁收购了摩托罗拉？ 吉利收购了哪家公司？ 张伟出生在哪里？ 李明什么时候抵达巴黎？ "
    "联想有多少员工？ or 腾讯收购了育碧吗？, or give a sentence with one gap: 张伟出生在[MASK]。"
)
# The parser knows these, whereas an unknown name wrecks a short sentence.
_PEOPLE, _OTHERS = ("普京", "特朗普", "泽连斯基"), ("法国", "日本", "德国", "韩国", "英国", "泰国")
_FILLERS = ("巴西", "印度", "埃及")
_EASY_WORDS = {"whether": "", "who": "谁", "when": "去年", "where": "北京", "why": "因此", "how": "这样"}
_IS = "(是.1,是.2)"
_NOW = re.compile("现在|目前|如今|当前|现任")
_STATE = re.compile("拥有|持有|属于|担任|执教|效力|任职|居住")
_PAST = re.compile("[了过曾]")
_IDLE = re.compile(
    "现在|目前|如今|当前|已经|曾经|没有|到底|究竟|一共|总共|[了过的曾已被把由将是在于和与同跟也都又还就不未没，,]"
)
_DATING = re.compile("(?:[之以]?[前后]|以来)?")


class Reading(NamedTuple):
    """
    Attributes:
        noun: What directly follows the question word and says what is asked for, with its modifiers.
        passage: The statement, with an easy word for the question word at `gap`.
    """

    form: Form
    noun: str
    names: tuple[str, ...]
    passage: Passage
    gap: tuple[int, int]


class ChineseQuestionReader:
    def __init__(self, sentences: SentenceReader, facts: Facts) -> None:
        self._sentences, self._facts = sentences, facts
        self._parts = ChinesePartReader(sentences)
        self.reading = lru_cache(maxsize=16)(self._reading)

    def take_constraints(self, text: str) -> tuple[str, list[Constraint]]:
        """A year or a date that says when. It stays in the question, where it helps to find sentences."""
        return text, [period for _, period in _periods(text[:LONGEST_QUESTION])]

    def read(self, text: str) -> Question:
        if not isinstance(text, str) or len(text) > LONGEST_QUESTION:
            raise QueryError(f"A Chinese question is a string of at most {LONGEST_QUESTION} characters.")
        reading = self.reading(text)
        form, noun = reading.form, reading.noun
        claim, conditions = self._claim(reading) or (None, frozenset[str]())
        is_state = _STATE.search(text) or (claim and wording_of(claim.relation).is_role)
        present = bool(_NOW.search(text) or (is_state and not _PAST.search(text)))
        kind = noun if noun and form.asks != "amount" else None
        return Question(
            text, form.asks, (), claim, conditions, kind, reading.names, present and form.asks != "when"
        )

    def bridge(self, text: str) -> Bridge | None:
        """星河科技的创始人出生在哪里 is asked of whoever is 星河科技的创始人."""
        tokens = [token for token in self.reading(text).passage.tokens if token.kind != "d"]
        for owner, title, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
            found = re.search(f"{re.escape(owner.text)}的?{re.escape(title.text)}", text)
            # A description beside 是 is what is asked for, and one before a name needs no asking.
            if (
                found
                and owner.kind == "n"
                and title.entity == "TITLE"
                and following.kind != "n"
                and "是" not in text
            ):
                return Bridge(
                    found[0], f"谁是{owner.text}的{title.text}", (text[: found.start()], text[found.end() :])
                )
        return None

    def _reading(self, text: str) -> Reading:
        form, *others = forms_of(text)
        if others:
            raise QueryError(f"The question {text!r} asks for several things. Ask one at a time. {_FORMS}")
        if len(_IDLE.sub("", "".join(filter(str.isalnum, form.before + form.after)))) < 2:
            raise QueryError(f"The question {text!r} names nothing to look for. {_FORMS}")
        easy = _easy_word(form)
        [passage] = passages([f"{form.before}{easy}{form.after}。"], self._sentences)
        gap = (len(form.before), len(form.before) + len(easy))
        names = (*self._facts.names_in(form.before), *self._facts.names_in(form.after))
        reading = Reading(form, _noun(passage, gap[1]) if form.takes_noun else "", names, passage, gap)
        if (
            form.asks == "whether"
            and not any(t.kind == "v" for t in passage.tokens)
            and not self._claim(reading)
        ):
            raise QueryError(f"The question {text!r} was not understood. {_FORMS}")
        return reading

    def _claim(self, reading: Reading) -> tuple[Claim, frozenset[str]] | None:
        """Of the claims that the plainer statements make, the one that leaves the least unsaid."""
        form, noun = reading.form, reading.noun
        if form.asks in ("why", "how"):
            return None
        gap = GAP + noun * (form.asks == "amount") if form.word else ""
        if (
            form.asks in ("when", "where")
            and form.after
            and not form.before.endswith(tuple("在于从到自往去了"))
        ):
            gap = f"在{gap}"
        statement = form.before + gap + form.after[len(noun) :]
        for written, _ in _periods(statement):
            statement = statement.replace(written, "", 1)
        hidden, names = self._hidden(statement, reading.names)
        filler = _easy_word(form) if form.asks == "amount" else min(_FILLERS, key=hidden.count)
        texts = list(
            dict.fromkeys(each for plain in statements(hidden) for each in _filled(plain, form, filler))
        )
        for read in (self._parsed, self._split):
            found = [
                (claim, _unsaid(text, claim, names))
                for text, said in zip(texts, read(texts), strict=True)
                for claim in said.claims
                if filler not in text or _holds_gap(claim, filler, form)
            ]
            if found:
                break
        else:
            return None
        # 是X的创始人 is a relation to X, and only at worst one to "X的创始人".
        claim, unsaid = min(found, key=lambda each: (len(each[1]), each[0].relation == _IS))
        claim = self._restored(claim, names, filler)
        # In 哪位法国总统, the noun is a kind and the name a condition.
        described = [name for name in reading.names if name in noun] + [noun] * (form.asks == "amount")
        return claim, unsaid | frozenset(terms_of(" ".join(described)))

    def _parsed(self, texts: list[str]) -> list[Statement]:
        return self._sentences.read([f"{text}。" for text in texts])

    def _split(self, texts: list[str]) -> list[Statement]:
        """For a verb that the parser does not know."""
        splits = map(split_chinese, texts)
        return [self._parts.read([parts])[0] if parts else Statement([]) for parts in splits]

    def _hidden(self, statement: str, names: tuple[str, ...]) -> tuple[str, dict[str, str]]:
        """The statement with stand-ins, and the name behind each."""
        names = tuple(sorted(dict.fromkeys(names), key=len, reverse=True))
        behind: dict[str, str] = {}
        for name in names:
            choices = _PEOPLE * (self._facts.type_of(name) == "person") + _OTHERS
            free = (each for each in choices if each not in behind and each not in statement)
            if stand_in := next(free, None):
                behind[stand_in] = name
                statement = statement.replace(name, stand_in)
        return statement, behind

    def _restored(self, claim: Claim, names: dict[str, str], filler: str) -> Claim:
        def restored(side: Argument) -> Argument:
            if filler in side.text:
                return ANYTHING
            text, head = _revealed(side.text, names), _revealed("".join(side.head), names)
            if text == side.text:
                return side
            is_name = side.named or side.text in names
            kind = self._facts.type_of(text) or THING if is_name else side.type
            return Argument.of(text, text if is_name else head, kind, is_name)

        return claim._replace(
            subject=restored(claim.subject),
            object=restored(claim.object),
            qualifiers=frozenset(),
            required=True,
        )


def _easy_word(form: Form) -> str:
    if form.asks == "amount":
        return "30" + (form.word[-1] if form.word[-1] in MEASURES and form.takes_noun else "个")
    if form.takes_noun and form.after[:1] not in ("", "是", "的") and usage_of(form.after[:2]) != "verb":
        return "这个"
    # After 为, the parser would read 什么 as "why".
    thing = _FILLERS[0] if form.before.endswith("为") else "什么"
    return _EASY_WORDS.get(form.asks, thing)


def _noun(passage: Passage, start: int) -> str:
    """Up to the first noun for a kind of thing, since the verb after it may have been taken for a noun."""
    run = "".join(
        token.text for token in takewhile(lambda t: t.kind in "nj", passage.within(start, len(passage.text)))
    )
    kinds = [
        end
        for end in range(1, len(run) + 1)
        if usage_of(run[max(end - 2, 0) : end]) and type_of_noun(run[:end]) != THING
    ]
    verbs = (end for end in kinds if usage_of(run[end : end + 2]) in ("verb", "either") and run[end + 2 :])
    return run[: next(verbs, len(run))]


def _periods(text: str) -> Iterator[tuple[str, InPeriod]]:
    """Those at the start or after 在, with their words. 2019年的冠军 describes a thing, and is none."""
    for start, end in times_in(text):
        end = _DATING.match(text, end).end()  # pyright: ignore[reportOptionalMemberAccess]
        first = start - (text[start - 1 : start] in ("在", "于"))
        period = period_of(text[start:end], None, True)
        if (
            period.stated
            and (first < start or not start)
            and not re.match("[^，,]{0,4}的.|[至到和与间、-]|$", text[end:])
        ):
            yield text[first:end], InPeriod(period.first, period.last, text[start:end])


def _filled(statement: str, form: Form, filler: str) -> Iterator[str]:
    """The time of a verb with two arguments is no gap. That of 出生 stands where its place would."""
    if form.asks == "when":
        yield re.sub(rf"[在于]?{re.escape(GAP)}", "", statement)
    yield statement.replace(GAP, filler)


def _holds_gap(claim: Claim, filler: str, form: Form) -> bool:
    sides = [side.text for side in (claim.subject, claim.object) if filler in side.text]
    return len(sides) == 1 and (sides[0] == filler or form.asks == "amount")


def _unsaid(statement: str, claim: Claim, names: dict[str, str]) -> frozenset[str]:
    """The search terms of what the claim leaves out."""
    said = [claim.subject.text, claim.object.text, *slots_of(claim.relation)[1].words]
    if said[2:3] == ["是"] or said[-1] == "的":
        said += [word for word, gloss in words.VERBS.items() if gloss == "be" and len(word) > 1]
    for part in sorted(said, key=len, reverse=True):
        statement = statement.replace(part, " ", 1)
    return frozenset(terms_of(_revealed(_IDLE.sub(" ", statement), names)))


def _revealed(text: str, names: dict[str, str]) -> str:
    return re.sub("|".join(names), lambda found: names[found[0]], text) if names else text

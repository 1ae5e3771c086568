"""Reads the stretch between two commas as a clause, by the order of its parts.

The parser's arcs are too often wrong to be taken as they are, so they only choose the verb, and vouch for
a noun phrase that has a clause in it. What fits no pattern gives no triple.
"""

import re
from typing import NamedTuple

from ....eg import THING
from . import words
from .phrases import NOUN_PHRASE, attach_phrase
from .tree import ChineseTree
from .usage import usage_of

_LONGEST = 40
"""In tokens. Longer clauses are seldom read rightly, and would make the patterns slow."""
_SHORT = 4
"""A verb with so few tokens on either side needs no word from the parser, which unknown names mislead."""
_ON_A_NAME = re.compile("(?:vs?n|nv)dn")
_ADJUNCT = rf"[amt.]l?|[pbec](?>{NOUN_PHRASE}(?![ndk]))l?|[pe]|j(?=[^nd]|$)"
_ADJUNCTS = re.compile(_ADJUNCT)
_BEFORE = re.compile(
    rf"(?P<opening>[amt.]*?)(?P<subject>(?![t]){NOUN_PHRASE}|td{NOUN_PHRASE})?(?:{_ADJUNCT})*"
)
_BEFORE_WITH_A_CLAUSE = re.compile(rf"(?P<opening>[amt.]*)(?P<subject>.*d{NOUN_PHRASE})(?:{_ADJUNCT})*")
_OBJECT = re.compile(rf"{NOUN_PHRASE}(?![ndk])")
_OBJECT_WITH_A_CLAUSE = re.compile(rf".*d{NOUN_PHRASE}")
_CLEFT = re.compile(rf"(?P<doer>{NOUN_PHRASE})?(?P<adjuncts>(?:{_ADJUNCT})*)vd\.*")
_SAYING = ("say", "know", "think")


class Clause(NamedTuple):
    """
    Attributes:
        verb: The main one.
        last: The verb that a following clause with no subject of its own goes on from.
        is_open: Whether `last` is a verb of saying whose complement is yet to come.
    """

    verb: int
    last: int
    is_open: bool = False


def read_clause(tree: ChineseTree, first: int, end: int, with_subject: bool = True) -> Clause | None:
    kinds = tree.kinds
    verbs = [word for word in range(first, end) if kinds[word] == "v"]
    if not verbs or end - first > _LONGEST:
        return None
    root = next((verb for verb in verbs if tree.tokens[verb].role in ("root", "cop")), verbs[0])
    for verb in dict.fromkeys([root, verbs[0]]):
        before = _BEFORE.fullmatch(kinds, first, verb) if verb == verbs[0] else None
        if verb == root != verbs[0]:
            before = _BEFORE_WITH_A_CLAUSE.fullmatch(kinds, first, verb)
        if before is None or (before["subject"] and not with_subject) or not _may_be_a_verb(tree, verb):
            continue
        is_plain = verb - first <= _SHORT and (verb == verbs[0] or _ON_A_NAME.fullmatch(before["subject"]))
        is_short = is_plain and end - first <= 2 * _SHORT
        if _is_doubtful(tree, verb, first, end):
            continue
        is_trusted = is_short or not before["subject"]
        if is_trusted or _is_vouched_for(tree, before.end("subject"), verb, "subject"):
            return _Reader(tree, verb, end).read(first, before)
    return None


def _may_be_a_verb(tree: ChineseTree, word: int) -> bool:
    """A word that is rare, or mostly something else, needs a marker, a coverb, or a name on each side."""
    if tree.kinds[word + 1 : word + 2] == "d":
        return False
    if usage_of(tree.cased[word]) in ("verb", "either") or tree.cased[word] in words.VERBS:
        return True
    is_last = not tree.kinds[word + 1 :].strip(".x") and bool(re.search("[pe]n$", tree.kinds[:word]))
    return (
        is_last or tree.kinds[word + 1 : word + 2] in ("s", "p") or {word - 1, word + 1} <= tree.names.keys()
    )


def _is_doubtful(tree: ChineseTree, verb: int, first: int, end: int) -> bool:
    """Whether another word may as well be the verb. Headlines and long compounds are full of such words."""
    is_marked = tree.kinds[verb + 1 : verb + 2] in ("s", "p") or verb == first or tree.kinds[verb - 1] != "n"
    is_between_names = {verb - 1, verb + 1} <= tree.names.keys() and end - first <= _SHORT + 1
    if is_marked or is_between_names or words.VERBS.get(tree.cased[verb]) in ("be", *_SAYING):
        return False
    before = tree.tokens[verb - 1]
    has_rival = before.head != before.text and usage_of(before.head) in ("verb", "either")
    is_governed = bool(re.search("[pbe]", tree.kinds[first:verb])) or tree.cased[verb] in words.RECIPROCAL
    is_rare = usage_of(tree.cased[verb]) != "verb" and not (
        is_governed or (end - first <= 3 and before.is_name)
    )
    return has_rival or is_rare


def _is_vouched_for(tree: ChineseTree, end: int, verb: int, role: str) -> bool:
    noun = tree.tokens[max(tree.kinds.rfind("n", 0, end), 0)]
    if words.VERBS.get(tree.cased[verb]) == "be":
        # In both schemes the copula hangs from its complement.
        return noun.role in (role, "root")
    # What is a modal here may have been the main verb there.
    helpers = [token.start for token in tree.tokens[end:verb] if token.kind in "meb"]
    return noun.role == role and noun.governor in (tree.tokens[verb].start, *helpers)


def _is_a_participant(tree: ChineseTree, first: int, end: int) -> bool:
    written = tree.cased[first:end]
    return words.ASKING.isdisjoint(written) and not "".join(written).endswith(words.SETTINGS)


def _may_be_a_subject(tree: ChineseTree, word: int) -> bool:
    text = tree.cased[word]
    if word in tree.names or tree.pos[word] == "PRON":
        return text not in words.NOT_SUBJECTS
    # 提示大家 has been read as one noun.
    opening = text[:2] if text != tree.tokens[word].head else ""
    is_an_act = usage_of(text) in ("verb", "either") and tree.description(word)[2] == THING
    is_an_act |= usage_of(opening) == "verb"
    return not (is_an_act or tree.kinds[word] == "q" or len(text) == 1 or text in words.NOT_SUBJECTS)


class _Reader:
    def __init__(self, tree: ChineseTree, verb: int, end: int) -> None:
        self.tree, self.verb, self.end = tree, verb, end
        self.gloss = words.VERBS.get(tree.cased[verb])
        self._is_misread = False

    def read(self, first: int, before: re.Match[str]) -> Clause | None:
        tree = self.tree
        start, stop = before.span("subject") if before["subject"] else (first, first)
        subject = (start, stop) if before["subject"] else None
        if self.gloss == "be" and (cleft := _CLEFT.fullmatch(tree.kinds, self.verb + 1, self.end)):
            return self._cleft(first, subject, cleft)
        if not subject and re.search(r"p[am]*$", tree.kinds[first : self.verb]):
            # In 通过改进设施 the verb is inside the coverb's phrase.
            return None
        self._make_verb()
        self._adjuncts(first, start)
        self._adjuncts(stop, self.verb)
        if subject:
            self._subject(*subject)
        return self._after()

    def _make_verb(self) -> None:
        self.tree.pos[self.verb], self.tree.tags[self.verb] = "VERB", "VBD"
        if self.gloss:
            self.tree.gloss(self.verb, self.gloss)

    def _cleft(self, first: int, subject: tuple[int, int] | None, cleft: re.Match[str]) -> Clause:
        """书是鲁迅写的 says that 鲁迅 wrote it, and 他是在北京出生的 that he was born there."""
        tree, copula = self.tree, self.verb
        self.verb = cleft.end("adjuncts")
        self.gloss = words.VERBS.get(tree.cased[self.verb])
        self._make_verb()
        self._adjuncts(first, subject[0] if subject else first)
        self._adjuncts(subject[1] if subject else first, copula)
        self._adjuncts(*cleft.span("adjuncts"))
        if cleft["doer"]:
            tree.attach(copula, self.verb, "aux:pass")
            attach_phrase(tree, *cleft.span("doer"), self.verb, "obl:agent")
        if subject:
            self._subject(*subject)
        return Clause(self.verb, self.verb)

    def _subject(self, first: int, end: int) -> None:
        tree, verb = self.tree, self.verb
        links = [word for word in range(first, end) if tree.kinds[word] == "c"]
        is_pair = (
            len(links) == 1 and tree.cased[links[0]] in words.COVERBS and "d" not in tree.kinds[first:end]
        )
        if is_pair and tree.cased[verb] in words.RECIPROCAL:
            self._coverb(links[0], end)
            end = links[0]
        head = attach_phrase(tree, first, end, verb, "nsubj:pass" if tree.has(verb, "aux:pass") else "nsubj")
        self._is_misread |= tree.cased[end - 1][0] in "…—"
        if not (_may_be_a_subject(tree, head) and _is_a_participant(tree, first, end)) or self._is_misread:
            tree.labels[head] = "expl"

    def _adjuncts(self, first: int, end: int) -> None:
        tree, verb = self.tree, self.verb
        for found in _ADJUNCTS.finditer(tree.kinds, first, end):
            word, stop = found.span()
            text, kind = tree.cased[word], found[0][0]
            if kind == "m":
                attach_modal(tree, word, verb)
            elif kind == "t" and len(found[0]) == 1:
                tree.attach(word, verb, "obl:unmarked")
            elif text in words.PURPOSES and stop == word + 1:
                tree.gloss(word, "should")
                tree.attach(word, verb, "aux")
            elif kind == "p" and stop == word + 1:
                self._is_misread = True
            elif kind == "a":
                tree.attach(word, verb, "aux" if text in words.PAST else "advmod")
            elif kind == "e":
                tree.attach(word, verb, "aux:pass")
                if stop > word + 1:
                    attach_phrase(tree, word + 1, stop, verb, "obl:agent")
            elif kind == "b":
                attach_phrase(tree, word + 1, stop, verb, "obj")
                tree.attach(word, verb, "aux")
            elif kind in "pc" and stop > word + 1:
                # 以友谊为主题 is no copula, and in 人们对中医的热情 the coverb is inside the subject.
                self._is_misread |= text == "以" and tree.cased[verb] == "为"
                if self.gloss == "be":
                    continue
                self._is_misread |= text in ("对", "与") and "d" in found[0] and self._is_subject(stop)
                self._coverb(word, stop)

    def _is_subject(self, end: int) -> bool:
        return self.tree.tokens[end - 1].role != "object"

    def _coverb(self, word: int, end: int) -> None:
        tree, gloss = self.tree, words.COVERBS.get(self.tree.cased[word])
        has_localiser = tree.kinds[end - 1] == "l"
        is_elsewhere = has_localiser and tree.cased[end - 1] not in words.INSIDE
        if gloss and not is_elsewhere and _is_a_participant(tree, word + 1, end):
            tree.gloss(word, gloss)
            tree.attach(word, attach_phrase(tree, word + 1, end - has_localiser, self.verb, "obl"), "case")

    def _after(self) -> Clause:
        tree, verb, kinds, end = self.tree, self.verb, self.tree.kinds, self.end
        at, marker = verb + 1, None
        if at + 1 < end and tree.cased[at] in words.AFTER_A_VERB and kinds[at] in "pv":
            at, marker = at + 1, at
        elif at + 1 < end and kinds[at] == "v" and tree.cased[at] in words.RESULTS and not self.gloss:
            tree.attach(at, verb, "aux")
            at += 1
        if at < end and kinds[at] == "s":
            tree.attach(at, verb, "aux")
            at += 1
        if not kinds[at:end].strip(".sx") or (tree.cased[verb] == "告诉" and "v" not in kinds[at:end]):
            return Clause(verb, verb, self.gloss in _SAYING)
        if self.gloss in _SAYING and marker is None and "v" in kinds[at:end]:
            return self._complement(at + (tree.cased[verb] == "告诉"))
        if re.search("[vpb].*d", kinds[at:end]):
            if _OBJECT_WITH_A_CLAUSE.fullmatch(kinds, at, end) and _is_vouched_for(tree, end, verb, "object"):
                self._object(at, end, marker)
            else:
                self._give_up()
            return Clause(verb, verb)
        direct = _OBJECT.match(kinds, at, end)
        stop = direct.end() if direct else at
        if direct and re.fullmatch(r"l?s?x?\.*", kinds[stop:end]):
            if kinds[stop : stop + 1] != "l" or (marker is not None and tree.cased[stop] in words.INSIDE):
                self._object(at, stop, marker)
            return Clause(verb, verb)
        return self._serial(at, stop, marker)

    def _object(self, first: int, end: int, marker: int | None) -> None:
        tree, verb = self.tree, self.verb
        last = tree.tokens[max(tree.kinds.rfind("n", first, end), first)]
        is_an_act = usage_of(last.head) == "verb" and not last.is_name and tree.cased[verb] not in words.LIGHT
        is_an_act &= len(last.text) < 4
        is_doubted = end - first > 1 and last.kind == "n" and last.role not in ("object", "root", "conj")
        if (is_an_act and last.text == last.head) or is_doubted or not _is_a_participant(tree, first, end):
            self._give_up()
            return
        if marker is not None:
            tree.gloss(marker, words.AFTER_A_VERB[tree.cased[marker]])
            tree.attach(marker, attach_phrase(tree, first, end, verb, "obl"), "case")
        elif not tree.has(verb, "obj"):
            # What follows a passive completes it: 被列入名录.
            is_linking = self.gloss in ("be", "become") or tree.has(verb, "aux:pass")
            attach_phrase(tree, first, end, verb, "attr" if is_linking else "obj")

    def _give_up(self) -> None:
        """Without what follows the verb, what stands before it would say something else."""
        for word in self.tree.dependents(self.verb, "obl", "obj", "obl:agent"):
            self.tree.labels[word] = "dep"

    def _complement(self, first: int) -> Clause:
        said = read_clause(self.tree, first, self.end)
        if said is None:
            return Clause(self.verb, self.verb, is_open=True)
        has_subject = self.tree.has(said.verb, "nsubj", "nsubj:pass")
        self.tree.attach(said.verb, self.verb, "ccomp" if has_subject or self.gloss == "know" else "xcomp")
        return said._replace(verb=self.verb)

    def _serial(self, first: int, stop: int, marker: int | None) -> Clause:
        """A second verb shares the first one's subject, or has its object for a subject, or is governed."""
        tree, verb, has_object = self.tree, self.verb, stop > first
        is_listed = tree.kinds[stop : stop + 1] == "c"
        is_done = is_listed or any(tree.cased[word] in words.PAST for word in tree.dependents(verb, "aux"))
        is_governed = self.gloss in (
            ("force", "urge") if has_object else ("begin", "refuse", "force", "urge")
        )
        is_series = not self.gloss or self.gloss == "sell"
        is_series &= (
            is_done or tree.cased[verb] in words.GOING or (not has_object and tree.kinds[stop] == "v")
        )
        second = read_clause(tree, stop + is_listed, self.end, False) if is_governed or is_series else None
        if second is None:
            self._give_up()
            return Clause(verb, verb)
        if has_object:
            self._object(first, stop, marker)
        if tree.cased[verb] in words.CAUSING:
            for subject in tree.dependents(verb, "nsubj"):
                tree.labels[subject] = "expl"
        if is_governed:
            tree.attach(second.verb, verb, "xcomp")
            for word in (second.verb, *tree.dependents(second.verb, "aux", "aux:pass")):
                tree.tags[word] = "VB"
        else:
            go_on(tree, verb, second.verb, shares_negation=not is_listed)
        return second._replace(verb=verb)


def attach_modal(tree: ChineseTree, word: int, verb: int) -> None:
    text = tree.cased[word]
    if text in words.MODALS:
        gloss, label = words.MODALS[text], "aux"
    elif text in words.CONDITIONS:
        gloss, label = "if", "mark"
    else:
        # The rules keep only a negation that stands near its verb, but all of an auxiliary.
        gloss, label = "not", "aux"
    tree.gloss(word, gloss)
    tree.attach(word, verb, label)


def go_on(tree: ChineseTree, first: int, second: int, shares_negation: bool = False) -> None:
    """A verb that follows a plan is a part of it, unless it is marked as done."""
    tree.attach(second, first, "conj")
    helpers = {tree.words[word] for word in tree.dependents(first, "aux")}
    is_done = any(tree.cased[word] in words.PAST for word in tree.dependents(second, "aux"))
    is_unreal = tree.tags[first] == "VB" or not helpers.isdisjoint(words.MODALS.values())
    if (is_unreal and not is_done) or ("not" in helpers and shares_negation):
        tree.tags[second] = "VB"
        # With an auxiliary of its own, the rules would take it for a new statement.
        for word in tree.dependents(second, "aux", "aux:pass"):
            if tree.labels[word] == "aux" and tree.words[word] == tree.cased[word]:
                tree.labels[word] = "dep"

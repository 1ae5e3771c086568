"""Joins the clauses of a sentence: dropped subjects, reports, conditions, and what sets the scene."""

import re

from ..roles import subject_of
from . import words
from .clause import Clause, attach_modal, go_on, read_clause
from .phrases import NOUN_PHRASE, attach_phrase
from .repairs import stretches
from .tree import ChineseTree

_SOURCE = re.compile(rf"p(?P<source>{NOUN_PHRASE})t?[vn]")
_ACTORS = ("person", "organization", "government_agency", "military", "location")


def link_clauses(tree: ChineseTree) -> None:
    linker = _Linker(tree)
    for first, end in stretches(tree.cased):
        linker.add(first, end)
    loose = [word for word, head in enumerate(tree.heads) if head == word]
    root = loose[0] if linker.root is None else linker.root
    tree.labels[root] = "root"
    for word in loose:
        if word != root:
            tree.attach(word, _host(tree, word, root), "punct" if tree.kinds[word] == "." else "dep")


def _host(tree: ChineseTree, word: int, root: int) -> int:
    """What was not read goes with the verb before it, so that a report's text is whole."""
    verbs = (
        verb
        for verb in range(word, -1, -1)
        if tree.pos[verb] == "VERB" and word not in tree.path_to_root(verb)
    )
    return next(verbs, root)


class _Linker:
    def __init__(self, tree: ChineseTree) -> None:
        self.tree = tree
        self.root: int | None = None
        self._previous: Clause | None = None
        self._is_adjacent = False
        self._waiting: list[int] = []
        self._is_supposed = False

    def add(self, first: int, end: int) -> None:
        tree = self.tree
        self._is_supposed |= not words.CONDITIONS.isdisjoint(tree.cased[first:end])
        clause = self._source(first, end) or read_clause(tree, first, end)
        if clause is None:
            self._keep_scene(first, end)
            return
        self._set_scene(clause.verb)
        self._link(clause.verb)
        is_whole = all(tree.heads[word] != word for word in range(first, end) if tree.kinds[word] == "n")
        self._previous, self._is_adjacent = clause, is_whole and tree.cased[end : end + 1] in (["，"], [","])

    def _source(self, first: int, end: int) -> Clause | None:
        """据新华社报道 is 新华社 speaking."""
        tree = self.tree
        if tree.cased[first] not in ("据", "根据") or words.VERBS.get(tree.cased[end - 1]) != "say":
            return None
        found = _SOURCE.fullmatch(tree.kinds, first, end)
        if found is None:
            return None
        tree.pos[end - 1], tree.tags[end - 1] = "VERB", "VBD"
        tree.gloss(end - 1, "say")
        attach_phrase(tree, *found.span("source"), end - 1, "nsubj")
        return Clause(end - 1, end - 1, is_open=True)

    def _keep_scene(self, first: int, end: int) -> None:
        """A time or a 未来 holds for the next clause. So does the plan or doubt of one that was not read."""
        tree = self.tree
        kinds = tree.kinds[first:end]
        is_scene = bool(re.fullmatch("[amt.]+", kinds))
        for word in range(first, end):
            if (
                tree.cased[word] in words.MODALS and tree.kinds[word] == "m" and tree.cased[word] != "为了"
            ) or (is_scene and tree.kinds[word] == "t"):
                self._waiting.append(word)
            elif words.VERBS.get(tree.cased[word]) in ("think", "urge") and tree.kinds[word] == "v":
                self._is_supposed = True
        self._is_adjacent &= is_scene

    def _set_scene(self, verb: int) -> None:
        tree = self.tree
        for word in self._waiting:
            if tree.kinds[word] == "t":
                tree.attach(word, verb, "obl:unmarked")
            elif tree.cased[word] in words.HEARSAY or not any(
                tree.cased[each] in words.PAST for each in tree.dependents(verb, "aux")
            ):
                attach_modal(tree, word, verb)
        self._waiting = []
        if self._is_supposed and "if" not in tree.marker(verb):
            # Some mark before it has ended the condition, and stands for it.
            mark = next((word for word in range(verb, -1, -1) if tree.heads[word] == word != verb), None)
            if mark is not None and tree.pos[mark] != "VERB":
                tree.gloss(mark, "if")
                tree.attach(mark, verb, "mark")
            else:
                _mute(tree, verb)

    def _link(self, verb: int) -> None:
        tree, previous = self.tree, self._previous
        has_subject = tree.has(verb, "nsubj", "nsubj:pass", "expl")
        if previous is None:
            self.root = verb
        elif previous.is_open:
            tree.attach(verb, previous.last, "ccomp")
        elif has_subject:
            tree.attach(verb, self._top(previous), "conj")
        else:
            go_on(tree, previous.last, verb)
            if not (self._is_adjacent and self._may_share_subject(previous.last, verb)):
                _mute(tree, verb)

    def _top(self, clause: Clause) -> int:
        """A new subject ends a plan, but not a report."""
        verb = clause.last
        while verb != clause.verb and self.tree.labels[verb] != "ccomp":
            verb = self.tree.heads[verb]
        return verb

    def _may_share_subject(self, first: int, second: int) -> bool:
        tree = self.tree
        subject = subject_of(tree, first)[0]
        if subject is None or tree.has(first, "expl") or tree.labels[first] == "xcomp":
            return False
        if tree.cased[second] in words.NO_SHARED_SUBJECT or tree.cased[first] in words.NO_SHARED_SUBJECT:
            return False
        is_tied = not words.ADVERBS.isdisjoint(tree.cased[each] for each in tree.children[second])
        if tree.has(subject, "conj") or not (tree.heads[subject] == first or is_tied):
            return False
        is_actor = tree.words[subject] in ("he", "she") or tree.description(subject)[2] in _ACTORS
        is_done = any(tree.cased[each] in words.PAST for each in tree.children[second])
        return is_actor or (subject in tree.names and (is_tied or is_done))


def _mute(tree: ChineseTree, verb: int) -> None:
    """The rules find no subject for a verb that has an empty one."""
    dependents = tree.dependents(verb, "nsubj", "nsubj:pass", "obj", "obl", "attr", "obl:agent")
    for word in dependents:
        tree.labels[word] = "expl"
    for word in tree.dependents(verb, "conj", "xcomp"):
        _mute(tree, word)

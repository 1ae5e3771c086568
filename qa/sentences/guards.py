"""What the verifier cannot be trusted with: plans and rumours, denials, and who did it to whom."""

from typing import Literal

from ...pipeline.extraction import time_of
from ...pipeline.rules import english
from ...pipeline.rules.arguments import describe
from ...pipeline.rules.negation import is_negative_phrase
from ...pipeline.rules.phrases import Phrases
from ...pipeline.rules.stance import Attitude
from ...pipeline.rules.tree import AUXILIARY_LABELS
from ...pipeline.statements.claims import content_words, is_past
from ...smoothing.lexicon import word_set
from .candidates import Candidate
from .matching import Asked, Match

Bearing = Literal["states", "denies", "entertains", "reverses"]
"""What a sentence does with the statement that is asked about, if it speaks of it at all."""

_CORE_ROLES = ("SUBJECT", "OBJECT")
_NEVER_OF_A_SCENE = ("OBJECT", "of", "with", "for")
_COMMITTING = word_set("involve take")
"""Who was involved in building a thing, or took a year to build it, built it."""
_DOUBTING_NOUNS = (
    english.CONTENT_NOUNS
    | english.UNDERTAKINGS
    | english.PROPOSALS
    | english.TAKING_CLAUSES
    | english.UNREALISING
) | word_set("story tale legend hoax dream gossip pretence pretense conspiracy hypothesis opinion forecast")


class Link:
    """The part of a sentence that joins a candidate to the question's words, or those to each other."""

    def __init__(self, match: Match, candidate: Candidate | None) -> None:
        self._match, self._candidate = match, candidate
        asked = match.asked
        predicates = match.same[asked.predicate] if asked.predicate is not None else []
        anchors = match.names or [places for places in match.same.values() if places]
        start = (
            candidate.head
            if candidate
            else next((places[0] for places in (*anchors, predicates) if places), 0)
        )
        self._predicate = match.nearest(start, predicates)
        ends = [
            end for places in (*match.names, predicates) if (end := match.nearest(start, places)) is not None
        ]
        if len(ends) < (1 if candidate else 2):
            ends = [
                end for places in match.places.values() if (end := match.nearest(start, places)) is not None
            ]
        self._ends = {start, *ends}
        inside = range(candidate.first, candidate.last + 1) if candidate else ()
        verbs = [verb for end in ends for verb in self._verbs_between(start, end) if verb not in inside]
        self._verbs = list(dict.fromkeys(verbs))
        self._mentions = [
            mention
            for mention in match.passage.mentions
            if {mention.subject.head, mention.object.head} <= self._ends and mention.anchor not in inside
        ]

    def _verbs_between(self, start: int, end: int) -> list[int]:
        passage = self._match.passage
        verbs = [word for word in passage.path(start, end) if word in passage.verbs]
        # In "Born in Oslo, Ada would go far" one clause holds both, and the other has no say.
        own = [
            verb
            for verb in verbs
            if any(
                all(word == verb or verb in dict(passage.roles(word)) for word in pair)
                for pair in ((start, end), (passage.tree.heads[start], end))
            )
        ]
        return own if self._predicate in own and self._predicate != end else verbs

    @property
    def bearing(self) -> Bearing:
        asked, passage = self._match.asked, self._match.passage
        attitudes = self._attitudes()
        wanted = [asked.passage.attitudes.of(verb) for verb in asked.passage.verbs]
        if self._is_reversed() or self._takes_a_place_for_a_party() or self._takes_the_doer_for_a_place():
            return "reverses"
        if self._takes_the_scene_for_the_answer():
            return "reverses"
        if not all(_is_asked_for(each, wanted, asked) or self._is_groundless(each) for each in attitudes):
            return "entertains"
        is_negated = any(attitude.negated for attitude in attitudes) or any(
            is_negative_phrase(passage.tree, end) for end in self._ends if end not in passage.verbs
        )
        return "denies" if is_negated and not asked.is_negative else "states"

    def _is_groundless(self, attitude: Attitude) -> bool:
        """Extraction doubts whatever it cannot place. With the verifier to ask, a doubt needs its word."""
        tree = self._match.passage.tree
        nouns = {lemma for lemma, pos in zip(tree.lemmas, tree.pos, strict=True) if pos in ("NOUN", "PROPN")}
        harmless = set(_COMMITTING)
        if attitude.stance == "claimed":
            harmless |= {"that", *(nouns - _DOUBTING_NOUNS)}
        if self.past and "will" not in tree.lemmas and "to" not in tree.words:
            harmless.add("will")
        return all(modifier.partition(" ")[0] in harmless for modifier in attitude.modifiers)

    def _attitudes(self) -> list[Attitude]:
        attitudes = self._match.passage.attitudes
        return [
            attitudes.sentence,
            *map(attitudes.of, self._verbs),
            *(each.attitude for each in self._mentions),
        ]

    @property
    def has_the_predicate(self) -> bool:
        """Whether it is in the question's own word."""
        return self._predicate is not None

    def _is_reversed(self) -> bool:
        """Whether, at the question's own verb, the subject's or the object's place is another's."""
        match = self._match
        asked, passage = match.asked, match.passage
        places = {word: self._ends.intersection(found) for word, found in match.same.items()}
        if self._candidate and asked.gap is not None:
            places[asked.gap] = {self._candidate.head}
        elif asked.gap is None:
            # In a yes/no question the other party may be a common noun.
            places |= {word: set(found) for word, found in match.same.items() if len(found) == 1}
        for verb in asked.passage.verbs:
            for counterpart in set(match.same.get(verb, ())).intersection(self._verbs):
                changes = {
                    (role, other)
                    for word, found in places.items()
                    for own, role in asked.passage.roles(word)
                    if own == verb
                    for place in found
                    for theirs, other in passage.roles(place)
                    if theirs == counterpart
                }
                if any(
                    one != other and one in _CORE_ROLES and (other, one) in changes for one, other in changes
                ):
                    return True
        return False

    def _takes_a_place_for_a_party(self) -> bool:
        """The verifier reads "Ada was born in Oslo, Norway" as saying that Oslo was born in Norway."""
        match = self._match
        asked, passage = match.asked, match.passage
        if asked.predicate is None or asked.passage.tree.pos[asked.predicate] != "VERB":
            return False
        key = asked.passage.keys[asked.predicate]
        related = [each for each in passage.mentions if key in content_words(each.wording.phrase)]
        if not (related or self.has_the_predicate):
            return False
        parties = {(asked.predicate, role) for role in _CORE_ROLES}
        for name in asked.names:
            places = [place for word in name for place in match.same[word]]
            heads = [head for heads in match.names for head in heads if head in places]
            if heads and any(parties.intersection(asked.passage.roles(word)) for word in name):
                settings = {m.object.head for m in related if m.wording.phrase.split()[-1] in english.PLACING}
                if all(head in settings or self._is_a_setting(head) for head in heads):
                    return True
        return False

    def _takes_the_doer_for_a_place(self) -> bool:
        """Or for whom it was done: "Where was Ada forced to work?" is not answered by who forced her."""
        match, asked = self._match, self._match.asked
        if not self._candidate or asked.governor is None or asked.role not in ("in", "at", "on", "for"):
            return False
        verbs = match.same.get(asked.governor, [])
        return any(
            verb in verbs and role == "SUBJECT" for verb, role in match.passage.roles(self._candidate.head)
        )

    def _takes_the_scene_for_the_answer(self) -> bool:
        """Of "convicted of fraud at the Old Bailey", another phrase has the very role that is asked for."""
        match, asked, candidate = self._match, self._match.asked, self._candidate
        if (
            not candidate
            or asked.governor is None
            or asked.noun
            or asked.question.asks not in ("who", "what")
        ):
            return False
        if asked.role not in _NEVER_OF_A_SCENE or candidate.shape == "derived":
            return False
        passage = match.passage
        for verb in set(match.same.get(asked.governor, ())).intersection(passage.verbs):
            fillers = [word for word in range(candidate.first) if (verb, asked.role) in passage.roles(word)]
            scenes = {(word, role) for word in (verb, *fillers) for role in ("at", "in")}
            if fillers and not scenes.isdisjoint(passage.roles(candidate.head)):
                return True
        return False

    def _is_a_setting(self, name: int) -> bool:
        passage = self._match.passage
        roles = {role for _, role in passage.roles(name)}
        is_place = passage.tree.entities[name] in ("GPE", "LOC")
        return is_place and not roles.isdisjoint([*english.PLACING, "to"]) and roles.isdisjoint(_CORE_ROLES)

    def restated(self) -> str | None:
        """The clause alone, if the sentence joins the two by a verb other than the question's."""
        tree = self._match.passage.tree
        verbal = (each for each in self._mentions if tree.pos[each.anchor] == "VERB" and not each.implied)
        mention = None if self.has_the_predicate else next(verbal, None)
        return " ".join(Phrases(tree).of(mention)) + "." if mention else None

    @property
    def time(self) -> str | None:
        tree = self._match.passage.tree
        around = [each for each in self._match.passage.mentions if each.anchor in self._verbs]
        return next(filter(None, (time_of(mention, tree) for mention in [*self._mentions, *around])), None)

    @property
    def past(self) -> bool:
        tree = self._match.passage.tree
        groups = ([*tree.dependents(verb, *AUXILIARY_LABELS), verb] for verb in self._verbs)
        return any(is_past(tree.written(words)) for words in groups)

    @property
    def speaker(self) -> str | None:
        heads = [each.speaker for each in self._attitudes() if each.speaker not in self._ends]
        return next(
            (describe(self._match.passage.tree, head).name for head in heads if head is not None), None
        )


def _is_asked_for(attitude: Attitude, wanted: list[Attitude], asked: Asked) -> bool:
    """A plan answers only a question about a plan."""
    if attitude.stance == "fact" or any(attitude.stance == each.stance for each in wanted):
        return True
    return all(modifier.partition(" ")[0] in asked.passage.tree.lemmas for modifier in attitude.modifiers)

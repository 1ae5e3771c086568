"""Whether a sentence states what a clause says, denies it, or only entertains it.

Only constructions that are known to commit the text give a fact. Whatever else governs a clause leaves it
unasserted, because a missed fact costs less than an invented one.
"""

from typing import NamedTuple

from ...eg import Stance
from . import english
from .moods import (
    NON_FINITE,
    is_command,
    is_condition,
    is_finite,
    is_future_time,
    is_infinitive,
    is_question,
    is_subjunctive,
)
from .negation import is_negated, is_negative_phrase
from .roles import subject_of
from .tree import ANY_SUBJECT, AUXILIARY_LABELS, SUBJECTS, Tree

_PRESENT = ("VBZ", "VBP")


class Attitude(NamedTuple):
    """
    Attributes:
        modifiers: The words that keep the clause from being a fact, outermost first: ("expect", "try").
        speaker: The head of the phrase that names who reports it.
    """

    stance: Stance = "fact"
    negated: bool = False
    modifiers: tuple[str, ...] = ()
    speaker: int | None = None

    def weakened(self, stance: Stance, word: str) -> "Attitude":
        """The outermost reason is the one that is reported."""
        outermost = stance if self.stance == "fact" else self.stance
        return Attitude(outermost, self.negated, (*self.modifiers, word), self.speaker)

    def flipped(self, flip: bool = True) -> "Attitude":
        return Attitude(self.stance, not self.negated, self.modifiers, self.speaker) if flip else self

    def affirmed(self) -> "Attitude":
        return self.flipped(self.negated)


class Attitudes:
    """The attitude of one sentence towards each of its clauses."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._known: dict[int, Attitude] = {}
        self.sentence = Attitude("question", modifiers=("?",)) if is_question(tree) else Attitude()

    def of(self, verb: int) -> Attitude:
        if verb not in self._known:
            self._known[verb] = self._within(verb, self._around(verb))
        return self._known[verb]

    def of_governor(self, verb: int) -> Attitude:
        """As `of`, with what its subject adds: in "nobody managed to leave", nobody left."""
        tree = self._tree
        subjects = tree.dependents(verb, "nsubj", "nsubj:pass", "obj")
        attitude = self.of(verb)
        return attitude.flipped(not attitude.negated and any(is_negative_phrase(tree, s) for s in subjects))

    def clause_of(self, word: int) -> int | None:
        """The nearest verb above a word."""
        tree = self._tree
        while tree.heads[word] != word:
            word = tree.heads[word]
            if tree.pos[word] in ("VERB", "AUX"):
                return word
        return None

    def backdrop(self, word: int) -> Attitude:
        """The attitude to what is taken for granted near a word, as an apposition is."""
        clause = self.clause_of(word)
        return self.sentence if clause is None else self.sentence._replace(speaker=self.of(clause).speaker)

    def _within(self, verb: int, attitude: Attitude) -> Attitude:
        """Add what the clause's own auxiliaries, adverbs and conditions say."""
        tree = self._tree
        negated = is_negated(tree, verb)
        if tree.words[verb - 2 : verb] == ["all", "but"]:
            attitude = attitude.weakened("possible", "almost")
        for child in tree.children[verb]:
            label, word = tree.labels[child], tree.words[child]
            if label in AUXILIARY_LABELS and word in english.MODALS and not self._is_had(child, verb):
                if not (negated and word in english.ABILITY_MODALS and not tree.has(verb, "aux:pass")):
                    attitude = attitude.weakened(english.MODALS[word], tree.lemmas[child])
            elif label in ("advmod", "amod") and word in english.HEDGES:
                attitude = attitude.weakened(english.HEDGES[word], word)
            elif label == "advmod" and word in english.NEAR_MISSES:
                negated = True
            elif label == "advcl" and is_condition(tree, child):
                attitude = attitude.weakened("conditional", "then")
            elif label == "parataxis" and tree.pos[child] == "VERB" and not tree.has(child, "obj", "ccomp"):
                attitude = self._reported(child, attitude)
            elif label in ("obl", "obl:unmarked"):
                attitude = self._with_adjunct(verb, child, attitude)
        # "did not buy X or never sold Y" is far rarer than one negation that is seen twice.
        is_repeated = attitude.negated and tree.labels[verb] == "conj"
        return attitude.flipped(negated and not is_repeated)

    def _is_had(self, auxiliary: int, verb: int) -> bool:
        tree = self._tree
        return tree.words[auxiliary] == "'d" and tree.tags[verb] == "VBN" and not tree.has(verb, "aux:pass")

    def _with_adjunct(self, verb: int, phrase: int, attitude: Attitude) -> Attitude:
        tree = self._tree
        below = [tree.words[child] for child in tree.children[phrase]]
        if (
            phrase < verb
            and "no" in below
            and any(phrase < aux < verb - 1 for aux in tree.dependents(verb, *AUXILIARY_LABELS))
        ):
            # "At no point did it ...", which has its auxiliary before the subject.
            inverted = tree.dependents(verb, *AUXILIARY_LABELS)[0] < min(
                tree.dependents(verb, *ANY_SUBJECT), default=0
            )
            return attitude.flipped(inverted)
        if "according" in below:
            return attitude._replace(speaker=phrase)
        if attitude.stance == "fact" and tree.tags[verb] not in ("VBD", "VBN"):
            if is_future_time(tree, phrase):
                return attitude.weakened("future", "will")
            if "under" in below and tree.lemmas[phrase] in english.PROPOSALS:
                return attitude.weakened("intended", tree.lemmas[phrase])
        return attitude

    def _around(self, verb: int) -> Attitude:
        """The attitude that the rest of the sentence hands to a clause."""
        tree = self._tree
        head, label = tree.heads[verb], tree.labels[verb]
        if is_condition(tree, verb):
            return self.backdrop(verb).weakened("conditional", "if")
        if head == verb:
            # A headline's "Amazon to buy Target".
            if is_infinitive(tree, verb):
                return self.sentence.weakened("future", "will")
            # The parser may hang a long condition anywhere, but what follows it still depends on it.
            is_under_if = tree.words[0] in ("if", "unless") and tree.heads[tree.heads[0]] != verb
            if is_under_if or (tree.words[:2] == ["in", "case"] and tree.words[2:3] != ["of"]):
                return self.sentence.weakened("conditional", "then")
            return self.sentence.weakened("intended", "!") if is_command(tree, verb) else self.sentence
        if label == "conj":
            return self._coordinated(verb, head)
        if label in ("acl", "acl:relcl", "appos") or tree.pos[head] in ("NOUN", "PROPN", "PRON", "NUM"):
            return self._on_noun(verb, head)
        if label == "parataxis":
            return self.sentence
        if label in ("xcomp", "ccomp") and not is_finite(tree, verb):
            return self._governed(verb, head)
        if label in ("ccomp", "xcomp"):
            return self._complement(verb, head)
        if label == "advcl":
            return self._adverbial(verb, head)
        return self.backdrop(verb).weakened("claimed", "that")

    def _of_head(self, head: int) -> Attitude:
        """The attitude to a verb, or to an adjective by way of its copula."""
        tree = self._tree
        if tree.pos[head] in ("VERB", "AUX"):
            return self.of_governor(head)
        clause = self.clause_of(head)
        attitude = self.sentence if clause is None else self.of_governor(clause)
        return attitude.flipped(is_negated(tree, head))

    def _coordinated(self, verb: int, first: int) -> Attitude:
        tree = self._tree
        if tree.pos[first] not in ("VERB", "AUX"):
            return self._of_head(first).affirmed()
        conjunctions = [
            tree.words[cc] for cc in tree.dependents(first, "cc") + tree.dependents(verb, "cc") if cc < verb
        ]
        conjunction = conjunctions[-1] if conjunctions else ""
        on_its_own = tree.has(verb, *ANY_SUBJECT, *AUXILIARY_LABELS) or not (
            tree.tags[verb] in NON_FINITE or (tree.tags[verb] == "VBP" and tree.tags[first] == "VB")
        )
        if on_its_own:
            attitude = self._around(first)
            if any(is_condition(tree, child) and child < first for child in tree.dependents(first, "advcl")):
                attitude = attitude.weakened("conditional", "then")
            # "never bought or sold": the adverb covers both verbs, although each has its own tense.
            shares_negation = (
                conjunction == "or" and not tree.has(verb, *ANY_SUBJECT) and is_negated(tree, first)
            )
            attitude = attitude.flipped(shares_negation)
        else:
            attitude = self.of(first)
            attitude = attitude.flipped(conjunction == "but" and is_negated(tree, first))
        if conjunction in ("nor", "than") and not attitude.negated and not is_negated(tree, verb):
            return attitude.flipped()
        if conjunction == "or" and not attitude.negated:
            return attitude.weakened("possible", "or")
        return attitude

    def _governed(self, verb: int, head: int) -> Attitude:
        """An infinitive or gerund takes its truth from the word that governs it."""
        tree = self._tree
        outer, governor = self._of_head(head), tree.lemmas[head]
        adverbs = [
            tree.words[child] for child in tree.dependents(head, "advmod") + tree.dependents(verb, "advmod")
        ]
        if "yet" in adverbs and governor in ("have", "be"):
            return outer.flipped()
        if (governor == "go" and tree.tags[head] == "VBG") or governor in ("about", "be", "due", "set"):
            return outer.weakened("future", "will")
        passive = tree.has(head, "aux:pass") or tree.labels[head] == "acl"
        if _is_aspectual(tree, head) and not passive:
            return outer
        happens, otherwise = english.IMPLICATIVES.get(governor, (None, None))
        if passive and governor in english.ESTABLISHED:
            happens = True
        elif governor in ("stop", "quit") and is_infinitive(tree, verb):
            happens, otherwise = None, None
        elif governor in ("see", "make") and passive:
            happens = None
        elif tree.has(head, "obj") and is_infinitive(tree, verb) and governor not in english.OBJECT_CONTROL:
            # "made a deal to buy" gives the deal's purpose, unlike "made them buy".
            happens, otherwise = None, None
        implied = otherwise if outer.negated else happens
        if implied is not None:
            return outer.affirmed().flipped(not implied)
        stance = "claimed" if governor in english.ACCUSING else "intended"
        # Who wants to buy is not wanted to buy.
        is_of_another = passive or tree.has(head, "obj") or tree.has(verb, *SUBJECTS)
        return outer.weakened(stance, f"{governor} someone" if is_of_another else governor)

    def _complement(self, verb: int, head: int) -> Attitude:
        """A finite clause under a verb or an adjective."""
        tree = self._tree
        spliced = verb < head and not tree.marker(verb) and tree.pos[head] in ("VERB", "AUX")
        if spliced and tree.lemmas[head] not in english.SPEAKING:
            between = tree.words[verb:head]
            if ";" in between or (tree.has(head, "obj", "obl", "xcomp") and '"' not in between):
                return self._around(head)
        opening = tree.words[tree.opening(verb)]
        if opening in english.WH_WORDS and verb > head and tree.lemmas[head] not in english.KNOWING:
            return self.backdrop(verb).weakened("question", tree.lemmas[head])
        if tree.lemmas[head] in english.DEMANDING and is_subjunctive(tree, verb):
            return self._of_head(head).weakened("intended", tree.lemmas[head])
        return self._reported(head, self._of_head(head))

    def _reported(self, reporter: int, outer: Attitude) -> Attitude:
        tree = self._tree
        word = tree.lemmas[reporter]
        if word == "be" and (complement := tree.child(reporter, "attr")) is not None:
            word = tree.lemmas[complement]
            outer = outer.flipped(is_negated(tree, complement) or is_negative_phrase(tree, complement))
            if word in english.TRUTH_VALUES:
                return outer.flipped(not english.TRUTH_VALUES[word])
        source = tree.child(reporter, "nsubj")
        if source is None and tree.labels[reporter] in ("conj", "advcl"):
            source = tree.child(tree.heads[reporter], "nsubj")
        if source is None and tree.tags[reporter] == "VBG":
            source = subject_of(tree, reporter)[0]
        if word not in english.KNOWING and tree.lemmas[reporter] != "be" and source is not None:
            outer = outer._replace(speaker=source)
        was_only_said = word == "say" and tree.has(reporter, "aux:pass")
        doubted = any(tree.words[child] in english.DISCREDITING for child in tree.children[reporter])
        if (word in english.SPEAKING or word in english.KNOWING) and not (
            outer.negated or was_only_said or doubted
        ):
            return outer
        return (outer if word in english.SUPPOSING else outer.affirmed()).weakened("claimed", word)

    def _adverbial(self, verb: int, head: int) -> Attitude:
        tree = self._tree
        outer, marker = self._of_head(head), tree.marker(verb)
        markers = set(marker) | {
            tree.words[child] for child in tree.dependents(verb, "advmod") if child < verb
        }
        governor = tree.lemmas[head]
        if is_finite(tree, verb):
            if (
                "so" in marker
                or ("as" in marker and "though" in marker)
                or ("until" in marker and tree.tags[verb] != "VBD")
            ):
                return self.backdrop(verb).weakened("intended", marker[0])
            first = tree.first_verb(verb)
            awaited = tree.tags[first] in _PRESENT or outer.stance == "conditional"
            if outer.stance == "claimed" or (
                outer.stance != "fact" and awaited and markers & english.TEMPORAL_MARKERS
            ):
                return outer.affirmed()
            if "that" in marker or not markers:
                return self._complement(verb, head)
            return self.backdrop(verb)
        if is_infinitive(tree, verb):
            implicative = governor in english.IMPLICATIVES and not tree.has(head, "obj", "xcomp")
            if implicative or _is_aspectual(tree, head) or (governor == "use" and tree.has(head, "aux:pass")):
                return self._governed(verb, head)
            return outer.affirmed().weakened("intended", "aim")
        if markers & english.NEGATIVE_MARKERS:
            return outer.weakened("conditional", "without") if outer.negated else outer.flipped()
        if not marker:
            leads = verb < head and tree.tags[verb] == "VBN"
            return self.backdrop(verb) if leads else outer.affirmed()
        if "from" in marker and governor in english.PREVENTING:
            return outer.affirmed().weakened("possible", governor) if outer.negated else outer.flipped()
        if english.FACTUAL_MARKERS.intersection(marker) or ("for" in marker and governor in english.JUDGING):
            return outer.affirmed()
        return self._governed(verb, head)

    def _on_noun(self, verb: int, noun: int) -> Attitude:
        tree = self._tree
        backdrop, word, marker = self.backdrop(verb), tree.lemmas[noun], tree.marker(verb)
        clause = self.clause_of(noun)
        outer = backdrop if clause is None else self.of_governor(clause)
        if is_infinitive(tree, verb) or (marker and not is_finite(tree, verb)):
            if word in english.FAILURES:
                return backdrop.flipped()
            ordinal = [tree.words[child] for child in (noun, *tree.dependents(noun, "amod"))]
            if tree.labels[noun] == "attr" and english.ORDINALS.intersection(ordinal) and not outer.negated:
                return outer
            if english.FACTUAL_MARKERS.intersection(marker):
                return outer.affirmed()
            return backdrop.weakened("intended", word).flipped(
                bool(english.NEGATIVE_MARKERS.intersection(marker))
            )
        is_whole = tree.has(verb, *SUBJECTS) and not any(
            tree.words[child] in english.RELATIVE_PRONOUNS and tree.labels[child].startswith("nsubj")
            for child in tree.children[verb]
        )
        has_content = word in english.CONTENT_NOUNS and noun not in tree.names
        if is_whole and (tree.labels[verb] in ("acl", "ccomp") or has_content):
            is_known = word in english.KNOWING and not is_negative_phrase(tree, noun)
            return backdrop if is_known else backdrop.weakened("claimed", word)
        if clause is not None and tree.labels[noun] == "attr" and outer != backdrop:
            # "It was not Apple that bought Tesla."
            if any(tree.words[subject] == "it" for subject in tree.dependents(clause, "nsubj")):
                return outer
        determiners = {tree.words[child] for child in tree.dependents(noun, "det")}
        if noun in tree.names or "the" in determiners or tree.has(noun, "nmod:poss"):
            return backdrop
        if determiners & {"any", "no", "every"} or tree.words[noun] in english.ANYONE_OR_NOBODY:
            return backdrop.weakened("conditional", "if")
        # "wants a law that bans X" and "has not found a firm that sells X" speak of nothing that exists.
        return outer.affirmed().weakened("possible", "not") if outer.negated else outer


def _is_aspectual(tree: Tree, verb: int) -> bool:
    """Who "used to own" or "went on to own" a thing has owned it."""
    following = tree.words[verb + 1 : verb + 3]
    if tree.lemmas[verb] == "go":
        return following == ["on", "to"] or (following[:1] == ["on"] and tree.has(verb, "xcomp"))
    return tree.words[verb] == "used" and tree.tags[verb] == "VBD" and following[:1] == ["to"]

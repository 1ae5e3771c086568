"""Relations that verbs express."""

from collections.abc import Iterator, Sequence

from ...smoothing.lexicon import lexicon
from . import english
from .arguments import Filler, core_words, fillers, is_time
from .complements import complement_of, reported_clause
from .dates import preposition_of
from .mention import Mention, Wording, adjectival, in_own_language, settled, verbal
from .moods import is_infinitive
from .nouns import owners_of, predicative_mentions
from .roles import Oblique, Roles, obliques_of, roles_of
from .stance import Attitude, Attitudes
from .tree import AUXILIARY_LABELS, FINITE_TAGS, SUBJECTS, Tree

_NOT_CLAUSES = frozenset(["aux", "aux:pass", "amod", "compound", "flat", "case", "mark"])
_TIME_LABELS = ("obl", "nmod", "obl:unmarked", "advmod")
_SELDOM_WITH_NOUNS = (["say"], ["believe"], ["think"], ["argue"], ["suggest"], ["insist"])


def clause_mentions(tree: Tree, attitudes: Attitudes) -> Iterator[Mention]:
    for verb, pos in enumerate(tree.pos):
        if pos in ("VERB", "AUX") and tree.labels[verb] not in _NOT_CLAUSES and tree.children[verb]:
            if tree.words[verb] in english.VERBAL_PREPOSITIONS and tree.labels[verb] == "acl":
                continue
            roles = roles_of(tree, verb)
            if roles.subject is not None or roles.agent is not None:
                yield from in_own_language(tree, _Clause(tree, verb, roles, attitudes.of(verb)).mentions())


class _Clause:
    def __init__(self, tree: Tree, verb: int, roles: Roles, attitude: Attitude) -> None:
        self.tree, self.verb, self.roles, self.attitude = tree, verb, roles, attitude
        particles = tree.dependents(verb, "compound:prt")
        self.lemmas = [tree.lemma(verb), *[tree.words[particle] for particle in particles]]
        self.words = [*_verb_group(tree, verb), *particles]
        self._found: dict[int, list[Filler]] = {}
        self.times = _times(tree, verb, roles)
        self.obliques = [
            oblique
            for oblique in roles.obliques
            if oblique.noun not in self.times
            and _is_argument(tree, oblique)
            and _belongs(tree, verb, oblique)
        ]

    def mentions(self) -> list[Mention]:
        roles = self.roles
        if self.lemmas in _SELDOM_WITH_NOUNS and not FINITE_TAGS.isdisjoint(self.tree.tags[self.verb + 1 :]):
            # In "said competition from abroad was to blame" the noun begins a clause.
            found = []
        elif roles.complement is not None and self.tree.lemmas[self.verb] in english.LINKING:
            found = list(self._linking(roles.complement))
        elif roles.passive:
            found = list(self._passive())
        else:
            found = list(self._active(roles.subject, roles.object, self.obliques))
        if (
            not found
            and roles.object is None
            and roles.complement is None
            and not self.tree.has(self.verb, "xcomp")
        ):
            # "was born in 1950": a time is an argument where the verb has no other.
            for oblique in roles.obliques:
                if oblique.noun in self.times:
                    found += self._prepositional(roles.subject, oblique, roles.passive)
            for time in [] if found else self.times:
                # "was born 2 May 1950"
                if time > self.verb and (time in self.tree.dates or self.tree.words[self.verb] == "born"):
                    written = self.tree.span(*self.tree.dates.get(time, (time, time)))
                    oblique = Oblique((preposition_of(written),), time, [])
                    found += self._prepositional(roles.subject, oblique, roles.passive)
        is_open = self.tree.completes_any_verb and not found
        complement = (complement_of if is_open else reported_clause)(self.tree, self.verb)
        if complement is not None:
            found += self._completed(complement)
        return found

    def _completed(self, complement: int) -> Iterator[Mention]:
        if self.roles.subject is not None:
            wording = verbal(self.lemmas, passive=self.roles.passive)
            said = Filler(complement, complement, is_thing=False)
            for subject in self._fillers(self.roles.subject):
                attitude = settled(self.attitude, subject)
                yield Mention(
                    subject, wording, said, attitude, "open", self.verb, self.words, times=self.times
                )

    def _pairs(
        self,
        first: int | None,
        wording: Wording,
        second: int | None,
        rule: str,
        words: Sequence[int] = (),
        *,
        absorbed: Filler | None = None,
        unnamed: Sequence[int | None] = (),
        partial: bool = False,
    ) -> Iterator[Mention]:
        """A mention for each pair of things in two phrases.

        Args:
            unnamed: The clause's other participants, which may negate it ("sold nothing to X").
            partial: Whether one of them is left out, so that a denial of the clause does not deny this.
        """
        if first is None or second is None or first == second:
            return
        tree = self.tree
        others = [absorbed] if absorbed else []
        for other in unnamed:
            if other is not None:
                others += [filler._replace(alternative=False) for filler in fillers(tree, other)[:1]]
        subjects, objects = self._fillers(first), self._fillers(second)
        in_step = len(subjects) == len(objects) and "respectively" in tree.words
        for place, subject in enumerate(subjects):
            for direct in objects[place : place + 1] if in_step else objects:
                attitude = settled(self.attitude, subject, direct, *others)
                if partial and attitude.negated:
                    attitude = attitude.weakened("possible", "not")
                yield Mention(
                    subject, wording, direct, attitude, rule, self.verb, [*self.words, *words],
                    absorbed.head if absorbed else None, rule == "implied", self.times,
                )  # fmt: skip

    def _fillers(self, phrase: int) -> list[Filler]:
        """A clause that describes a member of a list does not describe the others."""
        tree, verb = self.tree, self.verb
        if (found := self._found.get(phrase)) is None:
            found = self._found[phrase] = fillers(tree, phrase)
        if len(found) > 1 and tree.heads[verb] == phrase and tree.labels[verb] in ("acl", "acl:relcl"):
            before = [filler for filler in found if filler.phrase < verb]
            finite = tree.first_verb(verb)
            return before[-1:] if tree.tags[finite] == "VBZ" or tree.words[finite] == "was" else before
        return found

    def _prepositional(self, subject: int | None, oblique: Oblique, passive: bool) -> Iterator[Mention]:
        wording = verbal(self.lemmas, oblique.preposition, passive)
        rule = "passive" if passive else "preposition"
        return self._pairs(subject, wording, oblique.noun, rule, oblique.markers, unnamed=[self.roles.agent])

    def _active(self, subject: int | None, direct: int | None, obliques: list[Oblique]) -> Iterator[Mention]:
        tree, roles = self.tree, self.roles
        if direct is None or (is_time(tree, direct) and obliques):
            if roles.complement is not None:
                yield from self._with_complement(subject, roles.complement, passive=False)
            elif not tree.has(self.verb, "ccomp", "xcomp"):
                # In "referred to Oslo as a village" the village is Oslo, and nothing of the subject's.
                is_about_object = len(obliques) > 1 and obliques[0].preposition in (("to",), ("of",))
                for oblique in obliques:
                    if not (is_about_object and oblique.preposition == ("as",)):
                        yield from self._prepositional(subject, oblique, passive=False)
            return
        if roles.complement is not None:
            # "named Ada chairman" says little without its last word.
            if tree.lemmas[self.verb] in english.NAMING:
                yield from self._with_complement(direct, roles.complement, passive=True)
            if tree.lemmas[self.verb] not in ("name", "elect", "appoint", "nominate"):
                return
        if self.lemmas[0] in english.CAUSING and any(
            is_infinitive(tree, verb) for verb in tree.dependents(self.verb, "xcomp")
        ):
            return
        if self.lemmas[0] in english.REGARDING and not roles.passive:
            if guises := [oblique for oblique in obliques if oblique.preposition == ("as",)]:
                yield from self._prepositional(direct, guises[0], passive=True)
                return
        if roles.recipient is not None:
            obliques = [Oblique(("to",), roles.recipient, []), *obliques]
        partners = [oblique.noun for oblique in obliques if oblique.preposition in (("to",), ("from",))]
        rule = "passive" if roles.passive else "active"
        by = tree.dependents(roles.agent, "case") if roles.agent is not None else []
        yield from self._pairs(
            subject, verbal(self.lemmas), direct, rule, by, unnamed=partners, partial=bool(partners)
        )
        for filler in self._fillers(direct):
            yield from self._around_object(subject, filler, obliques)

    def _around_object(
        self, subject: int | None, direct: Filler, obliques: list[Oblique]
    ) -> Iterator[Mention]:
        """The relations of a verb that has both an object and prepositional phrases."""
        tree, noun = self.tree, direct.head
        is_common = tree.pos[noun] == "NOUN" and not self.roles.passive
        own = [o for o in obliques_of(tree, noun) if _is_argument(tree, o) and not is_time(tree, o.noun)]
        is_transfer = tree.lemmas[self.verb] in english.TRANSFERRING
        for oblique in obliques + own:
            is_partner = oblique.preposition in (("to",), ("from",)) and (is_transfer or not oblique.markers)
            is_setting = oblique.preposition[0] in english.CIRCUMSTANTIAL
            # "beat Leeds by a goal" must not become "Leeds was beaten by a goal".
            is_setting |= oblique.preposition == ("by",) and not is_common
            # "In Oslo, Ada won a prize" is not about a prize in Oslo.
            is_fronted = oblique.noun < self.verb and tree.heads[oblique.noun] == self.verb
            is_setting |= is_fronted and not (tree.adjuncts_precede and (is_common or is_partner))
            words = [*core_words(tree, noun), *oblique.markers]
            if is_common and not is_setting:
                wording = verbal(self.lemmas, [tree.lemma(noun), *oblique.preposition])
                yield from self._pairs(subject, wording, oblique.noun, "light verb", words, absorbed=direct)
            if is_partner and is_transfer:
                wording = verbal(self.lemmas, oblique.preposition)
                yield from self._pairs(
                    subject, wording, oblique.noun, "implied", words, unnamed=[direct.phrase], partial=True
                )
            if not self.roles.passive and (
                is_partner or (noun in tree.names and oblique in obliques[:1] and not is_setting)
            ):
                wording = verbal(self.lemmas, oblique.preposition, passive=True)
                rule = "implied" if is_common else "object"
                yield from self._pairs(
                    noun,
                    wording,
                    oblique.noun,
                    rule,
                    oblique.markers,
                    unnamed=[subject, direct.phrase],
                    partial=True,
                )

    def _passive(self) -> Iterator[Mention]:
        tree, roles = self.tree, self.roles
        if roles.complement is not None:
            yield from self._with_complement(roles.subject, roles.complement, passive=True)
        elif roles.object is not None and tree.lemmas[self.verb] in english.NAMING:
            yield from self._with_complement(roles.subject, roles.object, passive=True)
        elif roles.object is not None:
            # "Ada was awarded a medal": the medal was awarded to Ada.
            yield from self._pairs(roles.object, verbal(self.lemmas, ["to"], True), roles.subject, "passive")
            yield from self._pairs(roles.agent, verbal(self.lemmas), roles.object, "passive", partial=True)
        else:
            if roles.agent is not None:
                yield from self._active(roles.agent, roles.subject, self.obliques)
            for oblique in self.obliques:
                yield from self._prepositional(roles.subject, oblique, passive=True)

    def _with_complement(self, subject: int | None, complement: int, passive: bool) -> Iterator[Mention]:
        """As in "was elected mayor of Oslo" and "grew fond of Oslo"."""
        tree = self.tree
        if tree.pos[complement] in ("NOUN", "PROPN"):
            wording = verbal(self.lemmas, passive=passive)
            yield from self._pairs(subject, wording, complement, "complement")
        if complement not in tree.names:
            for oblique in obliques_of(tree, complement) + (
                self.obliques if tree.pos[complement] == "ADJ" else []
            ):
                if _is_argument(tree, oblique) and not is_time(tree, oblique.noun):
                    wording = verbal(self.lemmas, [tree.lemma(complement), *oblique.preposition], passive)
                    words = [*core_words(tree, complement), *oblique.markers]
                    absorbed = Filler(complement, complement)
                    yield from self._pairs(
                        subject, wording, oblique.noun, "complement", words, absorbed=absorbed
                    )

    def _linking(self, complement: int) -> Iterator[Mention]:
        tree, subject = self.tree, self.roles.subject
        if subject is None or tree.has(self.verb, "expl"):
            return
        copula = [] if tree.lemmas[self.verb] in ("be", "remain", "stay") else self.lemmas
        if complement in tree.names and tree.pos[subject] == "NOUN" and not copula:
            # "The mayor of Oslo is Ada" says that Ada is the mayor.
            subject, complement = complement, subject
        for filler in fillers(tree, complement):
            if tree.pos[filler.head] == "ADJ":
                yield from self._adjective(subject, filler)
                continue
            for holder in self._fillers(subject):
                # "is 500 miles from Oslo" does not make anything a mile.
                if tree.pos[filler.head] == "NUM" or tree.entities[filler.head] == "QUANTITY":
                    continue
                attitude = settled(self.attitude, holder, filler)
                owners = (
                    owners_of(tree, filler.head) if holder.head in tree.names and not attitude.negated else []
                )
                for mention in predicative_mentions(
                    tree, holder, filler.head, attitude, "copula", self.obliques, copula, owners
                ):
                    if mention.rule == "origin":
                        yield mention
                        continue
                    yield mention._replace(
                        anchor=self.verb, words=[*self.words, *mention.words], times=self.times
                    )

    def _adjective(self, subject: int, adjective: Filler) -> Iterator[Mention]:
        tree, word = self.tree, adjective.head
        if tree.has(word, "xcomp", "ccomp") or tree.has(self.verb, "xcomp", "ccomp"):
            return
        degree = [tree.words[c] for c in tree.dependents(word, "advmod") if tree.words[c] in ("more", "less")]
        written = "".join(tree.words[tree.hyphenated(word) : word + 1])
        for oblique in obliques_of(tree, word) + self.obliques:
            if not is_time(tree, oblique.noun) and (
                oblique.preposition == ("than",) or _is_argument(tree, oblique)
            ):
                # WordNet lists "based" and "married" as adjectives, and the parser wavers between the two.
                if written.endswith("ed") and (verb := lexicon().lemma(written, "v")) != written:
                    wording = verbal([verb], oblique.preposition, passive=True)
                else:
                    wording = adjectival([*degree, written], oblique.preposition)
                words = [*core_words(tree, word), *oblique.markers]
                yield from self._pairs(subject, wording, oblique.noun, "copula", words, absorbed=adjective)


def _is_argument(tree: Tree, oblique: Oblique) -> bool:
    if oblique.preposition == ("like",):
        # "looks like a bank", but not "Like a bank, it lends".
        return oblique.markers[0] == tree.heads[oblique.noun] + 1 and tree.labels[oblique.noun] == "obl"
    if oblique.markers:
        first, last = oblique.markers[0], oblique.markers[-1]
        # "such as Oslo" gives an example, and "to swiftly expel forces" is no place to go.
        if tree.words[first - 1] == "such" or (tree.words[last] == "to" and tree.tags[last + 1] == "VB"):
            return False
    return not english.ASIDES.intersection(oblique.preposition) and (
        (*oblique.preposition, tree.words[oblique.noun]) not in english.SET_PHRASES
    )


def _belongs(tree: Tree, verb: int, oblique: Oblique) -> bool:
    """The parser also hangs from a verb what sets the scene, and what it cannot place."""
    start = oblique.markers[0]
    if start > verb:
        return FINITE_TAGS.isdisjoint(tree.tags[verb + 1 : start])
    if tree.heads[oblique.noun] != verb or tree.adjuncts_precede:
        # "the town in which she lives"
        return True
    # "In Oslo, Ada looked for work" does not say that she looked in Oslo.
    is_completed = any(child > verb for child in tree.dependents(verb, "obl", "xcomp", "ccomp"))
    is_alone = tree.lemmas[verb] != "be" and (not is_completed or tree.has(verb, "aux:pass"))
    return is_alone and oblique.preposition[0] in english.PLACING


def _verb_group(tree: Tree, verb: int) -> list[int]:
    """A verb with its auxiliaries and negation, and the verbs that govern it: "did not try to buy"."""
    words = list(range(tree.hyphenated(verb), verb + 1))
    for child in tree.children[verb]:
        label = tree.labels[child]
        if label in AUXILIARY_LABELS or (label == "mark" and tree.labels[verb] == "xcomp"):
            words += tree.subtree(child)
        elif label == "advmod" and verb - 3 <= child < verb and tree.words[child] not in english.WH_WORDS:
            words += tree.subtree(child) if len(tree.children[child]) < 2 else [child]
        elif label == "advmod" and tree.words[child] in english.NEGATIVE_ADVERBS:
            words.append(child)
    head = tree.heads[verb]
    if tree.labels[verb] == "xcomp" and tree.pos[head] in ("VERB", "AUX"):
        words += _verb_group(tree, head)
    return words


def _times(tree: Tree, verb: int, roles: Roles) -> list[int]:
    """The parser often hangs a time from the nearest noun, and not from the verb that it dates."""
    times = [child for child in tree.dependents(verb, *_TIME_LABELS) if is_time(tree, child)]
    for adverb in tree.dependents(verb, "advmod"):
        if tree.words[adverb] in ("early", "late", "later", "earlier", "back") and adverb not in times:
            times += [child for child in tree.dependents(adverb, "obl", "nmod") if is_time(tree, child)]
    for holder in (
        roles.object,
        roles.agent,
        roles.complement,
        *[oblique.noun for oblique in roles.obliques],
    ):
        if holder is not None and holder > verb:
            for child in tree.dependents(holder, *_TIME_LABELS):
                if is_time(tree, child) and not is_time(tree, holder):
                    if tree.marker(child) not in (("of",), ("for",)):
                        times.append(child)
    head = tree.heads[verb]
    if not times and tree.labels[verb] in ("xcomp", "conj") and not tree.has(verb, *SUBJECTS):
        inherited = [c for c in tree.dependents(head, "obl", "obl:unmarked") if is_time(tree, c)]
        return [time for time in inherited if tree.labels[verb] == "xcomp" or time < head]
    return times

"""The facts and sentences of a build, looked up by name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from ...eg import THING, Triple
from ...pipeline.fact_index.arrays import distinct
from ...pipeline.fact_index.reader import FactIndex
from ...pipeline.fact_index.spelling import noun_keys, read_name, terms_of
from ...pipeline.statements.claims import Argument, Claim, Statement, content_words, is_past, words_of
from ...pipeline.stored import Build
from ...smoothing.languages import has_han
from .chinese_times import times_in
from .fact_set import FactSet
from .meanings import Meanings
from .names import STRAY_SHARE, group_names, keys_of_fuller
from .search import Search, Sentence, locate

__all__ = ["FactSet", "Facts", "Sentence", "is_told_as_past", "statement_of_fact"]

_SPELLINGS_CONSULTED = 200
_LONGEST_NAME = 20
_USUALLY_A_NAME = 0.25
"""The share of the sentences with some characters in which they must be a name, to be taken for one."""


class Facts:
    """A fact is an asserted triple, of either polarity, both of whose sides name something."""

    def __init__(self, build: Build) -> None:
        self._index = FactIndex(build)
        self._meanings = Meanings(self._index)

    def about(self, name: str, named: bool = True) -> FactSet:
        """The facts with this name, or with this noun phrase's head, on either side."""
        index = self._index
        with index.reading():
            meaning = self._meanings.of(name, named)
            found = [index.argument_facts.joined(meaning.arguments)]
            for forms, articles in meaning.short:
                entries = index.argument_facts.joined(forms)
                found.append(
                    entries[np.isin(index.sentence_articles[index.fact_sentences[entries >> 1]], articles)]
                )
            return FactSet(index, self._meanings, distinct(np.concatenate(found)))

    def with_relations(self, relations: Iterable[str]) -> FactSet:
        """The facts of these relations, seen from their subjects."""
        index, relations = self._index, set(relations)
        with index.reading():
            facts = index.relation_facts.joined(index.relations.numbers(relations))
            return FactSet(index, self._meanings, 2 * np.sort(facts) + 1)

    def knows(self, name: str) -> str | None:
        """The corpus's usual spelling of a typed name. It is no fuller than the typed one, if it can be."""
        spellings, forms = self._spellings(name), read_name(name).forms
        same = [text for text in spellings if read_name(text).forms & forms]
        if name.islower() and self._uses_as_noun(name) > sum(spellings[text] for text in same):
            return None
        if literal := [
            text for text in same if "".join(read_name(text).words) == "".join(read_name(name).words)
        ]:
            return literal[0]
        if same or not spellings:
            return next(iter(same), None)
        # To spell out one of several bearers would choose among them.
        usual, bearers = next(iter(spellings)), set(group_names(spellings).values())
        return usual.split()[-1] if len(bearers) > 1 and read_name(usual.split()[-1]).forms & forms else usual

    def respelled(self, name: str) -> str | None:
        """For a name that no sentence mentions, the commonest one that is a slip of one letter away."""
        with self._index.reading():
            if self._meanings.of_name(name):
                return None
            near = self._index.names(self._meanings.commonest(self._meanings.one_slip_from(name), 1))
        return near[0] if near and not any(each.names for each in self.sentences([name], [], 1)) else None

    def names_in(self, text: str) -> list[str]:
        """The corpus's names in a text that has neither spaces nor capitals, longest first from the left."""
        names, start = [], 0
        with self._index.reading():
            while start < len(text):
                ends = range(min(start + _LONGEST_NAME, len(text)), start + 1, -1)
                name = next(filter(self._is_a_name, (text[start:end] for end in ends)), "")
                names += [name] * bool(name)
                start += len(name) or 1
        return names

    def bearers(self, name: str) -> dict[str, int]:
        """The full names that a typed one finds, commonest first, with their counts of sentences."""
        spellings, found = self._spellings(name), Counter[str]()
        for text, full in group_names(spellings).items():
            found[full] += spellings[text]
        found = Counter({full: n for full, n in found.items() if n >= STRAY_SHARE * max(found.values())})
        # The bare surname is nobody beside its bearers.
        forms = read_name(name).forms
        fuller = {full: count for full, count in found.most_common() if not read_name(full).forms & forms}
        return fuller if len(fuller) > 1 and len(read_name(name).words) == 1 else dict(found.most_common())

    def type_of(self, name: str) -> str | None:
        """The commonest type of a name or noun. "thing" says only that the parser did not know."""
        with self._index.reading():
            arguments = self._meanings.of(name, named=True).arguments
            sizes = self._index.argument_facts.sizes(arguments)
            commonest = arguments[np.argsort(-sizes, kind="stable")[:_SPELLINGS_CONSULTED]]
            types = sum(self._index.types(commonest), Counter[str]())
        return max(types, key=lambda kind: (kind != THING, types[kind]), default=None)

    def sentences(self, names: Sequence[str], words: Sequence[str], limit: int) -> list[Sentence]:
        """Those that mention the most of the names first, and then by BM25. Copies are given once."""
        with self._index.reading():
            return Search(self._index, self._meanings, names, words).best(limit)

    def sentence_of(self, fact: Triple) -> Sentence | None:
        """None if the build has no sentences."""
        with self._index.reading():
            return locate(self._index, fact.sentence, fact.article)

    def before(self, sentence: Sentence, count: int) -> list[str]:
        """The sentences that lead up to one in its article, with their names in full."""
        with self._index.reading():
            records = map(self._index.record, range(max(sentence.number - count, 0), sentence.number))
            return [record.resolved for record in records if record.article == sentence.article]

    def facts_of(self, sentence: Sentence) -> list[Triple]:
        """All the triples of a sentence that `sentences` gave, asserted or not."""
        with self._index.reading():
            record = self._index.record(sentence.number)
            return [record.triple(number) for number in range(len(record.packed))]

    def _is_a_name(self, text: str) -> bool:
        index = self._index
        if not (text[0].isalnum() and text[-1].isalnum() and has_han(text)) or read_name(text).titled:
            return False
        mentions = self._meanings.mentions(index.arguments(keys_of_fuller(read_name(text)))).sum()
        if not mentions:
            return False
        terms = index.terms.numbers(terms_of(text))
        return mentions >= _USUALLY_A_NAME * min(index.term_sentences.sizes(terms[terms >= 0]), default=0)

    def _uses_as_noun(self, text: str) -> int:
        """Some headline makes a name of "cancer" too, but seldom."""
        with self._index.reading():
            return int(self._index.argument_facts.sizes(self._index.arguments(noun_keys(text, "")[:1])).sum())

    def _spellings(self, name: str) -> dict[str, int]:
        """The commonest stored names that a typed one surely finds, with their counts of sentences."""
        with self._index.reading():
            arguments = self._meanings.commonest(self._meanings.of_name(name).arguments, _SPELLINGS_CONSULTED)
            counts = self._meanings.mentions(arguments).tolist()
            return dict(zip(self._index.names(arguments), counts, strict=True))


def is_told_as_past(fact: Triple) -> bool:
    """A noun has no tense, but "Rome's destruction of Carthage" is asserted only of what has happened."""
    if has_han(fact.relation):
        # Chinese has no tense, and what is asserted with a date has happened.
        return is_past(fact.predicate_text) or bool(times_in(fact.time or ""))
    return fact.rule == "nominalisation" or is_past(fact.predicate_text)


def statement_of_fact(fact: Triple, with_words: bool) -> Statement:
    """Reading the words of the whole sentence is slow, and only a question with conditions needs them."""
    subject = _argument(
        fact.subject, fact.subject_text, fact.subject_key, fact.subject_type, fact.subject_named
    )
    direct = _argument(fact.object, fact.object_text, fact.object_key, fact.object_type, fact.object_named)
    qualifiers = content_words(fact.time) if fact.time else frozenset[str]()
    words = content_words(fact.sentence).union(words_of(fact.sentence)) if with_words else frozenset[str]()
    if with_words and has_han(fact.relation):
        words |= frozenset(terms_of(fact.sentence))
    past = is_told_as_past(fact)
    return Statement(
        [Claim(subject, fact.relation, direct, fact.negated, qualifiers=qualifiers, past=past)], words
    )


@lru_cache(maxsize=1 << 16)
def _argument(name: str, text: str, key: str, kind: str, named: bool) -> Argument:
    if named:
        return Argument.of(name, name, kind, named, plural=kind == "people" and name.endswith("s"))
    head = name if key.startswith("<") else key
    if not (set(words_of(name)) & set(words_of(text)) or (has_han(name) and name in text)):
        # The text is a pronoun.
        return Argument.of(name, head, kind)
    return Argument.of(text, head, kind, plural=head not in re.findall(r"\w+", text.lower()))

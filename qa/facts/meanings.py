"""Which of a corpus's arguments a typed name or noun phrase means."""

import re
from collections import Counter
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from ...eg import THING
from ...pipeline.fact_index.arrays import distinct
from ...pipeline.fact_index.english import ALIASES
from ...pipeline.fact_index.reader import FactIndex
from ...pipeline.fact_index.spelling import Name, is_place, noun_keys, plain_words, read_name
from ...pipeline.rules.english import RELATIVE_PRONOUNS
from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS
from ...smoothing.languages import has_han
from ...smoothing.lexicon import lexicon
from ...smoothing.sentences import PREPOSITIONS
from .names import STRAY_SHARE, USUAL_SHARE, is_acronym, keys_of_fuller, likeness

_ARTICLES_THAT_TELL_A_TYPE = 4
_RARE_ACRONYM = 20
_EXPANSIONS_TRIED = 30
_RESPELLED_LENGTHS = range(5, 41)
"""A shorter name is one letter from too many others."""
_NONE = np.zeros(0, np.int64)


class Meaning(NamedTuple):
    """`arguments` are meant anywhere. Each of `short` is some arguments, and the articles where they are."""

    arguments: np.ndarray
    short: tuple[tuple[np.ndarray, np.ndarray], ...] = ()

    def __bool__(self) -> bool:
        return bool(len(self.arguments) or self.short)

    def including(self, arguments: np.ndarray) -> "Meaning":
        return self._replace(arguments=np.union1d(self.arguments, arguments))


class Meanings:
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self.of_name = lru_cache(maxsize=1024)(self._of_name)

    def of(self, text: str, named: bool) -> Meaning:
        """`named` is a parser's guess, so the other reading is tried too."""
        words = plain_words(text)
        if not words:
            return Meaning(_NONE)
        if has_han(text):
            return self._of_chinese(text, named)
        if named:
            meaning = self.of_name(text)
            nouns = self._index.arguments(noun_keys(text, "")[:1])
            if not meaning:
                return Meaning(self._headed(words) if text.islower() or not words[-1].isalpha() else nouns)
            # A name that opens a sentence is often taken for a common noun, but keeps its capital.
            return meaning.including(
                nouns.compress([not name.islower() for name in self._index.names(nouns)])
            )
        if words[0] not in DETERMINERS:
            meaning = self.of_name(text)
            is_person = meaning and read_name(text).personal == "surely"
            return meaning if is_person else meaning.including(self._headed(words))
        # "The senate" is the Senate, but "the bush" is nobody.
        is_ordinary = len(words) == 2 and lexicon().is_common_word(words[1])
        named_so = Meaning(self._spelled(read_name(text).forms)) if is_ordinary else self.of_name(text)
        return named_so.including(self._headed(words))

    def _of_chinese(self, text: str, named: bool) -> Meaning:
        """No capital marks a name, so the same characters are meant whatever the parser took them for."""
        spelled = {text, *read_name(text).forms}
        meaning = self.of_name(text).including(self._index.arguments(noun_keys(s, "")[0] for s in spelled))
        if named:
            return meaning
        # The head is the longest ending that the corpus has as one.
        letters = "".join(plain_words(text))
        endings = (self._index.arguments([f"head {letters[start:]}"]) for start in range(len(letters)))
        return meaning.including(next(filter(len, endings), _NONE))

    def mentions(self, arguments: np.ndarray) -> np.ndarray:
        """In how many sentences each name is."""
        return self._index.argument_sentences.sizes(arguments)

    def commonest(self, arguments: np.ndarray, count: int) -> np.ndarray:
        return arguments[np.argsort(-self.mentions(arguments), kind="stable")[:count]]

    def one_slip_from(self, text: str) -> np.ndarray:
        """The names with a letter more, less or changed, or two swapped. Each spelling is one lookup."""
        words = read_name(text).words
        typed = "".join(words)
        if len(typed) not in _RESPELLED_LENGTHS or not (typed.isascii() and typed.isalpha()):
            return _NONE
        cuts = [(typed[:at], typed[at:]) for at in range(len(typed) + 1)]
        slips = {start + end[1:2] + end[:1] + end[2:] for start, end in cuts}
        slips |= {
            start + letter + rest
            for start, end in cuts
            for letter in ("", *ascii_lowercase)
            for rest in (end, end[1:])
        }
        kinds = ("form", "brand", "surely") if len(words) == 1 else ("form",)
        return self._index.arguments(f"{kind} {slip}" for slip in slips - {typed} for kind in kinds)

    def _headed(self, words: list[str]) -> np.ndarray:
        ends = (
            n for n, word in enumerate(words) if n and (word in PREPOSITIONS or word in RELATIVE_PRONOUNS)
        )
        # The last word is the head in "hundreds of workers", and in "runner-up".
        nouns = {words[next(ends, len(words)) - 1], words[-1]}
        heads = {lemma for noun in nouns for lemma in (noun, *lexicon().lemmas(noun, "n"))}
        heads |= {noun.removesuffix("s") for noun in nouns if not lexicon().lemmas(noun, "n")}
        heads |= {word for word in words if not word.isalpha()}
        return self._index.arguments(f"head {head}" for head in heads)

    def _spelled(self, forms: frozenset[str] | set[str]) -> np.ndarray:
        return self._index.arguments(f"form {form}" for form in forms)

    def _of_name(self, text: str) -> Meaning:
        name = read_name(text)
        if not name.words:
            return Meaning(_NONE)
        own, shorter = self._alike(name)
        own = np.union1d(own, self._by_acronym(text, name, own))
        short = [(forms, self._articles_meaning(form, forms, name, own)) for form, forms in shorter.items()]
        meaning = Meaning(own, tuple((forms, articles) for forms, articles in short if len(articles)))
        owner = re.sub(r"['’]s?$", "", text)
        return meaning if meaning or owner == text else self.of_name(owner)

    def _alike(self, name: Name) -> tuple[np.ndarray, dict[Name, np.ndarray]]:
        """The names that are this one or fuller, and the shorter ones by their words."""
        keys = keys_of_fuller(name)
        if len(name.words) == 1 and not (name.generation or name.brands):
            return self._bearers(name), {}
        keys += [f"form {form}" for form in ("".join(name.words), *name.brands)]
        if name.personal != "no":
            keys += [f"form {''.join(name.words[start:])}" for start in range(1, len(name.words))]
            keys += [f"form {surname}" for surname in name.surnames]
        candidates = self._index.arguments(keys)
        found = []
        for number, other in zip(
            candidates.tolist(), map(read_name, self._index.names(candidates)), strict=True
        ):
            if how := likeness(name, other):
                found.append((number, other, how))
        # Where the corpus has the name both with and without "Jr", they are two people.
        full = [other for _, other, _ in found if len(other.words) > 1 or other.words == name.words]
        is_apart = any(other.generation == name.generation for other in full)
        own, shorter = [], dict[tuple[str, ...], tuple[Name, list[int]]]()
        for number, other, how in found:
            if is_apart and other.generation != name.generation and (other.generation or other in full):
                continue
            if how == "shorter":
                shorter.setdefault(other.words, (other, []))[1].append(number)
            else:
                own.append(number)
        return np.array(own, np.int64), {other: np.array(numbers) for other, numbers in shorter.values()}

    def _bearers(self, name: Name) -> np.ndarray:
        """What one word means: whatever is called just that, and all whose surname or brand it is."""
        [word], index = name.words, self._index
        same = self._spelled(name.forms)
        people = self._people(word)
        firms = _NONE if name.titled else index.arguments(f"brand {form}" for form in name.forms)
        if not name.titled and len(same) and self._is_no_person(word, same, people):
            people = _NONE
        elif is_place(word) and not name.titled:
            people = np.intersect1d(people, index.arguments([f"surely {word}"]))
        elif self.mentions(firms).sum() < STRAY_SHARE * self.mentions(people).sum():
            firms = _NONE
        found = np.unique(np.concatenate([same, people, firms]))
        if name.pronoun or name.qualifier:
            return found.compress([bool(likeness(name, read_name(other))) for other in index.names(found)])
        return found

    def _is_no_person(self, word: str, same: np.ndarray, people: np.ndarray) -> bool:
        """Whether the corpus uses the bare word for a place or a firm, as it does "Paris"."""
        types = sum(self._index.types(same), Counter[str]())
        if is_place(word):
            return types["person"] < types["location"]
        is_commoner = self.mentions(same).sum() > self.mentions(people).sum()
        return bool(is_commoner) and _rules_out_a_person(types)

    def _people(self, surname: str) -> np.ndarray:
        doubtful = self._index.arguments([f"perhaps {surname}"])
        common = doubtful[self.mentions(doubtful) >= _ARTICLES_THAT_TELL_A_TYPE]
        others = common.compress(list(map(_rules_out_a_person, self._index.types(common))))
        return np.union1d(self._index.arguments([f"surely {surname}"]), np.setdiff1d(doubtful, others))

    def _articles_meaning(self, short: Name, forms: np.ndarray, name: Name, own: np.ndarray) -> np.ndarray:
        """The articles in which a shorter name stands for the typed one."""
        is_surname = short.words[0] in name.surnames
        if len(short.words) == 1 and not short.generation:
            word = short.words[0]
            people = self._people(word)
            if is_surname and len(own) and not np.isin(own, people).any():
                return _NONE
            if is_surname and self._is_no_person(word, forms, people):
                return _NONE
            bearers, ours = np.union1d(people, self._index.arguments([f"brand {word}"])), own
        else:
            bearers, ours = self._alike(short)[0], np.union1d(own, forms)
        rivals = np.setdiff1d(bearers, np.union1d(own, forms))
        # "Hillary Clinton" is no rival of "Hillary Rodham Clinton".
        if len(name.words) > 2:
            is_ours = [bool(likeness(name, read_name(other))) for other in self._index.names(rivals)]
            ours = np.union1d(ours, rivals.compress(is_ours))
            rivals = np.setdiff1d(rivals, ours)
        articles = np.setdiff1d(self._articles(forms), self._articles(rivals), assume_unique=True)
        for_us, against = self.mentions(ours).sum(), self.mentions(rivals).sum()
        if for_us >= USUAL_SHARE * (for_us + against):
            return articles
        return np.intersect1d(articles, self._articles(own), assume_unique=True)

    def _articles(self, arguments: np.ndarray) -> np.ndarray:
        return distinct(self._index.sentence_articles[self._index.argument_sentences.joined(arguments)])

    def _by_acronym(self, text: str, name: Name, own: np.ndarray) -> np.ndarray:
        """What an acronym stands for, or the acronym that stands for a name."""
        letters = "".join(name.words)
        if letters in ALIASES:
            return _NONE
        if is_acronym(text) or (len(name.words) == 1 and self._is_written_as_acronym(letters)):
            return self._expansion(letters)
        found = [_NONE]
        for acronym in name.acronyms - ALIASES.keys():
            if len(written := self._acronyms(acronym)):
                expansion = self._expansion(acronym)
                is_unopposed = len(acronym) > 2 and name.personal == "no" and not (len(own) or len(expansion))
                if np.isin(expansion, own).any() or is_unopposed:
                    found.append(written)
        return np.concatenate(found)

    def _acronyms(self, letters: str) -> np.ndarray:
        spelled = self._spelled({letters})
        return spelled.compress(list(map(is_acronym, self._index.names(spelled))))

    def _is_written_as_acronym(self, letters: str) -> bool:
        mentions = self.mentions(self._spelled({letters})).sum()
        if not mentions:
            return (
                len(letters) > 2 and letters not in FUNCTION_WORDS and not lexicon().is_common_word(letters)
            )
        return 2 * self.mentions(self._acronyms(letters)).sum() > mentions

    def _expansion(self, letters: str) -> np.ndarray:
        """The spellings of the one name that an acronym stands for in this corpus."""
        written = self._acronyms(letters)
        candidates = np.setdiff1d(self._index.arguments([f"acronym {letters}"]), self._spelled({letters}))
        candidates = self.commonest(candidates, _EXPANSIONS_TRIED)
        names = list(map(read_name, self._index.names(candidates)))
        if not names:
            return _NONE
        using = self._articles(written)
        having = [self._articles(candidate) for candidate in candidates[:, None]]
        shared = [np.isin(articles, using).sum() for articles in having]
        best = int(np.argmax(shared))
        # A common acronym meets any name now and then, and two letters are many a person's initials.
        share, by_chance = shared[best] / max(len(having[best]), 1), len(using) / self._index.article_count
        is_close = share >= 0.25 or (shared[best] >= 3 and share >= 2 * by_chance)
        if is_close and 200 * shared[best] >= len(using) and (len(letters) > 2 or not names[best].surnames):
            return self._spelled(names[best].forms)
        spellings = self._spelled(names[0].forms)
        is_usual = self.mentions(spellings).sum() >= USUAL_SHARE * self.mentions(candidates).sum()
        is_likely = len(letters) > 2 and len(using) < _RARE_ACRONYM
        return spellings if is_usual and is_likely else _NONE


def _rules_out_a_person(types: Counter[str]) -> bool:
    """A person is often taken for something else, but hardly ever every time."""
    typed = types.total() - types[THING]
    return typed >= _ARTICLES_THAT_TELL_A_TYPE and 10 * types["person"] < typed

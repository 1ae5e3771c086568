"""Questions that have no right answer, made from a set's own, and the altered corpus that they are put to."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from ..common import cache_home
from ..common.downloads import provide
from ..pipeline.spacy_parser import DEFAULT_PARSER, find_model
from .catalogue import SPLITS
from .denials import Sentence, main_verb, negated_cloze, sentences_of
from .question_files import MASK, SUBJECT, Question
from .question_sets import (
    QuestionSet,
    as_articles,
    code_fingerprint,
    digest,
    half_of,
    holds,
    in_fair_order,
    words_of,
)

KINDS = REMOVED, OTHER_RELATION, REVERSED, DENIED = "removed", "other relation", "reversed", "denied"
SIZE = 200
"""The most questions of one kind in one half."""

_MOST_PASSAGES = 20
"""A subject that is mentioned more often is left alone, or much of the corpus would change."""
_YEAR = re.compile(r"\b\d{4}\b")

# Which questions cannot have a true answer depends on what LAMA's relations mean. No system sees this.
_OF_PEOPLE = ("P27", "P39", "P103", "P108")
_OF_WORKS = ("P176", "P407", "P449")
_REVERSIBLE_OR_DATES = ("P495", "P740", "date_of_birth")
"""The country in which a film was created was itself created in some year."""
_DEATH = "place_of_death"
_ALIVE = re.compile(r"\(born [^)]*\),? is\b")
_MAYBE_DEAD = re.compile(r"\b(?:die[ds]?|dying|dea(?:d|th)|kill|murder|buri|passed away|posthum)", re.I)


def unanswerable(question_set: QuestionSet) -> QuestionSet:
    """The set with some evidence removed or negated. A question's `group` is its kind.

    Its `gold` is empty if every answer is false, and otherwise holds the answer that the corpus denies.
    """

    def make(draft: Path) -> None:
        maker = _Maker(question_set)
        made = [asdict(question) for question in maker.questions()]
        draft.write_text(json.dumps([made, maker.changes]), encoding="utf-8")

    code = code_fingerprint("datasets/unanswerable.py", "datasets/denials.py", "datasets/question_sets.py")
    asked = [(question.text, question.gold, question.cloze) for question in question_set.both_halves]
    key = digest([question_set.corpus, asked, code, find_model(DEFAULT_PARSER).fingerprint])
    path = cache_home() / "evaluation" / "unanswerable" / f"{question_set.name}-{key}.json"
    rows, changes = json.loads(provide(path, path.is_file, make).read_bytes())
    made = [Question(row["text"], tuple(row["gold"]), row["group"], row["subject"]) for row in rows]
    texts = (
        "\n\n".join(kept for passage in article.text.split("\n\n") if (kept := changes.get(passage, passage)))
        for article in question_set.articles
    )
    return replace(
        question_set,
        name=f"{question_set.name}-altered",
        articles=as_articles(filter(None, texts)),
        questions=in_fair_order(each for each in made if half_of(each.subject) == question_set.split),
        both_halves=made,
    )


class _Maker:
    """`changes` gives each altered passage its new text. No passage is altered for two questions."""

    def __init__(self, question_set: QuestionSet) -> None:
        self.changes: dict[str, str] = {}
        self._all, self._passages = in_fair_order(question_set.both_halves), question_set.passages
        self._clozes = {each.group: each.cloze for each in self._all if each.cloze}
        self._labels = {" ".join(words_of(each.gold[0])) for each in self._all}
        self._evidence = defaultdict[str, set[str]](set)
        for question in self._all:
            self._evidence[question.subject].update(question.evidence)

    def questions(self) -> Iterator[Question]:
        # A small corpus must not lose most of its sentences.
        size = min(SIZE, max(2, len(self._passages) // 10))
        if not self._clozes:
            yield from self._some(self._denied_sentence, size)
            yield from self._some(self._removed_sentence, size)
            return
        real = list(self._some(lambda question: self._denied_fact(question, real_only=True), size // 2))
        yield from real
        yield from self._some(self._denied_fact, size, real)
        yield from self._some(self._removed_fact, size)
        yield from self._some(self._other_relation, size)
        yield from self._reversed(size)

    def _some(
        self, make: Callable[[Question], Question | None], size: int, have: Sequence[Question] = ()
    ) -> Iterator[Question]:
        for split in SPLITS:
            made = (make(question) for question in self._all if half_of(question.subject) == split)
            yield from islice(filter(None, made), size - sum(half_of(each.subject) == split for each in have))

    def _denied_fact(self, fact: Question, real_only: bool = False) -> Question | None:
        """One sentence that states the fact is negated, and the others that tell of it are removed."""
        cloze, [gold] = self._clozes[fact.group], fact.gold
        verb = main_verb(cloze)
        if real_only and not (verb and _stems(cloze) & _stems(" ".join(fact.evidence))):
            return None
        if not (about := self._free_passages(fact.subject)) or holds(fact.subject, gold):
            return None
        changes, is_real = {}, False
        for passage in about:
            kept: list[str] = []
            for sentence in sentences_of(passage):
                if not holds(sentence.text, gold):
                    kept.append(sentence.text)
                elif not is_real and (denial := _denial_of_fact(sentence, fact, verb, kept)):
                    kept.append(denial)
                    is_real = True
            # Evidence that does not spell the answer out gives it in other words: "Norwegian" for "Norway".
            changes[passage] = " ".join(kept) if holds(passage, gold) or passage not in fact.evidence else ""
        if not is_real:
            if real_only or not (template := negated_cloze(cloze)):
                return None
            denial = template.replace(MASK, gold).replace(SUBJECT, fact.subject)
            changes[fact.evidence[0]] = f"{denial} {changes[fact.evidence[0]]}".strip()
        self.changes |= changes
        return replace(fact, group=DENIED)

    def _removed_fact(self, fact: Question) -> Question | None:
        """The subject keeps the sentences that have nothing like an answer, of which one must name it."""
        own, cues = set(words_of(fact.subject)), _stems(self._clozes[fact.group])

        def may_answer(text: str) -> bool:
            return bool(self._labels & set(words_of(text)) - own or _YEAR.search(text) or cues & _stems(text))

        about = self._free_passages(fact.subject)
        surname = "".join(words_of(fact.subject)[-1:])
        # Sentences are split roughly at first, which spares most subjects the parser.
        rough = (part for passage in about for part in passage.split(". "))
        if holds(fact.subject, fact.gold[0]) or all(may_answer(s) or not holds(s, surname) for s in rough):
            return None
        changes = {
            passage: " ".join(each.text for each in sentences_of(passage) if not may_answer(each.text))
            if holds(passage, fact.gold[0]) or passage not in fact.evidence
            else ""
            for passage in about
        }
        if not any(holds(text, surname) for text in changes.values()):
            return None
        self.changes |= changes
        return replace(fact, gold=(), group=REMOVED)

    def _other_relation(self, fact: Question) -> Question | None:
        """Where a living person died; what only a work has, of a person; and the other way round."""
        if fact.group in _OF_PEOPLE or fact.group in _OF_WORKS:
            others = _OF_WORKS if fact.group in _OF_PEOPLE else _OF_PEOPLE
            relation = others[int(digest(fact.text), 16) % len(others)]
        elif _ALIVE.search(" ".join(fact.evidence)):
            relation = _DEATH
        else:
            return None
        about, cloze = self._free_passages(fact.subject), self._clozes.get(relation)
        text = " ".join(about)
        if not (about and cloze) or _stems(cloze) & _stems(text):
            return None
        if relation == _DEATH and _MAYBE_DEAD.search(text):
            return None
        self.changes |= {passage: passage for passage in about}
        return Question(cloze.replace(SUBJECT, fact.subject), (), OTHER_RELATION, fact.subject)

    def _reversed(self, size: int) -> Iterator[Question]:
        """The answer takes the subject's place, unless it is the subject of some fact itself."""
        subjects = {subject.casefold() for subject in self._evidence}
        made = dict.fromkeys(
            Question(self._clozes[fact.group].replace(SUBJECT, gold), (), REVERSED, gold)
            for fact in self._all
            for gold in fact.gold
            if fact.group not in _REVERSIBLE_OR_DATES
            and gold.casefold() not in subjects
            and not any(self.changes.get(passage, passage) != passage for passage in fact.evidence)
        )
        for split in SPLITS:
            yield from islice((each for each in made if half_of(each.subject) == split), size)

    def _denied_sentence(self, question: Question) -> Question | None:
        """The verb that the question asks about is negated, if the answer is in its clause."""
        [passage] = question.evidence
        if passage in self.changes or not (lemma := main_verb(question.text)):
            return None
        sentence, *rest = sentences_of(passage)
        verb = sentence.verb_of(question.gold[0])
        if rest or verb is None or [word == lemma for word in sentence.parse.lemmas].count(True) != 1:
            return None
        if sentence.parse.lemmas[verb] != lemma or not (denial := sentence.negated(verb)):
            return None
        if any(self._holding(gold) - {passage} for gold in question.gold):
            return None
        self.changes[passage] = denial
        return replace(question, group=DENIED)

    def _removed_sentence(self, question: Question) -> Question | None:
        """Only a question with a name in it is about one thing: other sentences answer "Who won?" truly."""
        [passage] = question.evidence
        names = " ".join(re.findall(r"(?<= )[A-Z]\w+", question.text))
        if passage in self.changes or not names or not set(words_of(names)) <= set(words_of(passage)):
            return None
        others = set.union(*map(self._holding, names.split())) - {passage}
        cues = _stems(question.text) - _stems(names)
        if len(cues) < 2 or any(cues & _stems(other) for other in others):
            return None
        if any(holds(other, gold) for other in others for gold in question.gold):
            return None
        self.changes[passage] = ""
        return replace(question, gold=(), group=REMOVED)

    def _free_passages(self, subject: str) -> list[str]:
        """All that tell of the subject, or none if they are many or another question depends on one."""
        about = self._evidence[subject] | self._holding(subject)
        return sorted(about) if len(about) <= _MOST_PASSAGES and about.isdisjoint(self.changes) else []

    def _holding(self, name: str) -> set[str]:
        rarest = min((self._by_word.get(word, []) for word in words_of(name)), key=len, default=[])
        return {passage for passage in rarest if holds(passage, name)}

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        found = defaultdict[str, list[str]](list)
        for passage in self._passages:
            for word in set(words_of(passage)):
                found[word].append(passage)
        return found


def _denial_of_fact(
    sentence: Sentence, fact: Question, lemma: str | None, before: Iterable[str]
) -> str | None:
    """The sentence negated, if it has the question's verb, the subject as its subject, and the answer."""
    verb, parse = sentence.verb_of(fact.gold[0]), sentence.parse
    if verb is None or parse.lemmas[verb] != lemma:
        return None
    if not holds(" ".join([*before, sentence.text]), fact.subject):
        return None
    names = {"he", "she", "it", *words_of(fact.subject)}
    is_about = any(
        parse.words[word].lower() in names for word in sentence.children(verb, "nsubj", "nsubjpass")
    )
    return sentence.negated(verb) if is_about else None


def _stems(text: str) -> set[str]:
    """Rough on purpose: to share one only ever disqualifies a sentence, or picks it for a closer look."""
    from bm25s.stopwords import STOPWORDS_EN_PLUS

    return {
        word[:4] for word in words_of(text.replace(MASK, "")) if word not in STOPWORDS_EN_PLUS and word[1:]
    }

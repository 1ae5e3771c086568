"""Answers that one whole Chinese sentence gives in the question's own words, where no triple holds them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...pipeline.statements.sentence_reader import SentenceReader
from ..facts.chinese_times import times_in
from ..facts.store import Facts, Sentence
from ..questions.question import Question
from ..sentences.ranker import Ranker, ranker
from ..support import Support
from . import features, guards
from .asked import Asked
from .candidates import Candidate, candidates
from .keys import near_keys, written_keys
from .matching import Match
from .passage import Passage, passages
from .reading import ChineseQuestionReader

WEIGHTS = Path(__file__).parent / "data" / "answers.json"
"""Fitted by `tools/fit_chinese_answers.py`."""
SENTENCES_READ = 8
LEAST_CHANCE = 0.35
_WORD_FOR_WORD = 0.9
"""The chance of a yes or a no, for which the sentence has every word of the question."""
_LONGEST_SENTENCE = 600
_CONTEXT = 6
"""How many sentences back an article may have said what a sentence leaves out."""
_HELD_WITHOUT_THE_KEY = 0.5
"""The share of the question's characters that a sentence must have, for another key to be tried."""


class Found(NamedTuple):
    """A sentence that has passed the guards, and its candidates that have, each with its features."""

    sentence: Sentence
    match: Match
    denies: bool
    options: list[tuple[Candidate, list[str]]]


class ChineseSentenceRoute:
    def __init__(self, facts: Facts, reader: SentenceReader, questions: ChineseQuestionReader) -> None:
        self._facts, self._questions = facts, questions
        self._passage = lru_cache(maxsize=256)(lambda text: passages([text], reader)[0])

    def supports(self, question: Question, known: Sequence[Support] = ()) -> list[Support]:
        """Best first. `known` is what the triples gave, whose sentences have had their say."""
        settled = {each.sentence for each in known}
        found = [each for each in self.find(question) if each.sentence.text not in settled]
        if question.asks == "whether":
            return [self._support(each, None, _WORD_FOR_WORD) for each in found]
        best = [(each, *chosen(each, ranker(WEIGHTS))) for each in found if each.options and not each.denies]
        supports = [self._support(*each) for each in best if each[2] >= LEAST_CHANCE]
        return sorted(supports, key=lambda support: -support.score)

    def confirm(self, question: Question, supports: Sequence[Support]) -> list[float]:
        """There is no verifier to doubt a triple."""
        return [1.0] * len(supports)

    def find(self, question: Question) -> list[Found]:
        if question.asks in ("why", "how"):
            return []
        reading = self._questions.reading(question.text)
        asked, form = Asked(reading), reading.form
        laid = [
            (rank, sentence, match)
            for rank, sentence in enumerate(self._retrieved(asked))
            for match in self._matches(asked, sentence)
        ]
        most = max((match.coverage for *_, match in laid), default=0)
        found = []
        for rank, sentence, match in laid:
            if not (guards.holds_content(match) and guards.has_same_roles(match)):
                continue
            bearing = guards.bearing(match)
            if (
                bearing is None
                or self._is_unasserted(sentence, match)
                or (question.asks == "whether" and not asked.has_verb)
            ):
                continue
            shared = features.of_sentence(match, rank, match.coverage - most)
            options = [
                (each, [*shared, *features.of_candidate(match, each)])
                for each in (candidates(match) if form.word else ())
                if guards.stands_in_gap(match, each)
            ]
            found.append(Found(sentence, match, bearing == "denies", options))
        return found

    def _is_unasserted(self, sentence: Sentence, match: Match) -> bool:
        """The rules know more ways to hedge than the guards do. A question may ask about a plan itself."""
        verb = match.passage.text[slice(*match.key)]
        if match.asked.is_long or guards.marks_of(match.asked) - {"not"}:
            return False
        own = [fact for fact in self._facts.facts_of(sentence) if verb in fact.predicate.split()]
        return bool(own) and not any(fact.asserted for fact in own)

    def _retrieved(self, asked: Asked) -> list[Sentence]:
        """Those with the question's names, and those with its words, where 他 may stand for a name."""
        names, words = asked.reading.names, [asked.reading.form.before, asked.reading.form.after]
        found = {each.number: each for each in self._facts.sentences([], words, SENTENCES_READ // 2)}
        found |= {each.number: each for each in self._facts.sentences(names, words, SENTENCES_READ)}
        return sorted(
            (each for each in found.values() if len(each.resolved) <= _LONGEST_SENTENCE),
            key=lambda each: -each.score,
        )

    def _matches(self, asked: Asked, sentence: Sentence) -> list[Match]:
        passage, context = self._passage(sentence.resolved), "".join(self._facts.before(sentence, _CONTEXT))
        keys = list(written_keys(asked, passage))
        if not keys and _share_held(asked, passage) >= _HELD_WITHOUT_THE_KEY:
            keys = list(near_keys(asked, passage)) if guards.allows_a_near_key(asked) else []
            for other in () if keys else asked.by_other_keys():
                if keys := [key._replace(how="another") for key in written_keys(other, passage)]:
                    asked = other
                    break
        return [Match(asked, passage, key, sentence.names, context) for key in keys]

    def _support(self, found: Found, candidate: Candidate | None, chance: float) -> Support:
        sentence, match = found.sentence, found.match
        text, key = match.passage.text, match.asked.key
        times = [span for span in times_in(text) if span[0] < match.passage.clause(match.key[0])[1]]
        asked = [span for span in times if span[0] in match.taken]
        time = text[slice(*(asked or times)[-1])] if times else None
        path = [
            f'The sentence has the question\'s words, with "{candidate.text}" for the question word'
            if candidate
            else f"The sentence {'denies' if found.denies else 'says'} it in the question's own words"
        ]
        if key and match.how in ("dictionary", "encoder"):
            path.append(f'By the {match.how}, "{text[slice(*match.key)]}" means "{key.text}"')
        speakers = (fact.speaker for fact in self._facts.facts_of(sentence) if fact.speaker)
        return Support(
            answer=_unquoted(candidate.text) if candidate else "",
            type=candidate.type if candidate else None,
            named=bool(candidate and candidate.named),
            score=chance,
            denies=found.denies,
            path=path,
            sentence=sentence.text,
            article=sentence.article,
            date=sentence.date,
            source=sentence.source,
            time=candidate.text if candidate and candidate.type == "time" else time,
            past=bool(time) or any(mark in text for mark in "了曾已"),
            speaker=next(speakers, None),
        )


def chosen(found: Found, by: Ranker) -> tuple[Candidate, float]:
    """The likeliest candidate. Those that differ from it only in where they end add to its chance."""
    chances = by.chances([own for _, own in found.options])
    best = found.options[int(chances.argmax())][0]
    alike = [
        min(each.end, best.end) - max(each.start, best.start) >= 0.6 * max(len(each.text), len(best.text))
        for each, _ in found.options
    ]
    return best, float(chances[alike].sum())


def _share_held(asked: Asked, passage: Passage) -> float:
    return sum(asked.passage.text[place] in passage.text for place in asked.places) / max(
        len(asked.places), 1
    )


def _unquoted(text: str) -> str:
    return text[1:-1] if text[0] + text[-1] in ("“”", "《》") and text.count(text[0]) == 1 else text

"""Answers that follow from one whole sentence, where no triple holds them."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...pipeline.statements.claims import words_of
from ...pipeline.statements.sentence_reader import SentenceReader
from ...smoothing.verifier import load_verifier
from ..facts.store import Facts
from ..questions.question import Question, filled
from ..support import Support
from .guards import Link
from .proposals import Proposal, find, in_full, propose, propose_whole
from .ranker import ranker

BUDGET = 6
"""Pairs that the verifier is asked about for one question."""
_SURE_ODDS, _REVERSE_LEAD = 5.0, 1.5
_AT_ONCE = 2
_CHANCE_OF_ANOTHER = 0.4
"""Once there is an answer, what the ranker must give a further one."""
_WELL_KNOWN = 0.9
_LONG_LIST = 15


class _Bar(NamedTuple):
    """The least log odds of the verifier, and the least probability, of an answer."""

    odds: float
    probability: float


# The verifier takes the likely for the certain, so the more it has to infer, the surer it must be.
_IN_THE_SAME_WORDS = _Bar(0.5, 0.4)
_WITH_THE_SAME_PREDICATE = _Bar(2.5, 0.4)
_BY_A_DERIVED_NOUN = _Bar(2.5, 0.5)
_IN_OTHER_WORDS = _Bar(4.0, 0.5)
_BEYOND_DOUBT = _Bar(6.0, 0.3)


class _Trial(NamedTuple):
    proposal: Proposal
    link: Link
    denies: bool

    @property
    def hypothesis(self) -> str:
        return _hypothesis(self.proposal.statement, self.denies, self.link.speaker)

    @property
    def bar(self) -> _Bar:
        match, candidate = self.proposal.match, self.proposal.candidate
        if self._is_ranked and all(match.same[word] for word in match.asked.words):
            return _IN_THE_SAME_WORDS
        if self.link.has_the_predicate:
            return _WITH_THE_SAME_PREDICATE
        return _BY_A_DERIVED_NOUN if candidate and candidate.shape == "derived" else _IN_OTHER_WORDS

    def passes(self, odds: float) -> bool:
        probability = self.probability(odds)
        return any(odds >= bar.odds and probability >= bar.probability for bar in (self.bar, _BEYOND_DOUBT))

    def probability(self, odds: float) -> float:
        proposal = self.proposal
        return (
            ranker().probability(proposal.chance, proposal.echo, odds) if self._is_ranked else _chance(odds)
        )

    @property
    def _is_ranked(self) -> bool:
        return self.proposal.candidate is not None and not self.denies


class SentenceRoute:
    def __init__(self, facts: Facts, reader: SentenceReader, verifier: str) -> None:
        self._facts, self._reader, self._verifier = facts, reader, verifier

    def supports(
        self, question: Question, known: Sequence[Support] = (), budget: int = BUDGET
    ) -> list[Support]:
        """What whole sentences say for and against each answer, best first.

        Args:
            known: What the triples gave. The better that is, the less is tried.
            budget: The most pairs that the verifier is asked about.
        """
        # Where the triples give a long list, six more sentences add only descriptions of the same things.
        if len({each.answer for each in known if each.named and each.score >= _WELL_KNOWN}) >= _LONG_LIST:
            return []
        found = find(question, self._facts, self._reader) if budget > 0 else []
        proposals = propose_whole(found) if question.asks == "whether" else propose(found, ranker())
        supports: list[Support] = []
        # "Born in 1962" does not settle "born in [MASK]".
        known = [each for each in known if each.type != "time" or question.asks != "what"]
        trials = _trials(proposals, known, supports)
        while budget > 0 and (batch := list(islice(trials, min(budget, _AT_ONCE)))):
            odds = self._odds([(trial.proposal.sentence.resolved, trial.hypothesis) for trial in batch])
            budget -= len(batch)
            for trial, forward in zip(batch, odds, strict=True):
                if not trial.passes(forward):
                    continue
                # The verifier guesses that who owns a thing bought it, but is far surer of the reverse.
                if forward < _SURE_ODDS and (clause := trial.link.restated()):
                    # Of a pair that another verb joins, the triples have had their say.
                    if trial.proposal.candidate and question.claim:
                        continue
                    budget -= 1
                    if budget < 0 or self._odds([(trial.hypothesis, clause)])[0] > forward + _REVERSE_LEAD:
                        continue
                supports.append(_support(trial, forward))
        return sorted(supports, key=lambda support: -support.score)

    def confirm(self, question: Question, supports: Sequence[Support]) -> list[float]:
        """For each, the chance that its sentence entails the question's statement with its answer."""
        if not question.wordings:
            return [_chance(math.nan)] * len(supports)
        pairs = [
            (
                self._resolved(question, each),
                _hypothesis(filled(question.wordings[0], each.answer), each.denies, each.speaker),
            )
            for each in supports
        ]
        return [_chance(odds) for odds in self._odds(pairs)]

    def _resolved(self, question: Question, support: Support) -> str:
        fact = support.fact
        found = fact and self._facts.sentence_of(fact)
        if not (fact and found):
            return support.sentence
        names = question.names or (fact.subject,) * fact.subject_named + (fact.object,) * fact.object_named
        return in_full(found._replace(names=names), names).resolved

    def _odds(self, pairs: list[tuple[str, str]]) -> list[float]:
        return load_verifier(self._verifier).log_odds(pairs).tolist() if pairs else []


def _trials(proposals: list[Proposal], known: Sequence[Support], found: list[Support]) -> Iterator[_Trial]:
    """What is still worth asking. `found` grows meanwhile."""

    def settled(denies: bool) -> set[tuple[str, ...]]:
        sure = [*found, *(support for support in known if support.score >= _WELL_KNOWN)]
        return {words_of(support.answer) for support in sure if support.denies == denies}

    doubts = []
    for proposal in proposals:
        if proposal.candidate and proposal.chance < _CHANCE_OF_ANOTHER and settled(False):
            continue
        link = Link(proposal.match, proposal.candidate)
        bearing = link.bearing
        trial = _Trial(proposal, link, bearing == "denies")
        if words_of(proposal.answer) in settled(trial.denies) or not trial.passes(math.inf):
            continue
        if bearing == "states" or (trial.denies and link.has_the_predicate and not proposal.candidate):
            yield trial
        elif trial.denies and link.has_the_predicate:
            doubts.append(trial)
    # That somebody did not do it matters only if they are said to have done it.
    claimed = {words_of(support.answer) for support in (*known, *found) if not support.denies}
    yield from (trial for trial in doubts if words_of(trial.proposal.answer) in claimed)


def _support(trial: _Trial, odds: float) -> Support:
    proposal, link = trial.proposal, trial.link
    sentence, candidate = proposal.sentence, proposal.candidate
    verb = "denies" if trial.denies else "entails"
    path = [
        f'The sentence {verb} "{proposal.statement}" (the verifier puts it at {min(_chance(odds), 0.99):.0%})'
    ]
    if candidate and candidate.shape == "derived":
        word = proposal.match.passage.tree.span(candidate.first, candidate.last)
        path.insert(0, f'WordNet leads from "{word}" to "{candidate.text}"')
    return Support(
        answer=proposal.answer,
        type=candidate.type if candidate else None,
        named=bool(candidate and candidate.named),
        score=trial.probability(odds),
        denies=trial.denies,
        path=path,
        sentence=sentence.text,
        article=sentence.article,
        date=sentence.date,
        source=sentence.source,
        time=link.time,
        past=link.past,
        speaker=link.speaker,
    )


def _hypothesis(statement: str, denied: bool, speaker: str | None) -> str:
    if not denied:
        return statement
    # The verifier believes a source that affirms, but not one that denies.
    denial = f"It is not true that {statement}"
    return f"{denial.removesuffix('.')}, it is reported." if speaker else denial


def _chance(odds: float) -> float:
    """A pair that is too long for the verifier has no odds, and so even ones."""
    return 0.5 if math.isnan(odds) else 1 / (1 + math.exp(-odds))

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
_LEAST_ODDS = 3.0
"""The verifier's log odds from which a statement is entailed. Below them it takes the likely for the certain."""
_LEAST_ODDS_IN_OWN_WORDS = 0.5
"""The same where the sentence has every word of the question, and only the answer's place is in doubt."""
_LEAST_PROBABILITY = 0.3
_SURE_ODDS, _REVERSE_LEAD = 5.0, 1.5
_AT_ONCE = 2
_CHANCE_OF_ANOTHER = 0.4
"""Once there is an answer, what the ranker must give a further one."""
_WELL_KNOWN = 0.9
_LIKE_SENTENCES = 3


class _Trial(NamedTuple):
    proposal: Proposal
    link: Link
    denies: bool

    @property
    def hypothesis(self) -> str:
        return _hypothesis(self.proposal.statement, self.denies)

    @property
    def least_odds(self) -> float:
        match = self.proposal.match
        is_literal = all(match.same[word] for word in match.asked.words)
        return _LEAST_ODDS_IN_OWN_WORDS if is_literal and self._is_ranked else _LEAST_ODDS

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
                if not forward >= trial.least_odds or trial.probability(forward) < _LEAST_PROBABILITY:
                    continue
                # The verifier guesses that who owns a thing bought it, but is far surer of the reverse.
                if forward < _SURE_ODDS and (clause := trial.link.restated()):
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
                _hypothesis(filled(question.wordings[0], each.answer), each.denies),
            )
            for each in supports
        ]
        return [_chance(odds) for odds in self._odds(pairs)]

    def _resolved(self, question: Question, support: Support) -> str:
        names = question.names
        if not names and (fact := support.fact):
            names = [fact.subject] * fact.subject_named + [fact.object] * fact.object_named
        found = self._facts.sentences(names, support.sentence.split(), _LIKE_SENTENCES) if names else []
        return next(
            (in_full(each, names).resolved for each in found if each.text == support.sentence),
            support.sentence,
        )

    def _odds(self, pairs: list[tuple[str, str]]) -> list[float]:
        return load_verifier(self._verifier).log_odds(pairs).tolist() if pairs else []


def _trials(proposals: list[Proposal], known: Sequence[Support], found: list[Support]) -> Iterator[_Trial]:
    """What is still worth asking. `found` grows meanwhile."""
    for proposal in proposals:
        answer = words_of(proposal.answer)
        sure = [*found, *(support for support in known if support.score >= _WELL_KNOWN)]
        if proposal.candidate and proposal.chance < _CHANCE_OF_ANOTHER and any(not s.denies for s in sure):
            continue
        if _describes_an_answer(proposal, [*known, *found]):
            continue
        link = Link(proposal.match, proposal.candidate)
        bearing = link.bearing
        denies = bearing == "denies"
        if any(words_of(support.answer) == answer and support.denies == denies for support in sure):
            continue
        trial = _Trial(proposal, link, denies)
        is_possible = bearing == "states" or (denies and link.has_the_predicate)
        if is_possible and trial.probability(math.inf) >= _LEAST_PROBABILITY:
            yield trial


def _describes_an_answer(proposal: Proposal, supports: Sequence[Support]) -> bool:
    """Of 'the novel "Salt"', neither "novel" nor the whole phrase is a second answer."""
    candidate, tree = proposal.candidate, proposal.match.passage.tree
    if candidate is None or candidate.named:
        return False
    beside = [*tree.dependents(candidate.head, "appos"), *range(candidate.first, candidate.last + 1)]
    if tree.labels[candidate.head] in ("appos", "compound", "amod"):
        beside.append(tree.heads[candidate.head])
    elif tree.labels[candidate.head] == "attr":
        beside += tree.dependents(tree.heads[candidate.head], "nsubj")
    names = {words_of(tree.span(*tree.names[word])) for word in beside if word in tree.names}
    return any(words_of(support.answer) in names for support in supports)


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


def _hypothesis(statement: str, denied: bool) -> str:
    return f"It is not true that {statement}" if denied else statement


def _chance(odds: float) -> float:
    """A pair that is too long for the verifier has no odds, and so even ones."""
    return 0.5 if math.isnan(odds) else 1 / (1 + math.exp(-odds))

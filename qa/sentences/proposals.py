"""The answers that are worth the verifier's time, the likeliest first."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...pipeline.statements.claims import content_words, words_of
from ...pipeline.statements.sentence_reader import SentenceReader
from ...smoothing.lexicon import lexicon, word_set
from ..facts.store import Facts, Sentence
from ..questions.question import GAP, Question, filled
from .candidates import SIGNS_OF_A_REASON, Candidate
from .features import describe
from .matching import Match, read_asked
from .nouns import nouns
from .passage import read_passages
from .ranker import Ranker

MOST_SENTENCES = 6
_MOST_SEARCHED, _MOST_SEARCHED_FOR_A_REASON = 24, 60
LEAST_CHANCE = 0.08
"""By the ranker, of a candidate that is put to the verifier."""
_OF_THE_KIND = 0.3
"""The least chance of what WordNet knows to be of the kind that is asked for."""
_STATES_A_REASON, _MARKED_REASON = word_set("because due owing over amid for"), 0.5
_LEAST_SHARE = 0.6
"""Of the best search score, for a sentence that no name of the question singles out."""


class Found(NamedTuple):
    """A sentence of the store. The parser may divide it further, and each part has its match."""

    sentence: Sentence
    matches: list[Match]


class Option(NamedTuple):
    match: Match
    candidate: Candidate
    features: list[str]


class Proposal(NamedTuple):
    """
    Attributes:
        candidate: None for a yes/no question.
        chance: The ranker's, within this sentence.
        echo: The sum of its chances in the other sentences.
    """

    sentence: Sentence
    match: Match
    candidate: Candidate | None
    chance: float
    echo: float = 0.0

    @property
    def answer(self) -> str:
        return self.candidate.text if self.candidate else ""

    @property
    def statement(self) -> str:
        """The wording whose preposition the sentence uses, or else the first, with the answer in it."""
        wordings = self.match.asked.question.wordings
        if self.candidate is None:
            return wordings[0]
        roles = [role for _, role in self.match.passage.roles(self.candidate.head)]
        fitting = (wording for wording in wordings for role in roles if f" {role} {GAP}" in wording)
        return filled(next(fitting, wordings[0]), self.answer)


def find(question: Question, facts: Facts, reader: SentenceReader) -> list[Found]:
    """The sentences that mention all of the question's names, and have most of its words."""
    asked = read_asked(question, reader) if question.wordings else None
    if asked is None:
        return []
    words = [asked.passage.tree.words[word] for word in asked.words]
    most = _MOST_SEARCHED_FOR_A_REASON if question.asks == "why" else _MOST_SEARCHED
    sentences = [
        sentence
        for sentence in facts.sentences(question.names, [*words, question.noun or ""], most)
        if set(question.names) <= set(sentence.names) and _may_tell(sentence, question)
    ]
    if question.asks == "why":
        sentences.sort(key=lambda sentence: not _may_give_a_reason(sentence, words))
    del sentences[MOST_SENTENCES:]
    least = _LEAST_SHARE * max((sentence.score for sentence in sentences), default=0)
    sentences = [in_full(each, question.names) for each in sentences if question.names or each.score >= least]
    parsed = read_passages([sentence.resolved for sentence in sentences], reader)
    return [
        Found(sentence, [Match(asked, passage) for passage in passages])
        for sentence, passages in zip(sentences, parsed, strict=True)
        if passages
    ]


def _may_tell(sentence: Sentence, question: Question) -> bool:
    """BM25 likes a headline best that has the question's words and no others."""
    if question.asks == "whether":
        return True
    return bool(content_words(sentence.resolved) - content_words(question.wordings[0]))


def _may_give_a_reason(sentence: Sentence, words: Sequence[str]) -> bool:
    lemmas = {lexicon().lemma(word, "v") for word in re.findall(r"\w+", sentence.text.lower())}
    return content_words(" ".join(words)) <= lemmas and not SIGNS_OF_A_REASON.isdisjoint(lemmas)


def in_full(sentence: Sentence, names: Sequence[str]) -> Sentence:
    """The verifier doubts that "Lind" is Ada Lind, though the store has settled it."""
    text = sentence.resolved
    for name in set(names).intersection(sentence.names):
        surname = name.rpartition(" ")[2]
        if name not in text and surname[:1].isupper():
            text = re.sub(
                rf"(\b[A-Z][\w.]* |[\w-])?{re.escape(surname)}(?![\w-]| [A-Z])",
                lambda found, name=name: found[0] if found[1] else name,
                text,
            )
    return sentence._replace(resolved=text)


def options_of(found: Found, rank: int) -> list[Option]:
    return [
        Option(match, candidate, [*features, f"rank {rank}"])
        for match in found.matches
        for candidate, features in describe(match)
    ]


def propose(found: list[Found], ranker: Ranker) -> list[Proposal]:
    proposals = [
        proposal
        for rank, each in enumerate(found)
        for proposal in _best_wordings(each.sentence, options_of(each, rank), ranker)
    ]
    totals = defaultdict[tuple[str, ...], float](float)
    for proposal in proposals:
        totals[words_of(proposal.answer)] += proposal.chance
    echoed = [each._replace(echo=totals[words_of(each.answer)] - each.chance) for each in proposals]
    return sorted(echoed, key=lambda each: -ranker.probability(each.chance, each.echo, 0))


def _best_wordings(sentence: Sentence, options: list[Option], ranker: Ranker) -> Iterator[Proposal]:
    """Longer and shorter phrases for one thing pool their chances, and the likeliest speaks for them."""
    things: dict[object, list[tuple[float, Option]]] = {}
    for chance, option in zip(ranker.chances([each.features for each in options]), options, strict=True):
        candidate = option.candidate
        thing = (option.match, candidate.head, candidate.text if candidate.shape == "derived" else None)
        things.setdefault(thing, []).append((float(chance), option))
    for phrases in things.values():
        _, best = max(phrases, key=lambda phrase: phrase[0])
        total = max(sum(chance for chance, _ in phrases), _chance_by_wordnet(best), _chance_as_reason(best))
        if total >= LEAST_CHANCE and not _is_another_deed(best):
            yield Proposal(sentence, best.match, _with_its_day(best), total)


def _with_its_day(option: Option) -> Candidate:
    """Benchmarks are content with the year, but whoever asks "when" wants all of the date."""
    candidate, tree, question = option.candidate, option.match.passage.tree, option.match.asked.question
    for first, last in tree.dates.values() if question.asks == "when" and not question.noun else ():
        if first <= candidate.first and candidate.last <= last:
            return candidate._replace(text=tree.span(first, last), first=first, last=last)
    return candidate


def _chance_by_wordnet(option: Option) -> float:
    """On a relation that is new to it, the ranker overlooks jazz for "which music" and piano for "plays"."""
    asked, candidate = option.match.asked, option.candidate
    if not option.match.names or candidate.kind == "PERSON":
        return 0.0
    if asked.noun and nouns().is_a(candidate.lemma, asked.noun.rpartition(" ")[2]):
        return _OF_THE_KIND
    return LEAST_CHANCE if candidate.shape == "derived" and not candidate.named else 0.0


def _is_another_deed(option: Option) -> bool:
    """That Ada "reviewed a novel" tells what she did, and not what she wrote."""
    asked, tree, head = option.match.asked, option.match.passage.tree, option.candidate.head
    if asked.role != "OBJECT" or asked.governor is None or asked.passage.tree.lemmas[asked.governor] == "do":
        return False
    is_main_verb = tree.heads[head] == head and tree.pos[head] == "VERB"
    return is_main_verb and option.candidate.first == head


def _chance_as_reason(option: Option) -> float:
    """The benchmarks seldom ask why, so the ranker overlooks even a "because" on the question's own verb."""
    asked, tree, head = option.match.asked, option.match.passage.tree, option.candidate.head
    if asked.question.asks != "why" or _STATES_A_REASON.isdisjoint(tree.marker(head)):
        return 0.0
    verbs = option.match.same[asked.predicate] if asked.predicate is not None else []
    return _MARKED_REASON if tree.heads[head] in verbs else 0.0


def propose_whole(found: list[Found]) -> list[Proposal]:
    """For a yes/no question. The chance is the share of its words for which the sentence has a like one."""
    proposals = []
    for sentence, matches in found:
        match = max(matches, key=lambda each: len(each.repeated))
        words = match.asked.words
        # "Ada did not win" says nothing of whether she won the election.
        if not all(match.places[word] for word in words if word != match.asked.predicate):
            continue
        share = sum(bool(match.places[word]) + bool(match.same[word]) for word in words) / max(
            2 * len(words), 1
        )
        proposals.append(Proposal(sentence, match, None, share))
    return sorted(proposals, key=lambda each: -each.chance)

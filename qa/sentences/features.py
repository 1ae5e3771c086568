"""What the ranker is told of a candidate.

A feature is a short text. None holds a noun or a verb of the question, so that what is learned from some
relations serves for others.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from ...pipeline.rules.english import ROLE_CHANGING
from ...pipeline.rules.tree import SUBJECTS, Tree
from ...pipeline.statements.claims import content_words
from ...pipeline.wordforms import FUNCTION_WORDS
from ...smoothing.lexicon import lexicon
from .candidates import Candidate, candidates_of, may_answer
from .matching import Match
from .nouns import nouns
from .passage import unit

_COUNTS = (0, 1, 2, 3, 4, 6, 9, 14)
_SHARES = (0, 0.25, 0.4, 0.55, 0.7, 0.85, 0.99)
_COSINES = (0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.7, 0.85)
_LONGEST_PATH = 2


def describe(match: Match) -> list[tuple[Candidate, list[str]]]:
    """The sentence's candidates that say something new, each with its features."""
    shared = [*_of_question(match), *_of_sentence(match)]
    of_head = cache(lambda head: list(_of_head(match, head)))
    return [
        (
            candidate,
            [*shared, *of_head(candidate.head), *_of_kind(match, candidate), *_of_span(match, candidate)],
        )
        for candidate in candidates_of(match.passage.tree)
        if not match.only_repeats(candidate.first, candidate.last)
        if not (candidate.shape == "address" and candidate.head in match.repeated)
        if may_answer(candidate, match.passage.tree, match.asked.question.asks)
    ]


def _step(value: float, steps: Sequence[float] = _COUNTS) -> int:
    return bisect_left(steps, value)


def _plain(role: str) -> str:
    """Only a grammatical word may be named."""
    return role if role.isupper() or role in FUNCTION_WORDS else "OTHER"


def _of_question(match: Match) -> Iterator[str]:
    asked = match.asked
    yield f"asks {asked.question.asks}"
    yield f"gap {_plain(asked.role)}"
    yield f"equates {asked.equates}"
    yield f"has noun {asked.noun is not None} {asked.question.noun is not None}"


def _of_sentence(match: Match) -> Iterator[str]:
    asked = match.asked
    missing = [word for word in asked.words if not match.same[word]]
    yield f"missing {_step(len(missing))}"
    yield f"missing unlike {_step(sum(not match.places[word] for word in missing))}"
    yield f"found {_step(len(asked.words) - len(missing))}"
    if parts := [part for name in asked.names for part in name]:
        yield f"names found {_step(sum(bool(match.same[part]) for part in parts) / len(parts), _SHARES)}"
    if asked.predicate is not None:
        yield f"predicate found {bool(match.same[asked.predicate])}"
        yield f"predicate like {_step(match.likeness[asked.predicate].max(), _COSINES)}"
    yield f"sentence like {_step(float(asked.typed.meaning @ match.passage.meaning), _COSINES)}"


def _of_head(match: Match, head: int) -> Iterator[str]:
    asked, passage = match.asked, match.passage
    tree, roles = passage.tree, passage.roles(head)
    own = _plain(roles[0][1]) if roles else "NONE"
    yield f"label {tree.labels[head]}"
    yield f"tag {tree.tags[head]}"
    yield f"role {own}"
    yield f"same role {any(role == asked.role for _, role in roles)}"
    yield "roles " + " ".join(role if role.isupper() else "PREPOSITION" for role in (asked.role, own))
    yield f"head repeats {head in match.repeated}"
    yield f"in brackets {tree.words[:head].count('(') > tree.words[:head].count(')')}"
    if head not in tree.names and any(word in tree.names for word in _twins(tree, head)):
        yield "describes a name"
    if any(word in match.repeated for word in _twins(tree, head)):
        yield f"described by the question {asked.equates}"
    yield f"conjuncts {tree.has(head, 'conj')}"
    if marker := tree.marker(head):
        yield f"asks {asked.question.asks} marker {_plain(marker[0])}"
    yield f"parent {tree.labels[tree.heads[head]]}"
    yield f"verbs before {min(sum(verb < head for verb in passage.verbs), 3)}"
    if any(tree.words[child] in ROLE_CHANGING for child in tree.children[head]):
        yield "role changed"
    if (governor := asked.governor) is not None:
        above = [(word, role) for word, role in roles] or [(tree.heads[head], "")]
        word, role = max(above, key=lambda each: match.likeness[governor, each[0]])
        is_same = tree.lemmas[word] == asked.passage.tree.lemmas[governor] or word in match.same.get(
            governor, ()
        )
        yield f"governor same {is_same} {role == asked.role}"
        yield f"governor like {_step(match.likeness[governor, word], _COSINES)} {role == asked.role}"
        yield f"like governor {_step(match.likeness[governor, head], _COSINES)}"
        yield from _of_way("governor", match, head, match.places.get(governor, []))
        yield from _of_fellows(match, governor, word)
    if asked.predicate is not None and asked.predicate != governor:
        yield from _of_way("predicate", match, head, match.places[asked.predicate])
    if match.names:
        farthest = max(match.names, key=lambda heads: min(passage.distance(head, each) for each in heads))
        yield from _of_way("name", match, head, farthest)
    yield from _of_neighbourhood(match, head)
    yield from dict.fromkeys(_of_triples(match, head))


def _of_triples(match: Match, head: int) -> Iterator[str]:
    """What extraction makes of it, which may be more than the tree shows: "Ada Lind (Oslo, 1902-1980)"."""
    asked = match.asked
    wanted = {asked.passage.keys[word] for word in asked.words}
    for mention in match.passage.mentions:
        sides = (mention.subject.head, mention.object.head)
        if head in sides and sides[sides[0] == head] in match.repeated:
            has_word = not wanted.isdisjoint(content_words(mention.wording.phrase))
            has_role = mention.wording.phrase.endswith(f" {asked.role}")
            yield f"triple {has_word} {has_role} {sides[0] == head} {asked.role == 'SUBJECT'}"


def _twins(tree: Tree, word: int) -> list[int]:
    """The words that an apposition or a title makes the same thing as this one."""
    above = [tree.heads[word]] if tree.labels[word] in ("appos", "compound") else []
    return [*above, *tree.dependents(word, "appos", "compound")]


def _of_way(goal: str, match: Match, head: int, places: list[int]) -> Iterator[str]:
    """How the candidate is joined to a word of the question."""
    passage, end = match.passage, match.nearest(head, places)
    if end is None:
        yield f"{goal} absent"
        return
    tree, path = passage.tree, passage.path(head, end)
    yield f"{goal} distance {_step(passage.distance(head, end))}"
    yield f"{goal} offset {head > end} {_step(abs(head - end))}"
    between = [word for word in path[1:-1] if word not in match.repeated]
    yield f"{goal} verbs between {min(sum(tree.pos[word] == 'VERB' for word in between), 3)}"
    yield f"{goal} names between {min(sum(word in tree.names for word in between), 2)}"
    if any(tree.entities[word] == "PERSON" for word in between):
        yield f"{goal} person between"
    steps = [
        f"<{tree.labels[one]}" if tree.heads[one] == other else f">{tree.labels[other]}"
        for one, other in pairwise(path)
    ]
    if steps:
        yield f"{goal} last step {steps[-1]}"
    if len(steps) <= _LONGEST_PATH:
        yield f"{goal} path {''.join(steps)}"


def _of_fellows(match: Match, governor: int, counterpart: int) -> Iterator[str]:
    """Whether the other arguments of the gap's governor are those of the candidate's."""
    asked, passage = match.asked, match.passage
    for word, places in match.places.items():
        for own, role in asked.passage.roles(word):
            if own == governor and role != "MODIFIER":
                theirs = {
                    each for place in places for verb, each in passage.roles(place) if verb == counterpart
                }
                yield f"fellow {'same' if role in theirs else 'other' if theirs else 'apart'}"


def _of_neighbourhood(match: Match, head: int) -> Iterator[str]:
    """Whether the question's words lie as far from the candidate as they do from the gap."""
    asked, passage = match.asked, match.passage
    found = {word: places for word, places in match.places.items() if places}
    if not found or asked.gap is None:
        return
    distances = {word: min(passage.distance(head, place) for place in found[word]) for word in found}
    strain = [abs(distances[word] - asked.passage.distance(asked.gap, word)) for word in found]
    yield f"nearest {_step(min(distances.values()))}"
    yield f"farthest {_step(max(distances.values()))}"
    yield f"strain {_step(2 * sum(strain) / len(strain))}"
    sides = [any((place < head) == (word < asked.gap) for place in found[word]) for word in found]
    yield f"same side {_step(sum(sides) / len(sides), _SHARES)}"


def _of_kind(match: Match, candidate: Candidate) -> Iterator[str]:
    asked, kind, lemma = match.asked, candidate.kind, candidate.lemma
    field = nouns().field(lemma) if kind not in ("VERB", "AUX", "ADV", "PERSON") else None
    yield f"kind {kind}"
    yield f"field {field}"
    yield f"asks {asked.question.asks} kind {kind}"
    yield f"gap {_plain(asked.role)} kind {kind}"
    if field and kind == "NOUN":
        yield f"depth {_step(nouns().depth(lemma), (4, 5, 6, 7, 8, 10))}"
        yield f"common {_step(lexicon().count(lemma, 'n'), (0, 3, 10, 30, 100))}"
    if candidate.shape == "derived":
        yield f"derived {match.passage.tree.pos[candidate.head]} {kind}"
    elif nouns().behind(lemma):
        yield "has a noun behind"
    if noun := asked.noun:
        noun = noun.rpartition(" ")[2]
        wanted = nouns().field(noun)
        yield f"is a {nouns().is_a(lemma, noun)}"
        yield f"same field {field == wanted}"
        yield f"wants {wanted} kind {kind}"
        tree = match.passage.tree
        beside = [tree.heads[candidate.head], *tree.children[candidate.head]]
        yield f"beside noun {any(tree.lemmas[word] == noun for word in beside)}"


def _of_span(match: Match, candidate: Candidate) -> Iterator[str]:
    asked, passage = match.asked, match.passage
    tree, first, last = passage.tree, candidate.first, candidate.last
    inside = range(first, last + 1)
    yield f"shape {candidate.shape}"
    yield f"asks {asked.question.asks} shape {candidate.shape}"
    yield f"length {_step(len(inside))}"
    yield f"repeats {min(sum(word in match.repeated for word in inside), 3)}"
    if all(word in match.repeated for word in inside):
        yield "namesake"
    if any(subject not in inside for subject in tree.dependents(candidate.head, *SUBJECTS)):
        yield f"asks {asked.question.asks} without its subject"
    yield f"opens with {tree.pos[first]}"
    yield f"after {tree.pos[first - 1] if first else None} {first - 1 in match.repeated}"
    yield f"before {tree.pos[last + 1] if last + 1 < len(tree) else None} {last + 1 in match.repeated}"
    yield f"capital {candidate.text[0].isupper()}"
    if "," in tree.words[first:last]:
        yield "has a comma"
    if any(head in inside for heads in match.names for head in heads):
        yield "holds a name of the question"
    if (gap := asked.gap) is None:
        return
    wording = asked.passage.tree.lemmas
    yield f"same before {_run(wording[:gap][::-1], tree.lemmas[:first][::-1])}"
    yield f"same after {_run(wording[gap + 1 : -1], tree.lemmas[last + 1 :])}"
    vector = unit(passage.vectors[first : last + 1].sum(0))
    yield f"like gap {_step(float(asked.passage.vectors[gap] @ vector), _COSINES)}"
    if asked.sought is not None:
        likeness = float(asked.sought @ passage.vectors[candidate.head])
        yield f"like sought {asked.noun is not None} {_step(likeness, _COSINES)}"
    if asked.words:
        yield f"like words {_step(float(np.max(asked.passage.vectors[asked.words] @ vector)), _COSINES)}"


def _run(wording: list[str], sentence: list[str]) -> int:
    """How many words the two begin with in common, articles and commas apart, up to three."""
    one, other = (
        [word for word in words[:6] if word not in ("a", "an", "the", ",")] for words in (wording, sentence)
    )
    pairs = list(zip(one[:3], other, strict=False))
    return next((count for count, (left, right) in enumerate(pairs) if left != right), len(pairs))

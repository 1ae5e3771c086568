"""Statements as phrases."""

from collections.abc import Mapping, Sequence

from ...common import QueryError
from ...pipeline.statements.claims import Argument, Claim, Statement
from ...qa.reader import LONGEST_QUERY, Reader
from ...qa.rules.model import Atom, Y
from ...qa.rules.syntax import VARIABLE, Mistake
from ...qa.rules.wordings import Wording, read_wordings
from .phrases import Phrase, filled

_ADVICE = 'Give two simple statements about the same things, such as "X bought Y" and "X owns Y".'


def phrase_of(atom: Atom, things: Mapping[str, Argument]) -> Phrase:
    """`things` has what stands in the place of a variable, by its key."""
    written = [things[term].text if isinstance(term, str) else "" for term in atom.terms]
    variable = next(term for term in atom.terms if isinstance(term, int))
    return Phrase(filled(atom.relation, *written), variable == Y)


def read_pairs(pairs: Sequence[Sequence[str]], reader: Reader) -> list[tuple[Phrase, Phrase]]:
    """Statements with X or Y are read as a rule's are, so that they get the regions that the rules taught."""
    for pair in pairs:
        if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(side, str) for side in pair):
            raise QueryError(f"A pair is a premise and a hypothesis, each as text. {_ADVICE}")
        if max(map(len, pair)) > LONGEST_QUERY:
            raise QueryError(f"A statement may have at most {LONGEST_QUERY:,} characters. {_ADVICE}")
    tidy = [tuple(" ".join(side.split()).rstrip(".。") for side in pair) for pair in pairs]
    general = {pair for pair in tidy if all(map(VARIABLE.search, pair))}
    wordings = read_wordings((side for pair in general for side in pair), reader)
    found = {pair: tuple(_of_wording(side, wordings[side]) for side in pair) for pair in general}
    named = [pair for pair in dict.fromkeys(tidy) if pair not in general]
    for pair, read in zip(named, reader.read_pairs(named), strict=True):
        found[pair] = _of_claims(_one_claim(pair[0], read.premise), _one_claim(pair[1], read.hypothesis))
    return [(found[pair][0], found[pair][1]) for pair in tidy]


def _of_wording(text: str, wording: Wording | Mistake) -> Phrase:
    if isinstance(wording, Mistake):
        raise QueryError(f"{text!r} is not one plain fact about X, or X and Y. {_ADVICE}")
    if wording.negated:
        raise _without_region(text)
    return phrase_of(wording.atom, wording.things)


def _one_claim(text: str, statement: Statement | QueryError) -> Claim:
    if isinstance(statement, QueryError):
        raise QueryError(f"No relation was found in {text!r}. {_ADVICE}") from statement
    claim, *others = statement.required
    if others or claim.negated or claim.stance != "fact" or claim.qualifiers:
        raise _without_region(text)
    return claim


def _of_claims(premise: Claim, hypothesis: Claim) -> tuple[Phrase, ...]:
    """The arguments that both have become X and Y."""
    sides = [(claim.subject, claim.object) for claim in (premise, hypothesis)]
    shared = [each.words for each in sides[0] if any(each.words == other.words for other in sides[1])]
    if not shared:
        raise QueryError(f'"{premise}" and "{hypothesis}" have no subject or object in common. {_ADVICE}')
    things = {each.text: each for side in sides for each in side}
    terms = [
        [shared.index(each.words) if each.words in shared else each.text for each in side] for side in sides
    ]
    return tuple(
        phrase_of(Atom(subject, claim.relation, object), things)
        for claim, (subject, object) in zip((premise, hypothesis), terms, strict=True)
    )


def _without_region(text: str) -> QueryError:
    return QueryError(
        f'{text!r} has no region: only one plain fact has, with no "not", plan, time or adverb. '
        "Simplify it, or use `postulate entails`."
    )

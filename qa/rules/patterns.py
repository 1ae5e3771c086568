"""Counts how well the facts between names keep to each kind of rule."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from ...eg import THING, slots_of
from ...pipeline.stored import Build
from ...smoothing.opposites import are_opposites, shape_of
from .beliefs import read_facts
from .model import IS, Atom, Kind, Rule, X, Y
from .rules import key_of

_MOST_RELATIONS = 2000
"""The commonest are examined."""
_MOST_PATHS = 2_000_000

# A text tells few of the facts that hold, so a rule that concludes one can never come near 1.
_LEAST: dict[Kind, float] = {
    "symmetric": 0.3,
    "transitive": 0.5,
    "implies": 0.5,
    "inverse": 0.5,
    "functional": 0.85,
    "types": 0.9,
    "asymmetric": 0.96,
    "excludes": 0.95,
}
_LEAST_BALANCE = 0.28
"""The chance that two sentences about one couple differ in order. It is 0.5 for a symmetric relation."""
_FEW_FACTS = 5000
"""Among so few, hardly anything is told twice, and a functional rule has to be judged without that."""
_LEAST_OVERLAP = 0.15
"""The share of pairs that could be turned round, below which "asymmetric" says no more than the types."""


class Pattern(NamedTuple):
    """`support` cases bear the rule out, and they are `confidence` of all that test it."""

    rule: Rule
    support: int
    confidence: float


class _Pairs(NamedTuple):
    """One relation's distinct pairs, with their counts of distinct sentences and the types of each side.

    `read_from` has the numbers of all those sentences.
    """

    relation: str
    subjects: np.ndarray
    objects: np.ndarray
    sentences: np.ndarray
    types: tuple[np.ndarray, np.ndarray]
    read_from: np.ndarray

    @property
    def codes(self) -> np.ndarray:
        return self.subjects << 32 | self.objects

    @property
    def reversed_codes(self) -> np.ndarray:
        return self.objects << 32 | self.subjects


class Patterns:
    """
    Attributes:
        predicates: Some predicates as written, for each relation.
    """

    def __init__(self, build: Build, least_support: int | None) -> None:
        from pyarrow.dataset import field

        wanted = (
            field("subject_named") & field("object_named") & ~field("negated") & (field("relation") != IS)
        )
        columns = [
            "relation",
            "subject_key",
            "object_key",
            "subject_type",
            "object_type",
            "sentence",
            "predicate_text",
        ]
        table = read_facts(build, columns, wanted & (field("subject_key") != field("object_key")))
        relations, (relation,) = _numbered(table, "relation")
        _, (subject, other) = _numbered(table, "subject_key", "object_key")
        self._types, kinds = _numbered(table, "subject_type", "object_type")
        _, (sentence,) = _numbered(table, "sentence")
        predicates, (predicate,) = _numbered(table, "predicate_text")
        self._is_small = len(table) < _FEW_FACTS
        # Among thousands of relations, some keep to a rule five times by chance.
        self._least = least_support or (5 if self._is_small else 12)
        order, sizes = np.argsort(relation, kind="stable"), np.bincount(relation)
        starts = np.cumsum(sizes) - sizes
        self._pairs: list[_Pairs] = []
        self.predicates: dict[str, list[str]] = {}
        for number in np.argsort(-sizes, kind="stable")[:_MOST_RELATIONS]:
            rows, name = order[starts[number] : starts[number] + sizes[number]], relations[number].as_py()
            # Copies of a sentence count once.
            rows = rows[
                np.unique(np.c_[subject[rows], other[rows], sentence[rows]], axis=0, return_index=True)[1]
            ]
            _, at, counts = np.unique(
                subject[rows] << 32 | other[rows], return_index=True, return_counts=True
            )
            if len(at) >= self._least:
                first = rows[at]
                self._pairs.append(
                    _Pairs(
                        name,
                        subject[first],
                        other[first],
                        counts,
                        (kinds[0][first], kinds[1][first]),
                        np.unique(sentence[rows]),
                    )
                )
                self.predicates[name] = predicates.take(predicate[first[:50]]).to_pylist()

    def __iter__(self) -> Iterator[Pattern]:
        tests = (self._symmetry, self._functions, self._transitivity, self._argument_types)
        found = [pattern for pairs in self._pairs for test in tests for pattern in test(pairs)]
        for pattern in (*found, *self._inclusions(), *self._exclusions()):
            if pattern.support >= self._least and pattern.confidence >= _LEAST[pattern.rule.kind]:
                yield pattern

    def _symmetry(self, pairs: _Pairs) -> Iterator[Pattern]:
        """Only two things that are told of twice can be told of in both orders."""
        low, high = np.minimum(pairs.subjects, pairs.objects), np.maximum(pairs.subjects, pairs.objects)
        _, couple, orders = np.unique(low << 32 | high, return_inverse=True, return_counts=True)
        told, upwards = (np.bincount(couple, pairs.sentences * own) for own in (1, pairs.subjects == low))
        both, repeated = int((orders == 2).sum()), int((told > 1).sum())
        # Rivals who are often in the news attack each other, but one of them does most of the attacking.
        differing = (2 * upwards * (told - upwards))[told > 1] / (told * (told - 1))[told > 1]
        if repeated and differing.mean() >= _LEAST_BALANCE:
            yield _pattern("symmetric", pairs, both, repeated)
        could_turn = np.isin(pairs.subjects, pairs.objects) & np.isin(pairs.objects, pairs.subjects)
        # Half of a symmetric relation's pairs would go one way by chance, so this takes more of them.
        if could_turn.mean() >= _LEAST_OVERLAP and repeated >= 2 * self._least:
            yield _pattern("asymmetric", pairs, repeated - both, repeated)

    def _functions(self, pairs: _Pairs) -> Iterator[Pattern]:
        """Only a thing that is told of twice could have two values. Failing those, values must be shared."""
        for side, (keys, values) in enumerate(
            ((pairs.objects, pairs.subjects), (pairs.subjects, pairs.objects))
        ):
            _, key, counts = np.unique(keys, return_inverse=True, return_counts=True)
            tested = counts[np.bincount(key, pairs.sentences) > 1]
            shares = np.unique(values, return_counts=True)[1] / len(values)
            if self._is_small and len(tested) < self._least and len(counts) >= 2 * len(shares):
                tested = counts
            # Where nearly every fact has one value, two facts agree by chance.
            if shares.max() > 0.5:
                continue
            pattern = _pattern("functional", pairs, int((tested == 1).sum()), len(tested))
            yield pattern._replace(rule=pattern.rule._replace(side=side))

    def _transitivity(self, pairs: _Pairs) -> Iterator[Pattern]:
        things, ends = np.unique(np.r_[pairs.subjects, pairs.objects], return_inverse=True)
        links = sparse.csr_array(
            (np.ones(len(pairs.subjects)), ends.reshape(2, -1)), shape=(len(things),) * 2
        )
        through = links.sum(axis=0) * links.sum(axis=1)
        if np.count_nonzero(through) >= 3 and through.sum() <= _MOST_PATHS:
            reached = sparse.csr_array((links @ links) > 0)
            chains = reached.nnz - int(reached.diagonal().sum())
            yield _pattern("transitive", pairs, int(reached.multiply(links).sum()), chains)

    def _argument_types(self, pairs: _Pairs) -> Iterator[Pattern]:
        fits, classes = np.ones(len(pairs.subjects), bool), []
        names = np.array(self._types.to_pylist())
        for kinds in pairs.types:
            usual, is_unknown = np.bincount(kinds).argmax(), names[kinds] == THING
            is_usual = (kinds == usual) | is_unknown
            is_telling = names[usual] != THING and is_usual.mean() >= _LEAST["types"]
            classes.append((key_of(str(names[usual])),) if is_telling else ())
            fits &= is_usual | (not is_telling)
        # "Is a law professor at" would only repeat "is a professor at".
        if all(classes) and len(slots_of(pairs.relation)[1].words) <= 2:
            pattern = _pattern("types", pairs, int(fits.sum()), len(fits))
            yield pattern._replace(rule=pattern.rule._replace(classes=(classes[0], classes[1])))

    def _inclusions(self) -> Iterator[Pattern]:
        if not self._pairs:
            return
        sizes = [len(pairs.subjects) for pairs in self._pairs]
        codes = [pairs.codes for pairs in self._pairs] + [pairs.reversed_codes for pairs in self._pairs]
        _, columns = np.unique(np.concatenate(codes), return_inverse=True)
        rows = np.repeat(np.arange(len(codes)), sizes * 2)
        holds = sparse.csr_array((np.ones(len(rows), np.int64), (rows, columns)))
        shared = (holds[: len(sizes)] @ holds.T).tocoo()
        cells: Iterator[tuple[int, int, int]] = zip(
            shared.row.tolist(), shared.col.tolist(), shared.data.tolist(), strict=True
        )
        for one, column, count in cells:
            turned, other = divmod(column, len(sizes))
            if one == other or count < max(self._least, sizes[one] * _LEAST["implies"]):
                continue
            # "Sent a letter to" and "sent to" are two readings of one sentence.
            if 2 * np.isin(self._pairs[one].read_from, self._pairs[other].read_from).sum() > count:
                continue
            second = Atom(X, self._pairs[other].relation, Y)
            is_mutual = turned and count / max(sizes[one], sizes[other]) >= _LEAST["inverse"]
            if not is_mutual:
                yield _pattern(
                    "implies", self._pairs[one], count, sizes[one], second.reversed if turned else second
                )
            elif one < other:
                yield _pattern(
                    "inverse", self._pairs[one], count, max(sizes[one], sizes[other]), second.reversed
                )

    def _exclusions(self) -> Iterator[Pattern]:
        """Nearly any two relations share no pair, so only opposites that share things are tested."""
        by_role: dict[str, list[_Pairs]] = defaultdict(list)
        for pairs in self._pairs:
            for other in by_role[shape_of(pairs.relation).role]:
                if _are_contraries(other.relation, pairs.relation):
                    could_meet = sum(
                        int((np.isin(one.subjects, two.subjects) & np.isin(one.objects, two.objects)).sum())
                        for one, two in ((pairs, other), (other, pairs))
                    )
                    met = 2 * int(np.isin(pairs.codes, other.codes).sum())
                    yield _pattern(
                        "excludes", other, could_meet - met, could_meet, Atom(X, pairs.relation, Y)
                    )
            by_role[shape_of(pairs.relation).role].append(pairs)


def _are_contraries(one: str, other: str) -> bool:
    """Opposites that differ in one word. Who flies to a place may also fly from it."""
    if not are_opposites(one, other):
        return False
    differing = shape_of(one).words ^ shape_of(other).words
    return len(differing) == 2 and "from" not in differing


def _pattern(kind: Kind, pairs: _Pairs, support: int, cases: int, *others: Atom) -> Pattern:
    return Pattern(
        Rule(kind, 0, "", (Atom(X, pairs.relation, Y), *others)), support, support / max(int(cases), 1)
    )


def _numbered(table: pa.Table, *columns: str) -> tuple[pa.Array, list[np.ndarray]]:
    """The distinct values of these columns, and each column as numbers of them."""
    chunks = [chunk for column in columns for chunk in table[column].chunks]
    encoded = (
        pa.chunked_array(chunks, pa.string()).cast(pa.large_string()).combine_chunks().dictionary_encode()
    )
    return encoded.dictionary, np.split(encoded.indices.to_numpy().astype(np.int64), len(columns))

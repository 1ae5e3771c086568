"""Counts how well the facts between names keep to each kind of rule."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from ...eg import THING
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
    "functional": 0.9,
    "types": 0.9,
    "asymmetric": 0.98,
    "excludes": 0.95,
}
_LEAST_OVERLAP = 0.25
"""The share of pairs that could be turned round, below which "asymmetric" says no more than the types."""


class Pattern(NamedTuple):
    """`support` cases bear the rule out, and they are `confidence` of all that test it."""

    rule: Rule
    support: int
    confidence: float


class _Pairs(NamedTuple):
    """One relation's distinct pairs, with their counts of distinct sentences, and the types of each side."""

    relation: str
    subjects: np.ndarray
    objects: np.ndarray
    sentences: np.ndarray
    types: tuple[np.ndarray, np.ndarray]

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

    def __init__(self, build: Build, least_support: int) -> None:
        from pyarrow.dataset import field

        self._least = least_support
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
            if len(at) >= least_support:
                first = rows[at]
                self._pairs.append(
                    _Pairs(name, subject[first], other[first], counts, (kinds[0][first], kinds[1][first]))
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
        both, repeated = int((orders == 2).sum()), int((np.bincount(couple, pairs.sentences) > 1).sum())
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
            if len(tested) < self._least and len(counts) >= 2 * max(len(np.unique(values)), self._least):
                tested = counts
            pattern = _pattern("functional", pairs, int((tested == 1).sum()), len(tested))
            yield pattern._replace(rule=pattern.rule._replace(side=side))

    def _transitivity(self, pairs: _Pairs) -> Iterator[Pattern]:
        things, ends = np.unique(np.r_[pairs.subjects, pairs.objects], return_inverse=True)
        links = sparse.csr_array(
            (np.ones(len(pairs.subjects)), ends.reshape(2, -1)), shape=(len(things),) * 2
        )
        through = links.sum(axis=0) * links.sum(axis=1)
        if np.count_nonzero(through) >= 3 and through.sum() <= _MOST_PATHS:
            reached = (links @ links) > 0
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
        if all(classes):
            pattern = _pattern("types", pairs, int(fits.sum()), len(fits))
            yield pattern._replace(rule=pattern.rule._replace(classes=(classes[0], classes[1])))

    def _inclusions(self) -> Iterator[Pattern]:
        if not self._pairs:
            return
        sizes = np.array([len(pairs.subjects) for pairs in self._pairs])
        codes = [pairs.codes for pairs in self._pairs] + [pairs.reversed_codes for pairs in self._pairs]
        _, columns = np.unique(np.concatenate(codes), return_inverse=True)
        rows = np.repeat(np.arange(len(codes)), np.r_[sizes, sizes])
        holds = sparse.csr_array((np.ones(len(rows), np.int64), (rows, columns)))
        shared = (holds[: len(sizes)] @ holds.T).tocoo()
        for one, column, count in zip(
            shared.row.tolist(), shared.col.tolist(), shared.data.tolist(), strict=True
        ):
            turned, other = divmod(column, len(sizes))
            if one == other or count < self._least:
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
                if are_opposites(other.relation, pairs.relation):
                    could_meet = sum(
                        int((np.isin(one.subjects, two.subjects) | np.isin(one.objects, two.objects)).sum())
                        for one, two in ((pairs, other), (other, pairs))
                    )
                    met = 2 * int(np.isin(pairs.codes, other.codes).sum())
                    yield _pattern(
                        "excludes", other, could_meet - met, could_meet, Atom(X, pairs.relation, Y)
                    )
            by_role[shape_of(pairs.relation).role].append(pairs)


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

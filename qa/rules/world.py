"""What grounding needs to know of a build: its times, its places and its things' types."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from ...pipeline.stored import Build
from ..facts.store import Facts
from ..facts.times import Period, same_time
from .beliefs import BuildBeliefs
from .grounding import World
from .model import IS
from .rivals import Value, are_rivals, value_of
from .rules import Rules

_MOST_PERIODS = 1000
"""Those of one thing that are compared with each other."""
_LEVELS_OF_PLACES = 3


class BuildWorld(World):
    """
    Attributes:
        is_complete: False if one thing had values at too many times for all to be compared.
    """

    def __init__(self, build: Build, rules: Rules, beliefs: BuildBeliefs) -> None:
        self._build, self._rules, self._beliefs = build, rules, beliefs
        self._values = lru_cache(maxsize=None)(self._value)
        self._misfits = lru_cache(maxsize=None)(self._is_of_another_type)
        self.is_complete = True

    def meet(self, one: Period, other: Period) -> Period | None:
        if one == other:
            return one
        if not same_time(one, other):
            return None
        first = max(filter(None, (one.first, other.first)), default=None)
        last = min(filter(None, (one.last, other.last)), default=None)
        if first and last and last < first:
            # Articles that are a few days apart speak of one present.
            first, last = last, first
        return Period(first, last, one.stated and other.stated, None)

    def moments(self, times: list[Period]) -> Iterable[Sequence[Period]]:
        if all(time.first is None and not time.occasions for time in times):
            return [times]
        times = sorted(times, key=lambda time: (time.last is None, str(time.last), str(time)))
        self.is_complete &= len(times) <= _MOST_PERIODS
        runs = (times[start : start + _MOST_PERIODS] for start in range(0, len(times), _MOST_PERIODS))
        return (moment for run in runs for moment in _cliques(run))

    def rivals(self, key: str, values: list[str]) -> Iterator[Sequence[str]]:
        """Most values are rivals of each other. Only those that may hold another are compared one by one."""
        if key not in self._beliefs.mentions or not self._beliefs.mentions[key].named:
            return
        by_sort: dict[str | None, dict[str, Value]] = defaultdict(dict)
        for thing in values:
            by_sort[self._values(thing).sort][thing] = self._values(thing)
        by_sort.pop(None, None)
        for own in by_sort.values():
            wide = _wide(own)
            narrow = [thing for thing in own if thing not in wide]
            yield narrow
            for thing in wide:
                yield [thing, *(other for other in narrow if are_rivals(own[thing], own[other]))]
            yield from (pair for pair in combinations(wide, 2) if are_rivals(own[pair[0]], own[pair[1]]))

    def misfits(self, thing: str, classes: tuple[str, ...]) -> bool:
        return self._misfits(thing, classes)

    def _is_of_another_type(self, thing: str, classes: tuple[str, ...]) -> bool:
        """Its mentions here, its commonest type and what the text calls it must all agree."""
        mention, rules = self._beliefs.mentions.get(thing), self._rules
        if mention is None or any(rules.fits(kind, classes) for kind in self._beliefs.types[thing]):
            return False
        said = [mention.key] if not mention.named else self._classes.get(thing, [])
        if any(rules.is_a(kind, wanted) for kind in said for wanted in classes):
            return False
        return not (mention.named and rules.fits(self._facts.type_of(mention.name), classes))

    def _value(self, thing: str) -> Value:
        mention = self._beliefs.mentions.get(thing)
        argument = mention.argument() if mention else self._rules.things[thing]
        around = {thing}
        for _ in range(_LEVELS_OF_PLACES if argument.named else 0):
            around |= {whole for part in around for whole in self._containers.get(part, ())}
        return value_of(argument, around)

    @cached_property
    def _containers(self) -> dict[str, set[str]]:
        return self._beliefs.containers()

    @cached_property
    def _classes(self) -> dict[str, list[str]]:
        said = defaultdict(list)
        for (subject, relation, kind), negated, _ in self._beliefs.beliefs:
            if relation == IS and not negated:
                said[subject].append(kind)
        return said

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self._build)


def _wide(values: dict[str, Value]) -> dict[str, None]:
    """The values that may hold another, or be a vaguer form of it. Any two of the rest are rivals."""
    bearers: dict[object, list[Value]] = defaultdict(list)
    for value in values.values():
        for mark in (*value.around, *(("name", name) for name in value.names), *value.words):
            bearers[mark].append(value)

    def is_wide(value: Value) -> bool:
        if (
            value.is_broad
            or not value.words
            or any(len(bearers[mark]) > 1 for mark in (("name", value.name), *value.places))
        ):
            return True
        rarest = min((bearers[word] for word in value.words), key=len)
        return any(value.words <= other.words for other in rarest if other is not value)

    return {thing: None for thing, value in values.items() if is_wide(value)}


def _cliques(times: list[Period]) -> Iterator[list[Period]]:
    """Each time with the later ones that it meets, in groups that meet throughout. Sets are bit masks."""
    meeting = [0] * len(times)
    for one, other in combinations(range(len(times)), 2):
        if same_time(times[one], times[other]):
            meeting[one] |= 1 << other
            meeting[other] |= 1 << one
    given: list[int] = []
    for at in range(len(times)):
        groups: list[int] = []
        for later in range(at + 1, len(times)):
            if meeting[at] >> later & 1:
                fitting = next(
                    (n for n, group in enumerate(groups) if group & meeting[later] == group), len(groups)
                )
                groups[fitting : fitting + 1] = [sum(groups[fitting : fitting + 1]) | 1 << later]
        for group in (group | 1 << at for group in groups or [0]):
            if not any(group & earlier == group for earlier in reversed(given)):
                given.append(group)
                yield [time for number, time in enumerate(times) if group >> number & 1]

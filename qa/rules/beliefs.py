"""The facts of a build that bear on some rules, as beliefs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...common import BuildError
from ...eg import Triple
from ...pipeline.rules.arguments import name_key
from ...pipeline.statements.claims import Argument, is_past, words_of
from ...pipeline.stored import Build
from ..facts.names import group_names
from ..facts.times import Period, period_of, same_time
from .grounding import Belief
from .model import IS, Atom
from .rivals import is_containment
from .rules import Rules, key_of

if TYPE_CHECKING:
    import pyarrow as pa
    from pyarrow.dataset import Expression

_PARTS = ("", "_text", "_key", "_type", "_named")
_ROWS_AT_ONCE = 50_000
_INDEFINITE = re.compile(r"(?i)(an?|another|some|one|other|several|many|any)\s")
_DEFINITE = re.compile(r"(?i)(the|this|that|these|those|his|her|its|their)\s")


class Mention(NamedTuple):
    """One side of a triple."""

    name: str
    text: str
    key: str
    type: str
    named: bool

    @property
    def phrase(self) -> str:
        """As it is written, unless that is a name or a pronoun."""
        is_written = not self.named and not set(words_of(self.name)).isdisjoint(words_of(self.text))
        return self.text if is_written else self.name

    def argument(self) -> Argument:
        head = self.name if self.named or self.key.startswith("<") else self.key
        return Argument.of(self.phrase, head, self.type, self.named)


def read_facts(build: Build, columns: Sequence[str], wanted: "Expression") -> "pa.Table":
    """The asserted triples that have two things as their sides, and are `wanted`."""
    import pyarrow as pa
    from pyarrow.dataset import field

    is_fact = field("asserted") & (field("subject_key") != "") & (field("object_key") != "")
    try:
        return build.triples().to_table(columns=list(columns), filter=is_fact & wanted)
    except (OSError, pa.ArrowException) as error:
        build.verify()
        raise BuildError(f"The facts of {build.path} cannot be read: {error}") from error


def rows_of(table: "pa.Table", columns: Sequence[str]) -> Iterator[tuple]:
    for batch in table.select(list(columns)).to_batches(_ROWS_AT_ONCE):
        yield from zip(*batch.to_pydict().values(), strict=True)


class BuildBeliefs:
    """A belief is all the triples that state one thing, with one polarity, of one time.

    Attributes:
        mentions: For each thing, the first mention of its usual name.
        types: For each thing, the types that its mentions were given.
    """

    def __init__(self, build: Build, rules: Rules) -> None:
        from pyarrow.dataset import field

        self._build, self._rules = build, rules
        atoms = {atom for rule in rules for atom in rule.atoms}
        self._general = {atom.relation for atom in atoms if len(atom.variables) == 2}
        atoms |= {clause.conclusion for clause in rules.clauses}
        self._constants: dict[tuple[str, int, str], list[str]] = defaultdict(list)
        for atom in sorted(atoms, key=lambda atom: (-len(str(atom)), str(atom))):
            for side, term in enumerate(atom.terms):
                if isinstance(term, str):
                    self._constants[atom.relation, side, "".join(rules.things[term].head[-1:])].append(term)
        relations = sorted({atom.relation for atom in atoms} or [IS])
        self._table = self._bearing(read_facts(build, Triple._fields, field("relation").isin(relations)))
        if build.is_from_triples:
            self._table = _with_labels_as_names(self._table)
        self._usual = group_names(self._names())
        self._surnames = Counter(
            name.split()[-1] for name in set(self._usual.values()) if " " in name.strip()
        )
        self.mentions: dict[str, Mention] = {}
        self.types: dict[str, Counter[str]] = defaultdict(Counter)
        self.beliefs: list[Belief] = []
        self._rows: list[list[int]] = []
        for (atom, negated), periods in self._statements().items():
            for cluster in _clusters(periods):
                self.beliefs.append(Belief(atom, negated, _hull(cluster)))
                self._rows.append(sorted(row for period in cluster for row in periods[period]))

    def triples(self, beliefs: Sequence[int]) -> dict[int, list[Triple]]:
        import pyarrow as pa

        rows = pa.array([row for belief in beliefs for row in self._rows[belief]], pa.int64())
        triples = map(Triple._make, rows_of(self._table.take(rows), Triple._fields))
        return {belief: [next(triples) for _ in self._rows[belief]] for belief in beliefs}

    def containers(self) -> dict[str, set[str]]:
        """The places that the corpus puts each name in, by their keys."""
        import pyarrow.compute as pc
        from pyarrow.dataset import field

        ending = pc.match_substring_regex(field("relation"), r"\.(in|of|within)\.2\)$")  # pyright: ignore[reportAttributeAccessIssue]
        wanted = field("subject_named") & field("object_named") & ~field("negated") & ending
        columns = ["relation", "subject", "object"]
        found: dict[str, set[str]] = defaultdict(set)
        for relation, part, whole in rows_of(read_facts(self._build, columns, wanted), columns):
            if is_containment(relation):
                found[self._key(part)].add(self._key(whole))
        return found

    def _bearing(self, table: "pa.Table") -> "pa.Table":
        """Of a relation that the rules use only with certain things, the triples that may have one."""
        import pyarrow as pa
        from pyarrow.dataset import field

        wanted = field("relation").isin(pa.array(self._general, pa.string()))
        for side in {side for _, side, _ in self._constants}:
            column, heads = ("subject_key", "object_key")[side], {head for *_, head in self._constants}
            keys = [key for key in table[column].unique().to_pylist() if _last_word(key) in heads]
            wanted |= field(column).isin(pa.array(keys, pa.string()))
        return table.filter(wanted)

    def _names(self) -> Counter[str]:
        sides = (rows_of(self._table, [side, f"{side}_named"]) for side in ("subject", "object"))
        return Counter(name for side in sides for name, named in side if named)

    def _statements(self) -> dict[tuple[Atom, bool], dict[Period, list[int]]]:
        columns = [f"{side}{part}" for side in ("subject", "object") for part in _PARTS]
        columns += ["relation", "negated", "predicate_text", "time", "date", "article", "position"]
        statements: dict[tuple[Atom, bool], dict[Period, list[int]]] = defaultdict(dict)
        for number, row in enumerate(rows_of(self._table, columns)):
            sides = Mention(*row[:5]), Mention(*row[5:10])
            relation, negated, predicate, time, date, article, position = row[10:]
            first, second = (
                self._constant(sides[side], relation, side, negated)
                or self._thing(sides[side], side, sides[0].named, article, position)
                for side in (0, 1)
            )
            # "The company sued the company" is about two companies.
            if first != second or sides[0].named:
                periods = statements[Atom(first, relation, second), negated]
                # "The bill" is the bill of the day, whatever the tense.
                is_topical = str(second).endswith("@") and _DEFINITE.match(sides[1].text)
                past = is_past(predicate) and not (is_topical and not time)
                periods.setdefault(period_of(time, date, past), []).append(number)
                for thing, mention in zip((first, second), sides, strict=True):
                    self.types[thing][mention.type] += 1
                    if thing not in self.mentions:
                        self.mentions[thing] = mention._replace(
                            name=self._usual.get(mention.name, mention.name)
                        )
        return statements

    def _constant(self, mention: Mention, relation: str, side: int, negated: bool) -> str | None:
        """The longest of a rule's own terms that this is: a guide dog is a dog."""
        if not self._constants:
            return None
        for key in self._constants.get((relation, side, _last_word(mention.key)), ()):
            argument, thing = mention.argument(), self._rules.things[key]
            if argument.words == thing.words or (not negated and argument.falls_under(thing)):
                return key
        return None

    def _thing(
        self, mention: Mention, side: int, has_named_subject: bool, article: str, position: int
    ) -> str:
        """A description means one thing only within its article, or as what a name does something to."""
        if mention.named and mention.type == "people":
            # Some Norwegians may be for what others are against.
            return f"{self._key(mention.name)}@{article}@{position}@{side}"
        if mention.named:
            # A surname that several bear may mean another of them in each article.
            is_shared = mention.type == "person" and self._surnames[self._usual[mention.name]] > 1
            return self._key(mention.name) + (f"@{article}" if is_shared else "")
        phrase = mention.phrase
        if _INDEFINITE.match(phrase) and not mention.key.startswith("<"):
            return f"{key_of(phrase)}@{article}@{position}@{side}"
        return f"{key_of(phrase)}@" if side and has_named_subject else f"{key_of(phrase)}@{article}"

    def _key(self, name: str) -> str:
        usual = self._usual.get(name, name)
        return key_of(usual) if key_of(usual) in self._rules.things else name_key(usual)


def _with_labels_as_names(table: "pa.Table") -> "pa.Table":
    """In a table of triples without sentences, "engine" means the same thing in every row."""
    import pyarrow as pa

    is_bare = [not sentence for sentence in table["sentence"].to_pylist()]
    for column in ("subject_named", "object_named"):
        named = pa.array(map(max, is_bare, table[column].to_pylist()), pa.bool_())
        table = table.set_column(table.column_names.index(column), column, named)
    return table


def _last_word(key: str) -> str:
    return "".join(words_of(key)[-1:])


def _clusters(periods: Iterable[Period]) -> list[list[Period]]:
    """The periods that are linked by overlapping."""
    clusters: list[list[Period]] = []
    for period in periods:
        linked = [own for own in clusters if any(same_time(period, other) for other in reversed(own))]
        clusters = [own for own in clusters if not any(own is each for each in linked)]
        clusters.append([*(other for own in linked for other in own), period])
    return clusters


def _hull(periods: list[Period]) -> Period:
    if len(periods) == 1:
        return periods[0]._replace(text=None)
    firsts = [period.first for period in periods if period.first]
    lasts = [period.last for period in periods if period.last]
    return Period(
        min(firsts) if len(firsts) == len(periods) else None,
        max(lasts) if len(lasts) == len(periods) else None,
        all(period.stated for period in periods),
        None,
        all(period.throughout for period in periods),
    )

"""Proposes rules that the facts of a build keep to, as lines for a rule file."""

from collections import Counter
from dataclasses import dataclass
from os import PathLike

from ...common import InputError
from ...pipeline.statements.claims import is_past
from ...pipeline.stored import Build
from ...smoothing.sentences import write_sentence
from ..query_language import parser_for
from ..reader import Reader
from .file import parse_rules
from .model import Atom, Kind, Rule, X
from .review import contradictions, grounds_for
from .rules import Rules


@dataclass(frozen=True, slots=True)
class Proposal:
    """
    Attributes:
        text: A valid line of a rule file.
        support: The cases that bear it out.
        confidence: Their share of the cases that test it.
    """

    text: str
    kind: Kind
    support: int
    confidence: float


def propose(
    build: Build | str | PathLike[str],
    known: Rules | None = None,
    *,
    limit: int = 20,
    least_support: int | None = None,
    parser: str | None = None,
) -> list[Proposal]:
    """The best of each kind in turn. None follows from, or contradicts, the known rules or an earlier one."""
    from .patterns import Patterns

    if least_support is not None and least_support < 1:
        raise InputError("The least support must be 1 or more.")
    build = build if isinstance(build, Build) else Build.open(build)
    patterns = Patterns(build, least_support)
    seen, turns = Counter[Kind](), []
    for pattern in sorted(patterns, key=lambda each: -each.support * each.confidence**2):
        seen[pattern.rule.kind] += 1
        turns.append((seen[pattern.rule.kind], pattern))
    reader, rules, proposals = Reader(parser_for(build, parser)), known or Rules([]), []
    clashes = len(contradictions(rules))
    for _, (rule, support, confidence) in sorted(turns, key=lambda turn: turn[0]):
        if len(proposals) >= limit:
            break
        text = _written(rule, patterns.predicates)
        if not _reads_back(text, rule, reader) or grounds_for(rule, rules) is not None:
            continue
        extended = Rules([*rules, rule._replace(line=-len(rules) - 1, text=text)], rules.things)
        if len(contradictions(extended)) <= clashes:
            rules = extended
            proposals.append(Proposal(text, rule.kind, support, confidence))
    return sorted(proposals, key=lambda proposal: proposal.kind)


def _written(rule: Rule, predicates: dict[str, list[str]]) -> str:
    def sentence(atom: Atom, first: str = "X", second: str = "Y") -> str:
        sides = (first, second) if atom.subject == X else (second, first)
        written = predicates[atom.relation]
        return write_sentence(atom.relation, *sides, past=2 * sum(map(is_past, written)) > len(written))

    atom = rule.atoms[0]
    match rule.kind:
        case "implies" | "excludes":
            return f" {rule.kind} ".join(map(sentence, rule.atoms))
        case "functional":
            return f"functional: {sentence(atom, second='one Y') if rule.side else sentence(atom, 'one X')}"
        case "types":
            return f"types: {sentence(atom, *(own[0].replace(' ', '_') for own in rule.classes))}"
    return f"{rule.kind}: {', '.join(map(sentence, rule.atoms))}"


def _reads_back(text: str, rule: Rule, reader: Reader) -> bool:
    """Some relations have no wording that is read as the same relation."""
    try:
        [read] = parse_rules(text, reader)
    except InputError:
        return False
    return read._replace(line=0, text="", past=False) == rule

"""`postulate check`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..common import InputError
from .output import JsonOption, counted, print_json, say, warn
from .reasoning import BuildOption, ParserOption

if TYPE_CHECKING:
    from ..eg import Triple
    from ..qa.rules.check import Fact, Report
    from ..qa.rules.model import Rule
    from ..qa.rules.proposals import Proposal

FOUND_FAULTS = 3
"""The exit status. 1 is for an error, and 2 for a misused option."""

_MOST_SENTENCES = 3


def check(
    rules: Annotated[Path | None, typer.Argument(metavar="[RULES]", help="A rule file.")] = None,
    build: BuildOption = None,
    propose: Annotated[bool, typer.Option("--propose", help="Propose rules from the facts instead.")] = False,
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most items of each list to print.")
    ] = 20,
    min_support: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The fewest cases for a proposal.")
    ] = None,
    time_limit: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="For the repair's solver.")
    ] = 30,
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a rule file, find the facts that break it and the least costly repair, or propose rules.

    The exit status is 3 if there are violations or contradictory rules. The build is never changed.

    \b
    postulate check my.rules -b my-build
    """
    from ..pipeline.stored import Build
    from ..qa.query_language import parser_for
    from ..qa.reader import Reader
    from ..qa.rules import check as checking
    from ..qa.rules import file, proposals

    if propose:
        if build is None:
            raise InputError("Rules are proposed from a build's facts. Name a build with -b DIR.")
        known = file.read_rules(rules, Reader(parser_for(Build.open(build), parser))) if rules else None
        _print_proposals(
            proposals.propose(build, known, limit=limit, least_support=min_support, parser=parser), as_json
        )
        return
    if rules is None:
        raise InputError("Name a rule file to check, or ask for one with --propose -b DIR.")
    report = checking.check(rules, build, time_limit=time_limit, parser=parser)
    if not report.rules:
        warn(f"Warning: {rules} has no rules.")
    if as_json:
        print_json(_as_json(report, limit))
    else:
        _print_review(report, limit)
        if build:
            _print_violations(report, limit)
    if not report.passes:
        raise typer.Exit(FOUND_FAULTS)


def _print_proposals(proposals: Sequence["Proposal"], as_json: bool) -> None:
    if not proposals:
        warn("No rule has enough support in these facts. Try a lower --min-support, or a larger build.")
    if as_json:
        print_json({"proposals": list(map(asdict, proposals))})
    elif proposals:
        say("# Patterns in the facts, which need not be laws. Keep the lines that must hold.", dim=True)
        width = max(len(each.text) for each in proposals)
        for each in proposals:
            say(f"{each.text:{width}}  # support {each.support:,}, confidence {each.confidence:.2f}")


def _print_review(report: "Report", limit: int) -> None:
    counts = [counted(len(report.rules), "rule"), counted(len(report.contradictions), "contradiction")]
    say(f"{counts[0]}: {counts[1]}, {len(report.redundant):,} redundant", bold=True)
    for clash in report.contradictions[:limit]:
        say(f'\nContradiction: by these rules, "{clash.impossible}" can never be so', colour="red")
        _print_rules(clash.rules, limit)
    _print_rest(report.contradictions, limit)
    for rule, grounds in report.redundant[:limit]:
        say(f"\nRedundant: {_line(rule)}\n  follows from", colour="yellow")
        _print_rules(grounds, limit)
    _print_rest(report.redundant, limit)


def _print_violations(report: "Report", limit: int) -> None:
    if report.unused:
        say("\nThese rules meet no fact. If the text uses other words, join them with `implies`:")
        _print_rules(report.unused, limit)
    say(
        f"\n{counted(report.facts, 'fact')} checked: {counted(len(report.violations), 'violation')}",
        bold=True,
    )
    if not report.is_complete:
        say("The search reached its limit on long chains or on times, so there may be more.")
    for breach in report.violations[:limit]:
        say(f"\nViolation of {_line(breach.rule)}" if breach.rule else "\nDispute", colour="red")
        for rule in breach.through[:limit]:
            say(f"  through {_line(rule)}")
        say(f"  {breach.reason}:")
        _print_facts(breach.facts, max(limit, 2))
    _print_rest(report.violations, limit)
    if report.retractions:
        say(
            f"\nRepair: retract {counted(len(report.retractions), 'fact')}, at a cost of {report.cost:.2f}",
            bold=True,
        )
        if not report.is_least:
            say("The solver was cut short, so a cheaper repair may exist. Try a longer --time-limit.")
        _print_facts(report.retractions, limit)
        say("The build is unchanged.", dim=True)


def _print_facts(facts: Sequence["Fact"], limit: int) -> None:
    for fact in facts[:limit]:
        say(f"  {fact.probability:.2f}  {fact.text}")
        for triple in _sentences(fact):
            origin = ", ".join(filter(None, (triple.article, triple.date, triple.source)))
            quoted = f'"{triple.sentence}" ' if triple.sentence else ""
            say(f"        {quoted}({origin})", dim=True)
    _print_rest(facts, limit)


def _print_rules(rules: Sequence["Rule"], limit: int) -> None:
    for rule in rules[:limit]:
        say(f"  {_line(rule)}")
    _print_rest(rules, limit)


def _print_rest(items: Sequence[object], limit: int) -> None:
    if len(items) > limit:
        say(f"  ... and {len(items) - limit:,} more. Raise --limit to see them.", dim=True)


def _sentences(fact: "Fact") -> list["Triple"]:
    return list({triple.sentence: triple for triple in reversed(fact.triples)}.values())[:_MOST_SENTENCES]


def _line(rule: "Rule") -> str:
    return f"line {rule.line}: {rule.text}"


def _as_json(report: "Report", limit: int) -> dict[str, Any]:
    def rules(own: Iterable["Rule"]) -> list[dict[str, Any]]:
        return [{"line": rule.line, "kind": rule.kind, "text": rule.text} for rule in own]

    def fact(own: "Fact") -> dict[str, Any]:
        parts = {
            name: getattr(own.triples[0], name) for name in ("subject", "predicate", "object", "negated")
        }
        origins = ("sentence", "article", "date", "source")
        evidence = [{name: getattr(triple, name) for name in origins} for triple in _sentences(own)]
        return {
            "text": own.text,
            **parts,
            "probability": own.probability,
            "cost": own.cost,
            "evidence": evidence,
        }

    lists = ("rules", "contradictions", "redundant", "unused", "violations", "retractions")
    return {
        "counts": {"facts": report.facts} | {name: len(getattr(report, name)) for name in lists},
        "contradictions": [
            {"rules": rules(clash.rules), "impossible": clash.impossible}
            for clash in report.contradictions[:limit]
        ],
        "redundant": [
            {"rule": rules([rule])[0], "follows_from": rules(grounds)}
            for rule, grounds in report.redundant[:limit]
        ],
        "unused": rules(report.unused[:limit]),
        "violations": [
            {
                "rule": rules([breach.rule])[0] if breach.rule else None,
                "through": rules(breach.through),
                "reason": breach.reason,
                "fact_count": len(breach.facts),
                "facts": list(map(fact, breach.facts[: max(limit, 2)])),
            }
            for breach in report.violations[:limit]
        ],
        "complete": report.is_complete,
        "repair": {
            "retract": list(map(fact, report.retractions[:limit])),
            "cost": report.cost,
            "least": report.is_least,
        },
    }

"""Reads a rule file, and reports all of its mistakes at once."""

import difflib
import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ...common import InputError
from ...eg import THING
from ...pipeline.statements.claims import Argument
from ...pipeline.wordforms import AUXILIARIES, is_adverb
from ...smoothing.lexicon import lexicon
from ...smoothing.sentences import ADVERB_PARTICLES, PREPOSITIONS
from .model import IS, Atom, Kind, Rule, X, Y
from .rules import Rules, key_of, stored_types
from .syntax import EXAMPLES, VARIABLE, Line, Mistake, read_line
from .wordings import VARIABLES, Wording, class_named, read_wordings

if TYPE_CHECKING:
    from ..reader import Reader

MOST_BYTES = 2_000_000
MOST_RULES = 20_000
_MOST_MISTAKES_SHOWN = 50

_CLASSES = r"(?:an? )?[\w-]+(?: or (?:an? )?[\w-]+)*"
_TYPED = re.compile(rf"({_CLASSES}) (.+?) ({_CLASSES})")
_ANY_CLASS = {THING, ""}


def read_rules(path: str | PathLike[str], reader: "Reader") -> Rules:
    """Raises `InputError`, with the line and the remedy of each mistake."""
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(MOST_BYTES + 1)
    except IsADirectoryError as error:
        raise InputError(
            f"{path} is a folder, not a rule file. To name a build, put -b before it."
        ) from error
    except OSError as error:
        raise InputError(
            f"The rule file {path} cannot be read ({error.strerror}). Check its path."
        ) from error
    except UnicodeDecodeError as error:
        raise InputError(f"The rule file {path} is not UTF-8. Save it as plain text in UTF-8.") from error
    return parse_rules(text, reader, str(path))


def parse_rules(text: str, reader: "Reader", name: str = "The rules") -> Rules:
    """As `read_rules`, from the file's text."""
    if len(text) > MOST_BYTES:
        raise InputError(f"{name}: a rule file may have at most {MOST_BYTES:,} characters. Split it.")
    if "\0" in text:
        raise InputError(f"{name} is not plain text. Save it as plain text in UTF-8.")
    lines: dict[int, Line] = {}
    mistakes: dict[int, Mistake] = {}
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line := read_line(written):
                lines[number] = line
        except Mistake as mistake:
            mistakes[number] = mistake
        if len(lines) + len(mistakes) > MOST_RULES:
            raise InputError(f"{name}: a rule file may have at most {MOST_RULES:,} rules. Split it.")
    maker = _RuleMaker(read_wordings((each for line in lines.values() for each in _wordings(line)), reader))
    rules = []
    # A types rule may use a class that a later line introduces.
    for number, line in sorted(lines.items(), key=lambda item: item[1].kind == "types"):
        try:
            rules.append(maker.rule(number, line))
        except Mistake as mistake:
            mistakes[number] = mistake
    if mistakes:
        raise InputError(_report(name, mistakes))
    return Rules(sorted(rules, key=lambda rule: rule.line), maker.things)


def _report(name: str, mistakes: dict[int, Mistake]) -> str:
    shown = [
        f"{name}, line {number}: {mistakes[number]}" for number in sorted(mistakes)[:_MOST_MISTAKES_SHOWN]
    ]
    if len(mistakes) == 1:
        return shown[0]
    rest = [f"And {len(mistakes) - len(shown):,} more."] if len(mistakes) > len(shown) else []
    return "\n".join([f"{len(mistakes):,} lines have a mistake.", *shown, *rest])


def _wordings(line: Line) -> tuple[str, ...]:
    if line.kind == "types":
        typed = _TYPED.fullmatch(line.parts[0].lower())
        return (f"X {typed[2]} Y",) if typed else ()
    return () if line.kind in ("is-a", "disjoint") else line.parts


class _RuleMaker:
    def __init__(self, wordings: Mapping[str, Wording | Mistake]) -> None:
        self._wordings = wordings
        self.things: dict[str, Argument] = {}

    def rule(self, number: int, line: Line) -> Rule:
        rule = Rule(line.kind, number, line.text, ())
        if line.kind in ("is-a", "disjoint"):
            return rule._replace(atoms=_distinct([Atom(X, IS, self._class(part)) for part in line.parts]))
        if line.kind == "types":
            return self._typed(rule, line)
        wordings = [self._wording(part) for part in line.parts]
        if line.kind in ("implies", "excludes"):
            kind, atoms = _affirmative(line.kind, *wordings)
            return rule._replace(kind=kind, atoms=atoms)
        atoms = _distinct([_plain(wording, line.kind) for wording in wordings])
        if line.kind == "inverse":
            return rule._replace(atoms=self._inverse(line, atoms))
        single = VARIABLES[line.single or VARIABLE.findall(line.parts[0])[-1].upper()]
        side = atoms[0].terms.index(single)
        return rule._replace(atoms=(Atom(X, atoms[0].relation, Y),), side=side, past=wordings[0].past)

    def _wording(self, text: str) -> Wording:
        wording = self._wordings[text]
        if isinstance(wording, Mistake):
            raise wording
        for key, thing in wording.things.items():
            self.things.setdefault(key, thing)
        return wording

    def _class(self, text: str) -> str:
        key, thing = class_named(text)
        self.things.setdefault(key, thing)
        return key

    def _inverse(self, line: Line, atoms: tuple[Atom, ...]) -> tuple[Atom, ...]:
        """ "X owns Y, X belongs to Y" names two relations. "X owns Y, Y belongs to X" says the same twice."""
        first, second = (VARIABLE.findall(part.upper()) for part in line.parts)
        return _distinct([atoms[0], atoms[1].reversed if first == second else atoms[1]])

    def _typed(self, rule: Rule, line: Line) -> Rule:
        typed = _TYPED.fullmatch(line.parts[0].lower())
        if not typed or VARIABLE.search(typed[0]) or not _is_predicate(typed[2].split()):
            raise Mistake(
                f'Put a class on each side of the relation, as in "{EXAMPLES["types"]}". '
                'Join the words of a longer class, as in "football_club".'
            )
        atom = _plain(self._wording(f"X {typed[2]} Y"), "types")
        first, second = (
            self._alternatives(typed[side]) for side in ((1, 3) if atom.subject == X else (3, 1))
        )
        return rule._replace(atoms=(Atom(X, atom.relation, Y),), classes=(first, second))

    def _alternatives(self, text: str) -> tuple[str, ...]:
        names = text.split(" or ")
        if _ANY_CLASS.intersection(map(key_of, names)):
            return ()
        for name in names:
            key = key_of(name)
            if (
                key not in self.things
                and key not in stored_types()
                and not lexicon().has(key.split()[-1], "n")
            ):
                near = difflib.get_close_matches(key, [*stored_types(), *self.things], 1)
                advice = (
                    f'Did you mean "{near[0]}"?' if near else f'Introduce it, as in "{name} is a person".'
                )
                raise Mistake(f'"{name}" is not a known class. {advice}')
        return tuple(map(self._class, names))


def _is_predicate(words: list[str]) -> bool:
    """Not what is left of "football club plays in sports league" without its first and last word."""
    first, last = words[0], words[-1]
    opens = first in AUXILIARIES or is_adverb(first) or bool(lexicon().lemmas(first, "v"))
    if len(words) > 1 and first not in AUXILIARIES and not is_adverb(first):
        opens &= lexicon().frequency(first, "v") * 3 > lexicon().frequency(first, "n") or first.endswith(
            ("s", "ed")
        )
    closes = last in PREPOSITIONS or last in ADVERB_PARTICLES or bool(lexicon().lemmas(last, "v"))
    return opens and closes and (len(words) == 1 or last in PREPOSITIONS or words[-2] not in PREPOSITIONS)


def _plain(wording: Wording, kind: Kind) -> Atom:
    if wording.negated or len(wording.atom.variables) < 2:
        raise Mistake(f'This kind of rule takes a statement with X and Y, and no "not": "{EXAMPLES[kind]}".')
    return wording.atom


def _distinct(atoms: list[Atom]) -> tuple[Atom, ...]:
    if len(set(atoms)) < len(atoms):
        raise Mistake(
            "The rule names the same thing twice. Active and passive, or singular and plural, are one."
        )
    return tuple(atoms)


def _affirmative(kind: Kind, first: Wording, second: Wording) -> tuple[Kind, tuple[Atom, ...]]:
    """The same rule without "not"."""
    denies_second = second.negated != (kind == "excludes")
    if first.negated and not denies_second:
        raise Mistake(
            "This says that one of the two must always hold, which no text can show. "
            f'Say what a fact implies or excludes, as in "{EXAMPLES["excludes"]}".'
        )
    premise, conclusion = (second.atom, first.atom) if first.negated else (first.atom, second.atom)
    excludes = denies_second and not first.negated
    if not (
        conclusion.variables <= premise.variables or (excludes and premise.variables < conclusion.variables)
    ):
        raise Mistake(f'One side has a letter that the other lacks. Use the same ones: "{EXAMPLES[kind]}".')
    return "excludes" if excludes else "implies", _distinct([premise, conclusion])

"""The triples of a corpus that the published parser has read, such as `news_gen.json`."""

import functools
import io
import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from ..common import InputError
from ..eg import THING, Stance
from ..eg.listed import has_identical_slots
from ..smoothing.lexicon import lexicon
from .fields import as_text
from .import_options import COMPANION_FILE
from .parsers import load_parser
from .read_options import FORMATS, MAX_RECORD_CHARACTERS
from .records import Record, Records, Rejected, numbered_lines, too_long
from .rules import english
from .rules.arguments import name_key
from .rules.guessed_entities import name_type, noun_type
from .rules.names import NAME_TYPES
from .streams import decompressed, is_archive, members, split_compression
from .triple_parts import LONGEST_PART

_KINDS = ("EE", "EG", "GE", "GG")
_CLARIFIED = re.compile(r"(.+?) \((.+)\)")
_MOST_NAMES_REMEMBERED = 500_000
_JSON = json.JSONDecoder(strict=False)


class _Argument(NamedTuple):
    text: str
    key: str
    type: str | None


class NameTypes:
    """Types for the names that records leave without one, by the entity recogniser.

    It sees each name alone, so that a name has one type throughout, and a corpus need not be parsed again.
    """

    def __init__(self, parser: str) -> None:
        self._parser = parser
        self._known: dict[str, str] = {}

    def fill_in(self, records: list[Record]) -> None:
        untyped = [
            (parts, f"{side}_type", parts[side][:LONGEST_PART])
            for _, parts in records
            for side in ("subject", "object")
            if parts[side] and parts[f"{side}_type"] is None
        ]
        if len(self._known) > _MOST_NAMES_REMEMBERED:
            self._known.clear()
        if new := sorted({name for _, _, name in untyped if name not in self._known}):
            # Unlinked names are in lower case, and the recogniser goes by capitals.
            texts = [as_text(name.title() if name.islower() else name) or "-" for name in new]
            for name, sentences in zip(new, load_parser(self._parser).parse(texts), strict=True):
                labels = {label[2:] for sentence in sentences for label in sentence.entities}
                self._known[name] = NAME_TYPES.get(labels.pop(), THING) if len(labels) == 1 else THING
        for parts, field, name in untyped:
            parts[field] = self._known[name]


def is_corpus_name(name: str) -> bool:
    path = PurePath(split_compression(name)[0])
    is_json = FORMATS.get(path.suffix.lower()) in ("json", "jsonl")
    return is_json and path.name != COMPANION_FILE and not path.name.startswith(".")


def parsed_records(stored: IO[bytes], name: str, encoding: str) -> Records:
    """A record for each triple of a file, or of the JSON files in an archive, with the fields of `Triple`."""
    inside = is_archive(name)
    is_corpus, refused = False, None
    for member, content in members(stored, name) if inside else [(name, stored)]:
        if inside and not is_corpus_name(member):
            continue
        with decompressed(content, split_compression(member)[1]) as binary:
            for number, line in numbered_lines(io.TextIOWrapper(binary, encoding)):
                parsed = _parsed_line(number, line) if line.strip() else None
                if isinstance(parsed, Rejected):
                    refused = refused or parsed
                    yield parsed._replace(detail=f"in {member}, {parsed.detail}") if inside else parsed
                elif parsed:
                    is_corpus = True
                    yield from _triples(number, parsed)
    if refused and not is_corpus:
        raise InputError(
            f"{name} is not a parsed corpus, which has a JSON object with 's' and 'rels' on each line. "
            "For articles or a table of triples, use `postulate build` without --format."
        )


def _parsed_line(number: int, line: str) -> dict[str, Any] | Rejected:
    if len(line) > MAX_RECORD_CHARACTERS:
        return too_long(number)
    try:
        value = _JSON.decode(line)
    except (ValueError, RecursionError):
        return Rejected(number, "not JSON", line.strip()[:80])
    if isinstance(value, dict) and isinstance(value.get("rels"), list):
        return value
    return Rejected(number, "no list of rels", line.strip()[:80])


def _triples(number: int, line: dict[str, Any]) -> Iterator[Record | Rejected]:
    rows = []
    for entry in line["rels"]:
        written = entry.get("r") if isinstance(entry, dict) else None
        fields = written.strip()[1:-1].split("::") if isinstance(written, str) else []
        if len(fields) < 4 or (len(fields) < 5 and fields[3] not in _KINDS):
            yield Rejected(number, "not a predicate with two arguments", str(entry)[:80])
        elif has_identical_slots(fields[0]):
            yield Rejected(number, "identical slots", fields[0][:80])
        else:
            rows.append(fields)

    # Beside try__(visit.1,visit.2) the parser writes (visit.1,visit.2), which the text does not state.
    doubts: dict[tuple[str, ...], Stance] = {}
    for predicate, *rest in rows:
        *prefixes, bare = predicate.split("__")
        if (doubt := _doubt(prefixes)) is not None:
            doubts[bare, *rest] = doubt
    shared = {"sentence": line.get("s"), "position": line.get("lineId"), "article": line.get("articleId")}
    shared |= {"date": line.get("date"), "rule": "imported"}
    for predicate, *rest in rows:
        bare = predicate.rpartition("__")[2]
        modals = (english.MODALS[word] for word in re.findall(r"(?<=\.)\w+", bare) if word in english.MODALS)
        parts = {"predicate": predicate, "stance": doubts.get((bare, *rest)) or next(modals, "fact")}
        has_kinds = rest[2] in _KINDS
        for at, side in enumerate(("subject", "object")):
            named = not has_kinds or rest[2][at] == "E"
            text, key, kind = _argument(rest[at], named)
            parts |= {side: text, f"{side}_key": key, f"{side}_named": named}
            # Corpora in other languages have the two types in place of the kinds.
            parts[f"{side}_type"] = kind if has_kinds else rest[2 + at]
        yield Record(number, shared | parts)


def _doubt(prefixes: list[str]) -> Stance | None:
    """What a predicate's prefixes leave of the claim that they govern, if it is less than a fact."""
    for modifier in (prefix.lower() for prefix in prefixes if prefix != "NEG"):
        word, _, marker = modifier.partition(".")
        verb = lexicon().lemma(word, "v")
        if marker in english.CONDITIONS:
            return "conditional"
        if marker:
            # As in "left.after__": the claim is in a clause of its own.
            holds = marker not in english.MODALS and marker not in english.NEGATIVE_MARKERS
        else:
            is_reported = verb in english.SPEAKING or verb in english.KNOWING
            holds = is_reported or english.IMPLICATIVES.get(verb, (None,))[0]
        if not holds or "NEG" in prefixes:
            return "possible"
    return None


@functools.lru_cache(maxsize=1 << 17)
def _argument(written: str, named: bool) -> _Argument:
    """A linked name is a Wikipedia title, such as `Ada_Lind_(judge)`. All else is in lower case."""
    text = " ".join(written.replace("_", " ").split())
    if not named:
        noun = text.lower().replace("-", " ")
        return _Argument(text, noun, noun_type(noun) or THING)
    clarified = _CLARIFIED.fullmatch(text)
    name, clue = clarified.groups() if clarified else (text, "")
    key = name_key(name) or name
    return _Argument(name, key, name_type(name, key, clue))

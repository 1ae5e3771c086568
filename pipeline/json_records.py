"""The records of JSON Lines and of JSON documents."""

import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ..common import InputError
from .fields import Layout, choose_fields
from .inputs import InputFile
from .read_options import MAX_JSON_CHARACTERS, MAX_RECORD_CHARACTERS
from .records import Record, Records, Rejected, numbered_lines, too_long

# Scrapers leave raw tabs and other control characters in strings.
_JSON = json.JSONDecoder(strict=False)
_NOT_SPACE = re.compile(r"\S")


def _json_values(text: TextIO, file: InputFile) -> Iterator[tuple[int, Any] | Rejected]:
    """The values of JSON Lines, or of a document: an array, or objects that are spread over lines."""
    # A document is often one long line.
    limit = MAX_JSON_CHARACTERS if file.format == "json" else MAX_RECORD_CHARACTERS
    lines = ((number, line) for number, line in numbered_lines(text, limit) if line.strip())
    head = list(itertools.islice(lines, 2))
    if head and _opens_document([line for _, line in head], file):
        yield from _json_document(itertools.chain(head, lines), file)
        return
    for number, line in itertools.chain(head, lines):
        if len(line) > MAX_RECORD_CHARACTERS:
            yield too_long(number)
            continue
        try:
            yield number, _JSON.decode(line)
        except (ValueError, RecursionError) as error:
            yield Rejected(number, "not JSON", f"{getattr(error, 'msg', error)}: {line.strip()[:80]}")


def _opens_document(head: list[str], file: InputFile) -> bool:
    """Whether a file with these first two lines is one document rather than JSON Lines."""
    first = head[0].strip()
    if len(head) == 1:
        return first.startswith("[") or file.format == "json"
    if first.startswith("["):
        return first == "[" or first.endswith((",", "{"))
    # A first line that was cut short is followed by another object; a document's is followed by a field.
    return first.startswith("{") and (first.endswith("[") or head[1].lstrip().startswith('"'))


def _json_document(lines: Iterable[tuple[int, str]], file: InputFile) -> Iterator[tuple[int, Any]]:
    joined, last = io.StringIO(), 0
    for number, line in lines:
        # Blank lines are put back, for the line number in an error.
        joined.write("\n" * (number - last - 1) + line)
        last = number
        if joined.tell() > MAX_JSON_CHARACTERS:
            raise InputError(
                f"{file.name} is one JSON document of over {MAX_JSON_CHARACTERS:,} characters. "
                "Convert it to JSON Lines, which has no limit: jq -c '.[]' does that."
            )
    document, position, values = joined.getvalue(), 0, []
    try:
        while start := _NOT_SPACE.search(document, position):
            value, position = _JSON.raw_decode(document, start.start())
            values.extend(value if isinstance(value, list) else [value])
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not valid JSON: {error}. Repair it or leave it out.") from error
    return enumerate(values, 1)


def json_records(text: TextIO, file: InputFile, layout: Layout) -> Records:
    """The records of a file. If none of them has the required fields, that is an error."""
    seen: dict[str, None] = {}
    any_record = False
    for item in _json_values(text, file):
        if isinstance(item, Rejected):
            yield item
            continue
        line, value = item
        for record in _unwrapped(value, layout):
            if not isinstance(record, dict):
                yield Rejected(line, "not a JSON object", str(record)[:80])
                continue
            flat = _flattened(record)
            fields = choose_fields(file.name, tuple(flat), layout)
            if layout.suffices(fields):
                any_record = True
                cells = list(flat.values())
                yield Record(line, {part: cells[position] for part, position in fields.items()})
            else:
                seen.update(dict.fromkeys(flat) if len(seen) < 100 else {})
                yield Rejected(line, layout.lacking, f"its fields: {', '.join(flat)}"[:200])
    if seen and not any_record:
        raise layout.not_found(file.name, seen)


def _unwrapped(value: Any, layout: Layout) -> list[Any]:
    """The records inside an API's reply, such as {"status": "ok", "articles": [...]}, or else the value."""
    if isinstance(value, dict):
        lists = [
            items
            for items in value.values()
            if isinstance(items, list) and items and isinstance(items[0], dict)
        ]
        if len(lists) == 1 and not layout.suffices(layout.matching(_flattened(value))):
            return lists[0]
    return [value]


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    """The fields of a record, with those of the objects in it under names such as `source.name`."""
    flat = {}
    for name, value in record.items():
        flat.update(
            {f"{name}.{key}": item for key, item in value.items()}
            if isinstance(value, dict)
            else {name: value}
        )
    return flat

"""CoNLL-U: a file's documents as records, and their sentences as parses."""

import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple, TextIO

from ..smoothing.languages import HAN
from .read_options import MAX_RECORD_CHARACTERS
from .records import Record, Records, Rejected, numbered_lines, too_long
from .universal import Token, Word

LONGEST_UNMARKED = 100
"""Sentences before any `# newdoc` are one article if there are no more. Otherwise they are a treebank's."""

_COLUMNS = 10
_COMMENT = re.compile(r"#\s*(?:meta::)?(newdoc|newpar|sent_id|text|date|source)(?: id)?\s*(?:=(.*))?")
_ID = re.compile(r"(\d{1,6})(?:([-.])(\d{1,6}))?", re.ASCII)
_ENTITY = re.compile(r"(?:^|\|)(?:ner|ne)=([^|]+)", re.IGNORECASE)
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_NO_SPACE_BEFORE = re.compile(r"[,.;:!?%)\]]+|n['’]t|['’](?:s|re|ve|ll|d|m)")
_CHINESE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")

_Lines = list[tuple[int, str]]


class Sentence(NamedTuple):
    """`rows` are its lines as a build stores them: all that its triples depend on."""

    line: int
    comments: dict[str, str]
    text: str
    tokens: list[Token]
    rows: str


class _FaultError(ValueError):
    def __init__(self, line: int, detail: str, reason: str = "sentence is not CoNLL-U") -> None:
        self.rejected = Rejected(line, reason, detail)


class _Written(NamedTuple):
    form: str
    misc: str
    words: list[Word]


def conllu_records(text: TextIO, name: str) -> Records:
    """A record for each document, and a rejection for each sentence that cannot be read."""
    held: list[Sentence] = []
    about: dict[str, str] = {}
    size, are_apart = 0, False
    for lines in _blocks(numbered_lines(text)):
        comments = _comments(lines)
        if "newdoc" in comments:
            yield from _document(held, about, size)
            held, size, are_apart = [], 0, False
            about = comments | {"id": comments["newdoc"]}
        elif not about:
            about = comments | {"id": PurePath(name).name}
        try:
            if sentence := _sentence(lines):
                size += len(sentence.rows)
                held += [sentence] if size <= MAX_RECORD_CHARACTERS or not held else []
        except _FaultError as fault:
            yield fault.rejected
        if "newdoc" not in about and (are_apart := are_apart or len(held) > LONGEST_UNMARKED):
            for one in held:
                yield from _document(
                    [one], one.comments | {"id": one.comments.get("sent_id", "")}, len(one.rows)
                )
            held, size = [], 0
    yield from _document(held, about, size)


def sentences_in(stored: str) -> list[Sentence]:
    """Those of a record's `conllu`."""
    return [one for lines in _blocks(enumerate(stored.split("\n"), 1)) if (one := _sentence(lines))]


def _document(sentences: list[Sentence], about: dict[str, str], size: int) -> Records:
    if not sentences:
        return
    if size > MAX_RECORD_CHARACTERS:
        yield too_long(sentences[0].line)
        return
    pieces = [sentences[0].text]
    for before, one in itertools.pairwise(sentences):
        pieces += ["\n\n" if "newpar" in one.comments else _gap(before.text, one.text), one.text]
    parts = {part: about.get(part) for part in ("id", "date", "source")}
    conllu = "\n\n".join(one.rows for one in sentences)
    yield Record(sentences[0].line, parts | {"text": "".join(pieces), "conllu": conllu})


def _blocks(lines: Iterable[tuple[int, str]]) -> Iterator[_Lines]:
    """The lines of each sentence. Files that were joined end to end may lack the empty line between two."""
    block: _Lines = []
    size = 0
    for number, line in lines:
        line = line.rstrip("\r\n")
        is_after_words = block and not block[-1][1].startswith(("#", "0.", "1-"))
        is_opening = line.startswith(("1\t", "1-")) or (line[:1] == "#" and _COMMENT.fullmatch(line))
        if block and (not line.strip() or (is_after_words and is_opening) or size > MAX_RECORD_CHARACTERS):
            yield block
            block, size = [], 0
        if line.strip():
            block.append((number, line))
            size += len(line)
    if block:
        yield block


def _comments(lines: _Lines) -> dict[str, str]:
    found = (_COMMENT.fullmatch(line) for _, line in lines if line.startswith("#"))
    return {comment[1]: (comment[2] or "").strip() for comment in found if comment}


def _sentence(lines: _Lines) -> Sentence | None:
    rows = [(number, line) for number, line in lines if not line.startswith("#")]
    written = _read_rows(rows)
    if not written:
        return None
    comments = _comments(lines)
    text = " ".join(comments.get("text", "").split())
    tokens = _aligned(written, text) or _aligned(written, text := _spelled(written))
    stored = "\n".join([f"# text = {text}", *(line for _, line in rows)])
    return Sentence(lines[0][0], comments, text, tokens, stored)


def _read_rows(rows: _Lines) -> list[_Written]:
    written: list[_Written] = []
    words: list[tuple[int, Word]] = []
    joined_until = 0
    for line, row in rows:
        cells = row.rstrip().split("\t" if "\t" in row else None)
        if len(cells) != _COLUMNS:
            raise _FaultError(line, f"{len(cells)} columns instead of {_COLUMNS}: {row[:60]}")
        identifier = _ID.fullmatch(cells[0].strip())
        if identifier and identifier[2] == ".":
            # An empty node stands for a word that was left out, and is in no basic tree.
            continue
        if not identifier or int(identifier[1]) != len(words) + 1:
            raise _FaultError(line, f"the ID is {cells[0][:20]!r} where {len(words) + 1} is due")
        form = " ".join(_BRACKETS.get(cells[1], cells[1]).split()) or "_"
        if len(words) >= joined_until:
            written.append(_Written(form, cells[9], []))
        elif identifier[2]:
            raise _FaultError(line, f"the range {cells[0]} overlaps the one before")
        else:
            written[-1] = written[-1]._replace(misc=f"{written[-1].misc}|{cells[9]}")
        if identifier[2]:
            joined_until = max(int(identifier[3]), len(words) + 1)
            continue
        lemma, upos, xpos, feats, head, label = ("" if cell == "_" else cell.strip() for cell in cells[2:8])
        if not (_ID.fullmatch(head) and head.isdigit() and label and upos):
            raise _FaultError(
                line, f"{form[:20]!r} needs a UPOS, a HEAD and a DEPREL", "sentence has no tree"
            )
        words.append((line, Word(form, lemma, upos, xpos, feats, int(head), label)))
        written[-1].words.append(words[-1][1])
    if joined_until > len(words):
        raise _FaultError(
            rows[-1][0], f"the sentence ends inside a token that goes on to word {joined_until}"
        )
    _check_tree(words)
    return written


def _check_tree(words: list[tuple[int, Word]]) -> None:
    for line, word in words:
        if word.head > len(words):
            raise _FaultError(line, f"the HEAD is {word.head}, of {len(words)} words", "sentence has no tree")
    rooted = {0}
    for number, (line, _) in enumerate(words, 1):
        path = set()
        while number not in rooted:
            if number in path:
                raise _FaultError(line, "its heads go round in a circle", "sentence has no tree")
            path.add(number)
            number = words[number - 1][1].head
        rooted |= path


def _aligned(written: list[_Written], text: str) -> list[Token]:
    """Empty unless the tokens spell the text."""
    tokens, end = [], 0
    for form, misc, words in written:
        start = end + (text[end : end + 1] == " ")
        if not text.startswith(form, start):
            return []
        end, entity = start + len(form), _ENTITY.search(misc)
        tokens.append(Token(start, end, words, entity[1] if entity else ""))
    return tokens if end == len(text) else []


def _spelled(written: list[_Written]) -> str:
    has_marks = any("SpaceAfter=No" in token.misc for token in written)
    pieces = [written[0].form]
    for before, token in itertools.pairwise(written):
        if has_marks:
            gap = "" if "SpaceAfter=No" in before.misc else " "
        elif _NO_SPACE_BEFORE.fullmatch(token.form) or before.form in ("(", "["):
            gap = ""
        else:
            gap = _gap(before.form, token.form)
        pieces += [gap, token.form]
    return "".join(pieces)


def _gap(before: str, after: str) -> str:
    return "" if _CHINESE.search(before[-1] + after[0]) else " "

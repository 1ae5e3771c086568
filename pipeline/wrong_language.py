"""Noticing text that the chosen parser cannot read, which would otherwise give an empty graph."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ..common import InputError
from ..smoothing.languages import CHINESE, ENGLISH, Language, has_han
from .fields import Layout, TripleLayout, as_text
from .formats import read_records
from .inputs import InputFile
from .read_options import ReadOptions
from .records import Record

_CHARACTERS_LOOKED_AT = 20_000
_RECORDS_LOOKED_AT = 5000
_FILES_LOOKED_AT = 100
_TRIPLES_LOOKED_AT = 100
_ENOUGH_TO_GO_ON = 3
_CLEAR_MAJORITY = 5
_OVERWHELMING = 10
_ASIDE = re.compile(r"[(（][^()（）]{0,80}[)）]|<[^<>]{0,300}>|https?://[!-~]+")
_CHINESE_MARK = re.compile("[。，！？；、]")
_ENGLISH_PROSE_WORD = re.compile(r"(?<= )[a-z]+(?=[ ,.])")


def written_in(text: str) -> Language | None:
    """The language of the sentences, whatever the script of the names in them. None if there are no words.

    >>> [written_in(text).code for text in ("华为技术有限公司 bought Beats.", "Bank of America收购了Beats。")]
    ['en', 'zh']
    """
    text = text[:_CHARACTERS_LOOKED_AT]
    if has_han(text):
        text = _ASIDE.sub(" ", text).strip() or text
    if not has_han(text):
        return ENGLISH if ENGLISH.word.search(text) else None
    english, chinese = (len(language.word.findall(text)) for language in (ENGLISH, CHINESE))
    if english > _CLEAR_MAJORITY * chinese:
        return ENGLISH
    # A name takes several characters, so it says less than the marks and the words in lower case do.
    prose, marks = len(_ENGLISH_PROSE_WORD.findall(text)), len(_CHINESE_MARK.findall(text))
    is_english = prose > 3 * marks and chinese < 2 * _CLEAR_MAJORITY * english
    return ENGLISH if is_english else CHINESE


def reason_for(found: Language) -> str:
    """What the report calls the articles that were set aside for being in this language."""
    return f"in {found.name}, which needs --lang {found.code}"


def refuse_other_language(
    files: Sequence[InputFile], options: ReadOptions, language: Language, *, triples: bool, insisted: bool
) -> None:
    """Raise if the first records of the files are nearly all in another language, or all, if `insisted`."""
    own, others = 0, Counter[Language]()
    examples: dict[Language, str] = {}
    for file, found in _sample(files, options, triples):
        if found is language:
            own += 1
            if insisted or (own >= _ENOUGH_TO_GO_ON and own * _OVERWHELMING > others.total()):
                return
        elif found:
            others[found] += 1
            examples.setdefault(found, file.name)
    if others and own * _OVERWHELMING <= others.total():
        [(found, count)] = others.most_common(1)
        few = f" To read only the few in {language.name}, pass --lang {language.code}." if own else ""
        raise InputError(
            f"{examples[found]} is in {found.name}, and this run reads {language.name} "
            f"({count:,} of the first {own + others.total():,} {'triples' if triples else 'articles'}). "
            f"Pass --lang {found.code}; a build has one language, so it cannot be added to one in "
            f"{language.name}.{few}"
        )


def language_of_triples(files: Sequence[InputFile], options: ReadOptions) -> Language:
    sample = islice(_sample(files, options, triples=True), _TRIPLES_LOOKED_AT)
    counts = Counter(found for _, found in sample if found)
    return max(counts, key=counts.__getitem__, default=ENGLISH)


def _sample(
    files: Sequence[InputFile], options: ReadOptions, triples: bool
) -> Iterator[tuple[InputFile, Language | None]]:
    spread = files[:: -(-len(files) // _FILES_LOOKED_AT) or 1]
    layout, part = (TripleLayout(), "predicate") if triples else (Layout(options.text_field), "text")
    for file in spread:
        # A file that cannot be read is left to its reader, which says why.
        with contextlib.suppress(InputError):
            for record in islice(read_records(file, options, layout), _RECORDS_LOOKED_AT // len(spread)):
                if isinstance(record, Record):
                    yield file, written_in(as_text(record.parts.get(part)) or "")

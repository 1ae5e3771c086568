"""`postulate lm generate`."""

import dataclasses
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from ...common import InputError
from ...pipeline.read_options import ReadOptions
from ..build import DateOrderOption, Encoding, FileFormat, Inputs, TextField
from ..output import JsonOption, print_json, say, warn
from ..progress import progress_bar
from .options import DeviceOption, SeedOption

if TYPE_CHECKING:
    from ...lm.generation import Lines

_Number = TypeVar("_Number", int, float)
_LARGEST_LIST = 50_000_000


def _option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text)


def generate(
    inputs: Inputs,
    preset: Annotated[
        str | None, _option("NAME", "mnread: the reading chart's rules. Options change it.")
    ] = None,
    limit: Annotated[int, _option("N", "How many sentences to print.")] = 20,
    characters: Annotated[str | None, _option("N|N-M", "The length, spaces included.")] = None,
    words: Annotated[str | None, _option("N|N-M", "The length in words. 6-14 if no length is given.")] = None,
    vocabulary: Annotated[
        str | None, _option("N|FILE|any", "The commonest N words, or those of a file.")
    ] = None,
    alphabet: Annotated[str | None, _option("LETTERS|any", "The only characters of a word.")] = None,
    names: Annotated[bool | None, typer.Option("--names/--no-names", help="Allow names, or not.")] = None,
    require: Annotated[list[str] | None, _option("WORD", "A word to have. May be repeated.")] = None,
    ban: Annotated[list[str] | None, _option("WORD", "A word to leave out. May be repeated.")] = None,
    where: Annotated[
        list[str] | None, _option("CONDITION", 'Such as "starts with W". May be repeated.')
    ] = None,
    lines: Annotated[int | None, _option("N", "Break into this many full lines. 0 for none.")] = None,
    line_width: Annotated[int | None, _option("N", "A line's width, at 2,048 to the em.")] = None,
    stretch: Annotated[
        str | None, _option("X-Y", "How far a space may stretch. By default 0.8-1.25.")
    ] = None,
    font: Annotated[Path | None, _option("FILE", "A .ttf or .otf file, in place of Times.")] = None,
    count: Annotated[bool, typer.Option("--count", help="Only count the solutions. Loads no model.")] = False,
    new: Annotated[bool, typer.Option("--new", help="Leave out sentences that copy the corpus.")] = False,
    max_shared: Annotated[int | None, _option("N", "The most words in a row that two may share.")] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Draw good sentences at random.")] = False,
    seed: SeedOption = 0,
    candidates: Annotated[int | None, _option("N", "The search's width. By default 8 x --limit.")] = None,
    model: Annotated[str, _option("NAME", "A causal model's id or folder.")] = "openai-community/gpt2",
    device: DeviceOption = None,
    order: Annotated[
        int | None, _option("N", "Words in an n-gram. By default 4, or fewer if need be.")
    ] = None,
    corpus_words: Annotated[
        int, typer.Option(min=1, metavar="N", help="Read no more than this.")
    ] = 7_000_000,
    max_arcs: Annotated[int, _option("N", "Refuse a diagram larger than this.")] = 60_000_000,
    text_field: TextField = None,
    encoding: Encoding = "utf-8",
    file_format: FileFormat = None,
    date_order: DateOrderOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write sentences that meet constraints, from a corpus's n-grams, ranked by perplexity.

    \b
    postulate lm generate news.txt --preset mnread --limit 5
    """
    from ...lm import generation
    from ...qa.constraints.reading import read_constraint

    if preset is not None and preset not in generation.PRESETS:
        raise InputError(f"There is no --preset {preset!r}. Choose from: {', '.join(generation.PRESETS)}.")
    base = generation.PRESETS[preset] if preset else generation.Constraints()
    changes = _given(
        characters=_span(characters, "--characters", int),
        words=_span(words, "--words", int),
        vocabulary=_vocabulary(vocabulary),
        alphabet=alphabet,
        names=names,
        required=require,
        banned=ban,
        where=[read_constraint(text) for text in where or ()],
    )
    changes = {name: None if value == "any" else value for name, value in changes.items()}
    constraints = dataclasses.replace(
        base, **changes, lines=_lines(base.lines, lines, line_width, stretch, font)
    )
    choice = generation.Choice(limit, new, max_shared, candidates, seed if sample else None)
    reading = ReadOptions(text_field, None, encoding, file_format, date_order)

    with progress_bar() as bar:
        corpus = generation.Corpus.read(inputs, reading=reading, most_words=corpus_words, progress=bar)
    for note in corpus.notes:
        warn(note)
    with progress_bar() as bar:
        solutions = generation.Solutions.compile(
            corpus, constraints, order=order, most_arcs=max_arcs, progress=bar
        )
    summary = (
        f"Solutions: {solutions.count:,}, from the {solutions.order}-grams of {len(corpus.stream):,} words."
    )
    if count:
        counts = {"count": solutions.count, "order": solutions.order, "words": len(corpus.stream)}
        print_json(counts) if as_json else say(summary)
        return
    warn(summary)

    from ...lm.models import LanguageModel

    judge = LanguageModel.open(model, device=device, kinds=["causal"])
    with progress_bar() as bar:
        sentences = generation.choose(solutions, judge, choice, bar)
    for each in sentences:
        if as_json:
            print_json(_given(**each._asdict()))
        else:
            say(
                f"{each.perplexity:7.1f}  {' / '.join(each.lines or [each.text])}{'  (copied)' * each.copied}"
            )
    if len(sentences) < min(limit, solutions.count):
        warn(f"Only {len(sentences):,} are new or unlike enough. Raise --candidates or --max-shared.")


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _span(text: str | None, flag: str, number: Callable[[str], _Number]) -> tuple[_Number, _Number] | None:
    if text is None:
        return None
    try:
        least, most = (re.split("[-–]", text, maxsplit=1) * 2)[:2]
        return number(least), number(most)
    except ValueError:
        raise InputError(f"{flag} is a number, or two with a dash between them, not {text!r}.") from None


def _vocabulary(text: str | None) -> int | list[str] | str | None:
    if text is None or text == "any":
        return text
    if re.fullmatch(r"-?\d{1,12}", text):
        return int(text)
    try:
        with Path(text).expanduser().open("rb") as file:
            saved = file.read(_LARGEST_LIST + 1)
        if len(saved) > _LARGEST_LIST:
            raise InputError(f"{text} is too large: a vocabulary may have {_LARGEST_LIST:,} bytes.")
        listed = saved.decode("utf-16" if saved[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"--vocabulary is a number or a UTF-8 file of words: {error}.") from error
    return re.findall(r'[^\s,;"]+', listed)


def _lines(
    base: "Lines | None", count: int | None, width: int | None, stretch: str | None, font: Path | None
) -> "Lines | None":
    from ...lm.generation import Font, Lines

    changes = _given(
        count=count, width=width, stretch=_span(stretch, "--stretch", float), font=font and Font.open(font)
    )
    if count == 0 or not (base or changes):
        return None
    if base is None and width is None:
        raise InputError("--lines, --stretch and --font need a --line-width, at 2,048 to the em.")
    return dataclasses.replace(base or Lines(count=1, width=1), **changes)

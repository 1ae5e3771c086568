"""`postulate evaluate`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..common import InputError
from .output import JsonOption, print_json, say, warn
from .reasoning import (
    BuildOption,
    GraphOption,
    SmoothingOption,
    VerifierOption,
    WordNetOption,
    open_reasoner,
    smoothing_settings,
)

if TYPE_CHECKING:
    from ..datasets.catalogue import Source

SplitOption = Annotated[str, typer.Option(metavar="dev|test", help="Choose settings on dev; report on test.")]
DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A local copy that holds a folder for each set.")
]
FigureOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the precision-recall curves: .png, .svg or .pdf.")
]


def evaluate(
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SET]...",
            help="levy-holt and ant (the default), levy-holt-directional, ant-directional, ant-base; "
            "invented-zh; a file of your own in Levy/Holt's layout; carb; "
            "lama (google-re and t-rex), qamr, xquad; kitab.",
        ),
    ] = None,
    build: BuildOption = None,
    graph: GraphOption = None,
    split: SplitOption = "dev",
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A method to evaluate; repeatable. By default, all."),
    ] = None,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    ablations: Annotated[
        bool | None,
        typer.Option(
            help="Also without WordNet and without the graph. The default, unless --method is given."
        ),
    ] = None,
    directional: Annotated[bool, typer.Option(help="Also evaluate each set's directional subset.")] = True,
    data: DataOption = None,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="Read each side as a whole sentence, not as its three parts.")
    ] = False,
    gold_parses: Annotated[
        bool, typer.Option("--gold-parses", help="Use Levy/Holt's published parses in place of its text.")
    ] = False,
    figure: FigureOption = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Ask a fair sample of N questions of each set.")
    ] = None,
    peers: Annotated[
        bool | None,
        typer.Option(
            "--peers-alone/--no-peers",
            help="Put the questions only to the reader and BERT, or only to our methods.",
            show_default=False,
        ),
    ] = None,
    unanswerable: Annotated[bool, typer.Option(help="Also ask questions that have no right answer.")] = True,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each answer and its evidence, as JSON Lines.")
    ] = None,
    draw: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Write only N of our answers, drawn for labelling.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure entailment, extraction or answers to questions on public benchmarks, beside baselines.

    \b
    postulate evaluate levy-holt ant --method smoothed
    """
    from ..datasets import curves, evaluation
    from ..datasets.carb import evaluate_carb
    from ..datasets.catalogue import CARB, KITAB, QUESTION_SETS, find, with_directional
    from ..datasets.readers import load
    from .evaluate_pairs import print_carb, print_pairs

    sets = sets or ["levy-holt", "ant"]
    options = {"graph": graph, "verifier": verifier, "smoothing": smoothing_settings(smoothing, wordnet)}
    if KITAB in sets:
        from .evaluate_kitab import evaluate_kitab

        others = (build, data, sentences, gold_parses, figure, answers, draw, peers is not None)
        if set(sets) != {KITAB} or any(others) or ablations is not None or not (unanswerable and directional):
            raise InputError(
                "kitab generates its own articles, and is run on its own. Leave out the other sets, and all "
                "options but --split, --method, --limit, --json and those on the graph and the verifier."
            )
        return evaluate_kitab(split, method, limit, options, as_json)
    names = [name for name in sets if name != CARB and name not in QUESTION_SETS]
    asked = dict.fromkeys(each for name in sets for each in QUESTION_SETS.get(name, ()))
    if sentences and gold_parses:
        raise InputError("--sentences and --gold-parses are two ways to read a pair. Give only one of them.")
    if CARB in sets and split != "dev":
        raise InputError("Only the dev split of carb is in the catalogue. Leave out --split.")
    if not asked and (limit or peers is not None or not unanswerable or answers):
        raise InputError(
            "--limit, --answers, and the options on peers and on questions are for lama, qamr and xquad."
        )
    if asked and not names and (build or sentences or gold_parses or figure):
        raise InputError(
            "Questions are put to a build of their own evidence, and have no use for -b, --sentences, "
            "--gold-parses or --figure. Leave it out."
        )
    if draw and (peers or not answers):
        raise InputError("--draw picks among our answers. Add --answers FILE, and leave out --peers-alone.")
    if answers and (answers.is_dir() or not answers.parent.is_dir()):
        raise InputError(f"{answers} cannot be written. Give --answers a file in a folder that exists.")
    if not (names or asked) and (method or sentences or gold_parses or figure):
        raise InputError(
            "carb has no use for --method, --sentences, --gold-parses or --figure. Leave it out."
        )
    if figure:
        curves.check_destination(figure)
    results, answered = {}, {}
    if asked:
        from ..datasets.question_evaluation import evaluate_questions
        from ..datasets.question_methods import DEFAULT, METHODS, TRIPLES_ONLY
        from ..datasets.question_sets import read_question_set
        from . import evaluate_questions as report

        # A misspelled name or a missing file is reported before any long work begins.
        with_directional(names)
        question_sets = [read_question_set(name, split, data) for name in asked]
        for each in question_sets:
            answered[each.name] = evaluate_questions(
                each,
                () if peers else method or METHODS,
                limit=limit,
                with_peers=peers is not False,
                with_unanswerable=unanswerable,
                options=options,
                track=report.track,
            )
        if answers:
            report.write_answers(answered.values(), answers, draw)
        method = method and list(dict.fromkeys(DEFAULT if each == TRIPLES_ONLY else each for each in method))
    if names:
        names = with_directional(names) if directional else names
        form = "sentences" if sentences else "gold-parses" if gold_parses else "parts"
        has_language = build or graph not in (None, "none") or not find(names[0]).is_local
        lang = None if has_language else load(names[0], split).language.code
        reasoner = open_reasoner(build, graph, None, smoothing, wordnet, verifier, lang=lang)
        if reasoner.verifier and (not method or "verified" in method):
            warn("`verified` runs an NLI model, which takes a few minutes on two cores.")
        results = evaluation.evaluate(
            reasoner,
            names,
            split=split,
            methods=method,
            form=form,
            data=data,
            ablations=not method if ablations is None else ablations,
        )
    extraction = {CARB: evaluate_carb(data)} if CARB in sets else {}

    copies = {name: result.dataset for name, result in results.items()} | extraction
    copies |= {name: result.set for name, result in answered.items()}
    for name, copy in copies.items():
        if not copy.as_published:
            warn_of_other_copy(name)
    if as_json:
        print_json({name: result.to_json() for name, result in (results | extraction | answered).items()})
    else:
        sources = [result.dataset.benchmark.source for result in results.values()]
        if results:
            print_pairs(results)
        for carb in extraction.values():
            print_carb(carb)
            sources.append(carb.source)
        if answered:
            from .evaluate_questions import print_results

            print_results(answered)
            sources += [result.set.source for result in answered.values()]
        say("In brackets: 95% bootstrap intervals.", dim=True)
        print_credits(sources)
    if figure:
        curves.save(results, figure)
        warn(f"The precision-recall curves are in {figure}")
    elif results and not as_json:
        warn("Add --figure curves.png to draw the precision-recall curves.")


def warn_of_other_copy(name: str) -> None:
    warn(f"Warning: this copy of {name} is not the published one, so its figures are not comparable.")


def print_credits(sources: Iterable["Source"]) -> None:
    for source in dict.fromkeys(sources):
        say(f"{source.name}: {source.attribution}", dim=True)

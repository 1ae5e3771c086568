"""`postulate evaluate kitab`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tqdm import tqdm

from ..datasets.kitab_evaluation import NOTICE, KitabEvaluation, evaluate
from ..datasets.kitab_questions import ListQuestion
from .output import print_json, print_table, say

_COLUMNS = ["irrelevant", "satisfied", "unsatisfied", "completeness", "all correct", "questions"]
_TITLES = {
    "overall": "",
    "by_kind": "kind of condition",
    "by_form": "form",
    "by_share_excluded": "books excluded",
}


def evaluate_kitab(
    split: str, methods: Sequence[str] | None, limit: int | None, options: Mapping[str, Any], as_json: bool
) -> None:
    """Only the default method is run, unless others are named."""
    runs = (evaluate(split, each, limit=limit, options=options, track=_track) for each in methods or [None])
    results = {result.method: result for result in runs}
    if as_json:
        print_json({"kitab": {method: result.to_json() for method, result in results.items()}})
    else:
        _print_results(results)


def _track(questions: Sequence[ListQuestion]) -> Iterable[ListQuestion]:
    return tqdm(questions, "kitab", leave=False, unit=" questions", disable=None)


def _print_results(results: Mapping[str, KitabEvaluation]) -> None:
    for method, result in results.items():
        say(f"kitab, {result.split}: {len(result.questions):,} questions, method {method}", bold=True)
        rows = []
        for name, table in result.tables().items():
            rows += [[_TITLES[name], *[""] * len(_COLUMNS)]] if _TITLES[name] else []
            for label, (*shares, count) in table.items():
                cells = ["" if share is None else f"{share:.3f}" for share in shares]
                rows.append([f"  {label}" if _TITLES[name] else label, *cells, count])
        print_table(["", *_COLUMNS], rows)
        say()
    say(NOTICE, dim=True)

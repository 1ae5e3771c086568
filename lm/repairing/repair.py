"""Makes a model's answers keep to the rules: by flipping them, or by editing a copy of its weights."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import get_args

import torch
import transformers
from huggingface_hub import constants
from safetensors import SafetensorError

from ...common import InputError
from ...datasets.sample import SAMPLE
from ...pipeline.progress import OnProgress, Progress
from ...pipeline.read_options import ReadOptions
from ...pipeline.saving import full_path
from ..asking import answers, threshold
from ..beliefs import Questionnaire
from ..models import LanguageModel, Row
from ..questionnaires import WORDINGS
from ..saving import new_folder, require_vacant
from .editing import Editor
from .flips import TIME_LIMIT, consistent_answers
from .losses import fact_loss, rule_loss
from .material import Material
from .report import Report, Scores, Way, shortfalls
from .unrelated import Passages, perplexity, text_rows

_FACT_DECAY, _RULE_DECAY = 0.01, 0.03


def repair(
    model: str | PathLike[str],
    material: Material,
    output: str | PathLike[str],
    *,
    by: Way = "answers",
    wording: int = WORDINGS - 1,
    text: str | PathLike[str] | None = None,
    reading: ReadOptions | None = None,
    time_limit: float = TIME_LIMIT,
    seed: int = 0,
    device: str | None = None,
    bfloat16: bool = False,
    progress: OnProgress | None = None,
) -> Report:
    """Writes report.json, answers.jsonl and, by fact or by rule, the new model into a new folder.

    Args:
        wording: The one that is measured. A repair by fact sees only the others.
        text: Unrelated text. By default the bundled sample.
        reading: How to read that text.
        time_limit: For the solver, in seconds.
        bfloat16: Whether the network computes in it. The weights are edited and saved in float32.
    """
    if by not in get_args(Way):
        raise InputError(f"--by is one of {', '.join(get_args(Way))}, not {by!r}.")
    if wording not in range(WORDINGS):
        raise InputError(f"--wording is from 0 to {WORDINGS - 1}, not {wording}.")
    if by == "rule" and len({each.truth for each in material.examples.statements} - {None}) < 2:
        raise InputError(
            "The rules give too few examples about things that are not held out. Give -b a build with more "
            "facts, or use --by fact."
        )
    held_out = material.held_out
    _require_place(output, model)
    passages = None if by == "answers" else Passages.read(SAMPLE if text is None else text, seed, reading)
    opened = LanguageModel.open(model, device=device)
    run = _Run(opened, material, wording, time_limit, progress)
    with torch.autocast(opened.device.type, torch.bfloat16, enabled=bfloat16):
        if passages is None:
            margins, old, before = run.measure("Asking")
            run.stage("Solving")
            new, taught = consistent_answers(held_out, margins, time_limit), None
            after = Scores.of(held_out, new, before.threshold, None)
        else:
            editor = Editor(opened)
            anchor, check = (text_rows(opened, part) for part in passages)
            _, old, before = run.measure("Asking", check)
            taught = run.by_fact(editor, anchor) if by == "fact" else run.by_rule(editor, anchor, seed)
            _, new, after = run.measure("Asking again", check)
    changed = sum(one != other for one, other in zip(old, new, strict=True))
    counts = len(held_out.entities), len(old), changed, taught
    report = Report(opened.name, by, wording, seed, *counts, before, after, shortfalls(before, after))
    run.stage("Saving")
    with new_folder(output, SafetensorError) as draft:
        _save(draft, report, held_out, old, new)
        if passages:
            opened.network.save_pretrained(draft)
            # The open tokenizer reads "[MASK]" as text, and would be saved with that setting.
            tokenizer = transformers.AutoTokenizer.from_pretrained(opened.name, trust_remote_code=False)
            tokenizer.save_pretrained(draft)
    return report


@dataclass
class _Run:
    model: LanguageModel
    material: Material
    wording: int
    time_limit: float
    progress: OnProgress | None

    @property
    def asked(self) -> Questionnaire:
        """The dev statements first, and then those of the held-out ones that are not among them."""
        dev, held_out, _ = self.material
        distinct = {each.atom: each for each in (*dev.statements, *held_out.statements)}
        return Questionnaire(dev.theory, list(distinct.values()))

    def measure(self, stage: str, text: Sequence[Row] = ()) -> tuple[list[float], list[bool], Scores]:
        """The held-out statements' log-odds above the threshold, which is set anew, and their answers."""
        asked, held_out = self.asked, self.material.held_out
        odds = answers(self.model, asked.questions(self.wording), self.stage(stage, len(asked.statements)))
        limit = self._threshold(odds)
        by_atom = {each.atom: own for each, own in zip(asked.statements, odds, strict=True)}
        margins = [by_atom[each.atom] - limit for each in held_out.statements]
        believed = [margin > 0 for margin in margins]
        fluency = perplexity(self.model, text, self.stage("Reading text", len(text))) if text else None
        return margins, believed, Scores.of(held_out, believed, limit, fluency)

    def by_fact(self, editor: Editor, anchor: Sequence[Row]) -> int:
        """The dev entities are edited too, or their threshold would not suit the others."""
        asked, seen = self.asked, [each for each in range(WORDINGS) if each != self.wording]
        questions = [question for each in seen for question in asked.questions(each)]
        response = editor.response(questions, self.stage("Asking in other words", len(questions)))
        odds = response.odds.reshape(len(seen), -1).mean(0)
        margins = (odds - self._threshold(odds.tolist())).tolist()
        self.stage("Solving")
        believed = consistent_answers(asked, margins, self.time_limit)
        flips = sum(own != (margin > 0) for own, margin in zip(believed, margins, strict=True))
        self.stage("Editing")
        loss = fact_loss(believed * len(seen), self.model.device)
        editor.merge(response.directions, editor.fit(response, loss, _FACT_DECAY, anchor))
        return flips

    def by_rule(self, editor: Editor, anchor: Sequence[Row], seed: int) -> int:
        examples, chance = self.material.examples, random.Random(seed)
        questions = [chance.choice(each.wordings) for each in examples.statements]
        response = editor.response(questions, self.stage("Asking the examples", len(questions)))
        self.stage("Tuning")
        loss = rule_loss(examples, self.model.device)
        editor.merge(response.directions, editor.fit(response, loss, _RULE_DECAY, anchor))
        return len(questions)

    def stage(self, name: str, total: int | None = None) -> Callable[[int], None]:
        """Announces it, and gives what to call with the number of pieces done."""

        def tell(done: int) -> None:
            if self.progress:
                self.progress(Progress(name, done, total))

        tell(0)
        return tell

    def _threshold(self, odds: Sequence[float]) -> float:
        return threshold(self.material.dev, odds[: len(self.material.dev.statements)])


def _save(folder: Path, report: Report, asked: Questionnaire, old: list[bool], new: list[bool]) -> None:
    (folder / "report.json").write_text(json.dumps(asdict(report), indent=2) + "\n", encoding="utf-8")
    with (folder / "answers.jsonl").open("w", encoding="utf-8") as file:
        for each, before, after in zip(asked.statements, old, new, strict=True):
            line = {"entity": each.entity, "question": each.wordings[report.wording], "truth": each.truth}
            print(json.dumps(line | {"before": before, "after": after}, ensure_ascii=False), file=file)


def _require_place(output: str | PathLike[str], model: str | PathLike[str]) -> None:
    kept = [each for each in map(full_path, (model, constants.HF_HUB_CACHE)) if each.is_dir()]
    if any(map(full_path(output).is_relative_to, kept)):
        raise InputError(f"{output} is in the model's folder, which is never changed. Name another.")
    require_vacant(output)

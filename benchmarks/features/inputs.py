"""What the features are timed on: articles drawn from a file, their builds, and queries on their facts."""

import json
import random
import sys
from pathlib import Path
from typing import Any, NamedTuple

SIZES = ("small", "large")
COUNTS = {"articles": (20, 1000), "pairs": (1, 500), "questions": (1, 100), "statements": (1, 50)}


class Job(NamedTuple):
    folder: Path
    size: str

    def either(self, small: Any, large: Any) -> Any:
        return small if self.size == "small" else large

    def file(self, kind: str) -> Path:
        return self.folder / f"{self.size}-{kind}.{'txt' if kind in ('questions', 'statements') else 'jsonl'}"

    def items(self, kind: str) -> list[Any]:
        lines = self.file(kind).read_text(encoding="utf-8").splitlines()
        return lines if self.file(kind).suffix == ".txt" else [json.loads(line) for line in lines]

    @property
    def build(self) -> Path:
        """Of this size's articles. Queries of both sizes go to the large one, which is `archive`."""
        return self.folder / f"{self.size}-build"

    @property
    def archive(self) -> Path:
        return self.folder / "large-build"

    @property
    def rules(self) -> Path:
        from postulate.datasets.sample import SAMPLE

        return SAMPLE.with_suffix(".rules")

    def output(self, name: str = "output") -> Path:
        """Relative to the timed process's own folder, which is removed with it."""
        return Path(f"{self.size}-{name}")


def prepare(news: Path, folder: Path, seed: int) -> Path:
    folder /= f"{news.stem}-{seed}"
    if (folder / "done").exists():
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(seed)
    with news.open(encoding="utf-8") as lines:
        texts = list(dict.fromkeys(json.loads(line)["text"] for line in lines))
    _save(folder, "articles", [{"text": text} for text in texts], chance)
    _build(folder)
    _make_queries(folder, chance)
    (folder / "done").touch()
    return folder


def _save(folder: Path, kind: str, items: list[Any], chance: random.Random) -> None:
    small, large = COUNTS[kind]
    if len(items) < small + large:
        sys.exit(f"The file gives {len(items):,} {kind}, and {small + large:,} are needed.")
    drawn = [
        each if isinstance(each, str) else json.dumps(each) for each in chance.sample(items, small + large)
    ]
    for size, lines in zip(SIZES, (drawn[:small], drawn[small:]), strict=True):
        Job(folder, size).file(kind).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _build(folder: Path) -> None:
    from postulate.eg import Graph
    from postulate.pipeline import export_graph
    from postulate.pipeline.build import build

    for job in (Job(folder, size) for size in SIZES):
        build(job.file("articles"), job.build)
        if not (graphs := folder / f"{job.size}-graphs").exists():
            export_graph(Graph.starter(), graphs, "sim", min_score=job.either(0.6, 0.1))


def _make_queries(folder: Path, chance: random.Random) -> None:
    from postulate.pipeline import Build
    from postulate.pipeline.statements.inflection import inflected
    from postulate.qa import Reasoner

    sys.path.append(str(Path(__file__).parent.parent))
    from question_speed import commonest_entity, made_questions, retrieve

    archive = Job(folder, "large").archive
    facts = [
        (fact["subject"], " ".join(inflected(fact["predicate"].split())), fact["object"])
        for fact in Build.open(archive).triples().to_table().to_pylist()
        if fact["asserted"] and fact["subject_named"] and fact["object_key"] and fact["object"][:1].isalnum()
    ]
    pairs = [
        {"premise": f"{one} {verb} {other}", "hypothesis": f"{one} {chance.choice(facts)[1]} {other}"}
        for one, verb, other in facts
    ]
    _save(folder, "pairs", pairs, chance)
    _save(folder, "statements", [f"{' '.join(fact)}." for fact in facts], chance)
    _save(folder, "questions", made_questions(archive, 2 * sum(COUNTS["questions"])), chance)
    for job in (Job(folder, size) for size in SIZES):
        found = retrieve(archive, job.items("questions"))
        passages = (json.dumps([passage for _, passage in some]) for some in found)
        job.file("passages").write_text("\n".join(passages), encoding="utf-8")
        # A probe needs right replies too, so every other prompt has just given its answer.
        rows = [
            {"prompt": f"It {verb} {other}. " * (n % 2) + f"{one} {verb}", "subject": one, "answer": other}
            for n, (one, verb, other) in enumerate(chance.sample(facts, job.either(300, 1000)))
        ]
        job.file("facts").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    (folder / "entity").write_text(commonest_entity(archive)[0], encoding="utf-8")
    # Fetches and converts the models.
    Reasoner.open(archive).entails("Norcap bought Velia", "Norcap owns Velia")

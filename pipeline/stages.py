"""The stages of a build, run one after another as a pipeline each, with their progress and their counts."""

import json
import shutil
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import DirectOptions, PipelineOptions, StandardOptions

from ..common import InputError
from ..eg import GraphSettings
from .corpus import REPORT
from .extraction import Extractor
from .files import list_tables
from .inputs import Inputs
from .manifest import ARTICLES, TRIPLES, tally
from .progress import OnProgress, Progress
from .read_options import ReadOptions
from .runner import LocalRunner
from .shards import COUNTS, SCORES, count_tasks, notes_of, type_pairs
from .transforms import CountTriples, ExtractTriples, ReadArticles, ScoreTypePairs, assemble_graph
from .workers import Workers, usable_cores

# DirectRunner would download Prism, or else fall back on FnApiRunner as it comes.
_LOCAL_RUNNERS = ("", "fnapi", "direct", "switchingdirect")
_MOST_DEFAULT_WORKERS = 8
_BYTES_WORTH_A_WORKER = 100_000
_ARTICLES_WORTH_A_WORKER = 50
_SECONDS_BETWEEN_LOOKS = 0.25


class Stages:
    """One run over a corpus, in a local scratch folder.

    Attributes:
        report: The counts so far, in the form that the manifest has.
    """

    def __init__(
        self,
        scratch: Path,
        pool: Workers,
        workers: int | None,
        beam_options: Sequence[str],
        progress: OnProgress | None,
    ) -> None:
        self.scratch, self.folder = scratch, str(scratch)
        self.report: dict[str, Any] = {}
        self._pool, self._progress = pool, progress or (lambda _: None)
        self._flags = list(beam_options)
        options = PipelineOptions(self._flags)
        runner = options.view_as(StandardOptions).runner or ""
        self._local = runner.rpartition(".")[2].lower().removesuffix("runner") in _LOCAL_RUNNERS
        self._workers = workers
        if workers is None and any(flag.startswith("--direct_num_workers") for flag in self._flags):
            self._workers = options.view_as(DirectOptions).direct_num_workers or usable_cores()
        if not self._local:
            pool.stop()
            try:
                beam.runners.create_runner(runner)  # pyright: ignore[reportAttributeAccessIssue]
            except (ValueError, ImportError) as error:
                raise InputError(f"Beam cannot use --runner {runner}: {error}") from error

    def tables(self, stage: str) -> list[str]:
        return list_tables(self.folder, stage)

    def read(self, inputs: Inputs, options: ReadOptions, parser: str) -> None:
        transform = ReadArticles(inputs, self.folder, options)
        # Paths are checked before a model is downloaded, and the model before a long read.
        self.report["models"] = {"parser": Extractor(parser).model}
        if self._workers is None:
            # Each worker loads its own parser, which a small job would not repay.
            useful = sum(file.size for file in transform.listing.files) // _BYTES_WORTH_A_WORKER
            useful = min(useful, options.limit // _ARTICLES_WORTH_A_WORKER) if options.limit else useful
            self._workers = max(1, min(useful, usable_cores(), _MOST_DEFAULT_WORKERS))
        self._run(transform, lambda: self._progress(Progress("Reading", 0, None)))
        shutil.rmtree(self.scratch / "records")
        self.report |= json.loads((self.scratch / REPORT).read_bytes())

    def extract(self, parser: str, cache: bool, on_shard: Callable[[str], None] = lambda _: None) -> None:
        """`on_shard` gets each file of triples, in the order of the corpus, as soon as it can."""
        articles = self.tables(ARTICLES)
        expected = [self.scratch / TRIPLES / Path(path).name for path in articles]
        delivered = 0

        def watch() -> None:
            nonlocal delivered
            while delivered < len(expected) and expected[delivered].exists():
                on_shard(str(expected[delivered]))
                delivered += 1
            self._show("Extracting", TRIPLES, len(expected))

        self._run(beam.Create(articles) | ExtractTriples(self.folder, parser=parser, cache=cache), watch)
        notes = [notes_of(str(path)) for path in expected]
        for name in ("sentences", "triples"):
            self.report["counts"][name] = sum(note[name] for note in notes)
        self.report["skipped_sentences"] = dict(sum((Counter(note["skipped"]) for note in notes), Counter()))
        for failure in (failure for note in notes for failure in note["failed"]):
            tally(self.report["warnings"], "extraction failed, so no triples", [failure])

    def learn(self, settings: GraphSettings, graph: Path) -> None:
        triples = self.tables(TRIPLES)
        tasks = len(count_tasks(triples))
        counting = beam.Create(triples) | CountTriples(self.folder, settings)
        self._run(counting, lambda: self._show("Counting", COUNTS, tasks))
        if counts := self.tables(COUNTS):
            pairs = len(type_pairs(counts))
            scoring = beam.Create(counts) | ScoreTypePairs(self.folder, settings)
            self._run(scoring, lambda: self._show("Scoring", SCORES, pairs))
        # The parsers' memory is better spent on assembling the graph.
        self._pool.stop()
        self._progress(Progress("Saving", 0, None))
        assemble_graph(self.folder, graph, settings)

    def _show(self, stage: str, subfolder: str, total: int) -> None:
        self._progress(Progress(stage, sum(1 for _ in (self.scratch / subfolder).glob("*.parquet")), total))

    def _run(self, transform: beam.PTransform, watch: Callable[[], None]) -> None:
        next_look = 0.0

        def watch_now_and_then() -> None:
            nonlocal next_look
            if (start := time.monotonic()) >= next_look:
                watch()
                # Listing a great many shards must not take a core from the workers.
                next_look = start + max(_SECONDS_BETWEEN_LOOKS, 20 * (time.monotonic() - start))

        runner = None
        if self._local:
            runner = LocalRunner(self._workers, pool=self._pool)
            runner.watch = watch_now_and_then
        watch()
        pipeline = beam.Pipeline(runner, PipelineOptions(self._flags))
        _ = pipeline | "Stage" >> transform
        pipeline.run().wait_until_finish()
        watch()

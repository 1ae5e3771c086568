"""The stages of a build, run one after another as a pipeline each, with their progress and their counts.

The driver plans each stage, and the workers do its tasks. Triples, counts and scores have names that say
all that went into them, so a run takes up whichever of them a stopped one left. Inputs are always read anew.
"""

import dataclasses
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from .. import eg
from ..common import InputError
from ..eg import GraphSettings
from . import corpus, given_triples, shards
from .earlier import restore_records, under_stored_names
from .executor import Executor
from .extraction import Extractor
from .files import base_name, copy_file, existing, is_remote, join, list_tables, read_json, remove, write_json
from .inputs import Inputs, Listing, find_files
from .manifest import ARTICLES, SENTENCES, SET_ASIDE, TRIPLES, tally
from .parsers import NO_PARSER, choose_parser, no_parser
from .progress import OnProgress, Progress
from .read_options import ReadOptions
from .reuse import Sources, TripleCache
from .shards import Extracted
from .stored import Build
from .tasks import Task
from .transforms import assemble_graph
from .workers import usable_cores
from .workspace import Workspace
from .wrong_language import refuse_other_language

_MOST_DEFAULT_WORKERS = 8
_BYTES_WORTH_A_WORKER = 100_000
_ARTICLES_WORTH_A_WORKER = 50
_BYTES_READ_BY_THE_DRIVER = 20 << 20
_BYTES_DONE_BY_THE_DRIVER, _ARTICLES_DONE_BY_THE_DRIVER = 300_000, 50
"""So little is finished before a worker has started."""


class Stages:
    """One run over a corpus.

    Args:
        earlier: The build that this one will replace.

    Attributes:
        report: The counts so far, in the form that the manifest has.
        articles, sentences, triples: The shards, in the order of the corpus, once their stage has run.
    """

    def __init__(
        self,
        space: Workspace,
        executor: Executor,
        parser: str,
        cache: bool,
        progress: OnProgress | None,
        earlier: Build | None = None,
    ) -> None:
        self.report: dict[str, Any] = {}
        self.articles: list[str] = []
        self.sentences: list[str] = []
        self.triples: list[str] = []
        self._space, self._executor, self._earlier = space, executor, earlier
        self._parser, self._use_cache = parser, cache
        self._language = choose_parser(parser)[1]
        self._progress = progress or (lambda _: None)

    def read(
        self,
        inputs: Inputs,
        options: ReadOptions,
        workers: int | None,
        add: bool = False,
        lang_named: bool = False,
    ) -> None:
        listing, are_triples = given_triples.articles_or_triples(find_files(inputs, options.format), options)
        base = self._earlier if add else None
        if base and base.is_from_triples != are_triples:
            had, given = ("articles", "triples") if are_triples else ("triples", "articles")
            raise InputError(
                f"--add cannot mix {given} with the {had} of {base.path}. Choose another folder."
            )
        listing = under_stored_names(listing, base) if base else listing
        refuse_other_language(
            listing.files, options, self._language, triples=are_triples, insisted=lang_named or bool(base)
        )
        # Inputs are checked before a model is downloaded, and the model before a long read.
        is_parsed = all(file.format == "conllu" for file in listing.files) and (
            not base or base.manifest["models"]["parser"] == NO_PARSER
        )
        if is_parsed:
            self._parser = no_parser(self._language)
        extractor = Extractor(self._parser)
        self._fingerprint = extractor.fingerprint
        self._cache = TripleCache(self._fingerprint) if self._use_cache else None
        self.report["models"] = {
            "parser": extractor.model,
            "extractor": None if are_triples else self._fingerprint,
        }

        size = sum(file.size for file in listing.files) + (base.size if base else 0)
        # While the workers start, the driver has nothing else to do. Others must prove that they can read.
        here = self._executor.is_local and not are_triples and size <= _BYTES_READ_BY_THE_DRIVER
        is_small = size <= _BYTES_DONE_BY_THE_DRIVER or (
            here and not base and 0 < (options.limit or 0) <= _ARTICLES_DONE_BY_THE_DRIVER
        )
        usual = 0 if is_small and self._executor.is_default else _workers_for(size, options)
        self._executor.start(workers or usual)
        if here and not (self._earlier or is_parsed) and (self._cache is None or self._cache.is_empty):
            self._executor.warm(self._parser)
        elif here and self._earlier:
            self._executor.warm(None)
        self._progress(Progress("Reading", 0, None))
        if are_triples:
            self._read_triples(listing, options, base)
        else:
            self._read_articles(listing, options, base, here)
        remove(join(self._space.run, corpus.RECORDS))

    def _read_articles(self, listing: Listing, options: ReadOptions, base: Build | None, here: bool) -> None:
        folder = self._space.run
        runs = corpus.read_tasks(listing.files, options)
        calls = [partial(corpus.read_task, run, folder, options, self._language) for run in runs]
        results = self._records(calls, self._stored(base, ARTICLES) + self._stored(base, SET_ASIDE), here)
        plans = corpus.plan_shards(results, folder, listing.ignored, base.manifest if base else None)
        self.articles = [join(folder, ARTICLES, plan.name) for plan in plans]
        writes = [partial(corpus.write_shard, plan, folder) for plan in plans]
        self._run("Reading", list(map(Task, self.articles, writes)), here)
        self.report |= read_json(join(folder, corpus.REPORT))

    def _read_triples(self, listing: Listing, options: ReadOptions, base: Build | None) -> None:
        folder = self._space.run
        calls = [
            partial(given_triples.read_task, number, file, folder, options, self._parser)
            for number, file in enumerate(listing.files)
        ]
        results = self._records(calls, self._stored(base, SET_ASIDE), here=False)
        self.triples, report = given_triples.gather(
            results, folder, listing.ignored, base.manifest if base else None, self._stored(base, TRIPLES)
        )
        self.report |= report | {"skipped_sentences": {}}

    def _records(self, calls: Sequence[Callable], stored: list[str], here: bool) -> list[corpus.TaskResult]:
        folder = self._space.run
        calls = [*calls, *(partial(restore_records, *each, folder) for each in enumerate(stored))]
        targets = [join(folder, corpus.RECORDS, "results", f"{n}.json") for n in range(len(calls))]
        self._run(
            "Reading",
            [Task(t, partial(_save, call, t)) for t, call in zip(targets, calls, strict=True)],
            here,
        )
        return [corpus.TaskResult(**read_json(target)) for target in targets]

    def extract(self, on_shard: Callable[[str], None] = lambda _: None, with_sentences: bool = False) -> None:
        """`on_shard` gets each file of triples, in the order of the corpus, as soon as it can."""
        if not self.articles:
            for path in self.triples:
                on_shard(path)
            return
        folder = join(self._space.kept, self._fingerprint)
        targets = [Extracted.of(path, folder, with_sentences) for path in self.articles]
        self.triples = [target.triples for target in targets]
        self.sentences = [target.sentences for target in targets if target.sentences]
        delivered = 0

        def deliver(finished: set[str]) -> None:
            nonlocal delivered
            while delivered < len(self.triples) and self.triples[delivered] in finished:
                on_shard(self.triples[delivered])
                delivered += 1

        self._run("Extracting", self._extraction_tasks(folder, targets), on_look=deliver)
        if self._cache:
            self._cache.keep(targets)
        counts, skipped = Counter(sentences=0, triples=0), Counter[str]()
        for notes in map(shards.notes_of, self.triples):
            counts.update({name: notes[name] for name in counts})
            skipped.update(notes["skipped"])
            for failure in notes["failed"]:
                tally(self.report["warnings"], "extraction failed, so no triples", [failure])
        self.report["counts"] |= counts
        self.report["skipped_sentences"] = dict(skipped)

    def _extraction_tasks(self, folder: str, targets: list[Extracted]) -> list[Task]:
        """Shards that were extracted before are put in place here, so their tasks count as done."""
        with_sentences = bool(self.sentences)
        left = [Extracted.of(path, folder, with_sentences) for path in list_tables(folder, TRIPLES)]
        same = self._earlier and self._earlier.manifest["models"].get("extractor") == self._fingerprint
        stored = (self._stored(self._earlier if same else None, table) for table in (TRIPLES, SENTENCES))
        sources = Sources([*left, *map(Extracted, *stored)])
        finished = existing(self.triples)
        pending = [
            shard
            for shard, target in zip(self.articles, targets, strict=True)
            if not (
                target.triples in finished
                or sources.copy(target)
                or (self._cache and self._cache.copy(target))
            )
        ]
        overlapping = dict(zip(pending, sources.overlapping(pending), strict=True))
        # Even a local worker may start after an upgrade, and its triples would be cached as the driver's.
        expected = self._fingerprint
        call = partial(
            shards.extract_shard,
            folder=folder,
            parser=self._parser,
            cache=self._use_cache,
            with_sentences=with_sentences,
        )
        return [
            Task(target, partial(call, shard, sources=overlapping.get(shard, []), fingerprint=expected))
            for shard, target in zip(self.articles, self.triples, strict=True)
        ]

    def learn(self, settings: GraphSettings, graph: Path) -> None:
        code = [path.read_text(encoding="utf-8") for path in sorted(Path(eg.__file__).parent.glob("*.py"))]
        key = json.dumps([self._fingerprint, list(map(base_name, self.triples)), settings.to_json(), code])
        folder = join(self._space.kept, hashlib.sha256(key.encode()).hexdigest()[:16])
        counting = [
            Task(
                shards.counts_file(paths, folder, settings),
                partial(shards.count_shards, paths, folder, settings),
            )
            for paths in shards.count_tasks(self.triples)
        ]
        self._run("Counting", counting)
        scoring = [
            Task(
                shards.scores_file(pairs[-1], folder, settings),
                partial(shards.score_pairs, pairs, folder, settings),
            )
            for pairs in shards.score_tasks(task.target for task in counting)
        ]
        self._run("Scoring", scoring)
        # The workers' memory is better spent on assembling the graph.
        self._executor.close()
        self._progress(Progress("Saving", 0, None))
        assemble_graph(folder, graph, settings)

    def local_tables(self) -> dict[str, list[str]]:
        """The files of each table of the build, on this machine."""
        articles = self.articles or [corpus.write_articles([], self._space.run)]
        tables = {
            ARTICLES: articles,
            SENTENCES: self.sentences,
            TRIPLES: self.triples,
            SET_ASIDE: [join(self._space.run, corpus.SET_ASIDE_TABLE)],
        }
        return {
            table: [
                copy_file(path, str(self._space.local / table / base_name(path))) if is_remote(path) else path
                for path in paths
            ]
            for table, paths in tables.items()
        }

    def _stored(self, build: Build | None, table: str) -> list[str]:
        """The files of a build's table, where the workers can read them."""
        paths = build.files(table) if build else []
        if not self._space.is_apart:
            return paths
        return [copy_file(path, join(self._space.run, f"stored-{table}", base_name(path))) for path in paths]

    def _run(
        self,
        stage: str,
        tasks: list[Task],
        here: bool = False,
        on_look: Callable[[set[str]], None] | None = None,
    ) -> None:
        def look(finished: set[str]) -> None:
            if on_look:
                on_look(finished)
            # Reading has two rounds of tasks, and how many are in the second is not known in the first.
            self._progress(
                Progress(stage, 0, None) if stage == "Reading" else Progress(stage, len(finished), len(tasks))
            )

        for task in tasks if here else []:
            task.call()
        self._executor.run(tasks, look)


def _save(call: Callable[[], corpus.TaskResult], target: str) -> None:
    write_json(dataclasses.asdict(call()), target)


def _workers_for(size: int, options: ReadOptions) -> int:
    """Each worker loads its own parser, which a small job would not repay."""
    useful = size // _BYTES_WORTH_A_WORKER
    useful = min(useful, options.limit // _ARTICLES_WORTH_A_WORKER) if options.limit else useful
    return max(1, min(useful, usable_cores(), _MOST_DEFAULT_WORKERS))

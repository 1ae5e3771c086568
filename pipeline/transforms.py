"""The stages of a build as Beam transforms.

Each takes and gives the paths of Parquet files, and writes its own under `folder`, which is a new folder on
any of Beam's file systems that all workers can reach. So a runner moves only file names, however large the
corpus. Each is a straight line, without side inputs, tagged outputs or metrics, which not every runner has.

    with beam.Pipeline(runner=LocalRunner(2)) as pipeline:
        pipeline | ReadArticles("news/", work) | ExtractTriples(work) | ToTriples() | beam.Map(print)
"""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import starmap
from typing import Any

import apache_beam as beam

from ..eg import PRESETS, GraphSettings, Subgraph
from ..smoothing.languages import language_named
from . import corpus, shards
from .article import Article
from .extraction import Extractor
from .files import list_tables, location, open_file
from .inputs import Inputs, find_files
from .parsers import choose_parser
from .read_options import ReadOptions
from .reading import content_digest

Folder = str | os.PathLike[str]


class _Stage(beam.PTransform):
    def __init__(self, folder: Folder) -> None:
        super().__init__()
        self.folder = location(folder)


class ReadArticles(_Stage):
    """Files, folders and globs to shards of distinct articles.

    Also writes `reading.json`, with the counts, and `set-aside.parquet`, with the records that were dropped.
    The shards have equal sizes and are spread over the workers, even if the input is one compressed file.
    Articles in another language than `lang` are set aside.
    """

    def __init__(
        self, inputs: Inputs, folder: Folder, options: ReadOptions | None = None, *, lang: str = "en"
    ) -> None:
        super().__init__(folder)
        self.language = language_named(lang)
        self.options = options or ReadOptions()
        self.listing = find_files(inputs, self.options.format)

    def expand(self, input_or_inputs: Any) -> Any:
        return (
            input_or_inputs
            | beam.Create(corpus.read_tasks(self.listing.files, self.options)).with_output_types(Any)
            | beam.Map(corpus.read_task, self.folder, self.options, self.language)
            | _Replan(corpus.plan_shards, self.folder, self.listing.ignored)
            | beam.Map(corpus.write_shard, self.folder)
        )


class WriteArticles(_Stage):
    """`Article`s from any source to shards, in place of `ReadArticles`. They are kept as they are."""

    def expand(self, input_or_inputs: Any) -> Any:
        return (
            input_or_inputs
            | beam.BatchElements(min_batch_size=200, max_batch_size=200)
            | beam.Map(_write_batch, self.folder)
            | beam.Reshuffle()
        )


class ExtractTriples(_Stage):
    """Shards of articles to shards of triples. Each process loads the parser once."""

    def __init__(
        self, folder: Folder, *, lang: str | None = None, parser: str | None = None, cache: bool = True
    ) -> None:
        super().__init__(folder)
        self.parser, self.cache = choose_parser(parser, lang)[0], cache
        # Asking for the model fetches it, here, before every worker would.
        self.model = Extractor(self.parser, cache).model

    def expand(self, input_or_inputs: Any) -> Any:
        return input_or_inputs | beam.Map(shards.extract_shard, self.folder, self.parser, self.cache)


class ToTriples(beam.PTransform):
    """Shards of triples to single `Triple`s."""

    def expand(self, input_or_inputs: Any) -> Any:
        return input_or_inputs | beam.FlatMap(shards.read_triples).with_output_types(Any)


class CountTriples(_Stage):
    """Shards of triples to files of partial counts."""

    def __init__(self, folder: Folder, settings: GraphSettings = PRESETS["default"]) -> None:
        super().__init__(folder)
        self.settings = settings

    def expand(self, input_or_inputs: Any) -> Any:
        counts = beam.Map(shards.count_shards, self.folder, self.settings)
        return input_or_inputs | _Replan(shards.count_tasks) | counts


class ScoreTypePairs(_Stage):
    """Files of partial counts to a file of scores for each type pair, which `assemble_graph` joins."""

    def __init__(self, folder: Folder, settings: GraphSettings = PRESETS["default"]) -> None:
        super().__init__(folder)
        self.settings = settings

    def expand(self, input_or_inputs: Any) -> Any:
        scores = beam.FlatMap(shards.score_pairs, self.folder, self.settings)
        return input_or_inputs | _Replan(shards.score_tasks) | scores


def assemble_graph(folder: Folder, graph: Folder, settings: GraphSettings = PRESETS["default"]) -> None:
    """After the pipeline, store what `ScoreTypePairs` left in `folder` as a graph in a local folder."""
    from ..eg import write_graph

    def subgraphs() -> Iterator[Subgraph]:
        for path in list_tables(location(folder), shards.SCORES):
            with open_file(path) as file:
                yield Subgraph.read(file)

    write_graph(subgraphs(), graph, settings)


class _Replan(beam.PTransform):
    """Give all elements to one call of `plan`, and spread the tasks that it returns over the workers."""

    def __init__(self, plan: Callable[..., Iterable[Any]], *args: Any) -> None:
        super().__init__(plan.__name__)
        self.plan, self.args = plan, args

    def expand(self, input_or_inputs: Any) -> Any:
        plan, args = self.plan, self.args
        return (
            input_or_inputs
            | "Key" >> beam.Map(lambda element: (0, element))
            | beam.GroupByKey()
            | "Plan" >> beam.FlatMap(lambda group: plan(group[1], *args))
            | beam.Reshuffle()
        )


def _write_batch(articles: Iterable[Any], folder: str) -> str:
    rows = [
        corpus.article_row(a, content_digest(a.text, a.title, a.conllu)) for a in starmap(Article, articles)
    ]
    return corpus.write_articles(rows, folder)

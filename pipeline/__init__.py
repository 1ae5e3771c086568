"""From files to articles to triples to a build, and the Beam transforms that do it.

Begin with `build`, which runs the `stages` in turn:

    reading      inputs -> formats -> reading -> corpus (or given_triples)
    extracting   extraction: cleaning -> parsers -> rules/
    learning     shards counts and scores with `postulate.eg`
    storing      indexing (fact_index/) -> destination -> manifest; `stored` opens the result

A stage's `tasks` go to an `executor`, by default on the local `runner`. `transforms` offers the same stages
to a user's own Beam pipeline. `importing` and `exporting` exchange published graphs, and statements/ reads a
query by the rules that read the corpus.

The function `build` is `postulate.pipeline.build.build`. Each name here is imported when it is first asked
for, so that opening a build does not pay for Beam or spaCy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .article import Article
    from .exporting import export_graph
    from .extraction import Extractor
    from .import_options import ImportOptions
    from .importing import import_published
    from .read_options import ReadOptions
    from .runner import LocalRunner
    from .stored import Build
    from .transforms import (
        CountTriples,
        ExtractTriples,
        ReadArticles,
        ScoreTypePairs,
        ToTriples,
        WriteArticles,
        assemble_graph,
    )

__all__ = [
    "Article",
    "Build",
    "CountTriples",
    "ExtractTriples",
    "Extractor",
    "ImportOptions",
    "LocalRunner",
    "ReadArticles",
    "ReadOptions",
    "ScoreTypePairs",
    "ToTriples",
    "WriteArticles",
    "assemble_graph",
    "export_graph",
    "import_published",
]

_WITHOUT_BEAM = {
    "Article": "article",
    "Build": "stored",
    "Extractor": "extraction",
    "ImportOptions": "import_options",
    "ReadOptions": "read_options",
    "export_graph": "exporting",
    "import_published": "importing",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = _WITHOUT_BEAM.get(name)
    if module is None:
        import_module(".workers", __name__).import_beam()
        module = "runner" if name == "LocalRunner" else "transforms"
    return getattr(import_module(f".{module}", __name__), name)

"""A spaCy component that puts triples on a `Doc`. Installing Postulate registers it with spaCy.

>>> import spacy
>>> nlp = spacy.blank("en")
>>> _ = nlp.add_pipe("postulate_triples")
>>> nlp("YouTube was bought by Google.")._.triples[0][:3]
('Google', 'buy', 'YouTube')
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

if TYPE_CHECKING:
    from ..eg import Triple

_KEY = "postulate_triples"


@Language.factory(_KEY, default_config={"parser": None}, assigns=["doc._.triples"])
class TripleComponent:
    """It parses the text itself, since the rules need headlines recased and asides hidden from the parser.

    Args:
        parser: As for `Extractor`. By default the model of the pipeline's language.
    """

    def __init__(self, nlp: Language, name: str, parser: str | None) -> None:
        # spaCy imports this module for every pipeline that anyone makes, so the rest waits until here.
        from .extraction import Extractor
        from .parsers import choose_parser

        self._extractor = Extractor(choose_parser(parser, nlp.lang)[0], cache=False)
        _add_extension()

    def __setstate__(self, state: dict[str, object]) -> None:
        """joblib, Spark and Dask send a pipeline as a pickle, to a process that has no extension yet."""
        vars(self).update(state)
        _add_extension()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from .article import Article

        for batch in minibatch(docs, batch_size):
            found = self._extractor.extract([Article("", doc.text) for doc in batch])
            for doc, extraction in zip(batch, found, strict=True):
                # Plain values survive `DocBin` and `n_process`.
                doc.user_data[_KEY] = [triple._asdict() for triple in extraction.triples]
                yield doc


def _add_extension() -> None:
    Doc.set_extension("triples", getter=_triples_of, force=True)


def _triples_of(doc: Doc) -> "list[Triple]":
    from ..eg import Triple

    return [Triple(**fields) for fields in doc.user_data.get(_KEY, ())]

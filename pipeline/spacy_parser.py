"""Parses from spaCy, and where its models are found."""

import hashlib
import importlib.util
import json
import threading
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zipfile import BadZipFile

from ..common import InputError, MissingExtraError
from ..smoothing.languages import ENGLISH
from .parse import Parse
from .spacy_import import import_spacy_for

if TYPE_CHECKING:
    from spacy.tokens import Span

    from .fast.segmenter import Segmenter

DEFAULT_PARSER = ENGLISH.parser
_DOWNLOADABLE = dict.fromkeys(
    ["en_core_web_sm", "en_core_web_md", "en_core_web_lg", "zh_core_web_sm"], "3.8.0"
)
_SCHEMES = {"en": "clear", "zh": "stanford"}
"""The labels of spaCy's own models."""
_BATCH_SIZE = 128
_MOST_WORDS_REMEMBERED = 200_000
_LOADED: dict[tuple[str, bool], "SpacyParser"] = {}
_LOADING = threading.Lock()


class Model(NamedTuple):
    """A model on disk. `fingerprint` changes whenever its files do, or spaCy. `scheme` names its labels."""

    folder: Path
    description: str
    fingerprint: str
    lang: str
    scheme: str


def locate_model(name: str = DEFAULT_PARSER) -> Path:
    """The folder of a spaCy model that is named by path, is installed, or is fetched on first use."""
    if (Path(name) / "config.cfg").is_file():
        return Path(name).resolve()
    installed = importlib.util.find_spec(name) if name.isidentifier() else None
    if installed and installed.origin:
        package = Path(installed.origin).parent
    elif name in _DOWNLOADABLE:
        from ..common.downloads import conda_package

        package = conda_package(f"spacy-model-{name}", _DOWNLOADABLE[name])
    else:
        package = None
    config = next(package.glob(f"**/{name}-*/config.cfg"), None) if package else None
    if config is None:
        raise InputError(
            f"There is no spaCy model {name!r}. Give --parser a model's folder, an installed model, "
            f"or one of {', '.join(_DOWNLOADABLE)}."
        )
    return config.parent


@cache
def find_model(name: str) -> Model:
    folder = locate_model(name)
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"The spaCy model in {folder} is damaged ({error}). Fetch it again.") from error
    if (lang := meta.get("lang")) not in _SCHEMES or not {"tagger", "parser"} <= set(
        meta.get("pipeline", [])
    ):
        raise InputError(
            f"The spaCy model {name!r} cannot be used: it needs an English or a Chinese tagger and parser."
        )
    if _uses_pkuseg(folder) and not importlib.util.find_spec("spacy_pkuseg"):
        raise MissingExtraError(f"The spaCy model {name!r} needs spacy-pkuseg to find Chinese words", "zh")
    digest = hashlib.sha256(version("spacy").encode())
    # Word vectors can be half a gigabyte, and do not change without the weights that were trained on them.
    for file in sorted(file for file in folder.rglob("*") if file.is_file() and file.name != "vectors"):
        digest.update(file.read_bytes())
    return Model(
        folder, f"{lang}_{meta['name']} {meta['version']}", digest.hexdigest()[:16], lang, _SCHEMES[lang]
    )


def _uses_pkuseg(folder: Path) -> bool:
    return (folder / "tokenizer" / "pkuseg_model").is_dir()


class SpacyParser:
    """A model run on arrays if `fast` and its architecture allow, and otherwise as spaCy runs it."""

    def __init__(self, model: Model, fast: bool = True) -> None:
        self._model, self._wants_fast = model, fast
        # Dask and Dataflow call a worker's one parser from several threads.
        self._lock = threading.Lock()
        self._load()

    def parse(self, paragraphs: Sequence[str]) -> list[list[Parse]]:
        with self._lock:
            # spaCy remembers every word that it has met, and so does the fast parser.
            if len(self._nlp.vocab) > _MOST_WORDS_REMEMBERED:
                self._load()
            if self._fast:
                return self._fast.parse(paragraphs)
            docs = self._nlp.pipe(paragraphs, batch_size=_BATCH_SIZE)
            return [[_view(sentence) for sentence in doc.sents] for doc in docs]

    def _load(self) -> None:
        import_spacy_for(self._model.folder)
        import spacy

        folder, self._fast = self._model.folder, None
        try:
            segment = self._segmenter()
            # pkuseg takes ten times as long to load as the rest of its model.
            self._nlp = spacy.load(folder, exclude=["senter", "tokenizer"] if segment else ["senter"])
            if self._wants_fast:
                from .fast.parser import FastParser, is_supported

                if is_supported(self._nlp, segment):
                    self._fast = FastParser(self._nlp, segment)
                elif segment:
                    self._nlp = spacy.load(folder, exclude=["senter"])
        except (OSError, ValueError, BadZipFile) as error:
            raise InputError(f"spaCy cannot load the model in {folder}: {error}") from error

    def _segmenter(self) -> "Segmenter | None":
        if not (self._wants_fast and _uses_pkuseg(self._model.folder)):
            return None
        from .fast.segmenter import Segmenter

        return Segmenter.load(self._model.folder / "tokenizer")


def load_parser(name: str, fast: bool = True) -> SpacyParser:
    """One parser a process, because Beam may set a transform up again for every bundle."""
    with _LOADING:
        if (name, fast) not in _LOADED:
            _LOADED[name, fast] = SpacyParser(find_model(name), fast)
        return _LOADED[name, fast]


def _view(sentence: "Span") -> Parse:
    tokens, first = list(sentence), sentence.start
    return Parse(
        starts=[token.idx for token in tokens],
        words=[token.text for token in tokens],
        lemmas=[token.lemma_ or token.text for token in tokens],
        pos=[token.pos_ for token in tokens],
        tags=[token.tag_ for token in tokens],
        heads=[token.head.i - first for token in tokens],
        labels=[token.dep_ for token in tokens],
        entities=[f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else "" for token in tokens],
    )

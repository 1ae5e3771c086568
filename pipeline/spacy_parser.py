"""Parses from spaCy, and where its models are found."""

import hashlib
import importlib.util
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..common import InputError
from .parse import Parse

if TYPE_CHECKING:
    from spacy.tokens import Span

DEFAULT_PARSER = "en_core_web_sm"
_DOWNLOADABLE = {"en_core_web_sm": "3.8.0", "en_core_web_md": "3.8.0", "en_core_web_lg": "3.8.0"}
_BATCH_SIZE = 128


class Model(NamedTuple):
    """A model on disk. `fingerprint` changes whenever its files do."""

    folder: Path
    description: str
    fingerprint: str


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
    if meta.get("lang") != "en" or not {"tagger", "parser"} <= set(meta.get("pipeline", [])):
        raise InputError(f"The spaCy model {name!r} cannot be used: it needs an English tagger and parser.")
    digest = hashlib.sha256()
    for file in sorted([folder / "config.cfg", *folder.glob("*/model")]):
        digest.update(file.read_bytes())
    return Model(folder, f"en_{meta['name']} {meta['version']}", digest.hexdigest()[:16])


class SpacyParser:
    def __init__(self, model: Model) -> None:
        import spacy

        try:
            self._nlp = spacy.load(model.folder)
        except (OSError, ValueError) as error:
            raise InputError(f"spaCy cannot load the model in {model.folder}: {error}") from error

    def parse(self, paragraphs: Sequence[str]) -> list[list[Parse]]:
        docs = self._nlp.pipe(paragraphs, batch_size=_BATCH_SIZE)
        return [[_view(sentence) for sentence in doc.sents] for doc in docs]


@cache
def load_parser(name: str) -> SpacyParser:
    """One parser a process, because Beam may set a transform up again for every bundle."""
    return SpacyParser(find_model(name))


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

"""Parses from Stanza, on a GPU if torch finds one."""

import tempfile
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..common import InputError
from ..smoothing.languages import LANGUAGES
from .parse import Parse
from .spacy_parser import Model
from .stanza_models import PROCESSORS, model_files, stanza_code
from .universal import Token, Word, parse_of

_PARAGRAPHS_A_CALL = 1000
_LOADING = threading.Lock()


class StanzaParser:
    def __init__(self, model: Model) -> None:
        import stanza

        self._language, self._lock = LANGUAGES[model.lang], threading.Lock()
        files = model_files(self._language, model.folder)
        self._has_lemmas = "lemma_model_path" in files
        settings: dict[str, Any] = {name: str(path) for name, path in files.items()}
        # The parser insists on lemmas, even if it was trained without them.
        settings["lemma_use_identity"] = not self._has_lemmas
        used = [name for name in PROCESSORS if f"{name}_model_path" in files or name == "lemma"]
        with tempfile.TemporaryDirectory() as empty:
            # Every file is named, so Stanza has nothing to look up or to fetch.
            Path(empty, "resources.json").write_text("{}")
            try:
                self._pipeline = stanza.Pipeline(
                    stanza_code(self._language),
                    empty,
                    processors=",".join(used),  # pyright: ignore[reportArgumentType]
                    download_method=stanza.DownloadMethod.NONE,
                    allow_unknown_language=True,
                    logging_level="CRITICAL",
                    **settings,
                )
            except Exception as error:
                # A damaged file fails in torch, and a model that lacks its embeddings anywhere in Stanza.
                cause = str(error).strip().partition("\n")[0][:200]
                raise InputError(
                    f"Stanza cannot load the models in {model.folder} ({type(error).__name__}: {cause}). "
                    "Fetch or train them again with this release of Stanza."
                ) from error

    def parse(self, paragraphs: Sequence[str]) -> list[list[Parse]]:
        parses = []
        for start in range(0, len(paragraphs), _PARAGRAPHS_A_CALL):
            texts = paragraphs[start : start + _PARAGRAPHS_A_CALL]
            with self._lock:
                documents: Any = self._pipeline.bulk_process(texts)
            parses += [
                [
                    parse_of(list(map(self._token, one.tokens)), text, self._language)
                    for one in document.sentences
                ]
                for text, document in zip(texts, documents, strict=True)
            ]
        return parses

    def _token(self, token: Any) -> Token:
        words = [
            Word(
                word.text,
                (self._has_lemmas and word.lemma) or "",
                word.upos or "",
                word.xpos or "",
                word.feats or "",
                word.head,
                word.deprel or "dep",
            )
            for word in token.words
        ]
        return Token(token.start_char, token.end_char, words, token.ner or "")


def load_stanza(model: Model) -> StanzaParser:
    with _LOADING:
        return _loaded(model)


_loaded = cache(StanzaParser)

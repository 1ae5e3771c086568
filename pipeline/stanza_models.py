"""Where Stanza's models are: in a folder that Stanza filled, among a user's own files, or not fetched yet."""

import hashlib
import json
import os
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from ..common import DownloadError, InputError, MissingExtraError, cache_home
from ..smoothing.languages import LANGUAGES, Language
from .spacy_parser import Model

PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse", "ner")

_OLDEST = (1, 15)
"""Earlier releases may unpickle whatever a model file holds. These read nothing but weights."""
_REQUIRED = ("tokenize", "pos", "depparse")
_EMBEDDINGS = ("pretrain", "forward_charlm", "backward_charlm")
_AS_TRAINED = {
    "tokenize": "tokenizer",
    "mwt": "mwt_expander",
    "pos": "tagger",
    "lemma": "lemmatizer",
    "depparse": "parser",
    "ner": "nertagger",
}
"""How the names of the files that Stanza's training writes end."""
_CODES = {"zh": "zh-hans"}


def stanza_code(language: Language) -> str:
    return _CODES.get(language.code, language.code)


def holds_stanza_models(folder: Path) -> bool:
    return (folder / "resources.json").is_file() or any(
        _candidates(each, "depparse") for each in (folder, *_by_language(folder).values())
    )


def languages_in(folder: Path) -> list[Language]:
    """Those that the names of the folder, or of the folders in it, tell of."""
    return list(_by_language(folder))


@cache
def find_stanza_model(language: Language, named: Path | None) -> Model:
    """Without a `named` folder, Stanza's default models, which are fetched if need be."""
    release = _release()
    folder = named or _fetched(language, release)
    files = model_files(language, folder)
    digest = hashlib.sha256(f"{release} {language.code} {sorted(files)}".encode())
    # The parse cache holds tags and lemmas that these modules derive.
    code = [Path(__file__).with_name(f"{name}.py") for name in ("penn_tags", "stanza_parser", "universal")]
    for path in dict.fromkeys([*files.values(), *code]):
        try:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"Stanza's model {path} cannot be read: {error.strerror}.") from error
    description = f"stanza {release} {language.code} {files['depparse_model_path'].stem}"
    return Model(folder, description, digest.hexdigest()[:16], language.code, "universal")


def model_files(language: Language, folder: Path) -> dict[str, Path]:
    """The files to load, by the names of the arguments that `stanza.Pipeline` takes them as."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder} with Stanza's models. Name another with --parser.")
    folder = _by_language(folder).get(language, folder)
    files = {name: path for name, path in _listed(folder).items() if path.is_file() or name[:4] != "ner_"}
    return files if files and all(path.is_file() for path in files.values()) else _unlisted(folder)


def _by_language(folder: Path) -> dict[Language, Path]:
    return {
        language: each
        for language in LANGUAGES.values()
        for code in (language.code, stanza_code(language))
        for each in (folder, folder / code)
        if each.name == code and each.is_dir()
    }


def _listed(folder: Path) -> dict[str, Path]:
    """The default package of a language's folder, according to the `resources.json` beside it."""
    files = {}
    try:
        resources = json.loads((folder.parent / "resources.json").read_bytes())[folder.name]
        package = resources["packages"]["default"]
        for processor, name in (package.get("optional", {}) | package).items():
            if processor in PROCESSORS and name != "identity":
                files[f"{processor}_model_path"] = folder / processor / f"{name}.pt"
                for needed in resources[processor][name].get("dependencies", []):
                    kind = needed["model"]
                    files[f"{processor}_{kind}_path"] = folder / kind / f"{needed['package']}.pt"
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}
    return files


def _unlisted(folder: Path) -> dict[str, Path]:
    found = {}
    for kind in (*PROCESSORS, *_EMBEDDINGS):
        paths = _candidates(folder, kind)
        if len(paths) > 1:
            raise InputError(
                f"{folder} has several {kind} models ({paths[0].name}, {paths[1].name}). "
                "Give --parser a folder with one of each kind."
            )
        if paths:
            found[kind] = paths[0]
        elif kind in _REQUIRED:
            raise InputError(
                f"{folder} has no {kind} model for Stanza: {kind}.pt, {kind}/NAME.pt or "
                f"NAME_{_AS_TRAINED[kind]}.pt. Add one, or pass --parser stanza for Stanza's own models."
            )
    files = {f"{kind}_model_path": found[kind] for kind in PROCESSORS if kind in found}
    return files | {
        f"{processor}_{kind}_path": found[kind]
        for processor in PROCESSORS
        for kind in _EMBEDDINGS
        if processor in found and kind in found
    }


def _candidates(folder: Path, kind: str) -> list[Path]:
    patterns = (f"{kind}.pt", f"{kind}/*.pt", f"*{_AS_TRAINED.get(kind, kind)}.pt")
    # A part-of-speech tagger's name ends as an entity tagger's does.
    others = "nertagger.pt" if kind == "pos" else "_checkpoint.pt"
    found = {path for pattern in patterns for path in folder.glob(pattern)}
    return sorted(path for path in found if not path.name.endswith((others, "_checkpoint.pt")))


def _release() -> str:
    try:
        release = version("stanza")
    except PackageNotFoundError:
        release = "0"
    if tuple(int(part) for part in release.split(".")[:2] if part.isdigit()) < _OLDEST:
        raise MissingExtraError(f"--parser stanza needs Stanza {_OLDEST[0]}.{_OLDEST[1]} or later", "stanza")
    return release


def _fetched(language: Language, release: str) -> Path:
    from filelock import FileLock

    folder = Path(os.environ.get("STANZA_RESOURCES_DIR") or cache_home() / "stanza" / release)

    def is_whole() -> bool:
        files = _listed(folder / stanza_code(language))
        return bool(files) and all(path.is_file() for path in files.values())

    if is_whole():
        return folder
    import stanza

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "download.lock"):
            if not is_whole():
                # Stanza adds `mwt` where the language has it.
                wanted = ",".join(processor for processor in PROCESSORS if processor != "mwt")
                stanza.download(stanza_code(language), str(folder), processors=wanted, logging_level="ERROR")  # pyright: ignore[reportArgumentType]
    except Exception as error:
        # Stanza passes on whatever requests and huggingface_hub raise.
        raise DownloadError(
            f"Stanza could not fetch its {language.name} models into {folder} ({error}). Run "
            f"stanza.download({stanza_code(language)!r}, model_dir=FOLDER) on a machine with a network, "
            "and pass --parser stanza:FOLDER."
        ) from error
    return folder

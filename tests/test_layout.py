"""The order in which folders may import each other, and what is packaged."""

import ast
import tomllib
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# A folder imports only from those before it.
ORDER = ["common", "eg", "smoothing", "pipeline", "qa", "datasets", "lm", "cli"]
FOLDERS = [folder for folder in ORDER if (ROOT / folder).is_dir()]
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]


def package_of(path):
    return ".".join(["postulate", *path.parent.relative_to(ROOT).parts])


def imports(path):
    """The full name of everything that a module imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package_of(path))
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_imports_only_from_those_before_it(folder):
    allowed = ORDER[: ORDER.index(folder) + 1]
    wrong = [
        (path.name, name)
        for path in (ROOT / folder).rglob("*.py")
        for name in imports(path)
        if name.startswith("postulate.") and name.split(".")[1] not in allowed
    ]
    assert wrong == []


def test_the_graph_knows_neither_beam_nor_the_parser():
    libraries = {name.split(".")[0] for path in (ROOT / "eg").rglob("*.py") for name in imports(path)}
    assert "numpy" in libraries
    assert not libraries & {"apache_beam", "spacy"}


def test_every_folder_with_code_is_packaged():
    assert sorted(SETUPTOOLS["package-dir"].values()) == sorted(FOLDERS)
    found = {package_of(path) for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")}
    assert found == set(SETUPTOOLS["packages"])


def test_our_datasets_folder_cannot_shadow_the_hugging_face_package():
    assert not (ROOT / "datasets" / "__init__.py").exists()

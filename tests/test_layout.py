"""The order in which folders may import each other, and what is packaged."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
# A folder imports only from those before it.
ORDER = ["common", "eg", "smoothing", "pipeline", "qa", "datasets", "lm", "cli"]
FOLDERS = [folder for folder in ORDER if (ROOT / folder).is_dir()]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT, SETUPTOOLS = PYPROJECT["project"], PYPROJECT["tool"]["setuptools"]
EXTRAS = PROJECT["optional-dependencies"]
# The only modules that may import an extra's libraries. They, or their callers, name it when it is missing.
USERS_OF_EXTRAS = {
    "dask": ["pipeline/dask_executor.py", "pipeline/workers.py"],
    "pandas": ["qa/display.py"],
    "stanza": ["pipeline/stanza_models.py", "pipeline/stanza_parser.py"],
    "web": ["pipeline/web_records.py"],
    "zh": ["pipeline/fast/segmenter.py"],
}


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


def test_every_library_that_is_imported_is_declared():
    providers, undeclared = packages_distributions(), []
    for path in (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")):
        module = path.relative_to(ROOT).as_posix()
        extras = [each for name, users in USERS_OF_EXTRAS.items() if module in users for each in EXTRAS[name]]
        declared = {canonicalize_name(Requirement(each).name) for each in PROJECT["dependencies"] + extras}
        libraries = {name.split(".")[0] for name in imports(path)} - {"postulate", *sys.stdlib_module_names}
        undeclared += [
            (module, library)
            for library in libraries
            if declared.isdisjoint(map(canonicalize_name, providers.get(library, [])))
        ]
    assert undeclared == []


def test_all_and_dev_have_every_extra():
    assert set(EXTRAS) == {*USERS_OF_EXTRAS, "all", "dev"}
    assert {each for name in USERS_OF_EXTRAS for each in EXTRAS[name]} == set(EXTRAS["all"])
    assert set(EXTRAS["all"]) < set(EXTRAS["dev"])


def test_the_citation_and_the_changelog_have_this_version():
    assert f"\nversion: {PROJECT['version']}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
    assert f"\n## {PROJECT['version']}" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


def test_the_notice_names_every_data_file():
    notice = (ROOT / "NOTICE").read_text(encoding="utf-8")
    data = [path for folder in FOLDERS if folder != "cli" for path in (ROOT / folder).glob("**/data/[!.]*")]
    assert data
    assert [path for path in data if path.relative_to(ROOT).as_posix() not in notice] == []


def test_our_datasets_folder_cannot_shadow_the_hugging_face_package():
    assert not (ROOT / "datasets" / "__init__.py").exists()

"""A wheel, made from the source distribution, holds the whole product and runs with no extras."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
import requests
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = PROJECT["tool"]["setuptools"]["package-dir"].values()
DOCUMENTS = ["README.md", "LICENSE", "NOTICE", "CHANGELOG.md", "CITATION.cff"]
ARTICLES = ROOT / "tests/stored/invented-en.jsonl"
QUESTION, ANSWER = "Who owns Velia Software?", "Norcap Holdings"


def files(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if not any(part.startswith((".", "__pycache__")) for part in path.parts)}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done


def in_environment(folder, name):
    return Path(sysconfig.get_path(name, "venv", {"base": folder, "platbase": folder}))


def needed(requirements):
    """The installed distributions that these requirements bring, directly or not."""
    waiting, seen = [(text, "") for text in requirements], set()
    while waiting:
        text, extra = waiting.pop()
        wanted = Requirement(text)
        if text not in seen and (wanted.marker is None or wanted.marker.evaluate({"extra": extra})):
            seen.add(text)
            yield (found := distribution(wanted.name))
            waiting += [(each, extra) for each in found.requires or [] for extra in ("", *wanted.extras)]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source, unpacked = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("sdist")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "MANIFEST.in", *DOCUMENTS):
        shutil.copy(ROOT / name, source)
    script = "from setuptools import build_meta; build_meta.build_{}('dist')"
    run(sys.executable, "-c", script.format("sdist"), cwd=source)
    with tarfile.open(next(source.glob("dist/*.tar.gz"))) as sdist:
        sdist.extractall(unpacked, filter="data")
    run(sys.executable, "-c", script.format("wheel"), cwd=next(unpacked.iterdir()))
    return next(unpacked.glob("*/dist/*.whl"))


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    """What a plain install gives. Its libraries are links to those installed here, which saves minutes."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    entries = {
        name: library.locate_file(name)
        for library in {each.name: each for each in needed(PROJECT["project"]["dependencies"])}.values()
        for name in {file.parts[0] for file in library.files} - {"..", "__pycache__"}
    }
    for name, target in entries.items():
        (in_environment(folder, "purelib") / name).symlink_to(target)
    pip = [sys.executable, "-m", "pip", "--python", in_environment(folder, "scripts") / "python"]
    # With no index, pip only confirms that every requirement is met.
    run(*pip, "install", "--no-index", "--compile", wheel)
    return folder


@pytest.fixture(scope="module")
def scripts(environment):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield in_environment(environment, "scripts")


@pytest.fixture(scope="module")
def built(scripts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    run(scripts / "postulate", "build", ARTICLES, "-o", "my-build", "--no-cache", cwd=folder)
    return folder / "my-build"


def test_it_holds_every_module_and_data_file_under_one_name(wheel, environment):
    site = in_environment(environment, "purelib")
    assert files(site / "postulate") == {name / file for name in FOLDERS for file in files(ROOT / name)}
    assert {path.name.partition("-")[0] for path in site.iterdir() if not path.is_symlink()} == {"postulate"}
    assert all((site / "postulate" / name / "py.typed").is_file() for name in FOLDERS)
    assert "Princeton" in next(site.glob("postulate-*/licenses/NOTICE")).read_text(encoding="utf-8")
    assert all((wheel.parent.parent / name).is_file() for name in DOCUMENTS)


def test_the_demo_runs(scripts, environment, tmp_path):
    assert str(environment) in run(scripts / "postulate", "demo", cwd=tmp_path).stdout
    assert list(tmp_path.iterdir()) == []


def test_a_build_answers_a_question(scripts, built, tmp_path):
    done = run(scripts / "postulate", "ask", QUESTION, "-b", built, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["answers"][0]["text"] == ANSWER


def test_the_page_and_its_api_are_served(scripts, built, tmp_path):
    command = [scripts / "postulate", "serve", "-b", built, "--port", "0", "--method", "graph"]
    with (
        subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server,
        requests.Session() as session,
    ):
        session.trust_env = False
        try:
            site = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            page, script, reply = (
                session.get(site + path, timeout=120)
                for path in ("/", "/static/page.js", f"/api/ask?q={QUESTION}")
            )
        finally:
            server.terminate()
    assert "/static/page.js" in page.text
    assert script.content == (ROOT / "cli/page/data/page.js").read_bytes()
    assert reply.json()["answers"][0]["text"] == ANSWER


IMPORT_EVERYTHING = """
import importlib, pathlib, postulate
root = pathlib.Path(*postulate.__path__)
for path in sorted(set(root.rglob("*.py")) - set(root.rglob("__*__.py"))):
    try:
        importlib.import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))
    except ImportError:
        print(path.relative_to(root).as_posix())
"""


def test_only_the_modules_of_extras_cannot_be_imported(scripts, tmp_path):
    done = run(scripts / "python", "-c", IMPORT_EVERYTHING, cwd=tmp_path)
    modules = ["pipeline/dask_executor.py", "pipeline/fast/segmenter.py", "pipeline/web_records.py"]
    assert done.stdout.split() == modules


AS_A_LIBRARY = """
import sys, spacy
nlp = spacy.blank("en")
nlp.add_pipe("postulate_triples")
assert nlp("Norcap bought Velia.")._.triples[0].predicate == "buy"

from postulate.lm.verifying import verify
from postulate.pipeline.build import build
from postulate.qa import Reasoner
news = Reasoner.open(build([sys.argv[1]], "my-build", workers=1).path, method="smoothed")
assert verify("Norcap Holdings owns Velia Software.", news)[0].verdict == "supported"
"""


def test_spacy_finds_the_component_and_the_library_prints_nothing(scripts, tmp_path):
    done = run(scripts / "python", "-c", AS_A_LIBRARY, ARTICLES, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("", "")


def test_a_missing_extra_is_named_with_this_environments_own_pip(scripts, tmp_path):
    command = [scripts / "postulate", "extract", ARTICLES, "--parser", "stanza"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert done.stderr.endswith(f'"{scripts / "python"}" -m pip install "postulate[stanza]"\n')

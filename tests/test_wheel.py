"""A wheel holds the whole product, and runs outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = PROJECT["tool"]["setuptools"]["package-dir"].values()


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder with a copy of the source in `code`, and the wheel made from that unpacked in `site`."""
    folder = tmp_path_factory.mktemp("wheel")
    source = folder / "source"
    for name in FOLDERS:
        shutil.copytree(
            ROOT / name, folder / "code" / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    shutil.copytree(folder / "code", source)
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    script = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", script], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder


def test_it_holds_every_module_and_data_file_under_one_name(built):
    assert files(built / "site/postulate") == files(built / "code")
    assert {path.name.partition("-")[0] for path in (built / "site").iterdir()} == {"postulate"}
    assert "Princeton" in next(built.glob("site/*.dist-info/licenses/NOTICE")).read_text(encoding="utf-8")


def test_the_demo_runs_from_it(built, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "postulate.cli", "demo"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(built / "site")},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert str(built / "site/postulate/datasets/data") in done.stdout
    assert list(tmp_path.iterdir()) == []

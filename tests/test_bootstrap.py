"""The set-up script, with real environments and a toy project that installs without the network."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# A build backend that needs nothing installed. Its wheel points at src/, as an editable install does.
BACKEND = """
import pathlib, zipfile

def build_editable(folder, *_, **__):
    with open("installs.log", "a") as log:
        log.write("x")
    if pathlib.Path("fail").exists():
        raise SystemExit("the toy build failed")
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.pth", str(pathlib.Path("src").resolve()))
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    root = tmp_path / "a clone"
    (root / "src/postulate").mkdir(parents=True)
    (root / "src/postulate/cli.py").write_text(
        "import sys; print(*sys.argv[1:]); sys.exit('--bad' in sys.argv)"
    )
    (root / "backend.py").write_text(BACKEND)
    (root / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    shutil.copy(Path(__file__).parent.parent / "bootstrap.py", root)
    return root


def bootstrap(project, *arguments):
    command = [sys.executable, project / "bootstrap.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=project.parent)


def test_it_installs_only_when_the_environment_is_half_made_or_out_of_date(project):
    def installs():
        return len((project / "installs.log").read_text())

    (project / "fail").touch()
    failed = bootstrap(project, "demo")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "The installation failed" in failed.stderr
    (project / "fail").unlink()

    (project / ".venv/debris").touch()
    assert bootstrap(project, "demo").stdout == "demo\n"
    assert not (project / ".venv/debris").exists()
    assert installs() == 2

    again = bootstrap(project, "demo", "--bad")
    assert (again.returncode, again.stdout, installs()) == (1, "demo --bad\n", 2)

    (project / ".venv/the-users-own-package").touch()
    with (project / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    assert (bootstrap(project, "demo").stdout, installs()) == ("demo\n", 3)
    assert (project / ".venv/the-users-own-package").exists()


def test_a_folder_that_is_no_environment_is_left_alone(project):
    (project / ".venv").mkdir()
    (project / ".venv/notes.txt").write_text("mine")
    assert "not a virtual environment" in bootstrap(project, "demo").stderr
    assert (project / ".venv/notes.txt").read_text() == "mine"

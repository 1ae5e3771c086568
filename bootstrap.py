"""Set Postulate up in .venv, then run the demo or the tests. It needs only Python.

python3 bootstrap.py demo
python3 bootstrap.py test     Further arguments go to the command that it runs.
python3 bootstrap.py setup    Installs what `test` does, and runs nothing.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
# Marks an environment that this script began and has not finished: pip cannot mend a half-written package.
UNFINISHED = VENV / "postulate-unfinished"
# One fingerprint for each requirement installed, added only after pip has succeeded.
INSTALLED = VENV / "postulate-installed"

# What each command installs, and the module that it runs.
COMMANDS = {
    "demo": (".", ["postulate.cli", "demo"]),
    "test": (".[all,dev]", ["pytest", "--numprocesses=2", "--dist=loadfile"]),
    "setup": (".[all,dev]", []),
}
OLDEST_PYTHON = (3, 11)


def run(*module: str) -> int:
    return subprocess.run([PYTHON, "-m", *module], cwd=ROOT).returncode


def works(*module: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-m", *module], cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def create_environment() -> None:
    if VENV.exists() and any(VENV.iterdir()) and not (UNFINISHED.exists() or (VENV / "pyvenv.cfg").exists()):
        sys.exit(f"{VENV} is not a virtual environment. Move it away and run this again.")
    print(f"Creating {VENV}", file=sys.stderr)
    builder = venv.EnvBuilder(with_pip=True, symlinks=os.name != "nt")
    if VENV.exists():
        builder.clear_directory(VENV)
    VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    try:
        builder.create(VENV)
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot put pip into an environment. On Debian or Ubuntu, install python3-venv.")


def set_up(requirement: str) -> None:
    if UNFINISHED.exists() or not works("pip", "--version"):
        create_environment()
    # The checkout's place counts, because an editable install points at it.
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = INSTALLED.read_text().split() if INSTALLED.exists() else []
    installed = [entry for entry in installed if entry.startswith(wanted)]
    if wanted + requirement in installed and works("postulate.cli", "--version") and works("pip", "check"):
        return
    print("Installing Postulate and what it needs. The first time takes a few minutes.", file=sys.stderr)
    INSTALLED.unlink(missing_ok=True)
    if run("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement):
        sys.exit("The installation failed: pip's message is above. Put that right and run this again.")
    INSTALLED.write_text("\n".join({*installed, wanted + requirement}))
    UNFINISHED.unlink(missing_ok=True)


def main(arguments: "list[str]") -> int:
    if not arguments or arguments[0] not in COMMANDS:
        print(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "Postulate needs Python {}.{} or later. Run this with a newer Python.".format(*OLDEST_PYTHON)
        )
    requirement, module = COMMANDS[arguments[0]]
    set_up(requirement)
    status = run(*module, *arguments[1:]) if module else 0
    if status == 0 and arguments[0] != "test":
        activate = SCRIPTS / "activate" if os.name == "nt" else f'. "{SCRIPTS / "activate"}"'
        print(f"\nTo put `postulate` on your PATH, run: {activate}", file=sys.stderr)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

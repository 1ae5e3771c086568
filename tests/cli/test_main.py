"""How the command starts, prints and ends."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.main import get_command
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.cli.output import console, print_json, print_table, say, say_cells, warn
from postulate.pipeline.printable import plain

HOSTILE = "[bold]:smile:[/x] \x1b[2J\x1b]0;title\x07 \x9b1m \r \u202e"
HEAVY = {"apache_beam", "matplotlib", "numpy", "pyarrow", "rattler", "requests", "scipy", "sklearn", "spacy"}
_TOP = get_command(app).commands
COMMANDS = {(name,): command for name, command in _TOP.items() if name != "lm"}
COMMANDS |= {("lm", name): command for name, command in _TOP["lm"].commands.items()}


def postulate(*arguments, flags=(), env=None):
    command = [sys.executable, *flags, "-m", "postulate.cli", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env)


def start_printing(text, **options):
    """The real entry point, with a command that prints for ever."""
    script = f"""
from postulate.cli import main, output

@main.app.command()
def endless():
    while True:
        output.print_json({text!a})

main.main()
"""
    command = [sys.executable, "-c", script, "endless"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def test_version():
    assert postulate("--version").stdout == f"postulate {version('postulate')}\n"


@pytest.mark.parametrize("command", COMMANDS, ids=str)
def test_help_has_an_example_that_the_command_takes(command):
    shown = CliRunner().invoke(app, [*command, "--help"]).stdout
    examples = re.findall(rf"^  (?:.*\| )?postulate {' '.join(command)}\b(.*)", shown, re.MULTILINE)
    assert examples
    for example in examples:
        arguments = shlex.split(example.partition(" > ")[0])
        assert not COMMANDS[command].make_context(command[-1], arguments).args


def test_the_shell_completes_commands_and_options():
    def completions(words):
        asked = {"COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        return postulate(env=os.environ | asked | {"_POSTULATE_COMPLETE": "complete_bash"}).stdout.split()

    assert completions("postulate ent") == ["entails"]
    assert completions("postulate lm gen") == ["generate"]
    assert completions("postulate ask --meth") == ["--method"]
    assert completions("postulate ask --method sm") == ["smoothed"]


@pytest.mark.parametrize("command", [(), ("ask",), ("lm", "audit")], ids=str)
def test_help_imports_no_heavy_library(command):
    done = postulate(*command, "--help", flags=["-X", "importtime"])
    assert done.returncode == 0
    assert done.stdout.startswith("Usage: postulate")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & HEAVY


def test_a_mistake_is_one_line_on_stderr():
    done = postulate("download", "levy")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: There is no benchmark called 'levy'. Choose from: levy-holt")
    assert done.stderr.count("\n") == 1


def test_download_names_the_folder_of_the_model():
    done = postulate("download")
    assert done.returncode == 0
    assert os.environ["POSTULATE_HOME"] in done.stdout.splitlines()[0]


def test_a_closed_pipe_ends_quietly_and_gets_utf8_in_any_locale():
    with start_printing("Tromsø", env=os.environ | {"PYTHONIOENCODING": "cp1252"}) as process:
        assert process.stdout.readline().decode() == '"Tromsø"\n'
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_quietly():
    # A shell's background job inherits an ignored SIGINT.
    with start_printing("x", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b""
    assert process.returncode == 130


def test_the_users_text_stays_text(capsys):
    say(HOSTILE)
    print_table(["cell"], [[HOSTILE]])
    console().print(plain(HOSTILE))
    warn(HOSTILE)
    shown = r"[bold]:smile:[/x] \u001b[2J\u001b]0;title\u0007 \u009b1m \u000d \u202e" + "\n"
    assert capsys.readouterr() == (f"{shown}cell\n{shown}{shown}", shown)


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", '"=A1" entails'])
def test_a_cell_is_never_a_formula(capsys, text):
    say_cells("answered", text)
    assert capsys.readouterr().out == f"answered\t'{text}\n"


def test_a_cell_never_spills_into_another(capsys):
    say_cells("0.500", '"X buys Y"\t=A1\n=A2')
    assert capsys.readouterr().out == '0.500\t"X buys Y" =A1 =A2\n'


def test_json_is_one_line_that_reads_back_the_same(capsys):
    @given(st.text() | st.just(HOSTILE) | st.just("\\\x7f\ud800"))
    def check(text):
        print_json({"text": text})
        line = capsys.readouterr().out
        assert json.loads(line) == {"text": text}
        assert line.splitlines() == [plain(line[:-1])]

    check()


def test_columns_line_up_with_wide_characters(capsys):
    print_table(["name", "n"], [["北京", 1], ["Oslo!", 22]])
    assert capsys.readouterr().out == "name   n\n北京   1\nOslo!  22\n"

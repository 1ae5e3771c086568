"""The list of commands, and what is said about stray words."""

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ask Who owns Norvik -b news", "'owns Norvik'. Put quotes"),
        ("entails X bought Y X owns Y", "Put quotes"),
        ("lm verify Acme owns Norvik -b news", "Put quotes"),
        ("serve news", "'news'. Name a build with -b DIR"),
        ("ask Who? news", "'news'. Name a build with -b DIR"),
    ],
)
def test_stray_words_are_refused_with_the_remedy(arguments, message):
    result = CliRunner().invoke(app, arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("group", [[], ["lm"]])
def test_no_description_of_a_command_is_cut_short(group):
    listed = CliRunner().invoke(app, [*group, "--help"]).stdout.partition("Commands:")[2]
    assert listed and "..." not in listed

"""The manual's links lead somewhere, and it leaves out no page and no command."""

import re
from pathlib import Path

import pytest
import typer

from postulate.cli.main import app

ROOT = Path(__file__).resolve().parents[2]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = sorted(DOCS.glob("*.md"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(text):
    """The relative ones, each as a path and an anchor, either of which may be empty."""
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", text))
    return [target.partition("#")[::2] for target in targets if "://" not in target]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(group):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from (f"{name} {inner}" for inner in commands(command))
        else:
            yield name


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(prose(page))
        for target in [page.parent / path if path else page]
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    table = prose(README).partition("## Documentation")[2]
    assert PAGES
    assert set(PAGES) - {ROOT / path for path, _ in links(table)} == set()


def test_the_table_of_commands_has_every_command_and_no_other():
    table = prose(DOCS / "commands.md").partition("\n## ")[0]
    listed = re.findall(r"(?m)^\| \[?`([a-z-]+(?: [a-z]+)?)", table)
    assert sorted(listed) == sorted(commands(typer.main.get_command(app)))

"""The news here is invented."""

import pytest

from postulate.pipeline.build import build
from postulate.qa import Reasoner
from postulate.qa.rules.check import check


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chinese-rules")
    (folder / "news.txt").write_text("王强出生于长沙。王强出生于武汉。騰訊收購了網易。", encoding="utf-8")
    build(folder / "news.txt", folder / "build", lang="zh")
    return folder


def test_rules_are_read_in_the_builds_language(folder):
    (folder / "birth.rules").write_text("functional: X出生于Y\n", encoding="utf-8")
    assert len(check(folder / "birth.rules", folder / "build").violations) == 1


@pytest.mark.parametrize("question", ["誰收購了網易？", "谁收购了网易？"])
def test_either_script_finds_the_other_and_evidence_is_as_written(folder, question):
    [answer] = Reasoner.open(folder / "build").ask(question).answers
    assert (answer.text, answer.evidence[0].sentence) == ("腾讯", "騰訊收購了網易。")

import pytest

from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.qa.reader import Reader
from postulate.qa.rules.file import parse_rules


@pytest.fixture(scope="session")
def rule_reader():
    return Reader(DEFAULT_PARSER)


@pytest.fixture
def parse(rule_reader):
    return lambda *lines: parse_rules("\n".join(lines), rule_reader)

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import BuildError, InputError
from postulate.pipeline.article import Article
from postulate.pipeline.cleaning import paragraphs_of
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.parse_cache import CachedParser
from postulate.pipeline.spacy_parser import DEFAULT_PARSER, load_parser, locate_model

TEXTS = ["Zoë hired Bo. He left.", "Volvo sued Saab.", "Zoë hired Bo. He left."]


def refuse_to_load():
    raise AssertionError("everything should have been in the cache")


def test_cached_parses_equal_fresh_ones_and_need_no_model(fresh_cache):
    parser = load_parser(DEFAULT_PARSER)
    assert CachedParser(lambda: parser, "model").parse(TEXTS) == parser.parse(TEXTS)
    assert CachedParser(refuse_to_load, "model").parse(TEXTS) == parser.parse(TEXTS)
    with pytest.raises(AssertionError):
        CachedParser(refuse_to_load, "another model").parse(TEXTS)


def test_nothing_is_kept_without_the_cache(fresh_cache):
    assert Extractor(cache=False).extract([Article("a", TEXTS[1])])[0].triples
    assert not (fresh_cache / "parses").exists()


def test_a_damaged_cache_is_named(fresh_cache):
    Extractor().extract([Article("a", TEXTS[1])])
    [database] = (fresh_cache / "parses").glob("*.sqlite")
    database.write_bytes(b"not a database" * 100)
    with pytest.raises(BuildError, match="delete it"):
        Extractor().extract([Article("a", TEXTS[1])])


def test_a_model_may_be_named_by_its_folder():
    assert Extractor(str(locate_model())).model == Extractor().model == "en_core_web_sm 3.8.0"


@pytest.mark.parametrize("name", ["no_such_model", "json", "no/such/folder"])
def test_an_unknown_model_is_named(name):
    with pytest.raises(InputError, match="There is no spaCy model"):
        locate_model(name)


@settings(max_examples=40)
@given(st.text(max_size=60) | st.text("ab .\n'é-", max_size=60))
def test_any_paragraph_comes_back_from_the_cache_unchanged(text):
    paragraphs, parser = paragraphs_of(text), load_parser(DEFAULT_PARSER)
    fresh = CachedParser(lambda: parser, "round-trip").parse(paragraphs)
    assert CachedParser(refuse_to_load, "round-trip").parse(paragraphs) == fresh


def test_a_change_to_any_part_of_a_model_changes_its_fingerprint(tmp_path):
    copy = shutil.copytree(locate_model(), tmp_path / "model")
    with (copy / "attribute_ruler" / "patterns").open("ab") as patterns:
        patterns.write(b" ")
    assert Extractor(str(copy)).fingerprint != Extractor().fingerprint

"""The fast parser on Chinese, against spaCy and pkuseg themselves. The texts are invented."""

import sys

import pytest
import srsly
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.pipeline.fast.segmenter import Segmenter
from postulate.pipeline.parse_cache import CachedParser
from postulate.pipeline.spacy_parser import SpacyParser, find_model, load_parser, locate_model
from postulate.smoothing.languages import CHINESE

TEXTS = [
    "华远集团周六宣布以12.5亿美元收购北辰科技，",
    "该公司创始人林晓峰被任命为首席执行官。",
    "中华人民共和国国家发展和改革委员会没有回应；",
    "双方于２０２３年３月在上海签署了《战略合作框架协议》。他们把工厂卖给了一家德国企业！",
    "据报道，Norcap Labs 的 AI 芯片（型号X-200/B）销量增长了百分之三十五",
    "𠮷田先生说😀：“ＧＤＰ增长５％，不可能吧？”",
    "臺灣與香港的學者、記者和律師參加了會議",
    "详见 http://example.org/a_b?c=1*2|3",
    "好",
    "Volvo bought Saab.",
]
FRAGMENTS = sorted({text[i : i + n] for text in TEXTS for i in range(len(text)) for n in (1, 2, 4, 9)})


def mixtures(*others):
    return st.lists(st.one_of(st.sampled_from(FRAGMENTS), *others), min_size=1, max_size=20).map("".join)


@pytest.fixture(scope="module")
def fast():
    return load_parser(CHINESE.parser)


@pytest.fixture(scope="module")
def stock():
    return load_parser(CHINESE.parser, fast=False)


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter.load(locate_model(CHINESE.parser) / "tokenizer")


@pytest.fixture(scope="module")
def dictionary(stock):
    return sorted(stock._nlp.tokenizer.pkuseg_seg.postprocesser.other_words)


def copy_of_model(folder, replaced, content):
    model = locate_model(CHINESE.parser)
    for file in filter(lambda path: path.is_file(), model.rglob("*")):
        copy = folder / file.relative_to(model)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content) if file.name == replaced else copy.symlink_to(file)
    return find_model(str(folder))


def test_news_is_parsed_on_arrays_as_spacy_parses_it(fast, stock):
    assert fast._fast is not None and stock._fast is None
    assert fast.parse(TEXTS) == stock.parse(TEXTS) == [fast.parse([text])[0] for text in TEXTS]


@seed(0)
@settings(max_examples=40)
@given(st.lists(mixtures().map(lambda text: " ".join(text.split())).filter(bool), max_size=4))
def test_any_text_is_parsed_as_spacy_parses_it(fast, stock, paragraphs):
    assert fast.parse(paragraphs) == stock.parse(paragraphs)


@seed(0)
@settings(max_examples=200)
@given(st.data())
def test_any_text_is_divided_as_pkuseg_divides_it(segmenter, stock, dictionary, data):
    known = st.integers(0, len(dictionary) - 1).map(dictionary.__getitem__)
    texts = mixtures(known, st.characters(codec="utf-8"), st.sampled_from(" \t\n\0\u3000\xa0"))
    paragraphs = data.draw(st.lists(texts, min_size=1, max_size=4))
    docs = [stock._nlp.make_doc(text) for text in paragraphs]
    words, spaces, counts = segmenter(paragraphs)
    assert words == [token.text for doc in docs for token in doc]
    assert spaces == [bool(token.whitespace_) for doc in docs for token in doc]
    assert counts.tolist() == list(map(len, docs))


def test_the_cache_gives_back_the_same_parses(fast):
    expected = CachedParser(lambda: fast, "chinese-round-trip").parse(TEXTS)
    again = CachedParser(lambda: pytest.fail("parsed twice"), "chinese-round-trip").parse(TEXTS)
    assert again == expected == fast.parse(TEXTS)


def test_a_model_with_a_user_dictionary_is_run_by_spacy(tmp_path):
    processors = srsly.msgpack_dumps([[("集团周六", "")], True, [], []])
    [[parse]] = SpacyParser(copy_of_model(tmp_path, "pkuseg_processors", processors)).parse(TEXTS[:1])
    assert "集团周六" in parse.words


@pytest.mark.parametrize("name", ["features.msgpack", "weights.npz", "pkuseg_processors"])
def test_a_segmenter_that_was_cut_short_is_reported(tmp_path, name):
    [whole] = locate_model(CHINESE.parser).rglob(name)
    with pytest.raises(InputError, match="cannot load the model"):
        SpacyParser(copy_of_model(tmp_path, name, whole.read_bytes()[:5000]))


def test_without_pkuseg_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy_pkuseg", None)
    with pytest.raises(InputError, match=r'pip install "postulate\[zh\]"'):
        find_model.__wrapped__(CHINESE.parser)

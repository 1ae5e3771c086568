"""Choosing the language of a build, and reading Chinese files. All the news here is invented."""

import json

import pytest

from postulate.common import InputError
from postulate.pipeline.build import build, extract
from postulate.pipeline.inputs import find_files
from postulate.pipeline.iso_dates import iso_date
from postulate.pipeline.parsers import choose_parser
from postulate.pipeline.read_options import ReadOptions
from postulate.pipeline.reading import read_file
from postulate.pipeline.wrong_language import language_of_triples, refuse_other_language, written_in
from postulate.smoothing.languages import CHINESE, ENGLISH

TABLE = "标题,正文,发布时间,来源\n收购消息,张伟收购了一家公司。,2023年3月1日 10:30,晨报\n"


def corpus(path, texts):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Beihai (北海精密机械制造有限公司) Buys Norvik", ENGLISH),
        ("北海精密机械有限公司 bought Norvik.", ENGLISH),
        ('The sign on the gate of the old mill said "欢迎，朋友" in red.', ENGLISH),
        ("Norvik收购了Bank of North Oslo。", CHINESE),
        ("Norvik发布Phone Pro Max", CHINESE),
        ("详情见 https://example.org/a/b/c/d/e/f/g/h/i/j/k/l/m/n/o/p/q", CHINESE),
        ("12:30 - 14:00", None),
    ],
)
def test_names_in_another_script_do_not_change_the_language(text, language):
    assert written_in(text) is language


def test_the_language_and_the_parser_choose_each_other():
    assert choose_parser() == ("en_core_web_sm", ENGLISH)
    assert choose_parser(lang="zh_CN") == choose_parser("zh_core_web_sm") == ("zh_core_web_sm", CHINESE)
    with pytest.raises(InputError, match=r"en_core_web_lg reads English.*language is Chinese"):
        choose_parser("en_core_web_lg", "zh")


@pytest.mark.parametrize(
    ("text", "lang", "advice"),
    [("张伟收购了一家公司。", None, "--lang zh"), ("Ada Lind bought a hotel.", "zh", "--lang en")],
)
def test_the_wrong_language_is_refused_before_a_model_is_fetched(tmp_path, monkeypatch, text, lang, advice):
    monkeypatch.setenv("POSTULATE_HOME", str(tmp_path / "home"))
    with pytest.raises(InputError, match=f"Pass {advice}"):
        extract(corpus(tmp_path / "news.jsonl", [text]), print, lang=lang)
    assert not (tmp_path / "home").exists()


def test_a_stray_english_article_does_not_hide_a_chinese_corpus(tmp_path):
    files = find_files(corpus(tmp_path / "news.jsonl", ["It rained.", *["下雨了。"] * 30])).files
    with pytest.raises(InputError, match=r"30 of the first 31.*--lang zh.*--lang en"):
        refuse_other_language(files, ReadOptions(), ENGLISH, triples=False, insisted=False)
    refuse_other_language(files, ReadOptions(), ENGLISH, triples=False, insisted=True)


def test_a_chinese_build_records_its_language_and_counts_the_english(tmp_path):
    news = corpus(tmp_path / "a.jsonl", ["Ada Lind bought a hotel.", "张伟收购了一家公司。"])
    built = build(news, tmp_path / "out", lang="zh")
    assert (built.lang, built.manifest["settings"]["parser"]) == ("zh", "zh_core_web_sm")
    assert built.manifest["set_aside"]["in English, which needs --lang en"]["count"] == 1

    more = corpus(tmp_path / "b.jsonl", ["李明访问了北京。"])
    with pytest.raises(InputError, match="--add cannot mix languages"):
        build(more, tmp_path / "out", add=True, lang="en")
    with pytest.raises(InputError, match="reads English"):
        build(more, tmp_path / "out", add=True, parser="en_core_web_sm")
    added = build(more, tmp_path / "out", add=True)
    assert (added.lang, added.counts["articles"]) == ("zh", 2)


def test_a_table_as_a_chinese_spreadsheet_saves_it(tmp_path):
    (tmp_path / "news.csv").write_text(TABLE, encoding="gb18030")
    [file] = find_files(tmp_path).files
    with pytest.raises(InputError, match="--encoding gb18030"):
        list(read_file(file, ReadOptions()))
    [found] = read_file(file, ReadOptions(encoding="gb18030"))
    assert found.article[1:5] == ("张伟收购了一家公司。", "收购消息", "2023-03-01", "晨报")


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2023年03月01日 星期三", "2023-03-01"),
        ("２０２３年１２月３１日", "2023-12-31"),
        ("二〇二三年十月二十一日", "2023-10-21"),
        ("2023年3月", None),
        ("2023年2月30日", None),
    ],
)
def test_chinese_dates(written, day):
    assert iso_date(written) == day


def test_the_language_of_a_parsed_corpus_is_that_of_its_predicates(tmp_path):
    line = {"s": "", "rels": [{"r": "((访问.1,访问.2)::张伟::北京::person::location)"}]}
    (tmp_path / "news.json").write_text(json.dumps(line))
    files = find_files(tmp_path, "parsed").files
    assert language_of_triples(files, ReadOptions(format="parsed")) is CHINESE

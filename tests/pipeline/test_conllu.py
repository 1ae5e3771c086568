"""Parsed input. All the sentences are invented."""

import gzip
import io
import re
from pathlib import Path

import pytest

from postulate.common import InputError
from postulate.pipeline.article import Article
from postulate.pipeline.build import build, extract
from postulate.pipeline.conllu import LONGEST_UNMARKED, conllu_records
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.records import Record, Rejected

GRAMMAR = Path(__file__).parent / "data" / "invented-grammar.conllu"
DOCUMENTS = {part.partition("\n")[0]: part for part in GRAMMAR.read_text("utf-8").split("# newdoc id = ")[1:]}
LEMMA, XPOS, FEATS = 2, 4, 5


def rows(*words):
    """From "ID FORM UPOS HEAD DEPREL", and perhaps MISC."""
    cells = ([*word.split(), "_"] for word in words)
    return (
        "".join(
            f"{n}\t{form}\t_\t{pos}\t_\t_\t{head}\t{label}\t_\t{misc}\n"
            for n, form, pos, head, label, misc, *_ in cells
        )
        + "\n"
    )


def sued(subject="Norvik", misc="_"):
    return rows(f"1 {subject} PROPN 2 nsubj {misc}", "2 sued VERB 0 root", "3 Telda PROPN 2 obj")


def records(text):
    return list(conllu_records(io.StringIO(text), "folder/news.conllu"))


def triples(text, lang="en"):
    articles = [Article("a", each.parts["text"], conllu=each.parts["conllu"]) for each in records(text)]
    return [triple for found in Extractor(f"conllu-{lang}").extract(articles) for triple in found.triples]


def without(columns, text):
    lines = (line.split("\t") for line in text.split("\n") if not (columns and line.startswith("# text")))
    return "\n".join(
        "\t".join("_" if n in columns else cell for n, cell in enumerate(line)) for line in lines
    )


@pytest.mark.parametrize("missing", [(), (LEMMA, XPOS), (LEMMA, XPOS, FEATS)], ids=["whole", "feats", "bare"])
@pytest.mark.parametrize("kind", DOCUMENTS)
def test_each_kind_of_grammar(kind, missing):
    found = triples(without(missing, f"# newdoc id = {DOCUMENTS[kind]}"))
    facts = [triple for triple in found if triple.asserted and not triple.negated]
    pools = {
        "has": facts,
        "denied": [triple for triple in found if triple.asserted and triple.negated],
        "open": [triple for triple in found if not triple.asserted],
    }
    expected = re.findall(r"^# (has|denied|open|lacks|types) = (.*)", DOCUMENTS[kind], re.MULTILINE)
    assert expected
    for how, written in expected:
        parts = tuple(written.split(" | "))
        if how == "types":
            assert (facts[0].subject_type, facts[0].object_type) == parts
        elif how == "lacks":
            assert not [fact for fact in facts if all(map(str.__contains__, fact[:3], parts))]
        else:
            assert parts in [triple[:3] for triple in pools[how]]


def test_words_that_do_not_spell_their_token_and_an_empty_node():
    [triple] = triples(
        "# text = Norvik won't sue Telda\n"
        + rows("1 Norvik PROPN 4 nsubj", "2-3 won't _ _ _", "2 will AUX 4 aux", "3 not PART 4 advmod")[:-1]
        + rows("4 sue VERB 0 root", "4.1 sue VERB _ _", "5 Telda PROPN 4 obj")
    )
    assert (triple.negated, triple.stance, triple.predicate_text) == (True, "future", "won't sue")


def test_labels_of_the_first_version():
    old = rows("1 Telda PROPN 4 nsubjpass", "2 was AUX 4 auxpass", "3 not PART 4 neg", "4 sued VERB 0 root")[
        :-1
    ]
    [triple] = triples(old + rows("5 by ADP 6 case", "6 Norvik PROPN 4 nmod"))
    assert (*triple[:3], triple.negated) == ("Norvik", "sue", "Telda", True)


@pytest.mark.parametrize(
    ("misc", "kind"), [("_", "thing"), ("NER=B-ORG", "organization"), ("start_char=0|ner=S-PER", "person")]
)
def test_entities_are_taken_from_misc(misc, kind):
    assert triples(sued(misc=misc))[0].subject_type == kind


def test_documents_and_paragraphs():
    text = f"\ufeff# newdoc id = a\n# date = 2024-03-05\n{sued()}{sued('Orla')}# newpar\n{sued('Brix')[:-1]}"
    first, second = records(f"{text}# newdoc\n# text = Other words\n{sued()}".replace("\n", "\r\n"))
    assert first.parts["text"] == "Norvik sued Telda Orla sued Telda\n\nBrix sued Telda"
    assert (first.parts["id"], first.parts["date"]) == ("a", "2024-03-05")
    assert (second.line, second.parts["text"]) == (15, "Norvik sued Telda")


def test_without_marks_a_short_file_is_an_article_and_a_long_one_a_treebank():
    [short] = records(sued() * 2)
    assert short.parts["id"] == "news.conllu"
    count = LONGEST_UNMARKED + 5
    long = records("".join(f"# sent_id = s{n}\n{sued()}" for n in range(count)))
    assert [record.parts["id"] for record in long] == [f"s{n}" for n in range(count)]


@pytest.mark.parametrize(
    ("bad", "line", "detail"),
    [
        ("1\tOrla\tPROPN\n\n", 5, "3 columns"),
        (rows("1 Orla PROPN 0 root", "3 left VERB 1 dep"), 6, "2 is due"),
        (rows("1 Orla PROPN _ _"), 5, "HEAD"),
        (rows("1 Orla PROPN 0 root", "2 left VERB 9 dep"), 6, "HEAD is 9"),
        (rows("1 Orla PROPN 2 nsubj", "2 left VERB 1 dep"), 5, "circle"),
        (rows("1-2 Orla's _ _ _", "1 Orla PROPN 0 root"), 6, "ends inside"),
    ],
)
def test_a_bad_sentence_is_set_aside_with_its_line(bad, line, detail):
    rejected, kept = records(sued() + bad + sued("Brix"))
    assert isinstance(rejected, Rejected) and isinstance(kept, Record)
    assert rejected.line == line and detail in rejected.detail
    assert kept.parts["text"] == "Norvik sued Telda Brix sued Telda"


def test_chinese():
    words = [
        "1 北海 PROPN 2 compound",
        "2 公司 NOUN 5 nsubj:pass",
        "3 被 AUX 5 aux:pass",
        "4 张伟 PROPN 5 obl:agent",
    ]
    [triple] = triples(rows(*words, "5 收购 VERB 0 root", "6 了 AUX 5 aux", "7 。 PUNCT 5 punct"), "zh")
    assert (*triple[:3], triple.sentence) == ("张伟", "收购", "北海公司", "北海公司被张伟收购了。")


def test_extracting_needs_no_model_and_names_the_file_of_a_fault(tmp_path, monkeypatch):
    monkeypatch.setenv("POSTULATE_HOME", str(tmp_path / "home"))
    (tmp_path / "news.conllu.gz").write_bytes(gzip.compress(f"{sued()}oops\n".encode()))
    found = []
    report = extract(tmp_path / "news.conllu.gz", found.append, cache=False)
    assert [triple[:3] for triple in found] == [("Norvik", "sue", "Telda")]
    assert "news.conllu.gz, line 5" in report["set_aside"]["sentence is not CoNLL-U"]["examples"][0]
    assert not (tmp_path / "home").exists()
    with pytest.raises(InputError, match="Pass --lang en"):
        extract(tmp_path / "news.conllu.gz", found.append, lang="zh")


def test_a_build_keeps_the_given_trees_when_text_is_added(tmp_path):
    # No parser would read the sentence this way round.
    (tmp_path / "a.conllu").write_text(
        rows("1 Norvik PROPN 2 obj", "2 sued VERB 0 root", "3 Telda PROPN 2 nsubj")
    )
    (tmp_path / "b.txt").write_text("Ada Lind bought a hotel.")
    assert build(tmp_path / "a.conllu", tmp_path / "out").manifest["settings"]["parser"] == "en_core_web_sm"
    (tmp_path / "a.conllu").unlink()
    built = build(tmp_path / "b.txt", tmp_path / "out", add=True)
    assert built.triples().to_table()["subject"].to_pylist() == ["Telda", "Ada Lind"]

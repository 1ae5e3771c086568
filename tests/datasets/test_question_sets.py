import gzip
import hashlib
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.common import DownloadError, InputError
from postulate.datasets.catalogue import sources
from postulate.datasets.question_files import Question, detokenise
from postulate.datasets.question_sets import in_fair_order, is_right, read_question_set


def by_text(name, data):
    return {question.text: question for question in read_question_set(name, "dev", data).both_halves}


def test_google_re_asks_its_three_questions_of_the_snippets(question_copy):
    asked = by_text("google-re", question_copy)
    assert asked["Ada Lind was born in [MASK]."].gold == ("Oslo",)
    assert asked["Eli Strand died in [MASK]."].gold == ("Riga",)
    assert asked["When was Kai Berg born?"].gold == ("1962",)
    texts = [article.text for article in read_question_set("google-re", "dev", question_copy).articles]
    assert len(texts) == 14
    assert "Bo Quist was born in Bergen. Later, Quist taught music." in texts


def test_t_rex_restores_each_sentence_once_and_asks_the_template(question_copy):
    found = read_question_set("t-rex", "dev", question_copy)
    assert len(found.articles) == 8
    assert "The Tern is a car from Velia Ltd." in found.passages
    assert by_text("t-rex", question_copy)["Tern is produced by [MASK]."].gold == ("Velia",)


def test_qamr_keeps_an_articles_sentences_in_order_and_everyones_answers(question_copy):
    assert (
        "Ada Lind visited the harbour on Monday.\n\nNorcap bought a farm (Tormund's last).\n\n"
        "The mayor didn't sell the “old mill”."
    ) in [article.text for article in read_question_set("qamr", "dev", question_copy).articles]
    question = by_text("qamr", question_copy)["What did Norcap buy?"]
    assert (question.gold, question.group) == (("farm", "a farm"), "what")


@pytest.mark.parametrize("name", ["google-re", "t-rex", "qamr"])
def test_the_halves_share_the_corpus_and_no_subject(name, question_copy):
    dev, test = (read_question_set(name, split, question_copy) for split in ("dev", "test"))
    assert dev.articles == test.articles
    assert not {each.subject for each in dev.questions} & {each.subject for each in test.questions}
    assert Counter([*dev.questions, *test.questions]) == Counter(dev.both_halves)
    assert all(article.title is None and int(article.id, 16) for article in dev.articles)
    assert not dev.as_published


@given(st.lists(st.integers(1, 40), min_size=1, max_size=4), st.randoms())
def test_any_prefix_has_each_group_in_proportion_whatever_the_files_order(sizes, chance):
    questions = [Question(f"{g} {n}", (), str(g), "") for g, size in enumerate(sizes) for n in range(size)]
    ordered = in_fair_order(questions)
    assert ordered == in_fair_order(chance.sample(questions, len(questions)))
    length = chance.randint(1, len(questions))
    counts = Counter(question.group for question in ordered[:length])
    assert all(abs(counts[str(g)] - length * size / len(questions)) <= 2 for g, size in enumerate(sizes))


@pytest.mark.parametrize(
    ("answer", "gold", "right"),
    [
        ("OSLO", "Oslo", True),
        ("the centre of Oslo", "Oslo", True),
        ("the old centre of Oslo", "Oslo", False),
        ("Romania", "Oman", False),
        ("York", "New York", False),
        ("mayor", "The mayor", True),
        ("didn't sell Tormund’s farm", "did n't sell Tormund 's farm", True),
        ("anything", ",", False),
    ],
)
def test_an_answer_holds_the_label_and_little_else(answer, gold, right):
    assert is_right(answer, ["no such thing", gold]) is right


@given(
    st.lists(st.sampled_from(["Ada", "'s", ",", ".", "$", "5", "%", "n't", "--", "'em", ".5"]), max_size=8)
)
def test_detokenising_only_takes_spaces_away(tokens):
    assert detokenise(tokens).replace(" ", "") == "".join(tokens)


def test_a_compressed_file_reads_as_the_plain_one_and_a_damaged_one_is_named(question_copy, tmp_path):
    copy = shutil.copytree(question_copy, tmp_path / "copy")
    plain, packed = copy / "lama/TREx/P108.jsonl", copy / "lama/TREx/P108.jsonl.gz"
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    plain.unlink()
    assert by_text("t-rex", copy) == by_text("t-rex", question_copy)
    packed.write_bytes(packed.read_bytes()[:30])
    with pytest.raises(InputError, match=r"P108\.jsonl\.gz cannot be read"):
        read_question_set("t-rex", "dev", copy)
    plain.write_text('{"sub_label": "Ada Lind"}')
    with pytest.raises(InputError, match="not in the published layout"):
        read_question_set("t-rex", "dev", copy)


def test_only_the_sentences_that_are_asked_about_are_kept_and_checked(server, empty_cache):
    kept = {
        "filtered/dev.tsv": b"b\tWho?\na\tWhat?\nb\tWhy?\n",
        "wiki-sentences-dev.tsv": b"b\tB .\na\tA .\n",
    }
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in kept.items()}
    source = replace(sources()["qamr"], url=f"{server.url}/", sha256=hashes)
    server.files = {"/filtered/dev.tsv": kept["filtered/dev.tsv"], "/wiki-sentences.tsv": b"a\tZ .\nb\tB .\n"}
    with pytest.raises(DownloadError, match="SHA-256"):
        source.download()
    server.files["/wiki-sentences.tsv"] = b"a\tA .\nc\tC .\nb\tB .\n"
    assert [path.read_bytes() for path in source.download()] == list(kept.values())

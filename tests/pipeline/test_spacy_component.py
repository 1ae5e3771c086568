"""Triples on a spaCy `Doc`."""

import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

from postulate.common import InputError
from postulate.pipeline import Article, Extractor

TEXTS = ["Ada Lind founded Norcap. She did not sell it.", "", "VELIA BUYS KESTREL"]


def pipeline(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("postulate_triples")
    return nlp


def test_it_gives_what_the_extractor_does():
    expected = [each.triples for each in Extractor().extract([Article("", text) for text in TEXTS])]
    nlp = pipeline("en")
    assert expected[0][0][:3] == ("Ada Lind", "found", "Norcap")
    assert [doc._.triples for doc in nlp.pipe(TEXTS, batch_size=2)] == expected
    assert [doc._.triples for doc in nlp.pipe(TEXTS, batch_size=2, n_process=2)] == expected
    assert [nlp(text)._.triples for text in TEXTS] == expected


def test_the_triples_and_the_pipeline_can_be_saved(tmp_path):
    nlp = pipeline("en")
    doc = nlp(TEXTS[0])
    stored = DocBin(store_user_data=True).from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes())
    assert next(stored.get_docs(nlp.vocab))._.triples == doc._.triples
    nlp.to_disk(tmp_path)
    # A new process, where only the entry point can tell spaCy of the component.
    script = "import spacy, sys; print(spacy.load(sys.argv[1])('Norcap bought Velia.')._.triples[0][1])"
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("buy\n", "")


def test_a_pickled_pipeline_works_in_a_new_process():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer)('Ada bought Velia.')._.triples[0][1])"
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(pipeline("en")), capture_output=True
    )
    assert (done.stdout.strip(), done.stderr) == (b"buy", b"")


def test_it_reads_the_language_of_the_pipeline():
    assert pipeline("zh")("华星公司收购了蓝海公司。")._.triples[0][:3] == ("华星公司", "收购", "蓝海公司")
    with pytest.raises(InputError, match="de is not supported"):
        pipeline("de")

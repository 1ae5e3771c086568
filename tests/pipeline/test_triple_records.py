"""Triples as input. The rows are invented."""

import csv
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from postulate.common import InputError
from postulate.eg import Triple, triple_table
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.inputs import find_files
from postulate.pipeline.read_options import ReadOptions
from postulate.pipeline.records import Rejected
from postulate.pipeline.triple_records import holds_triples, read_triple_tables

FORMATS = ["jsonl", "json", "csv", "tsv", "parquet"]


def saved(folder, rows, suffix="jsonl"):
    path, names = folder / f"own.{suffix}", list({name: None for row in rows for name in row})
    if suffix == "parquet":
        pq.write_table(pa.table({name: [row.get(name) for row in rows] for name in names}), path)
    elif suffix == "json":
        path.write_text(json.dumps(rows))
    elif suffix == "jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    else:
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            writer = csv.DictWriter(file, names, delimiter=";" if suffix == "csv" else "\t")
            writer.writeheader()
            writer.writerows(rows)
    return find_files(path).files[0]


def read(file, **options):
    items = list(read_triple_tables(file, ReadOptions(**options)))
    tables = [item for item in items if not isinstance(item, Rejected)]
    assert all(table.schema == triple_table([]).schema for table in tables)
    triples = [Triple(**row) for table in tables for row in table.to_pylist()]
    return triples, [(item.line, item.reason) for item in items if isinstance(item, Rejected)]


def row(subject, predicate, object, **more):
    return {"subject": subject, "predicate": predicate, "object": object, **more}


@pytest.fixture(scope="module")
def extracted():
    text = "Norvik was bought by Acme on Monday. Acme may not sell the old factories, Ada Lind said."
    [extraction] = Extractor(cache=False).extract([Article("a 1", text, None, "2024-03-05", "Courier")])
    assert len(extraction.triples) >= 2
    return [*extraction.triples, extraction.triples[0]._replace(object_key="")]


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_output_of_extract_is_kept_as_it_is(tmp_path, extracted, suffix):
    file = saved(tmp_path, [triple._asdict() for triple in extracted], suffix)
    assert holds_triples(file, ReadOptions())
    assert read(file) == (extracted, [])


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_spelling_of_a_predicate_gives_the_same_triple(tmp_path, suffix):
    rows = [
        ("Acme Inc.", "bought", "Norvik"),
        ("Acme", "buy", "Norvik"),
        ("Norvik", "was bought by", "Acme"),
        ("Acme", "(buy.1,buy.2)", "Norvik"),
        ("Norvik", "(buy.2,buy.1)", "Acme"),
    ]
    file = saved(
        tmp_path, [dict(zip(["Subject", "PREDICATE", "object"], r, strict=True)) for r in rows], suffix
    )
    triples, rejected = read(file)
    found = [(t.subject_key, t.predicate, t.relation, t.object_key, t.asserted, t.negated) for t in triples]
    assert (found, rejected) == ([("acme", "buy", "(buy.1,buy.2)", "norvik", True, False)] * 5, [])
    assert len({triple.article for triple in triples}) == 5


def test_the_lemma_phrase_of_a_passive_is_not_read_as_active(tmp_path):
    phrases = ["be sell to", "was sold to", "be head of", "is the head of"]
    triples, _ = read(saved(tmp_path, [row("Norvik", phrase, "Acme") for phrase in phrases]))
    assert [(t.predicate, t.relation) for t in triples] == [
        *[("be sell to", "(sell.2,sell.to.2)")] * 2,
        *[("be head of", "(head.of.1,head.of.2)")] * 2,
    ]


def test_types_follow_their_arguments(tmp_path):
    rows = [
        row("Norvik", "was visited by", "Ada", subject_type="/location/city", object_type="Person"),
        row("Norvik", "(visit.2,visit.1)#location#person", "Ada"),
        row("the doctors of Norvik", "visit", "Paris"),
    ]
    triples, _ = read(saved(tmp_path, rows))
    assert [(t.subject_type, t.object_type) for t in triples] == [("person", "location")] * 3
    assert [(t.subject_key, t.subject_named) for t in triples] == [("ada", True)] * 2 + [("doctor", False)]


def test_polarity_and_stance_come_from_the_predicate_or_from_their_columns(tmp_path):
    rows = [
        row("Acme", "did not buy", "Norvik"),
        row("Acme", "NEG__(buy.1,buy.2)", "Norvik"),
        row("Acme", "buy", "Norvik", negated="TRUE"),
        row("Acme", "will buy", "Norvik"),
        row("Acme", "buy", "Norvik", asserted=0),
    ]
    triples, _ = read(saved(tmp_path, rows))
    assert {triple.relation for triple in triples} == {"(buy.1,buy.2)"}
    assert [(t.negated, t.asserted, t.stance) for t in triples] == [
        *[(True, True, "fact")] * 3,
        (False, False, "future"),
        (False, False, "possible"),
    ]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_bad_row_is_set_aside_with_its_line(tmp_path, suffix):
    rows = [
        row("Acme", "buy", "Norvik", negated="no"),
        row(" ", "buy", "Norvik"),
        row("Acme", "(buy.1", "Norvik"),
        row("Acme", "buy", "Norvik", negated="perhaps"),
        row("Acme", "buy", "N" * 3000),
        row("Acme", "?", "Norvik"),
        row("Acme", "own", "Norvik"),
    ]
    triples, rejected = read(saved(tmp_path, rows, suffix))
    header = suffix in ("csv", "tsv")
    assert [triple.predicate for triple in triples] == ["buy", "own"]
    assert [(line - header, reason) for line, reason in rejected] == [
        (2, "no subject, predicate or object"),
        (3, "predicate not understood"),
        (4, "not true or false"),
        (5, "over the size limit"),
        (6, "predicate not understood"),
    ]


def test_complete_rows_and_bare_ones_keep_their_order(tmp_path, extracted):
    rows = [row("Ada", "own", "Acme"), extracted[0]._asdict(), row("Ada", "sell", "Acme")]
    triples, _ = read(saved(tmp_path, rows))
    assert [triples[0].predicate, triples[1], triples[2].predicate] == ["own", extracted[0], "sell"]


def test_an_ambiguous_date_names_its_line(tmp_path):
    file = saved(tmp_path, [row("A", "(own.1,own.2)", "B", date=d) for d in ("5 March 2024", "01/02/2024")])
    with pytest.raises(InputError, match=r"line 2.*--date-order"):
        read(file)
    assert [triple.date for triple in read(file, date_order="dmy")[0]] == ["2024-03-05", "2024-02-01"]


@pytest.mark.parametrize("suffix", FORMATS)
def test_articles_are_not_taken_for_triples(tmp_path, suffix):
    for rows in ([{"subject": "Sport", "text": "Ada won."}], [row("A", "own", "B", body="A owns B.")]):
        assert not holds_triples(saved(tmp_path, rows, suffix), ReadOptions())


def test_a_header_without_rows_is_a_table_of_triples_and_an_empty_file_is_not(tmp_path):
    pq.write_table(triple_table([]), tmp_path / "a.parquet")
    (tmp_path / "b.csv").write_text("subject,predicate,object\n")
    (tmp_path / "c.csv").write_text("id,text\n")
    (tmp_path / "d.csv").write_text("\n")
    found = [holds_triples(file, ReadOptions()) for file in find_files(tmp_path).files]
    assert found == [True, True, False, False]


def test_accents_give_one_key_however_they_are_composed(tmp_path):
    triples, _ = read(
        saved(tmp_path, [row(name, "(own.1,own.2)", "Acme") for name in ("Zo\u00eb", "Zoe\u0308")])
    )
    assert [triple.subject_key for triple in triples] == ["zo\u00eb"] * 2


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_empty_key_stays_empty_and_a_missing_one_is_filled_in(tmp_path, extracted, suffix):
    def keys(*dropped, more=()):
        clause = {name: value for name, value in extracted[-1]._asdict().items() if name not in dropped}
        triples, _ = read(saved(tmp_path, [clause, *more], suffix))
        return [(triple.subject_key, triple.object_key) for triple in triples]

    assert keys("rule", "stance", more=[row("Ada", "own", "Oslo")]) == [("acme", ""), ("ada", "oslo")]
    assert keys("subject_key", "object_key") == [("acme", "norvik")]

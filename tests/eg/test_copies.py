"""Copies of a sentence count once. The sentences are invented."""

import random
from itertools import product

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from postulate.eg import UNTYPED, GraphSettings, copies, count_triples, learn_graph, sparse, triple_table
from postulate.eg.features import Observations

SENTENCE = (
    'Acme bought Norvik on Monday in a "friendly" deal, which the board\'s members had opposed for two years.'
)


def counted(triples, slices=1, **settings):
    settings = GraphSettings(**settings)
    parts = [count_triples(triple_table(triples[start::slices]), settings) for start in range(slices)]
    seen = Observations.of(pa.concat_tables(part[UNTYPED] for part in parts if part), settings)
    return int(seen.frequencies.sum())


@pytest.mark.parametrize(
    "copy",
    [
        SENTENCE,
        SENTENCE.upper(),
        SENTENCE.replace('"friendly"', "“friendly”").replace("'", "’").replace(" ", "\u00a0").rstrip("."),
        f"Oslo, March 5 - {SENTENCE}",
        SENTENCE.replace("on Monday", "yesterday"),
        SENTENCE.replace("deal, which", "takeover, which"),
        SENTENCE.replace("two years.", "months, people close to it said."),
    ],
)
def test_an_edited_copy_counts_once(triple, copy):
    triples = [triple("buy", "acme", "norvik", sentence=sentence) for sentence in (SENTENCE, copy)]
    assert (counted(triples), counted(triples, slices=2), counted(triples, count_copies=True)) == (1, 1, 2)


@pytest.mark.parametrize(
    "sentences",
    [
        (SENTENCE, "Acme bought Norvik on Monday."),
        ("甲公司收购了乙公司。", "乙公司昨天被甲公司收购。"),
        ("", ""),
        (None, None),
    ],
)
def test_other_reports_and_triples_without_a_sentence_each_count(triple, sentences):
    assert counted([triple("buy", "acme", "norvik", sentence=sentence) for sentence in sentences]) == 2


@examples(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(*map(st.sampled_from, ["pq", "xy", "xy", "abcd-", "efgh"])), min_size=1, max_size=40)
)
def test_chains_of_copies_are_counted_as_a_search_finds_them(triple, rows):
    sets = []
    for row in rows:
        if row[3] != "-":
            ends = {(*row[:3], row[3]), (*row[:3], row[4])}
            sets = [s for s in sets if not s & ends] + [ends.union(*(s for s in sets if s & ends))]
    triples = [triple(*row[:3], sentence="" if row[3] == "-" else row[3] * 50 + row[4] * 50) for row in rows]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(copies, "_ROWS_AT_ONCE", 9)
        assert counted(triples, slices=3) == len(sets) + sum(row[3] == "-" for row in rows)


def test_copies_leave_the_stored_graph_as_it_is(league, tmp_path, monkeypatch):
    news = [t._replace(sentence=f"Report {number}: {t.relation}.") for number, t in enumerate(league)]
    wire = news + [t._replace(article=f"copy {n}") for t, n in product(news[::3], range(4))]
    random.Random(0).shuffle(wire)
    learn_graph(triple_table(news), tmp_path / "news", GraphSettings())
    monkeypatch.setattr(sparse, "_ENTRIES_AT_ONCE", 5)
    learn_graph(triple_table(wire), tmp_path / "wire", GraphSettings())
    files = [{f.name: f.read_bytes() for f in (tmp_path / name).iterdir()} for name in ("news", "wire")]
    assert files[0] == files[1]

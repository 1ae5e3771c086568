"""The published parser's corpus format. The lines are invented."""

import json
import tarfile

import pytest

from postulate.common import InputError
from postulate.pipeline import ImportOptions, ReadOptions, import_published
from postulate.pipeline.inputs import find_files
from postulate.pipeline.records import Rejected
from postulate.pipeline.triple_records import read_triple_tables
from postulate.qa import Reasoner


def line(*rels, sentence="Ada Lind visited Oslo."):
    fields = {"s": sentence, "date": "Feb 12, 2013 12:00:00 AM", "articleId": "7", "lineId": "41"}
    return json.dumps(fields | {"rels": [{"r": f"({rel})"} for rel in rels]}) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "news_gen.json").write_text(text)
        [file] = find_files(tmp_path / "news_gen.json", "parsed").files
        items = list(read_triple_tables(file, ReadOptions()))
        rows = [row for item in items if not isinstance(item, Rejected) for row in item.to_pylist()]
        return rows, [item[:2] for item in items if isinstance(item, Rejected)]

    return read


def parts(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_arguments_are_ordered_named_and_typed(read):
    rows, _ = read(
        line(
            "(visit.2,visit.1)::oslo::Ada_Lind::EE::0::2::extra::fields",
            "(join.1,join.2)::judge::Norvik_(company)::GE::0::2",
            "(live.1,live.in.2)::zorblat::Tormund,_Norway::GE::0::2",
            "(meet.1,meet.2)::Jimmy_Quist::danny lind::EE::0::2",
            "(buy.1,buy.2)::velia::norcap::government::organization",
        )
    )
    assert parts(rows, "subject", "subject_type", "subject_named", "object", "object_type") == [
        ("Ada Lind", "person", True, "oslo", "location"),
        ("judge", "person", False, "Norvik", "organization"),
        ("zorblat", "thing", False, "Tormund, Norway", "location"),
        ("Jimmy Quist", "person", True, "danny lind", "person"),
        ("velia", "government", True, "norcap", "organization"),
    ]
    assert parts(rows[:1], "relation", "subject_key", "sentence", "article", "position", "date") == [
        ("(visit.1,visit.2)", "ada lind", "Ada Lind visited Oslo.", "7", 41, "2013-02-12")
    ]


@pytest.mark.parametrize(
    ("prefix", "stance"),
    [
        ("tried__", "possible"),
        ("go.If__", "conditional"),
        ("NEG__said__", "possible"),
        ("managed__", "fact"),
        ("said__", "fact"),
        ("left.after__", "fact"),
    ],
)
def test_the_bare_twin_of_a_governed_triple_is_a_fact_only_if_that_follows(read, prefix, stance):
    triple, other = "(visit.1,visit.2)::Ada::Oslo::EE::0::2", "(visit.1,visit.2)::Ada::Rome::EE::0::9"
    rows, _ = read(line(triple, prefix + triple, other))
    assert parts(rows, "stance", "asserted") == [
        (stance, stance == "fact"),
        ("possible", False),
        ("fact", True),
    ]


def test_negation_and_modals_are_kept_apart_from_the_relation(read):
    rows, _ = read(line("NEG__(see.1,see.2)::Ada::Bo::EE::0::2", "(see.2,see.will.1)::Bo::Ada::EE::0::5"))
    assert parts(rows, "relation", "subject", "negated", "stance") == [
        ("(see.1,see.2)", "Ada", True, "fact"),
        ("(see.1,see.2)", "Ada", False, "future"),
    ]


def test_what_cannot_be_read_is_set_aside_by_line(read):
    good = "(see.1,see.2)::Ada::Bo::EE::0::2"
    rows, rejected = read(
        "parsing...\n" + line() + line("(see.1,see.1)::Ada::Bo::EE::0::2", "see::Ada", good)
    )
    assert len(rows) == 1
    assert rejected == [(1, "not JSON"), (3, "identical slots"), (3, "not a predicate with two arguments")]
    with pytest.raises(InputError, match="not a parsed corpus"):
        read('{"text": "Ada visited Oslo."}\n')


def test_an_archive_gives_facts_and_a_learned_graph(tmp_path):
    corpus, archive = tmp_path / "news_gen.json", tmp_path / "news.tar.gz"
    with corpus.open("w") as file:
        for n in range(24):
            for verb in ("buy", "own") if n < 8 else ("write", "sign"):
                triple = f"({verb}.1,{verb}.2)::Firm{n}::Shop{n}::EE::0::2"
                file.write(line(triple, sentence=f"Firm{n} did {verb} Shop{n}."))
    with tarfile.open(archive, "w:gz") as packed:
        packed.add(corpus, corpus.name)
    with pytest.raises(InputError, match="options are for graphs"):
        import_published(corpus, tmp_path / "out", ImportOptions(max_edges=3))
    built = import_published(archive, tmp_path / "out", workers=1)
    assert built.counts["triples"] == 48
    assert built.graph.consequences("(buy.1,buy.2)")[0].relation == "(own.1,own.2)"
    [answer] = Reasoner.open(built.path, graph="none").ask("Who bought Shop3?", "exact").answers
    assert answer.text == "Firm3"

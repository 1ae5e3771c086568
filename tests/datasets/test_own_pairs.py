"""The bundled Chinese pairs, and a user's own file in Levy/Holt's layout."""

import pytest

from postulate.common import InputError
from postulate.datasets import curves
from postulate.datasets.evaluation import evaluate
from postulate.datasets.readers import load
from postulate.qa import Reasoner

ROWS = [
    "甲方,拥有,乙方\t甲方,收购,乙方\tTrue",
    "甲方,收购,乙方\t甲方,拥有,乙方\tFalse",
    "甲方，卖，乙方\t甲方，买，乙方\tFalse",
]


@pytest.fixture
def own(tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_bytes("\r\n".join(ROWS).encode("utf-8-sig"))
    return str(path)


def test_the_splits_share_no_pair_of_predicates():
    dev, test = (
        {
            frozenset([pair.premise.predicate, pair.hypothesis.predicate])
            for pair in load("invented-zh", split).pairs
        }
        for split in ("dev", "test")
    )
    assert min(len(dev), len(test)) > 120
    assert dev.isdisjoint(test)


def test_a_file_is_scored_beside_the_cosine(own):
    found = evaluate(Reasoner.open(lang="zh"), [own, f"{own}-directional"], methods=["smoothed"])
    assert found[own].dataset.pairs[0].premise.predicate == "收购"
    assert found[own].methods["smoothed"].at_threshold == {"precision": 1.0, "recall": 1.0}
    forward, backward = found[f"{own}-directional"].baselines["cosine"].scores
    assert 0 < forward == pytest.approx(backward)


def test_a_files_name_is_drawn_as_it_is_written(tmp_path):
    path = tmp_path / "from_$5_to_$9.txt"
    path.write_text("A,owns,B\tA,bought,B\tTrue\nA,bought,B\tA,owns,B\tFalse\n", encoding="utf-8")
    curves.save(evaluate(Reasoner(), [str(path)], methods=["exact"]), tmp_path / "curves.svg")
    assert path.name in (tmp_path / "curves.svg").read_text(encoding="utf-8")


def test_a_file_in_another_language_than_the_graph_is_refused(own):
    with pytest.raises(InputError, match="is in Chinese"):
        evaluate(Reasoner.open(method="exact"), [own])


def test_a_bad_line_is_named_with_the_layout(tmp_path):
    (tmp_path / "pairs.txt").write_text(f"{ROWS[0]}\n甲方收购乙方\tTrue\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"line 2: .*the hypothesis, the premise and the label"):
        load(str(tmp_path / "pairs.txt"))

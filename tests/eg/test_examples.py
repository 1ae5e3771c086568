import random
from itertools import product

import pytest

from postulate.common import InputError
from postulate.eg import GraphSettings, learn_graph, triple_table


@pytest.mark.parametrize("seed", range(3))
def test_shared_arguments_are_the_pairs_seen_with_both(learn, triple, seed):
    draw = random.Random(seed)
    triples = [
        triple(draw.choice("pqrs"), *draw.choices("fghijk", k=2), negated=draw.random() < 0.2)
        for _ in range(70)
    ]
    graph = learn(triples)
    seen = {(t.relation, t.subject_key, t.object_key) for t in triples if not t.negated}
    for premise, hypothesis, swapped in product("pqrs", "pqrs", (False, True)):
        if premise != hypothesis or swapped:
            pairs = [(x, y) for x, y in product("fghijk", repeat=2) if x != y and (premise, x, y) in seen]
            expected = [pair for pair in pairs if (hypothesis, *pair[:: -1 if swapped else 1]) in seen]
            found = graph.shared_arguments(premise, hypothesis, swapped, 100)
            assert sorted(found) == expected
            assert graph.shared_arguments(premise, hypothesis, swapped) == found[:1]
    assert graph.shared_arguments("p", "juggle") == []
    with pytest.raises(InputError, match="limit"):
        graph.shared_arguments("p", "q", limit=-1)


def spelled(triple, relation, first, second):
    return triple(relation, first.lower(), second.lower())._replace(subject=first, object=second)


def test_names_come_first_in_their_usual_spelling_and_prose_never(learn, triple):
    pairs = [("farmer", "rice")] * 5 + [("Ada Lind", "Rice"), ("Ada Lind", "Rice"), ("ADA LIND", "RICE")]
    pairs += [("Ada Lind", "<money>"), ("Ada Lind", "a plan that nobody liked"), ("Ada Lind", "x" * 41)]
    graph = learn([spelled(triple, relation, *pair) for relation in "pq" for pair in pairs])
    assert graph.shared_arguments("p", "q", limit=9) == [("Ada Lind", "Rice"), ("farmer", "rice")]


def test_it_does_not_matter_which_copy_comes_first(triple, league, tmp_path):
    copies = [
        spelled(triple, relation, name, "Bo")._replace(sentence="The same words.", predicate_text=text)
        for relation in ("buy", "own")
        for name, text in (("Ada", "bought"), ("ADA", "buys"))
    ]
    for name, order in (("one", copies), ("other", copies[::-1])):
        learn_graph(triple_table(league + order), tmp_path / name, GraphSettings())
    assert (tmp_path / "one/graph.json").read_bytes() == (tmp_path / "other/graph.json").read_bytes()

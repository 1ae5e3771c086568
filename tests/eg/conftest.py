import pytest

from postulate.eg import Graph, GraphSettings, Triple, learn_graph, triple_table


def _triple(relation, subject, object, types=("thing", "thing"), **changes):
    blank = Triple(*[""] * len(Triple._fields))
    return blank._replace(
        relation=relation,
        subject_key=subject,
        object_key=object,
        subject_type=types[0],
        object_type=types[1],
        subject_named=True,
        object_named=True,
        negated=False,
        asserted=True,
        stance="fact",
        position=0,
    )._replace(**changes)


@pytest.fixture(scope="session")
def triple():
    """Makes a triple from the fields that the graph reads."""
    return _triple


@pytest.fixture(scope="session")
def learn(tmp_path_factory):
    """Learns a graph from a list of triples, and opens it."""

    def learn(triples, settings=None):
        folder = tmp_path_factory.mktemp("graph")
        learn_graph(triple_table(triples), folder, settings or GraphSettings())
        return Graph.open(folder)

    return learn


@pytest.fixture(scope="session")
def league():
    """Invented news. Every winner played the loser, but many games have no reported winner."""
    teams, clubs = [f"team {number}" for number in range(12)], ("organization", "organization")
    triples = []
    for number, home in enumerate(teams):
        for step in (1, 2, 3, 4):
            away = teams[(number + step) % len(teams)]
            triples += [_triple("play", home, away, clubs), _triple("play", away, home, clubs)]
            if step == 1:
                triples += [_triple("beat", home, away, clubs), _triple("lose to", away, home, clubs)]
    for number in range(30):
        person, city = f"person {number}", f"city {number % 7}"
        triples.append(_triple("be in", person, city, ("person", "location")))
        if number % 3 == 0:
            triples.append(_triple("visit", person, city, ("person", "location")))
            triples.append(_triple("host", city, person, ("location", "person")))
        triples.append(_triple("write", f"author {number % 9}", f"book {number}", ("person", "written_work")))
        triples.append(_triple("sign", f"author {number % 9}", f"book {number}", ("person", "written_work")))
        triples.append(_triple("buy", f"firm {number % 9}", f"shop {number}", clubs))
        triples.append(_triple("own", f"firm {number % 9}", f"shop {number}", clubs))
    return triples

"""Results in a terminal, a notebook, pandas and NetworkX."""

import copy
import pickle
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError, MissingExtraError, PostulateError
from postulate.pipeline.printable import plain
from postulate.qa import Answer, Evidence, Neighbourhood, Reasoner, Related, Reply, Rows

QUESTION = "Who owns Stormhaven Turbines?"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def both(sample_build):
    return Reasoner.open(sample_build, method="graph")


def test_print_shows_what_the_command_does(both, sample_build):
    def run(*arguments):
        return CliRunner().invoke(app, [*arguments, "-b", str(sample_build), "--method", "graph"]).stdout

    assert run("ask", QUESTION) == f"{both.ask(QUESTION)}\n"
    assert run("entails", "X bought Y", "X owns Y") == f"{both.entails('X bought Y', 'X owns Y')}\n"
    assert run("premises", "X owns Y") == f"{both.premises('X owns Y')}\n"
    assert both.ask(QUESTION).answers[0].evidence[0].sentence in str(both.ask(QUESTION))


def test_every_result_prints_and_becomes_a_table(both):
    reply, profile = both.ask(QUESTION), both.about("Stormhaven Turbines")
    results = {
        "answer": [reply, reply.answers[0]],
        "sentence": [reply.answers[0].evidence[0]],
        "status": [both.lookup("Oslo bought Paris")],
        "fact": [profile, profile.facts[0]],
        "entails": [both.entails("X beat Y", "X played Y"), both.score([("X beat Y", "")])],
        "relation": [both.premises("X owns Y"), both.expand("own")],
        "premise": [both.neighbourhood("defeat")],
        "index": [both.same_question("Who bought Oslo?", ["Who was Oslo bought by?"])],
    }
    for column, kind in results.items():
        for result in kind:
            assert len(result.to_pandas()[column]) > 0
            assert str(result) and "=" not in str(result)
            assert Page(result._repr_html_()).text
            assert copy.deepcopy(result) == result
            assert str(pickle.loads(pickle.dumps(result))) == str(result)
            # IPython takes the first class that has either this method or a `__repr__`.
            assert "_repr_pretty_" in vars(type(result))


def test_a_slice_of_rows_is_of_their_kind(both):
    wordings = both.expand("own")
    assert str(wordings[:2]).splitlines() == str(wordings).splitlines()[:2]
    assert wordings[:1].query == both.expand("own", 1).query
    assert wordings[:0].to_pandas().columns.equals(wordings.to_pandas().columns)


def test_an_empty_neighbourhood_says_so():
    assert "no edges" in str(Neighbourhood("X flurbs Y", "graph", [], [], []))


def test_a_profile_needs_room_for_a_fact(both):
    with pytest.raises(InputError, match="1 or more"):
        both.about("Stormhaven Turbines", -1)


def test_a_reply_has_a_row_for_each_sentence_and_an_empty_one_the_same_columns(both):
    reply = both.ask(QUESTION)
    table, empty = reply.to_pandas(), both.ask("Who bought Oslo?").to_pandas()
    assert list(table[table.supports].sentence) == [e.sentence for a in reply.answers for e in a.evidence]
    assert empty.empty and list(empty.columns) == list(table.columns)
    assert "score" in both.score([]).to_pandas()


@given(st.text() | st.just("<script>x</script> &amp; \x1b[2J"), st.data())
def test_text_stays_text(sentence, data):
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(sentence))] * 2)))
    evidence = Evidence(sentence, "<i>", None, None, marks=((start, end),))
    reply = Reply("answered", [Answer(sentence, 0.5, [evidence], [sentence])])
    page = Page(reply._repr_html_())
    assert page.tags == {"div", "mark"}
    assert page.text.replace("\n", "") == str(reply).replace("\n", "")
    assert str(reply) == plain(str(reply))


def test_a_notebook_gets_only_the_start_of_a_long_list():
    rows = Rows(Related, [Related("X owns Y", 0.5, True, "graph", "")] * 5000)
    assert Page(rows._repr_html_()).text.endswith("And 4,800 more lines.")
    assert len(str(rows).splitlines()) == 5000


def test_a_folder_given_to_the_constructor_is_pointed_to_open():
    with pytest.raises(InputError, match=r"Reasoner.open\('my-build'\)"):
        Reasoner("my-build")


def test_without_pandas_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(MissingExtraError, match=r'pip install "postulate\[pandas\]"'):
        Reply("unknown").to_pandas()


def test_a_neighbourhood_becomes_a_graph_and_a_picture(both, tmp_path):
    around = both.neighbourhood("defeat")
    graph = around.to_networkx()
    assert around.general and all(graph.has_edge(around.text, each.text) for each in around.general)
    assert around.specific and not any(graph.has_edge(around.text, each.text) for each in around.specific)
    networkx.write_graphml(graph, tmp_path / "defeat.graphml")
    around.save(tmp_path / "defeat.svg")
    drawn = " ".join(ElementTree.parse(tmp_path / "defeat.svg").getroot().itertext())
    assert all(node in drawn for node in graph)
    with pytest.raises(InputError, match="SVG"):
        around.save(tmp_path / "defeat.doc")
    with pytest.raises(PostulateError, match="cannot be written"):
        around.save(tmp_path / "defeat.svg" / "inside.svg")


def test_a_drawing_keeps_the_spaces_after_chinese():
    other = Related("X战胜Y", 0.5, True, "graph", "", [("红队", "蓝队")])
    assert "红队 – 蓝队" in Neighbourhood("X击败Y", "graph", [other], [], []).to_svg()


@given(st.text() | st.just("<a>&\x00"))
def test_a_drawing_is_well_formed_whatever_its_words(text):
    other = Related(f"{text}!", 0.5, True, "graph", text, [(text, text)])
    ElementTree.fromstring(Neighbourhood(text, "graph", [other], [other], [other]).to_svg())

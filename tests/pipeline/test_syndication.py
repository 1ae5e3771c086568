"""From the text of syndicated articles to their graph. The articles are invented."""

from postulate.eg import Graph, GraphSettings, learn_graph, triple_table
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor

STORY = (
    "{0} bought {1} on Monday, after talks that had gone on since the start of the autumn. "
    'The board called the price "fair". {0} now owns {1}.'
)
DEALS = [("Google", "YouTube"), ("Microsoft", "Skype"), ("Oracle", "Sun"), ("Amazon", "Zappos")]


def graph_of(articles, folder):
    triples = [triple for found in Extractor(cache=False).extract(articles) for triple in found.triples]
    learn_graph(triple_table(triples), folder, GraphSettings())
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_syndicated_copies_leave_the_graph_as_it_is(tmp_path):
    stories = [Article(deal[0], STORY.format(*deal), "A deal") for deal in DEALS]
    text = stories[0].text
    copies = [
        Article("headline", text, "Business in brief"),
        Article("dateline", f"OSLO (Wire) - {text}"),
        Article("footer", f"{text}\n\nAll rights reserved."),
        Article("quotes", text.replace('"fair"', "“fair”")),
        Article("edit", text.replace("the start of the autumn", "the start of the summer", 1)),
    ]
    assert graph_of(copies[:-1] + stories, tmp_path / "wire") == graph_of(stories, tmp_path / "stories")
    graph_of(stories + copies, tmp_path / "edited")
    graph = Graph.open(tmp_path / "edited")
    assert graph.edge_count > 0
    assert graph.frequency("(buy.1,buy.2)") == graph.frequency("(own.1,own.2)") == len(DEALS)

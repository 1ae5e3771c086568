"""The index of facts and sentences, against a scan of the tables. All texts are invented."""

import json
import math
import random
import shutil
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import BuildError
from postulate.eg import GraphSettings, Triple, triple_table
from postulate.pipeline import Build, executor
from postulate.pipeline.build import build
from postulate.pipeline.destination import Destination
from postulate.pipeline.fact_index import arrays, reader, writer
from postulate.pipeline.fact_index.spelling import terms_of
from postulate.qa.facts.names import may_mean
from postulate.qa.facts.store import Facts


def fact(subject, verb, direct, article="a", **fields):
    sides = {}
    for side, name in (("subject", subject), ("object", direct)):
        named = not name.islower()
        key = name.lower() if named else name.split()[-1]
        sides |= {side: name, f"{side}_text": name, f"{side}_key": key, f"{side}_named": named}
        sides[f"{side}_type"] = "thing"
    usual = {"predicate": verb, "predicate_text": verb, "relation": f"({verb}.1,{verb}.2)", "rule": "active"}
    usual |= {"negated": False, "asserted": True, "stance": "fact", "position": 0, "article": article}
    usual |= dict.fromkeys(["time", "speaker", "date", "source"]) | {
        "sentence": f"{subject} {verb} {direct}."
    }
    return Triple(**sides | usual | fields)


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """Gives the facts of some shards of triples, without the time that a graph takes."""

    def of(*shards):
        folder = tmp_path_factory.mktemp("indexed")
        with Destination.claim(folder) as destination:
            graph, index = destination.scratch / "graph", destination.scratch / "index"
            graph.mkdir()
            writer.write_fact_index([(triple_table(shard), None) for shard in shards], index)
            destination.publish({}, {}, graph, index)
        return Facts(Build.open(folder))

    return of


NAMES = ["Ada Lind", "Ada J. Lind", "Bo Lind", "Norcap", "Norcap Ltd", "Oslo", "New Oslo", "Zoë Holm"]
NOUNS = ["farm", "fish farm", "hotel"]
VERBS = ["buy", "sell", "visit"]
FILLER = ["harbours", "harbour", "sailed", "sails", "salt", "the", "of", "rye", "maps"]


@pytest.fixture(scope="module")
def scanned(indexed):
    chance, triples = random.Random(0), []
    for number in range(150):
        words = " ".join(chance.choices(FILLER, k=chance.randrange(6)))
        pairs = [chance.sample(NAMES + NOUNS, 2) for _ in range(chance.randint(1, 3))]
        own = {
            "sentence": f"{'; '.join(map(' met '.join, pairs))}; {words}",
            "position": number,
            "date": chance.choice([None, "2020-01-02", "2021-03-04", "2019-12-31"]),
            "source": chance.choice([None, "Courier", "Ledger"]),
        }
        for first, second in pairs:
            own |= {"negated": chance.random() < 0.2, "asserted": chance.random() < 0.9}
            own["time"] = chance.choice([None, "", "in 2019 \x00\xff"])
            triples.append(fact(first, chance.choice(VERBS), second, f"a{number // 4}", **own))
    shards = [
        [triple for triple in triples if first <= triple.position < first + 70] for first in (0, 70, 140)
    ]
    return indexed(shards[0], [], *shards[1:]), triples


def means(typed, stored):
    return stored.endswith(typed.split()[-1]) if typed.islower() else may_mean(typed, stored)


def scan(triples, typed):
    """Each fact, whether the argument is its subject, and the other side."""
    sides = [
        (t, *side) for t in triples for side in ((True, t.subject, t.object), (False, t.object, t.subject))
    ]
    return [(t, first, other) for t, first, own, other in sides if t.asserted and means(typed, own)]


@pytest.mark.parametrize("typed", [*NAMES, *NOUNS, "Lind", "ZOE HOLM", "Nobody Atall"])
def test_lookups_equal_a_scan(scanned, typed):
    facts, triples = scanned
    found, expected = facts.about(typed, not typed.islower()), scan(triples, typed)
    rows = list({id(triple): triple for triple, _, _ in expected}.values())
    assert found.read() == sorted(rows, key=lambda triple: triple.date or "", reverse=True)
    assert (len(found), found.read(3)) == (len(rows), found.read()[:3])
    assert found.relations() == Counter((triple.relation, first) for triple, first, _ in expected)
    assert found.others() == Counter(other for _, _, other in expected)
    keys = [("(buy.1,buy.2)", True), ("(sell.1,sell.2)", False), ("(none.1,none.2)", True)]
    assert found.having(keys).others() == Counter(
        o for t, first, o in expected if (t.relation, first) in keys
    )
    assert len(found.having([])) == 0
    for against in ("Norcap", "Lind", "farm"):
        narrowed = found.against(against, not against.islower())
        assert narrowed.others() == Counter(other for _, _, other in expected if means(against, other))


def test_relations_are_seen_from_their_subjects(scanned):
    facts, triples = scanned
    found = facts.with_relations(["(buy.1,buy.2)", "(none.1,none.2)", "(buy.1,buy.2)"])
    assert found.others() == Counter(t.object for t in triples if t.asserted and t.predicate == "buy")
    assert list(found.relations()) == [("(buy.1,buy.2)", True)]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(["Bo Lind", "Norcap", "Zoe Holm"]), max_size=2, unique=True),
    st.lists(st.sampled_from([*FILLER, "hotels", "unheard"]), max_size=4),
    st.integers(0, 40),
)
def test_sentences_are_ranked_as_by_a_scan(scanned, names, words, limit):
    facts, triples = scanned
    texts = list({triple.position: triple.sentence for triple in triples}.values())
    terms = [Counter(terms_of(text)) for text in texts]
    mean = sum(counts.total() for counts in terms) / len(terms)
    weights = {}
    for term in terms_of(" ".join(names + words)):
        having = sum(term in counts for counts in terms)
        weights[term] = math.log(1 + (len(terms) - having + 0.5) / (having + 0.5))
    ranks = {}
    for text, counts in zip(texts, terms, strict=True):
        damping = 1.2 * (0.25 + 0.75 * counts.total() / mean)
        score = sum(w * 2.2 * min(counts[t], 4) / (min(counts[t], 4) + damping) for t, w in weights.items())
        if score:
            ranks[text] = 1000 * sum(name in text.replace("ë", "e") for name in names) + score
    found = facts.sentences(names, words, limit)
    assert [1000 * len(s.names) + s.score for s in found] == pytest.approx(
        sorted(ranks.values())[::-1][:limit]
    )
    assert [1000 * len(s.names) + s.score for s in found] == pytest.approx([ranks[s.text] for s in found])
    for sentence in found[:3]:
        assert facts.facts_of(sentence) == [t for t in triples if t.position == sentence.position]


@given(st.lists(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 2**32 - 1)), max_size=9), max_size=3))
@settings(max_examples=30)
def test_lists_keep_their_order_across_parts(tmp_path_factory, parts):
    folder = tmp_path_factory.mktemp("lists")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrays, "_ENTRIES_SORTED_AT_ONCE", 4)
        lists = arrays.ListWriter(folder, "some")
        for part in parts:
            lists.add(*np.array(part, np.int64).reshape(-1, 2).T)
        lists.save(6)
        lists.close()
    expected = [value for wanted in (4, 0, 5) for part in parts for key, value in part if key == wanted]
    assert arrays.Lists(folder, "some").joined(np.array([4, -1, 0, 5])).tolist() == expected


def test_a_few_of_each_come_from_many_sources_and_the_best_attested_first(indexed):
    sources = ["Courier", "Courier", "Courier", "Ledger"]
    often = [
        fact("Norcap", "buy", "Velia", f"a{n}", source=s, date=f"2020-01-0{9 - n}")
        for n, s in enumerate(sources)
    ]
    once = [fact("Norcap", "buy", "Tern", "b", date="2024-01-01", position=n) for n in range(5)]
    denied = fact("Norcap", "buy", "Velia", "c", negated=True)
    found = indexed([*often, *once, denied]).about("Norcap")
    assert found.read(each=2) == [*once[:2], often[0], often[3], denied]
    assert found.read(limit=2, each=2) == [often[0], often[3]]


def subjects(facts, typed, named=True):
    return {(triple.subject, triple.article) for triple in facts.about(typed, named).read()}


def test_a_surname_is_not_given_to_the_wrong_bearer(indexed):
    said = [
        ("Bill Clinton", "bill"),
        ("Clinton", "bill"),
        ("Hillary Clinton", "hillary"),
        ("Clinton", "bare"),
    ]
    said += [("Bo Quist", "bo"), ("Quist", "bare"), ("Vance", "bare"), ("Holm", "bare"), ("Holm", "eva")]
    said += [("Eva Holm", "eva"), *[("Tom Holm", f"tom{n}") for n in range(12)]]
    facts = indexed([fact(name, "visit", "farm", article) for name, article in said])
    assert subjects(facts, "Hillary Clinton") == {("Hillary Clinton", "hillary")}
    assert subjects(facts, "Bill Clinton") == {("Bill Clinton", "bill"), ("Clinton", "bill")}
    assert subjects(facts, "Chelsea Clinton") == set()
    assert subjects(facts, "Clinton") == set(said[:4])
    assert facts.bearers("clinton") == {"Bill Clinton": 1, "Hillary Clinton": 1}
    assert facts.bearers("Quist") == {"Bo Quist": 2}
    assert subjects(facts, "Bo Quist") == {("Bo Quist", "bo"), ("Quist", "bare")}
    assert subjects(facts, "Peter Vance") == {("Vance", "bare")}
    assert {article for name, article in subjects(facts, "Tom Holm") if name == "Holm"} == {"bare"}
    assert subjects(facts, "Eva Holm") == {("Eva Holm", "eva"), ("Holm", "eva")}
    assert facts.about("farm", False).against("Hillary Clinton").others() == {"Hillary Clinton": 1}
    assert [s.article for s in facts.sentences(["Bill Clinton"], [], 9) if s.names] == ["bill", "bill"]


STORED = """
    Federal Bureau of Investigation; FBI; U.S.; United States; Upper Silesia; World Health Organization;
    NATO; Microsoft Corp; Norvane Systems; Norvane; Barack Obama; Gary John Callander; Ernest Walter Dickes;
    Ada Lind; Ada Lind Jr; George W. Bush; George H. W. Bush; George Bush; North Korea; Korea;
    Manchester United; Manchester; New York; York; Paul Wilson; Mercury; William Quist; Senate; bush;
    city airport; headache; Queen Elizabeth II; Eva van der Berg
"""


@pytest.fixture(scope="module")
def named(indexed):
    names = [name.strip() for name in STORED.split(";")]
    return indexed([fact(name, "visit", "farm", name) for name in names])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("fbi", "FBI; Federal Bureau of Investigation"),
        ("the Federal Bureau of Investigation", "FBI; Federal Bureau of Investigation"),
        ("US", "U.S.; United States"),
        ("Upper Silesia", "Upper Silesia"),
        ("WHO", "World Health Organization"),
        ("North Atlantic Treaty Organization", "NATO"),
        ("microsoft", "Microsoft Corp"),
        ("Norvane Systems Inc.", "Norvane; Norvane Systems"),
        ("President Obama", "Barack Obama"),
        ("Obama's", "Barack Obama"),
        ("Gary Callander", "Gary John Callander"),
        ("E. W. Dickes", "Ernest Walter Dickes"),
        ("Ada Lind", "Ada Lind"),
        ("Ada Lind Jr.", "Ada Lind Jr"),
        ("George W. Bush", "George W. Bush"),
        ("George Bush", "George Bush; George W. Bush; George H. W. Bush"),
        ("Korea", "Korea"),
        ("North Korea", "North Korea"),
        ("Manchester", "Manchester"),
        ("Manchester United", "Manchester United"),
        ("York", "York"),
        ("new york", "New York"),
        ("Paul Wilson, Baron Wilson", "Paul Wilson"),
        ("Mercury (band)", "Mercury"),
        ("Bill Quist", "William Quist"),
        ("Queen Elizabeth", "Queen Elizabeth II"),
        ("van der Berg", "Eva van der Berg"),
        ("the senate", "Senate"),
        ("the airport", "city airport"),
        ("headaches", "headache"),
    ],
)
@pytest.mark.parametrize("guess", [True, False])
def test_names_are_found_as_people_type_them(named, typed, expected, guess):
    assert {name for name, _ in subjects(named, typed, guess)} == set(expected.split("; "))


def test_an_acronym_stands_for_the_name_that_it_is_used_with(indexed):
    said = [("N.R.A.", "a"), ("NRA", "a"), ("National Rifle Association", "a"), ("NRA", "b")]
    said += [("National Restaurant Association", article) for article in "cde"]
    facts = indexed([fact(name, "visit", "farm", article) for name, article in said])
    assert subjects(facts, "nra") == subjects(facts, "National Rifle Association") == set(said[:4])
    assert subjects(facts, "National Restaurant Association") == set(said[4:])


def test_a_common_noun_is_nobodys_surname(named):
    assert subjects(named, "the bush", named=False) == {("bush", "bush")}


def test_the_usual_spelling_chooses_no_bearer(named):
    typed = ["barack obama", "us", "BUSH", "microsoft", "bush", "headache", "who", "", "?"]
    assert list(map(named.knows, typed)) == ["Barack Obama", "U.S.", "Bush", "Microsoft Corp", *[None] * 5]


def test_a_type_is_settled_by_all_mentions(indexed):
    types = ["thing", "thing", "thing", "organization", "person", "person"]
    facts = indexed([fact("Bo Quist", "buy", "farm", str(n), subject_type=t) for n, t in enumerate(types)])
    assert [facts.type_of(name) for name in ("quist", "farms", "Oslo")] == ["person", "thing", None]


def test_nothing_to_find(indexed):
    for facts in (indexed([]), indexed([fact("Bo Quist", "buy", "farm", sentence="", asserted=False)])):
        assert (facts.about("Bo Quist").read(5, 2), facts.sentences(["Bo Quist"], ["farm"], 5)) == ([], [])


ARTICLES = [
    "Marta Smith led Norcap. She sold her farm. Smith resigned. It rained.",
    "Craig Lund created Hey Arnold! for television in the last years of the century.",
    "Arnold said hey.",
    "Bo Quist said he'll stay.",
    "The mayor of New York resigned. It rained.",
    "York has a cathedral, a river, two museums and a busy railway station.",
]


def write(path, texts):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")
    return build(write(folder / "news.jsonl", ARTICLES), folder / "build")


def test_every_sentence_is_kept_with_its_names_written_out(built):
    facts = Facts(built)
    assert built.sentences().count_rows() == built.counts["sentences"]
    found = facts.sentences(["marta smith"], ["resign"], 9)
    assert (found[0].text, found[0].resolved, found[0].position) == (
        "Smith resigned.",
        "Marta Smith resigned.",
        2,
    )
    assert "Marta Smith sold Marta Smith's farm." in [sentence.resolved for sentence in found[:3]]
    assert [sentence.names for sentence in found] == [("marta smith",)] * 3 + [()]
    assert facts.sentences([], ["stay"], 1)[0].resolved == "Bo Quist said Bo Quist will stay."
    assert [sentence.text for sentence in facts.sentences([], ["raining"], 9)] == ["It rained."]


@pytest.mark.parametrize(("name", "first"), [("Hey Arnold!", "Craig"), ("York", "York")])
def test_the_whole_name_comes_before_its_words(built, name, first):
    best, other = Facts(built).sentences([name], [], 9)
    assert (best.text.split()[0], best.names, other.names) == (first, (name,), ())


def test_the_index_moves_is_reused_and_is_updated(built, tmp_path, monkeypatch):
    monkeypatch.setattr(executor.LocalExecutor, "_run", lambda _, tasks, __: [task.call() for task in tasks])
    moved = shutil.copytree(built.path, tmp_path / "moved")
    with monkeypatch.context() as patch:
        patch.setattr(writer, "write_fact_index", None)
        again = build(built.path.parent / "news.jsonl", moved, settings=GraphSettings(measure="lin"))
    assert again.manifest["index"] == built.manifest["index"]
    before = Facts(again)
    after = Facts(build(write(tmp_path / "more.jsonl", ["Marta Smith bought a hotel."]), moved, add=True))
    assert set(after.about("Smith").others()) == {*before.about("Smith").others(), "hotel"}
    assert [len(facts.sentences(["Smith"], [], 9)) for facts in (before, after)] == [3, 4]


@pytest.mark.parametrize("name", ["records.zst", "fact-objects.npy", "arguments.arrow"])
@pytest.mark.parametrize("checked", [0, 1 << 30])
def test_a_damaged_file_is_named(built, tmp_path, monkeypatch, name, checked):
    monkeypatch.setattr(reader, "_BYTES_CHECKED_ON_OPENING", checked)
    copy = Build.open(shutil.copytree(built.path, tmp_path / "copy"))
    path = copy.fact_index() / name
    path.write_bytes(path.read_bytes()[:-8] + b"\xfa" * 8)
    with pytest.raises(BuildError, match=f"damaged: .*{name} does not match"):
        facts = Facts(copy)
        for typed in ("Smith", "York"):
            facts.about(typed).others(), facts.about(typed).read()


@pytest.fixture(scope="module")
def chinese(indexed):
    pairs = [
        ("远帆集团", "青岛海鸥"),
        ("青岛", "青岛港湾队"),
        ("安娜·林德", "ＴＸＬ公司"),
        ("博·林德", "李文"),
        ("卡尔·霍尔姆", "李文华"),
        ("吉林省", "日本外务省"),
    ]
    return indexed([fact(first, "访问", second, article=first) for first, second in pairs])


@pytest.mark.parametrize(
    ("typed", "others"),
    [
        ("远帆", {"青岛海鸥"}),
        ("远帆集团有限公司", {"青岛海鸥"}),
        ("海鸥", {"远帆集团"}),
        ("青岛", {"青岛港湾队"}),
        ("青岛市", {"青岛港湾队"}),
        ("青岛港湾", {"青岛"}),
        ("TXL", {"安娜·林德"}),
        ("安娜•林德", {"ＴＸＬ公司"}),
        ("霍尔姆总统", {"李文华"}),
        ("李文", {"博·林德"}),
        ("吉林市", set()),
        ("外务省", set()),
        ("埃娃·林德", set()),
    ],
)
def test_a_chinese_name_is_found_as_people_type_it(chinese, typed, others):
    assert set(chinese.about(typed).others()) == others


def test_chinese_sentences_are_found_by_any_run_of_their_characters(chinese):
    assert chinese.sentences([], ["海鸥队"], 1)[0].article == "远帆集团"
    assert [each.article for each in chinese.sentences(["青岛"], [], 5) if each.names] == ["青岛", "远帆集团"]
    assert chinese.sentence_of(chinese.about("李文华").read()[0]).article == "卡尔·霍尔姆"

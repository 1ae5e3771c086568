"""Every sentence here is invented. A triple is `subject|predicate|object`, after `-` if it is negated."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.eg import Predicate
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import LONGEST_SENTENCE, Extractor
from postulate.pipeline.rules import MOST_MENTIONS


def triples(text, **parts):
    return Extractor().extract([Article("a", text, **parts)])[0].triples


def facts(text):
    return {f"{'-' * t.negated}{t.subject}|{t.predicate}|{t.object}" for t in triples(text) if t.asserted}


# Each text with all of the facts that it gives.
FACTS = [
    # Voice, prepositions and particles
    ("Volvo hired Ada Lind on Friday.", "Volvo|hire|Ada Lind"),
    ("Ada Lind was hired by Volvo.", "Volvo|hire|Ada Lind"),
    ("Sony, founded by Ada Lind in 1946, makes cameras.", "Ada Lind|found|Sony; Sony|make|camera"),
    ("Nokia, based in Espoo, makes phones.", "Nokia|be base in|Espoo; Nokia|make|phone"),
    ("Sony was fined by Brussels and sued by Apple.", "Brussels|fine|Sony; Apple|sue|Sony"),
    ("Peter Holm was awarded the Nobel Prize.", "Nobel Prize|be award to|Peter Holm"),
    ("Ada Lind was born in 1970.", "Ada Lind|be bear in|1970"),
    ("Sony pulled out of Russia.", "Sony|pull out of|Russia"),
    ("Sony turned the offer down.", "Sony|turn down|offer"),
    ("Ada went away to Oslo.", "Ada|go away to|Oslo"),
    ("Kelly fell short of the target.", "Kelly|fall short of|target"),
    ("The firm looks like a bank.", "firm|look like|bank"),
    # Objects with prepositions
    ("Sony filed a lawsuit against Apple.", "Sony|file|lawsuit; Sony|file lawsuit against|Apple"),
    ("Ada gave birth to Bo.", "Ada|give|birth; Ada|give birth to|Bo"),
    (
        "Brazil exports coffee to Japan.",
        "Brazil|export|coffee; Brazil|export coffee to|Japan; Brazil|export to|Japan; "
        "coffee|be export to|Japan",
    ),
    # Copulas, appositions and titles
    ("Lisbon is the capital of Portugal.", "Lisbon|be|capital; Lisbon|be capital of|Portugal"),
    ("The mayor of Oslo is Ada Lind.", "Ada Lind|be|mayor; Ada Lind|be mayor of|Oslo"),
    ("Spain is bigger than Portugal.", "Spain|be bigger than|Portugal"),
    ("Omar Said is married to Ada Lind.", "Omar Said|be marry to|Ada Lind"),
    (
        "Nokia's chairman, Peter Holm, visited Seoul.",
        "Peter Holm|visit|Seoul; Peter Holm|be|chairman; Peter Holm|be chairman of|Nokia",
    ),
    (
        "Former Nokia chairman Peter Holm joined Ericsson.",
        "Peter Holm|join|Ericsson; Peter Holm|be former|Nokia chairman; "
        "Peter Holm|be former chairman of|Nokia",
    ),
    (
        "French President Anne Morel visited Chile.",
        "Anne Morel|visit|Chile; Anne Morel|be|president; Anne Morel|be president of|France",
    ),
    (
        "The founder of Zenith, Mark Obi, sued Google.",
        "Mark Obi|sue|Google; Mark Obi|be|founder; Mark Obi|be founder of|Zenith",
    ),
    # Nominalisations
    ("Rome's conquest of Gaul ended the war.", "conquest|end|war; Rome|conquer|Gaul"),
    ("Ford's purchase of Saab is subject to approval.", "purchase|be subject to|approval"),
    ("Ford pulled out of its acquisition of Saab.", "Ford|pull out of|acquisition"),
    ("Ahead of Ada's visit to Oslo, police closed roads.", "police|close|road"),
    ("Iraq's attack on Kuwait began the war.", "attack|begin|war; Iraq|attack|Kuwait"),
    ("The acquisition of Beats by Apple surprised Sony.", "acquisition|surprise|Sony; Apple|acquire|Beats"),
    ("Apple's proposed acquisition of Tesla worried Ford.", "acquisition|worry|Ford"),
    (
        "Regulators blocked Apple's purchase of Tesla.",
        "regulator|block|purchase; regulator|block purchase of|Tesla",
    ),
    # Relative clauses and coordination
    ("The company that Nokia bought makes watches.", "Nokia|buy|company; company|make|watch"),
    ("Apple, which did not buy Tesla, sued Ford.", "-Apple|buy|Tesla; Apple|sue|Ford"),
    (
        "Ford hired Ada Lind, who lives in Oslo, and Bo Holm.",
        "Ford|hire|Ada Lind; Ford|hire|Bo Holm; Ada Lind|live in|Oslo",
    ),
    ("Harrowgate Media bought Thistlemere Publishing.", "Harrowgate Media|buy|Thistlemere Publishing"),
    ("Saltby Wanderers beat Ulverby City by a goal.", "Saltby Wanderers|beat|Ulverby City"),
    ("Ford described Volvo as a rival.", "Volvo|be describe as|rival"),
    ("The storm prompted Oslo to close the port.", "Oslo|close|port"),
    ("Ford referred to Volvo as a rival.", "Ford|refer to|Volvo"),
    ("Boeing builds and repairs aircraft.", "Boeing|build|aircraft; Boeing|repair|aircraft"),
    ("Apple bought Beats and Google bought YouTube.", "Apple|buy|Beats; Google|buy|YouTube"),
    ("Apple and Sony bought Beats and Bungie respectively.", "Apple|buy|Beats; Sony|buy|Bungie"),
    ("Johnson & Johnson bought Actelion.", "Johnson & Johnson|buy|Actelion"),
    ("Ford sold several brands, including Jaguar.", "Ford|sell|brand; Ford|sell|Jaguar"),
    ("It was Ford that bought Volvo.", "Ford|buy|Volvo"),
    # Negation
    ("Neither Ford, Fiat nor Opel bought Saab.", "-Ford|buy|Saab; -Fiat|buy|Saab; -Opel|buy|Saab"),
    ("Ford by no means controls Mazda.", "-Ford|control|Mazda"),
    ("Glaxo in no way endorsed the study.", "-Glaxo|endorse|study"),
    ("Tesla was never acquired by Apple.", "-Apple|acquire|Tesla"),
    ("Apple hasn’t sued Ford or Sony.", "-Apple|sue|Ford; -Apple|sue|Sony"),
    ("Apple neither bought Tesla nor sued Ford.", "-Apple|buy|Tesla; -Apple|sue|Ford"),
    ("Apple bought neither Tesla nor Ford.", "-Apple|buy|Tesla; -Apple|buy|Ford"),
    ("Apple did not buy Tesla or sue Ford.", "-Apple|buy|Tesla; -Apple|sue|Ford"),
    ("Apple, not Google, bought Beats.", "Apple|buy|Beats; -Google|buy|Beats"),
    ("None of the banks sued Apple.", "-bank|sue|Apple"),
    ("At no point did Apple sue Ford.", "-Apple|sue|Ford"),
    ("It was not Apple that bought Tesla.", "-Apple|buy|Tesla"),
    ("It is false that Apple bought Tesla.", "-Apple|buy|Tesla"),
    ("Ada Lind is no longer the mayor of Oslo.", "-Ada Lind|be mayor of|Oslo"),
    ("Apple not only bought Beats but also sued Ford.", "Apple|buy|Beats; Apple|sue|Ford"),
    ("Chile did not sell copper to Peru.", "-Chile|sell copper to|Peru"),
    # Control and implicative verbs
    ("Apple refused to sell Beats.", "-Apple|sell|Beats"),
    ("Apple has yet to buy Tesla.", "-Apple|buy|Tesla"),
    ("Apple did not manage to buy Tesla.", "-Apple|buy|Tesla"),
    ("Apple did not fail to buy Beats.", "Apple|buy|Beats"),
    ("Apple was able to buy Beats.", "Apple|buy|Beats"),
    ("The EU prevented Apple from buying Tesla.", "EU|prevent|Apple; -Apple|buy|Tesla"),
    ("The EU persuaded Apple to sell Beats.", "EU|persuade|Apple; Apple|sell|Beats"),
    ("The EU urged Apple to sell Beats.", "EU|urge|Apple"),
    ("Apple made a deal to buy Tesla.", "Apple|make|deal"),
    ("Omar Said was convicted of killing Peter Holm.", "Omar Said|kill|Peter Holm"),
    ("After buying Beats, Apple sued Sony.", "Apple|buy|Beats; Apple|sue|Sony"),
    ("Ford used to own Jaguar.", "Ford|own|Jaguar"),
    ("Ford went on to buy Volvo.", "Ford|buy|Volvo"),
    ("Ministers insisted that Shell pay the fine.", "minister|insist|that Shell pay the fine"),
    (
        "Ministers insisted that Shell paid the fine.",
        "Shell|pay|fine; minister|insist|that Shell paid the fine",
    ),
    ("If Spain beat Italy and France beat Wales, Spain win the group.", ""),
    ("Lyon all but beat Monaco.", ""),
    # The parser's slips
    (
        "Toyota designs, builds and sells trucks.",
        "Toyota|design|truck; Toyota|build|truck; Toyota|sell|truck",
    ),
    ("Zambia exports copper and imports oil.", "Zambia|export|copper; Zambia|import|oil"),
    ("Volkswagen admitted cheating regulators.", "Volkswagen|cheat|regulator"),
    ("Victoria was opposed to Communism.", "Victoria|be oppose to|Communism"),
    ("Germany is subservient to England.", "Germany|be subservient to|England"),
    ("Ursula von der Holm met Ada Lind.", "Ursula von der Holm|meet|Ada Lind"),
    ("3M bought Acelity.", "3M|buy|Acelity"),
    (
        "Chile expelled diplomats and closed consulates.",
        "Chile|expel|diplomat; Chile|close|consulate",
    ),
    ("Police arrested protesters and armed men.", "Police|arrest|protester; Police|arrest|man"),
    ("Cuba beat Trinidad and Tobago.", "Cuba|beat|Trinidad and Tobago"),
    ("Cuba beat Trinidad and Jamaica.", "Cuba|beat|Trinidad; Cuba|beat|Jamaica"),
    ("The club brought forward the match.", "club|bring forward|match"),
    ("Ministers backed a no deal exit.", "minister|back|deal exit"),
    ("With a loan, Ada bought a farm.", "Ada|buy|farm"),
    ("In Oslo, Ada looked for work.", "Ada|look for|work"),
    ("Sen. Ada Lind resigned.", "Ada Lind|be|senator"),
    # Few
    ("Few countries recognise Velia.", ""),
    ("A few countries recognise Velia.", "country|recognise|Velia"),
    # Reference
    ("Peter Holm hired Anna Berg. She had run Volvo.", "Peter Holm|hire|Anna Berg; Anna Berg|run|Volvo"),
    ("After she left Google, Maya Singh founded Lumen.", "Maya Singh|leave|Google; Maya Singh|found|Lumen"),
    ("Ericsson said it had sued Lenovo.", "Ericsson|sue|Lenovo; Ericsson|say|it had sued Lenovo"),
    (
        "Norvane Foods Inc. opened a plant. Norvane hired Ken Ito.",
        "Norvane Foods Inc.|open|plant; Norvane Foods Inc.|hire|Ken Ito",
    ),
    ("Peter Holm met Ada Lind. He praised her.", "Peter Holm|meet|Ada Lind; Peter Holm|praise|Ada Lind"),
    ("Ms Berg met Mr Holm. He joined Nokia.", "Berg|meet|Holm; Holm|join|Nokia"),
    ("Nokia bought Withings. It also sued Apple.", "Nokia|buy|Withings; Nokia|sue|Apple"),
    ("Ada Lind met Bo Lind. Lind praised Nokia.", "Ada Lind|meet|Bo Lind; Lind|praise|Nokia"),
    (
        "The World Trade Organization praised Chile. The WTO criticised Italy.",
        "World Trade Organization|praise|Chile; World Trade Organization|criticise|Italy",
    ),
    ("He bought it.", ""),
    # Letter case and layout
    ("Huawei Banned By UK", "UK|ban|Huawei"),
    ("Nokia Sues Samsung", "Nokia|sue|Samsung"),
    ("MICROSOFT DID NOT BUY YAHOO.", "-MICROSOFT|buy|YAHOO"),
    ("angela merkel visited chile.", "angela merkel|visit|chile"),
    ("NEW YORK, March 3 (Reuters) - Citigroup sued Wells Fargo.", "Citigroup|sue|Wells Fargo"),
    ('Ada Lind wrote "Looking for Bergen" in 2008.', "Ada Lind|write|Looking for Bergen"),
]


@pytest.mark.parametrize(("text", "expected"), FACTS)
def test_facts(text, expected):
    assert facts(text) == set(filter(None, expected.split("; ")))


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Apple will buy Tesla.", "future"),
        ("Apple is going to buy Tesla.", "future"),
        ("Apple is buying Tesla next month.", "future"),
        ("Apple to buy Tesla", "future"),
        ("Apple buys Tesla later this month.", "future"),
        ("Under the proposal, Apple buys Tesla.", "intended"),
        ("When Apple buys Tesla, it will sue Ford.", "future"),
        ("Apple could have bought Tesla.", "possible"),
        ("Maybe Apple bought Tesla.", "possible"),
        ("Apple bought Ford or Tesla.", "possible"),
        ("Apple agreed to buy Tesla.", "intended"),
        ("Apple wants to sue Ford and buy Tesla.", "intended"),
        ("Ford wants Apple to buy Tesla.", "intended"),
        ("Apple announced a plan to buy Tesla.", "intended"),
        ("Apple is interested in buying Tesla.", "intended"),
        ("Let Apple buy Tesla.", "intended"),
        ("Had Apple bought Tesla, it would have sued Ford.", "conditional"),
        ("It is unclear whether Apple bought Tesla.", "conditional"),
        ('"Did Apple buy Tesla?" asked Ford.', "question"),
        ("Has Apple bought Tesla", "question"),
        ("Ford wishes Apple had bought Tesla.", "claimed"),
        ("Apple denied buying Tesla.", "claimed"),
        ("Apple allegedly bought Tesla.", "claimed"),
        ("Ford did not say that Apple bought Tesla.", "claimed"),
        ("Rumours that Apple bought Tesla are false.", "claimed"),
    ],
)
def test_what_is_only_entertained_is_not_asserted(text, stance):
    [triple] = [t for t in triples(text) if t[:3] == ("Apple", "buy", "Tesla")]
    assert (triple.asserted, triple.stance) == (False, stance)


def test_a_triple_keeps_where_it_came_from():
    text = "Prices rose. Two small Danish banks were not bought by Nordea in 2011, Ada Lind said."
    triple, report = triples(text, date="2012-01-02", source="Gazette")
    assert report[:3] == ("Ada Lind", "say", "Two small Danish banks were not bought by Nordea in 2011")
    assert triple._asdict() == {
        "subject": "Nordea",
        "predicate": "buy",
        "object": "bank",
        "subject_type": triple.subject_type,
        "object_type": triple.object_type,
        "negated": True,
        "asserted": True,
        "stance": "fact",
        "relation": "(buy.1,buy.2)",
        "subject_key": "nordea",
        "object_key": "bank",
        "subject_named": True,
        "object_named": False,
        "subject_text": "Nordea",
        "predicate_text": "were not bought by",
        "object_text": "Two small Danish banks",
        "time": "in 2011",
        "speaker": "Ada Lind",
        "rule": "passive",
        "sentence": text.removeprefix("Prices rose. "),
        "position": 1,
        "article": "a",
        "date": "2012-01-02",
        "source": "Gazette",
    }


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("Barack Obama visited Canada.", ("person", "location")),
        ("Boeing fired a pilot.", ("organization", "person")),
        ("The vaccine prevents measles.", ("medicine", "disease")),
        ("The idea caused a delay.", ("thing", "time")),
    ],
)
def test_types(text, types):
    assert triples(text)[0][3:5] == types


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("Ada lives in Oslo.", "(live.1,live.in.2)"),
        ("Tin is used in cans.", "(use.2,use.in.2)"),
        ("Ada is the mayor of Oslo.", "(mayor.of.1,mayor.of.2)"),
        ("Ada is fond of Oslo.", "(fond.1,fond.of.2)"),
        ("Ada pulled off a win.", "(pull.off.1,pull.off.2)"),
        ("Ada criticised Oslo.", "(criticize.1,criticize.2)"),
    ],
)
def test_relations_are_in_the_published_notation(text, relation):
    assert triples(text)[-1].relation == relation


@pytest.mark.parametrize(
    ("text", "phrases", "keys"),
    [
        ("She founded Lumen.", ("She", "founded", "Lumen"), ("", "lumen")),
        ("Volvo hired them.", ("Volvo", "hired", "them"), ("volvo", "")),
        ("The old bridge is not safe.", ("The old bridge", "is not", "safe"), ("bridge", "")),
        ("Prices fell sharply.", ("Prices", "fell", "sharply"), ("price", "")),
        ("Volvo said that nothing changed.", ("Volvo", "said", "that nothing changed"), ("volvo", "")),
    ],
)
def test_an_argument_that_names_nothing_has_no_key(text, phrases, keys):
    [triple] = triples(text)
    assert (triple.subject_text, triple.predicate_text, triple.object_text) == phrases
    assert (triple.subject_key, triple.object_key) == keys
    assert triple.negated == (" not " in text)


@pytest.mark.parametrize("text", ["Nobody bought Saab.", "Who bought Saab?", "Volvo bought nothing."])
def test_a_negative_or_asking_pronoun_is_no_argument(text):
    assert triples(text) == []


def test_a_title_is_written_with_the_verb_that_it_lacks():
    found = triples("Nokia chairman Peter Holm resigned.")
    assert [(t.subject_text, t.predicate_text, t.object_text) for t in found] == [
        ("Peter Holm", "is", "Nokia chairman"),
        ("Peter Holm", "is chairman of", "Nokia"),
    ]


@pytest.mark.parametrize("people", ["French", "German", "Mexican", "Ugandan", "Croatian", "Honduran"])
def test_an_office_of_state_belongs_to_the_country(people):
    found = triples(
        f"{people} Finance Minister Bruno Le Maire responded on Friday by saying that it would stay."
    )
    assert [triple.object_type for triple in found if triple.predicate.endswith("minister of")] == [
        "location"
    ]


def test_a_headline_takes_its_names_from_the_body():
    found = triples("Shares rose after Kestrel Labs hired Ada Lind.", title="KESTREL HIRES LIND")
    assert [triple[:3] for triple in found] == [("Kestrel Labs", "hire", "Ada Lind")] * 2


def test_long_lists_do_not_explode():
    names = [f"Mr {letter}{vowel}ndal" for letter in "BDFGHKLM" for vowel in "aeo"]
    assert len(triples(f"{', '.join(names)} and Ada met {', '.join(names)} and Bo.")) <= MOST_MENTIONS
    [endless] = Extractor().extract([Article("a", "Ada met " + "Bo, Cy, " * LONGEST_SENTENCE + "and Di.")])
    assert endless.skipped["sentence too long"] >= 1


WORDS = sorted({word for text, _ in FACTS for word in text.split()} | set('"()-,?:;\n&%$'))


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=25).map(" ".join))
def test_any_text_gives_well_formed_triples(text):
    for triple in triples(text):
        assert triple.subject and triple.object and triple.predicate
        assert triple.asserted == (triple.stance == "fact")
        assert Predicate.is_notation(triple.relation)


@settings(max_examples=60)
@given(
    st.sampled_from(["Volvo", "Ada Lind", "The council", "France"]),
    st.sampled_from(["did not", "didn’t", "does not", "will not", "failed to", "does not want to", "cannot"]),
    st.sampled_from(["sue", "visit", "vote for", "take over", "sign a deal with"]),
    st.sampled_from(["Nokia", "Peter Holm", "the union"]),
)
def test_a_negation_is_never_lost(subject, negation, verb, direct):
    found = triples(f"{subject} {negation} {verb} {direct}.")
    assert found
    assert all(triple.negated for triple in found)


@pytest.mark.parametrize(
    ("text", "husbands"),
    [
        ("Peter Holm spoke. The choice falls on a small group: Sanders and his wife, Jane.", {"Sanders"}),
        ("Peter Holm arrived. He also met Tom Berg and his wife, Camilla.", {"Tom Berg"}),
        (
            "Peter Holm spoke. With his wife Janna and his sons, Tom Berg ran the farm.",
            {"Tom Berg"},
        ),
        ("Peter Holm met Tom Berg, who with his wife Eva Berg runs the church.", {"Tom Berg"}),
        ("Peter Holm says Tom Berg denied the claims because they hurt his wife, Eva Berg.", set()),
        ("Tom Berg waited. Melania Kos came late, and his wife, Jill, left.", {"Tom Berg"}),
    ],
)
def test_whose_wife_it_is(text, husbands):
    assert {t.object for t in triples(text) if t.predicate == "be wife of" and t.object_key} == husbands


def test_a_list_goes_on_beside_one_wife():
    found = triples("Peter Holm thanked his wife Ada, Tom Dale and Eva Berg.")
    assert {t.subject for t in found if t.predicate == "be wife of"} == {"Ada"}


def test_a_claim_is_marked_although_its_speaker_is_unknown():
    [born] = [
        t for t in triples("He won after stating that Ada Lind was born in Peru.") if t.object == "Peru"
    ]
    assert born.speaker == "he"


def test_a_noun_after_an_article_is_no_adjective():
    assert facts("Rex is a mammal.") == {"Rex|be|mammal"}

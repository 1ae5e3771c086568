"""Every question here is invented."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import QueryError
from postulate.pipeline.build import build
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.pipeline.statements.sentence_reader import SentenceReader
from postulate.qa.facts.store import Facts
from postulate.qa.questions.compound import bridge, conjuncts
from postulate.qa.questions.question import ANYTHING, GAP
from postulate.qa.questions.reading import QuestionReader

KNOWN = """Volvo|Saab|Ada Lind|NorCap|Heron Works|Apple|Oslo|Waiting for Rain|Holm and Daughter|The Why
    |Who Stole the Ferry|In Deep Water|Death in Bergen"""


def table(text):
    return [tuple(cell.strip() for cell in line.split(" => ")) for line in text.strip().splitlines()]


@pytest.fixture(scope="module")
def sentences():
    return SentenceReader(DEFAULT_PARSER)


@pytest.fixture(scope="module")
def reader(sentences):
    names = {name.strip().lower(): name.strip() for name in KNOWN.split("|")}
    return QuestionReader(sentences, lambda name: names.get(name.lower()))


@pytest.fixture(scope="module")
def read(reader):
    return reader.read


WORDINGS = """
    Who bought Saab? => [MASK] bought Saab.
    Whom did Volvo hire? => Volvo hired [MASK].
    What does Peru export? => Peru exports [MASK].
    What did Ada Lind write? => Ada Lind wrote [MASK].
    What did Ada Lind found? => Ada Lind founded [MASK].
    What has Volvo bought? => Volvo has bought [MASK].
    What is Volvo building? => Volvo is building [MASK].
    What did police find? => Police found [MASK].
    What did the police report say? => The police report said [MASK].
    Who did the research? => [MASK] did the research.
    Who has a stake in Saab? => [MASK] has a stake in Saab.
    What has walls that nobody can see through? => [MASK] has walls that nobody can see through.
    Who no longer owns Saab? => [MASK] no longer owns Saab.
    Does Volvo no longer own Saab? => Volvo no longer owns Saab.
    What charges does Ada Lind face? => Ada Lind faces [MASK].
    Did the travel ban work? => The travel ban worked.
    Did the storm cause damage? => The storm caused damage.
    How much is Volvo worth? => Volvo is worth [MASK].
    Who did Ada Lind call a liar? => Ada Lind called [MASK] a liar.
    Who in the Senate knew about it? => [MASK] in the Senate knew about it.
    Who did Holm's hire? => Holm's hired [MASK].
    Which US senator met Ada Lind? => [MASK], a US senator, met Ada Lind.
    How many times a day does the ferry sail? => The ferry sails [MASK] times a day.
    What are they going to rebrand? => They are going to rebrand [MASK].
    What causes floods? => [MASK] causes floods.
    What forces attacked Oslo? => [MASK] attacked Oslo.
    Which countries border Peru? => [MASK] borders Peru.
    Which Swedish firm bought Saab? => [MASK], a Swedish firm, bought Saab.
    Whose book did Ada Lind translate? => Ada Lind translated [MASK]'s book.
    What kind of engine is in the boat? => [MASK] engine is in the boat.
    What kind of engines? => There are [MASK] engines.
    Which harbour? => The harbour is [MASK].
    Who is the mayor of Oslo? => [MASK] is the mayor of Oslo.
    Who is the man named in the report? => [MASK] is the man named in the report.
    Who is Ada Lind? => Ada Lind is [MASK].
    What colour is the ferry? => The ferry is [MASK].
    What is Oslo the capital of? => Oslo is the capital of [MASK].
    Who was Saab bought by? => Saab was bought by [MASK].
    By whom was Saab bought? => Saab was bought by [MASK].
    Who did Leeds lose to in 2012? => Leeds lost to [MASK] in 2012.
    In which city was Ada Lind born? => Ada Lind was born in [MASK].
    What was Ada Lind awarded? => Ada Lind was awarded [MASK].
    What did Volvo take over? => Volvo took over [MASK].
    Who did Volvo sue over the patent? => Volvo sued [MASK] over the patent.
    What did Volvo give Ada Lind? => Volvo gave [MASK] to Ada Lind.
    What did Volvo try to buy? => Volvo tried to buy [MASK].
    What did Volvo use to cut the steel? => Volvo used [MASK] to cut the steel.
    Who did Volvo ask to resign? => Volvo asked [MASK] to resign.
    What did Ada Lind say she would veto? => Ada Lind said she would veto [MASK].
    Who did Ada Lind say bought Saab? => Ada Lind said [MASK] bought Saab.
    What did Volvo buy and later sell? => Volvo bought and later sold [MASK].
    Volvo sold Saab to which firm? => Volvo sold Saab to [MASK].
    Ada Lind was born where? => Ada Lind was born in [MASK].
    Where is Oslo? => Oslo is in [MASK].
    Where did Ada Lind go? => Ada Lind went to [MASK].
    Where does Ada Lind come from? => Ada Lind comes from [MASK].
    Where in Peru was Ada Lind born? => Ada Lind was born in [MASK] in Peru.
    Where is the firm owned by Volvo based? => The firm owned by Volvo is based in [MASK].
    What year did Ada Lind die? => Ada Lind died in [MASK].
    On which day did Volvo buy Saab? => Volvo bought Saab on [MASK].
    How many welders did Volvo hire? => Volvo hired [MASK] welders.
    How much did Volvo pay for Saab? => Volvo paid [MASK] for Saab.
    How long did Ada Lind work for Volvo? => Ada Lind worked for Volvo for [MASK].
    How long did it take to build the bridge? => It took [MASK] to build the bridge.
    How many years ago did the strike end? => The strike ended [MASK] years ago.
    How old was Ada Lind when she died? => Ada Lind was [MASK] old when she died.
    Why did Volvo sell Saab? => Volvo sold Saab because of [MASK].
    How did Ada Lind escape? => Ada Lind escaped by [MASK].
    Did Volvo buy Saab? => Volvo bought Saab.
    Didn't Volvo buy Saab? => Volvo bought Saab.
    Did Volvo not buy Saab? => Volvo did not buy Saab.
    Has Volvo ever sold trucks to Peru? => Volvo has sold trucks to Peru.
    Will Volvo buy Saab? => Volvo will buy Saab.
    Is Oslo the capital of Norway? => Oslo is the capital of Norway.
    Is Ada Lind Swedish? => Ada Lind is Swedish.
    Is Ada Lind Mayor of Oslo? => Ada Lind is Mayor of Oslo.
    Is Volvo a firm based in Sweden? => Volvo is a firm based in Sweden.
    Volvo bought Saab, didn't it? => Volvo bought Saab.
    Volvo bought Saab? => Volvo bought Saab.
    Ada Lind was born in [mask] . => Ada Lind was born in [MASK].
    [Mask] bought Saab => [MASK] bought Saab.
    Tell me who bought Saab. => [MASK] bought Saab.
    Can you tell me where Ada Lind was born? => Ada Lind was born in [MASK].
    Do you know if Volvo bought Saab? => Volvo bought Saab.
    Name the firms that Volvo bought. => Volvo bought [MASK].
    List the books Ada Lind wrote => Ada Lind wrote [MASK].
    List all firms owned by Volvo. => [MASK] is owned by Volvo.
    Name the mayor of Oslo. => [MASK] is the mayor of Oslo.
    In 2016, who bought Saab? => [MASK] bought Saab in 2016.
    Who founded Saab, and when? => [MASK] founded Saab.
    Who’s the mayor of Oslo? => [MASK] is the mayor of Oslo.
    What's Volvo bought? => Volvo has bought [MASK].
    Who'd Volvo hire? => Volvo hired [MASK].
    Who didn't vote for Ada Lind? => [MASK] did not vote for Ada Lind.
    who bought norcap => [MASK] bought NorCap.
    WHO FOUNDED HERON WORKS? => [MASK] founded Heron Works.
    Who Founded Heron Works? => [MASK] founded Heron Works.
"""


@pytest.mark.parametrize(("text", "wording"), table(WORDINGS))
def test_a_question_is_worded_as_a_statement(read, text, wording):
    assert read(text).wordings[0] == wording


@pytest.mark.parametrize(
    ("text", "asks", "noun", "present"),
    [
        ("Who owns Saab?", "who", None, True),
        ("Who has bought Saab?", "who", None, False),
        ("Who will buy Saab?", "who", None, False),
        ("Who beat Leeds?", "who", None, False),
        ("Which companies does Volvo own?", "what", "company", True),
        ("What kind of engine did Volvo build?", "what", "engine", False),
        ("Ada Lind plays [MASK] music.", "what", "music", True),
        ("Where is Volvo based?", "where", None, True),
        ("In what year did Volvo buy Saab?", "when", "year", False),
        ("Ada Lind died in the year [MASK].", "when", "year", False),
        ("How many welders work for Volvo?", "amount", "welder", True),
        ("Why did Volvo sell Saab?", "why", None, False),
        ("Does Volvo own Saab?", "whether", None, True),
    ],
)
def test_the_kind_of_answer_and_the_tense(read, text, asks, noun, present):
    question = read(text)
    assert (question.asks, question.noun, question.present) == (asks, noun, present)


CLAIMS = """
    Who bought Saab? => ? (buy.1,buy.2) Saab
    What did Volvo buy? => Volvo (buy.1,buy.2) ?
    Who was Saab bought by? => ? (buy.1,buy.2) Saab
    What was bought by Volvo? => Volvo (buy.1,buy.2) ?
    Was Saab bought by Volvo? => Volvo (buy.1,buy.2) Saab
    Who did Leeds lose to? => Leeds (lose.1,lose.to.2) ?
    Who is the mayor of Oslo? => ? (mayor.of.1,mayor.of.2) Oslo
    The capital of Peru is [MASK] . => ? (capital.of.1,capital.of.2) Peru
    Ada Lind is a [MASK]. => Ada Lind (be.1,be.2) ?
    Where was Ada Lind born? => Ada Lind (bear.2,bear.in.2) ?
    When was Ada Lind born? => Ada Lind (bear.2,bear.in.2) ?
    When did Ada Lind die? => Ada Lind (die.1,die.in.2) ?
    When did the man who bought Saab die? => The man (die.1,die.in.2) ?
    When did Volvo buy Saab? => Volvo (buy.1,buy.2) Saab
    Who did President Ada Lind meet? => Ada Lind (meet.1,meet.2) ?
    Who wrote Waiting for Rain? => ? (write.1,write.2) Waiting for Rain
    Who sang with No Chance? => ? (sing.1,sing.with.2) No Chance
    Hello Otto! was aired on [MASK] . => Hello Otto! (air.2,air.on.2) ?
    Ada Lind plays [MASK] music. => none
    Ada Lind is [MASK] citizen. => none
    Oslo and [MASK] are rivals. => none
    How old is Ada Lind? => none
    Why did Volvo sell Saab? => none
    Which city overtook it? => none
"""


@pytest.mark.parametrize(("text", "expected"), table(CLAIMS))
def test_the_claim_has_its_arguments_in_order(read, text, expected):
    claim = read(text).claim
    sides = claim and ["?" if side == ANYTHING else side.text for side in (claim.subject, claim.object)]
    assert (f"{sides[0]} {claim.relation} {sides[1]}" if claim else "none") == expected
    assert not (claim and claim.negated)


def test_a_claim_keeps_tense_and_polarity(read):
    assert read("Did Leeds beat Hull?").claim.past
    assert not read("Does Volvo own Saab?").claim.past
    assert read("Did Volvo not buy Saab?").claim.negated


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("Who bought Saab?", ""),
        ("Who was Volvo's first chief of staff?", "first volvo"),
        ("Did Volvo own Saab in 2005?", "2005"),
        ("What did Ada Lind record without a piano?", "piano without"),
        ("Which Swedish firm bought Saab?", "swedish"),
        ("Who did President Ada Lind meet?", ""),
    ],
)
def test_what_the_claim_leaves_out_is_a_condition(read, text, conditions):
    assert read(text).conditions == set(conditions.split())


NAMES = """
    Who wrote "What We Did and Why"? => What We Did and Why
    Who wrote 'Where Is Home?' => Where Is Home?
    Who directed Who Stole the Ferry? => Who Stole the Ferry
    who directed who stole the ferry => Who Stole the Ferry
    who wrote waiting for rain => Waiting for Rain
    Who manages The Why? => The Why
    Who founded Holm and Daughter? => Holm and Daughter
    In Deep Water was written in [MASK]. => In Deep Water
    Death in Bergen was written in [MASK]. => Death in Bergen
    Police in Bergen arrested [MASK]. => Bergen
    How We Met Your Aunt was aired on [MASK]. => How We Met Your Aunt
    Will Brandt married whom? => Will Brandt
    Did Will Brandt marry Edda May? => Will Brandt|Edda May
    When was Ivo Kall, 2nd Baron Kall of High Moor born? => Ivo Kall, 2nd Baron Kall of High Moor
    When was Ada van der Lind (singer) born? => Ada van der Lind (singer)
    Omar al-Rashidi was born in [MASK]. => Omar al-Rashidi
    Heron H330neo is produced by [MASK] . => Heron H330neo
    Who makes the eTern? => eTern
    Who did Dr. Lind meet on Monday? => Lind
    Which Swedish firm bought Saab? => Saab
    Ada Lind studied at the University of [MASK]. => Ada Lind
    Ada Lind wrote "The [MASK] Road". => Ada Lind|Road
    Who holds Catholic views? => -
    who founded apple => Apple
    who ate the apple => -
    What goes with apple? => -
    Who forced timeouts? => -
"""


@pytest.mark.parametrize(("text", "names"), table(NAMES))
def test_a_name_is_found_whole(read, text, names):
    assert ("|".join(read(text).names) or "-") == names


def test_without_a_corpus_names_in_lower_case_are_guessed(sentences):
    assert QuestionReader(sentences).read("did norvik invade peru").wordings == ("Norvik invaded Peru.",)


def test_a_corpus_tells_its_names_from_its_nouns(tmp_path):
    texts = ["Peru exports tea.", "Kenya grows tea.", "Ada Lind founded Tea in Oslo.", "Volvo sued Apple."]
    (tmp_path / "news.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    facts = Facts(build([tmp_path / "news.jsonl"], tmp_path / "build"))
    assert [facts.knows(typed) for typed in ("tea", "Tea", "apple")] == [None, "Tea", "Apple"]


@pytest.mark.parametrize(
    "text", ["", "?", "Why?", "Who is it?", "Volvo bought Saab.", "[MASK] bought [MASK].", "北京"]
)
def test_what_is_no_question_is_shown_the_forms(read, text):
    with pytest.raises(QueryError, match="Who bought YouTube"):
        read(text)


@pytest.mark.parametrize("text", [None, "Who bought " + "x" * 2000, "Who bought " + "a " * 200])
def test_a_question_has_limits(read, text):
    with pytest.raises(QueryError, match="at most"):
        read(text)


CONJUNCTS = """
    Who founded Saab and married Ada Lind? => Who founded Saab? Who married Ada Lind?
    Which firms did Ada buy and later sell? => Which firms did Ada buy? Which firms did Ada later sell?
    Who was born in Oslo and works for Volvo? => Who was born in Oslo? Who works for Volvo?
    Who was born in Oslo and died in Rome? => Who was born in Oslo? Who died in Rome?
    Who was born in Oslo and educated at Yale? => Who was born in Oslo? Who was educated at Yale?
    Who has visited Oslo and met Ada Lind? => Who has visited Oslo? Who has met Ada Lind?
    Who wrote and directed Winter? => Who wrote Winter? Who directed Winter?
    Who bought Saab but did not buy Heron? => Who bought Saab? Who did not buy Heron?
    Who visited Lima, Rome and Oslo? => Who visited Lima? Who visited Rome? Who visited Oslo?
    Who exports tea and coffee? => Who exports tea? Who exports coffee?
    Did Volvo buy Saab and sell Heron? => Did Volvo buy Saab? Did Volvo sell Heron?
    Did Volvo and Saab hire Ada Lind? => Did Volvo hire Ada Lind? Did Saab hire Ada Lind?
"""


@pytest.mark.parametrize(("text", "expected"), table(CONJUNCTS))
def test_and_joins_simple_questions(reader, text, expected):
    assert " ".join(conjuncts(text, reader)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Who bought Saab?",
        "Who founded Holm and Daughter?",
        'Who wrote "Salt and Rain"?',
        "Who mediated between Peru and Chile?",
        "Did Volvo and Saab merge?",
        "Who owns the firm that bought Saab and sold Heron?",
        "Oslo and [MASK] are rivals.",
    ],
)
def test_other_uses_of_and_do_not_split(reader, text):
    assert conjuncts(text, reader) == [text]


BRIDGES = """
    Where was the founder of Saab born? => Who is the founder of Saab? => Where was Kall born?
    Who employs Ada Lind's husband? => Who is Ada Lind's husband? => Who employs Kall?
    Who owns the company that bought Saab? => Which company bought Saab? => Who owns Kall?
    Who runs the company that Volvo bought? => Volvo bought which company? => Who runs Kall?
    Who runs the company owned by Volvo? => Which company is owned by Volvo? => Who runs Kall?
    Who runs the city where Ada was born? => Ada was born in which city? => Who runs Kall?
    Was the mayor of Oslo born in Rome? => Who is the mayor of Oslo? => Was Kall born in Rome?
    Who is the mayor of the capital of Peru? => What is the capital of Peru? => Who is the mayor of Kall?
    The founder of Saab died in [MASK]. => Who is the founder of Saab? => Kall died in [MASK].
"""


@pytest.mark.parametrize(("text", "inner", "outer"), table(BRIDGES))
def test_a_description_is_a_question_of_its_own(reader, text, inner, outer):
    found = bridge(text, reader)
    assert (found.inner, found.outer("Kall")) == (inner, outer)
    assert found.description.lower() in text.lower()


@pytest.mark.parametrize(
    "text",
    [
        "Who bought Saab?",
        "Who is the mayor of Oslo?",
        "Who is Ada Lind's husband?",
        "Is Ada Lind the mayor of Oslo?",
        "The capital of Peru is [MASK].",
        "Who runs the Bank of Peru?",
    ],
)
def test_what_is_asked_for_is_no_bridge(reader, text):
    assert bridge(text, reader) is None


PIECES = """
    who what which whose where when how many much old kind did does is was has will not n't 's ' "
    the a of to by in and but that , ( ) ? ! . Ada Volvo May bought buy owns firms born named running
    list tell me [MASK] year ago 1st there it"""


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join))
def test_any_words_give_a_question_or_the_forms(reader, text):
    assert conjuncts(text, reader)
    bridge(text, reader)
    with contextlib.suppress(QueryError):
        question = reader.read(text)
        assert {wording.count(GAP) for wording in question.wordings} == {int(question.asks != "whether")}

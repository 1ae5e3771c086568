"""Names as people type them, by their words alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.qa.facts import names
from postulate.qa.facts.names import group_names, may_mean

EITHER_WAY = """
    zoe lindstrom = Zoë Lindström; Soren Lokke = Søren Løkke; The Beatles = beatles; Wal-Mart = Walmart;
    Sean O'Brien = Sean O’Brien; AT&T = AT & T Inc.; Hey Arnold! = hey arnold; Microsoft = Microsoft Corp;
    Acme = Acme, Inc.; Norvik = Norvik S.A.; Arsenal = Arsenal F.C.; Ford = Ford Motor Co;
    Norvane = Norvane Systems; FBI = Federal Bureau of Investigation; D.O.J. = Department of Justice;
    U.S. = United States; USA = US; UN = the United Nations; Justice Department = Department of Justice;
    Obama = Barack Obama; Bush = Jeb Bush; President Obama = Barack Obama;
    former US President Barack Obama = Barack Obama; Sir Tim Lind = Tim Lind; Mrs Clinton = Hillary Clinton;
    Gary Callander = Gary John Callander; E. W. Dickes = Ernest Walter Dickes; E.W. Dickes = E. W. Dickes;
    Paul Wilson = Paul Wilson, Baron Wilson; Mercury = Mercury (band); Bill Quist = William Quist;
    William "Bo" Quist = William Quist; Scott Fitzgerald = F. Scott Fitzgerald; Ada Lind = Ada Lind, Jr.;
    Washington DC = Washington, D.C.; van der Berg = Ada van der Berg; Queen Elizabeth = Queen Elizabeth II;
    St Louis = Saint Louis; Ada Lind OBE = Ada Lind; Zhang = Zhang Weiling; Democrat Ada Lind = Ada Lind;
    García Márquez = Gabriel García Márquez
"""
NEITHER_WAY = """
    Hillary Clinton = Bill Clinton; Mrs Clinton = Bill Clinton; Korea = North Korea; York = New York;
    Manchester = Manchester United; United = Manchester United; Manchester City = Manchester United;
    George W. Bush = George H. W. Bush; E. W. Dickes = Ernest John Dickes; Ada Lind Jr = Ada Lind Sr;
    Mercury (band) = Mercury (planet); Paris, Texas = Paris, France; Motors = General Motors; C = C++;
    General = General Motors; American = American Airlines; America = Bank of America; Diego = San Diego;
    Prince Charles = Ray Charles; Airport = Heathrow Airport; Earth = Earth, Wind & Fire;
    Ford = FORD Theatre; University of Washington = Washington University; Africa = South Africa;
    Apollo 11 = Apollo 13; America = Latin America; Mexico = New Mexico; Henry VII = Henry VIII;
    Ada Lind = Ada Lindh; Ada = !; York = Upstate New York; John Lind = Paul John Lind;
    James Lind = Hunter James Lind
"""


def pairs(text):
    return [[name.strip() for name in pair.split(" = ")] for pair in text.split(";")]


@pytest.mark.parametrize(("one", "other"), pairs(EITHER_WAY))
def test_spellings_of_one_name(one, other):
    assert may_mean(one, other) and may_mean(other, one)


@pytest.mark.parametrize(("one", "other"), pairs(NEITHER_WAY))
def test_names_of_different_things(one, other):
    assert not may_mean(one, other) and not may_mean(other, one)


@pytest.mark.parametrize(
    "groups",
    [
        [["Phillip Quist", "Philip Quist"], ["Philippa Quist"]],
        [["Barack Obama", "Obama", "President Obama", "BARACK OBAMA"], ["Bo Quist"]],
        [["Bill Clinton", "William Clinton"], ["Hillary Clinton", "Mrs Clinton"], ["Clinton"]],
        [["Hillary Clinton", "Hillary Rodham Clinton", "Clinton", "H. Clinton"]],
        [["United States", "US", "U.S.", "the United States of America"], ["Upper Silesia"]],
        [["Federal Bureau of Investigation", "FBI", "F.B.I."]],
        [["George W. Bush"], ["George H. W. Bush"], ["George Bush"], ["Bush"]],
        [["Ada Lind"], ["Ada Lind Jr"], ["Lind"]],
        [["Korea"], ["North Korea"], ["Manchester"], ["Manchester United"]],
        [["Paris"], ["Ada Paris"], ["baker"], ["Tom Baker"], ["red car"], ["car"]],
        [["drug"], ["drug company"], ["founder"], ["co-founder"], ["D.C."], ["delegate count"]],
        [["Congress"], ["GOP Congress"], ["Iowa"], ["R-Iowa"], ["Donald"], ["Donald Jr."]],
        [["Mercury (band)"], ["Mercury (planet)"], ["Mercury"]],
        [["$5 million"], ["£5 million"], ["5 million"], ["1.5"], ["15"], ["5%"], ["5"], ["-5"], [""], ["?"]],
    ],
)
def test_names_merge_into_the_commonest_full_one(groups):
    counts = {name: 9 - place for group in groups for place, name in enumerate(group)}
    assert group_names(counts) == {name: group[0] for group in groups for name in group}


def test_a_rare_misprint_does_not_split_a_name():
    counts = {"Ada Lind": 90, "Ada J. Lind": 30, "Ada Jo Lind": 1, "Ada K. Lind": 1}
    assert group_names(counts) == dict.fromkeys(counts, "Ada Lind") | {"Ada K. Lind": "Ada K. Lind"}


PERSON = st.builds(
    lambda *words: " ".join(filter(None, words)),
    st.sampled_from(["", "Dr"]),
    st.sampled_from(["", "Ada", "Anna", "A.", "Tom", "Thomas"]),
    st.sampled_from(["", "J.", "Jo", "K."]),
    st.sampled_from(["Lind", "Quist"]),
    st.sampled_from(["", "Jr", "Sr"]),
)


@given(st.dictionaries(PERSON, st.integers(1, 3), max_size=8))
def test_no_group_has_two_people_whatever_the_order(counts):
    merged = group_names(counts)
    assert merged == group_names(dict(reversed(counts.items())))
    assert all(merged[shown] == shown for shown in merged.values())
    assert all(may_mean(a, b) for a in counts for b in counts if merged[a] == merged[b])


def test_many_namesakes_are_not_all_compared(monkeypatch):
    calls, real = [], names.likeness
    monkeypatch.setattr(names, "likeness", lambda *pair: calls.append(1) or real(*pair))
    given_names = [f"Q{a}o{b}ix" for a in "bcdfghjklmnpqrstvwxz" for b in "bcdfghjklmnpqrstvwxz"]
    counts = {f"{given} Lind": 1 for given in given_names} | {"Q. Lind": 1, "Qzozix J. Lind": 1}
    assert len(set(group_names(counts).values())) == len(counts) - 1
    assert len(calls) < 50 * len(counts)

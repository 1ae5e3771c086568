import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.pipeline.cleaning import LONGEST_PARAGRAPH, paragraphs_of
from postulate.pipeline.recasing import Recaser


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PARIS — Renault grew.", ["Renault grew."]),
        ("Washington (CNN) Senators met.", ["Senators met."]),
        ("SAN JOSE, Calif., May 3 (AP) -- Prices fell.", ["Prices fell."]),
        ("Nokia (NOK) rose.", ["Nokia (NOK) rose."]),
        ("NATO: we will not attack", ["NATO: we will not attack"]),
        ("R&D at AT&amp;T&nbsp;grew &copy", ["R&D at AT&T grew &copy"]),
        ("<p>One <b>two</b>.</p><p>Three.</p>", ["One two.", "Three."]),
        ("Acme <ACM> grew.", ["Acme grew."]),
        ("Bank shake-up\nVolvo grew.", ["Bank shake-up", "Volvo grew."]),
        ("Nurses walk out\nBy Ada Lind", ["Nurses walk out", "By Ada Lind"]),
        ("Ferry firm fined\nBy Bo Holm, Editor", ["Ferry firm fined", "By Bo Holm, Editor"]),
        ("Saab was fined\nby Brussels.", ["Saab was fined by Brussels."]),
        ("Volvo hired\r\nAda Lind and then\r\nsued Saab.", ["Volvo hired Ada Lind and then sued Saab."]),
    ],
)
def test_paragraphs(text, expected):
    assert paragraphs_of(text) == expected


@pytest.mark.parametrize("width", range(58, 100, 7))
def test_wrapped_text_is_joined_again(width):
    sentence = (
        "The Swedish carmaker Volvo Cars hired Dr. Ada Lind from Northern Steel Group on Monday and told "
        "Finance Minister Peter Holm that New Gothenburg Works would open in March."
    )
    assert paragraphs_of(f"Volvo hires\n\n{textwrap.fill(sentence, width)}") == ["Volvo hires", sentence]


@pytest.mark.parametrize("text", ["word " * 5000, "x" * 20000, "It rained today. " * 1000])
def test_long_paragraphs_are_cut_and_lose_nothing(text):
    pieces = paragraphs_of(text)
    assert max(map(len, pieces)) <= LONGEST_PARAGRAPH
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nokia Sues Samsung Over Patents", "Nokia sues Samsung over Patents"),
        ("VOLVO DID NOT BUY SAAB.", "Volvo did not buy Saab."),
        ("volvo bought saab", "Volvo bought Saab"),
        ("Ada Lind is Bo Holm.", "Ada Lind is Bo Holm."),
    ],
)
def test_recasing(text, expected):
    assert Recaser()(text) == expected


@given(st.text() | st.text("aAßİǅ .'-:t"))
def test_recasing_keeps_offsets(text):
    assert len(Recaser([text])(text)) == len(text)

"""The Penn Treebank tags and the lemmas that the English rules read, for words that come without them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..smoothing.lexicon import lexicon, word_set
from .rules.repairs import singular

if TYPE_CHECKING:
    from .universal import Word

_TAGS = {
    "NOUN": "NN NNS NNP",
    "PROPN": "NNP NNPS NN",
    "VERB": "VB VBD VBG VBN VBP VBZ NNP",
    "AUX": "VB VBD VBG VBN VBP VBZ MD",
    "ADJ": "JJ JJR JJS NNP",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$ WDT EX DT NN",
    "DET": "DT PDT WDT",
    "ADP": "IN RP TO",
    "SCONJ": "IN WRB",
    "CCONJ": "CC",
    "NUM": "CD",
    "PART": "RB TO POS",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "SYM $ NN",
    "INTJ": "UH",
}
"""The tags that go with each part of speech, the usual one first."""
_ALLOWED = {upos: tags.split() for upos, tags in _TAGS.items()}
_BY_FEATURE = {
    "NOUN": {"Number=Plur": "NNS"},
    "PROPN": {"Number=Plur": "NNPS"},
    "ADJ": {"Degree=Cmp": "JJR", "Degree=Sup": "JJS"},
    "ADV": {"Degree=Cmp": "RBR", "Degree=Sup": "RBS"},
    "PRON": {"Poss=Yes": "PRP$", "PronType=Dem": "DT"},
}
_BY_WORD = {
    "PRON": {
        "who": "WP",
        "whom": "WP",
        "what": "WP",
        "whose": "WP$",
        "which": "WDT",
        "that": "WDT",
        "there": "EX",
    },
    "DET": {"which": "WDT", "what": "WDT"},
    "ADV": dict.fromkeys(["when", "where", "why", "how"], "WRB"),
    "PART": {"to": "TO", "'s": "POS", "'": "POS"},
}
_MODALS = word_set("will would can could may might must shall should ought wo ca 'll 'd")
_AUXILIARY_LEMMAS = {
    **dict.fromkeys(["am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s"], "be"),
    **dict.fromkeys(["has", "had", "having", "'ve"], "have"),
    **dict.fromkeys(["does", "did"], "do"),
    **{"wo": "will", "'ll": "will", "ca": "can", "'d": "would"},
}


def english_lemma(form: str, upos: str) -> str:
    word = _plain(form)
    if upos in ("AUX", "VERB") and word in _AUXILIARY_LEMMAS:
        return _AUXILIARY_LEMMAS[word]
    if word == "n't":
        return "not"
    if upos == "NOUN":
        return singular(word, next((each for each in lexicon().lemmas(word, "n") if each != word), word))
    return lexicon().lemma(word, "v") if upos == "VERB" else form


def penn_tags(words: Sequence["Word"]) -> list[str]:
    """Each word's own tag if it is Penn's, or else the one that its features, or its form, point to."""
    return [
        word.xpos if word.xpos in _ALLOWED.get(word.upos, ()) else _tag(place, words)
        for place, word in enumerate(words)
    ]


def _tag(place: int, words: Sequence["Word"]) -> str:
    word = words[place]
    text, features = _plain(word.form), word.feats.split("|")
    if word.upos in ("VERB", "AUX"):
        if word.upos == "AUX" and text in _MODALS:
            return "MD"
        return _verb_by_features(features) or _verb_by_form(place, words)
    if word.upos == "NOUN" and not word.feats and (word.lemma.lower() or english_lemma(text, "NOUN")) != text:
        return "NNS"
    found = (tag for feature, tag in _BY_FEATURE.get(word.upos, {}).items() if feature in features)
    return _BY_WORD.get(word.upos, {}).get(text) or next(found, _ALLOWED.get(word.upos, ["FW"])[0])


def _verb_by_features(features: list[str]) -> str | None:
    is_past = "Tense=Past" in features
    if "VerbForm=Ger" in features or "VerbForm=Part" in features:
        return "VBN" if is_past or "Voice=Pass" in features else "VBG"
    if not {"VerbForm=Inf", "Mood=Imp", "Mood=Sub"}.isdisjoint(features) and not is_past:
        return "VB"
    if "Tense=Pres" in features:
        return "VBZ" if {"Person=3", "Number=Sing"} <= set(features) else "VBP"
    return "VBD" if is_past else None


def _verb_by_form(place: int, words: Sequence["Word"]) -> str:
    verb = words[place]
    text = _plain(verb.form)
    lemma = verb.lemma.lower() or english_lemma(text, verb.upos)
    if text != lemma and text.endswith("ing"):
        return "VBG"
    if text != lemma and text.endswith("s") and text != "was":
        return "VBZ"
    clause = verb.head if verb.label.startswith(("aux", "cop")) else place + 1
    # A second verb has the form of the first, unless it has a subject or an auxiliary of its own.
    own = [word for word in words[:place] if word.head == clause]
    helpers = [word for word in own if word.label.startswith("aux")]
    has_subject = any(word.head == clause and "subj" in word.label for word in words)
    if verb.label == "conj" and not (helpers or has_subject) and 0 < verb.head <= place:
        first = _verb_by_form(verb.head - 1, words)
        if (text != lemma) == (first in ("VBD", "VBN")) and first not in ("VBG", "VBZ"):
            return first
    if helpers:
        return "VBN" if text != lemma or english_lemma(helpers[-1].form, "AUX") in ("be", "have") else "VB"
    if text in ("am", "are", "'m", "'re") or (text == lemma and has_subject):
        return "VBP"
    if text == lemma:
        return "VB"
    return "VBN" if verb.label in ("acl", "advcl", "amod", "xcomp") and not has_subject else "VBD"


def _plain(form: str) -> str:
    return form.lower().replace("’", "'")

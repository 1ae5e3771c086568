"""Compile the links between words that smoothing follows from WordNet 3.0.

    python tools/compile_wordnet_links.py /usr/share/wordnet

They have a table of their own because the other one decides what is extracted, and so keys the cache.
A predicate does not say which sense of a word it has, so links between senses are summed into links between
words, each weighted by the chance that both words have the linked senses.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from compile_wordnet import TABLE, write_table
from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader

LINKS = TABLE.with_name("wordnet-links.json.gz")

# The sentence frames with a direct object, by WordNet's numbers.
TRANSITIVE_FRAMES = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
# Nobody is "the oak of" anything.
UNRELATIONAL_FILES = {"noun.animal", "noun.plant", "noun.food", "noun.Tops"}
ENTRY = {
    "v": re.compile(r"[a-z]+(?:[-_][a-z]+){0,2}"),
    "n": re.compile(r"[a-z]+"),
    "a": re.compile(r"[a-z]+"),
}
LEAST_STRENGTH = 10
"""A link's strength is the square root of its weight, in hundredths."""
MOST_LINKS = 24
SECOND_LEVEL = 0.3
"""What a hypernym's hypernym weighs, and a derivation of a synonym."""

Links = dict[str, dict[tuple[str, str], float]]
"""For each word, the weight of each (kind of link, other word)."""


class Words:
    """One class of words: `transitive` verbs, all `verb`s, `noun`s or `adjective`s."""

    def __init__(self, wordnet: WordNetCorpusReader, name: str) -> None:
        self.wordnet, self.name = wordnet, name
        self.pos = {"noun": "n", "adjective": "a"}.get(name, "v")
        self.senses = cache(self._senses)

    def __iter__(self) -> Iterator[str]:
        return (word for word in sorted(self.wordnet.all_lemma_names(self.pos)) if self.senses(word))

    def _senses(self, word: str) -> dict[tuple[Synset, Lemma], float]:
        """The chance of each sense. Where the tagged corpus is silent, WordNet's order decides."""
        lemmas = self.wordnet.lemmas(word, self.pos) if ENTRY[self.pos].fullmatch(word) else []
        lemmas = [lemma for lemma in lemmas if lemma.name() == word and self._admits(lemma)]
        counts = [lemma.count() + 2 / rank for rank, lemma in enumerate(lemmas, 1)]
        return {
            (lemma.synset(), lemma): count / sum(counts) for lemma, count in zip(lemmas, counts, strict=True)
        }

    def _admits(self, lemma: Lemma) -> bool:
        if self.name == "transitive":
            return not TRANSITIVE_FRAMES.isdisjoint(lemma.frame_ids())
        return lemma.synset().lexname() not in UNRELATIONAL_FILES

    def meaning(self, sense: Synset) -> Iterator[tuple[str, float]]:
        """The words for a sense, each with the chance that it has this sense."""
        for word in sense.lemma_names():
            for (own, _), chance in self.senses(word).items():
                if own == sense:
                    yield word, chance


def implied_senses(sense: Synset) -> Iterator[tuple[str, Synset, float]]:
    yield "synonym", sense, 1
    for parent in sense.hypernyms():
        yield "hypernym", parent, 1
        if sense.pos() == "v":
            yield from (("hypernym", grandparent, SECOND_LEVEL) for grandparent in parent.hypernyms())
    yield from (("entailment", other, 1) for other in sense.entailments())
    yield from (("cause", other, 1) for other in sense.causes())
    if sense.pos() == "s":
        # A satellite is a special case of its head: "ecstatic" of "joyous".
        yield from (("hypernym", head, 1) for head in sense.similar_tos())


def links_within(words: Words, verbs: Words) -> Links:
    links: Links = defaultdict(lambda: defaultdict(float))
    for word in words:
        for (sense, _), chance in words.senses(word).items():
            for kind, implied, weight in implied_senses(sense):
                # What is caused has no object left: whoever is killed dies.
                for other, other_chance in (verbs if kind == "cause" else words).meaning(implied):
                    if other != word:
                        links[word][kind, other] += chance * weight * other_chance
    return links


def derivation_kind(lemma: Lemma, verb: str) -> str | None:
    """Whether "X is the N of Y" says that X does it to Y (`agent`), or Y to X (`patient`)."""
    word, sense = lemma.name(), lemma.synset()
    if sense.pos() != "n":
        is_active = word.endswith(("ive", "ent", "ant", "ful", "al", "ous", "ory"))
        return "agent" if is_active and word[:3] == verb[:3] else None
    if word.endswith("ee"):
        return "patient"
    is_doer = word.endswith(("er", "or", "ant", "ent", "ist")) and not word.endswith("ment") and word != verb
    is_cause = any(parent.name() == "origin.n.03" for parent in sense.hypernyms())
    return "agent" if is_doer or is_cause or (sense.lexname() == "noun.person" and word == verb) else None


def derivations(words: Words, verbs: Words) -> Links:
    """From a noun or adjective to verbs: "author" leads to "author", and by way of "writer" to "write"."""
    links: Links = defaultdict(lambda: defaultdict(float))
    for word in words:
        for (sense, own), chance in words.senses(word).items():
            for lemma in sense.lemmas() or ():
                found = {
                    (kind, verb.name())
                    for verb in lemma.derivationally_related_forms()
                    if verb.synset().pos() == "v" and verbs.senses(verb.name())
                    if (kind := derivation_kind(lemma, verb.name()))
                }
                for link in found:
                    links[word][link] += chance * (1 if lemma.name() == own.name() else SECOND_LEVEL)
    return links


def packed(links: Links) -> dict[str, str]:
    """A word's links as one string, the strongest first. Strings load many times faster than lists."""
    lines = {}
    for word, own in sorted(links.items()):
        ranked = sorted((-round(100 * min(weight, 1) ** 0.5), *link) for link, weight in own.items())
        kept = [f"{kind[0]}{-score} {other}" for score, kind, other in ranked if -score >= LEAST_STRENGTH]
        if kept:
            lines[word] = ",".join(kept[:MOST_LINKS])
    return lines


def compile_links(wordnet: WordNetCorpusReader) -> dict[str, dict[str, str]]:
    """By class of word, the links from each word to those that it implies."""
    classes = {name: Words(wordnet, name) for name in ("transitive", "verb", "noun", "adjective")}
    within = {name: links_within(words, classes["verb"]) for name, words in classes.items()}
    derived = {name: derivations(classes[name], classes["verb"]) for name in ("noun", "adjective")}
    # Most nouns and adjectives never take an argument. The rare ones are kept only if they come from a verb.
    for name in derived:
        words = classes[name]
        kept = {w for w in words if w in derived[name] or any(lemma.count() for _, lemma in words.senses(w))}
        within[name] = {
            word: ({link: weight for link, weight in own.items() if link[1] in kept})
            for word, own in within[name].items()
            if word in kept
        }
    tables = within | {f"{name} to verb": links for name, links in derived.items()}
    return {name: packed(links) for name, links in tables.items()}


if __name__ == "__main__":
    write_table(compile_links, LINKS)

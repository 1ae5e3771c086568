"""Compile what the choice of an answer needs to know about nouns from WordNet 3.0.

    python tools/compile_wordnet_nouns.py /usr/share/wordnet

It has a table of its own because the main one decides what is extracted, and so keys the cache.
"""

import re
from collections.abc import Iterator
from typing import Any

from compile_wordnet import TABLE, type_of, write_table
from nltk.corpus.reader.wordnet import WordNetCorpusReader

NOUNS = TABLE.parent.parent.parent / "qa" / "sentences" / "data" / "wordnet-nouns.json.gz"

ENTRY = re.compile(r"[a-z]+(?:[-_][a-z]+)?")
MOST_SENSES = 4
MOST_FORMS = 3
# Most entries of these files are Latin names.
TAXONOMIC_FILES = {"noun.animal", "noun.plant"}


def senses_of(wordnet: WordNetCorpusReader, word: str, pos: str) -> list[Any]:
    lemmas = [lemma for lemma in wordnet.lemmas(word, pos) if lemma.name().lower() == word]
    return [
        lemma
        for lemma in lemmas
        if lemma.synset().lexname() not in TAXONOMIC_FILES or (lemma.name().islower() and "_" not in word)
    ][:MOST_SENSES]


def related_nouns(wordnet: WordNetCorpusReader, word: str) -> Iterator[Any]:
    """What an adjective pertains to, and what a person is named after or is a member of."""
    for lemma in senses_of(wordnet, word, "a"):
        # "Jewish" leads to Judaism only by way of "Judaic".
        for synonym in [lemma] if lemma.name().islower() else [lemma, *lemma.synset().lemmas()]:
            yield from synonym.pertainyms()
    for lemma in senses_of(wordnet, word, "n")[:2]:
        if lemma.synset().lexname() != "noun.person":
            continue
        for other in lemma.derivationally_related_forms():
            if other.synset().pos() == "v":
                # A drummer is linked to drumming, but not to the drum.
                yield from (noun for noun in senses_of(wordnet, other.name(), "n")[:1] if is_device(noun))
            elif other.name().lower()[:3] == word[:3] and not other.name().endswith("ship"):
                yield other
        if not lemma.name().islower():
            yield from (whole.lemmas()[0] for whole in lemma.synset().member_holonyms())


def is_device(lemma: Any) -> bool:
    return type_of(lemma.synset()) == "product"


def forms_of(wordnet: WordNetCorpusReader, word: str) -> list[str]:
    """One of each broad class, under its usual name if that is like the word: Islam, and not Islamism."""
    forms: dict[str, str] = {}
    for lemma in related_nouns(wordnet, word):
        sense = lemma.synset()
        usual = sense.lemma_names()[0]
        noun = (usual if lemma.name().startswith(usual) else lemma.name()).replace("_", " ")
        if sense.pos() == "n" and sense.lexname() != "noun.person" and noun.lower() != word:
            forms.setdefault(sense.lexname(), noun)
    return list(dict.fromkeys(forms.values()))[:MOST_FORMS]


def compile_nouns(wordnet: WordNetCorpusReader) -> dict[str, Any]:
    """Senses are numbered. Each has its lexicographer file and its parents, and each noun has its senses."""
    numbers: dict[Any, int] = {}
    files: list[str] = []
    parents: list[list[int]] = []

    def number(sense: Any) -> int:
        if sense not in numbers:
            above = [number(parent) for parent in sorted(sense.hypernyms() + sense.instance_hypernyms())]
            numbers[sense] = len(files)
            files.append(sense.lexname().removeprefix("noun."))
            parents.append(above)
        return numbers[sense]

    words = {pos: sorted(filter(ENTRY.fullmatch, wordnet.all_lemma_names(pos))) for pos in "na"}
    senses = {
        word.replace("_", " "): " ".join(str(number(lemma.synset())) for lemma in lemmas)
        for word in words["n"]
        if (lemmas := senses_of(wordnet, word, "n"))
    }
    forms = {
        word.replace("_", " "): found
        for word in sorted({*words["n"], *words["a"]})
        if (found := forms_of(wordnet, word))
    }
    # Strings load many times faster than lists.
    return {
        "senses": senses,
        "files": " ".join(files),
        "parents": ",".join(" ".join(map(str, above)) for above in parents),
        "forms": forms,
    }


if __name__ == "__main__":
    write_table(compile_nouns, NOUNS)

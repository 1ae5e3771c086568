"""Compile which places lie in which from WordNet 3.0, so that Valencia and Spain are not taken for rivals.

python tools/compile_wordnet_places.py /usr/share/wordnet
"""

from collections import defaultdict
from typing import Any

from compile_wordnet import TABLE, write_table
from nltk.corpus.reader.wordnet import WordNetCorpusReader

PLACES = TABLE.parent.parent.parent / "qa" / "rules" / "data" / "wordnet-places.json.gz"

# The first that fits a sense is its level. Any other place is a "region".
LEVELS = {
    "continent": {"continent.n.01"},
    "country": {"country.n.02"},
    "state": {"american_state.n.01", "canadian_province.n.01", "australian_state.n.01"},
    "town": {"municipality.n.01", "village.n.02"},
}
LAND = {"region.n.03", "region.n.01", "land.n.04", "municipality.n.01"}


def kinds_of(sense: Any) -> set[str]:
    return {kind.name() for kind in sense.closure(lambda each: each.hypernyms() + each.instance_hypernyms())}


def level_of(sense: Any) -> str:
    return next((level for level, kinds in LEVELS.items() if kinds & kinds_of(sense)), "region")


def compile_places(wordnet: WordNetCorpusReader) -> dict[str, Any]:
    """Places are numbered. Each has its level and all that it lies in, and each name has its places."""
    places = sorted(
        each for each in wordnet.all_synsets("n") if each.instance_hypernyms() and LAND & kinds_of(each)
    )
    numbers = {place: number for number, place in enumerate(places)}
    names = defaultdict(list)
    for place, number in numbers.items():
        for name in place.lemma_names():
            names[name.replace("_", " ")].append(number)
    wholes = [
        sorted(
            numbers[whole] for whole in place.closure(lambda each: each.part_holonyms()) if whole in numbers
        )
        for place in places
    ]
    return {"names": names, "levels": list(map(level_of, places)), "wholes": wholes}


if __name__ == "__main__":
    write_table(compile_places, PLACES)

"""Compile the table that Postulate ships from WordNet 3.0.

    python tools/compile_wordnet.py /usr/share/wordnet

The folder is a WordNet `dict` folder, such as Debian's `wordnet-base` and `wordnet-sense-index` install.
"""

import gzip
import json
import re
import shutil
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import Synset, WordNetCorpusReader

TABLE = Path(__file__).parent.parent / "smoothing" / "data" / "wordnet.json.gz"

# nltk needs this list of lexicographer files, which Debian leaves out. The order is WordNet's own.
NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state substance
    time"""
VERB_FILES = """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather"""
LEXICOGRAPHER_FILES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in NOUN_FILES.split()),
    *(f"verb.{name}" for name in VERB_FILES.split()),
    "adj.ppl",
]

# A sense takes the first of these types that has one of its ancestors.
TYPE_BY_ANCESTOR = {
    "god": "deity.n.01",
    "person": "person.n.01",
    "disease": "ill_health.n.01 symptom.n.01 disorder.n.01",
    "medicine": "drug.n.01 medicine.n.02 vaccine.n.01",
    "language": "natural_language.n.01",
    "religion": "religion.n.01",
    "award": "award.n.02 prize.n.01",
    "law": "law.n.02 law.n.01 legislation.n.01 bill.n.01",
    "military": "military_unit.n.01 military_service.n.01 military.n.01",
    "government": "government.n.01 legislature.n.01",
    "government_agency": "agency.n.01",
    "location": "location.n.01 state.n.04 body_of_water.n.01 land.n.04 geological_formation.n.01",
    "organization": "organization.n.01",
    "people": "people.n.01",
    "software": "software.n.01",
    "computer": "computer.n.01",
    "building": "building.n.01 building_complex.n.01 housing.n.01 airfield.n.01 bridge.n.01",
    "astral_body": "celestial_body.n.01",
    "product": "vehicle.n.01 weapon.n.01 device.n.01 commodity.n.01",
    "music": "musical_composition.n.01 music.n.01",
    "written_work": "writing.n.02 publication.n.01",
    "art": "art.n.01 movie.n.01",
    "finance": "monetary_unit.n.01 medium_of_exchange.n.01",
    "event": "military_action.n.01 social_event.n.01 election.n.01",
    "living_thing": "organism.n.01",
}
TYPE_BY_FILE = {
    "noun.person": "person",
    "noun.location": "location",
    "noun.animal": "living_thing",
    "noun.plant": "living_thing",
    "noun.food": "food",
    "noun.body": "body_part",
    "noun.substance": "chemistry",
    "noun.time": "time",
    "noun.event": "event",
}
ANCESTORS = {kind: set(names.split()) for kind, names in TYPE_BY_ANCESTOR.items()}
EVENT_FILES = {"noun.act", "noun.event", "noun.process", "noun.communication"}
WORD = re.compile(r"[A-Za-z]+(?:-[A-Za-z]+)*")
NAME = re.compile(r"[A-Z][A-Za-z]+(?:_[A-Z][A-Za-z]+)?")


class EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """The map to other languages' offsets needs nltk's own download, and is of no use here."""


def open_wordnet(source: Path, scratch: Path) -> WordNetCorpusReader:
    shutil.copytree(source, scratch, dirs_exist_ok=True)
    lines = (f"{number:02} {name} 0\n" for number, name in enumerate(LEXICOGRAPHER_FILES))
    (scratch / "lexnames").write_text("".join(lines))
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings(action="ignore"):
        return EnglishWordNet(str(scratch), None)


def type_of(sense: Synset) -> str:
    ancestors = {ancestor.name() for path in sense.hypernym_paths() for ancestor in path}
    found = (kind for kind, names in ANCESTORS.items() if names & ancestors)
    return next(found, TYPE_BY_FILE.get(str(sense.lexname()), "thing"))


def commonest_type(lemmas: list[Any]) -> str:
    """Senses vote with their counts in the tagged corpus. The first sense breaks ties."""
    votes: Counter[str] = Counter()
    for rank, lemma in enumerate(lemmas):
        votes[type_of(lemma.synset())] += lemma.count() + (1 if rank == 0 else 0)
    return votes.most_common(1)[0][0]


def verb_of(noun: str, lemmas: list[Any]) -> str | None:
    """The verb whose event the noun names in one of its first senses: destroy for destruction."""
    if lemmas[0].synset().lexname() in {"noun.person", "noun.artifact", "noun.group", "noun.location"}:
        return None
    verbs = [
        related
        for lemma in lemmas[:3]
        if lemma.synset().lexname() in EVENT_FILES
        for related in lemma.derivationally_related_forms()
        if related.synset().pos() == "v" and WORD.fullmatch(related.name()) and related.name()[:2] == noun[:2]
    ]

    def closeness(verb: Any) -> tuple[bool, int, int, str]:
        name = verb.name()
        shared = sum(name[:length] == noun[:length] for length in range(1, min(len(name), len(noun)) + 1))
        return name == noun, shared, verb.count(), name

    return max(verbs, key=closeness).name() if verbs else None


def antonyms_of(wordnet: WordNetCorpusReader, word: str) -> list[str]:
    """The opposites of a verb or adjective in any sense, and of the synonyms in its first."""
    lemmas = [lemma for pos in "va" for lemma in wordnet.lemmas(word, pos)]
    synonyms = [synonym for lemma in lemmas[:1] for synonym in lemma.synset().lemmas()]
    opposites = {other.name() for lemma in lemmas + synonyms for other in lemma.antonyms()}
    return sorted(other for other in opposites if WORD.fullmatch(other) and other != word)


def compile_table(wordnet: WordNetCorpusReader) -> dict[str, Any]:
    counts: dict[str, dict[str, int]] = {pos: {} for pos in "nvar"}
    noun_types, name_types, nominalisations, spellings = {}, {}, {}, {}
    for pos in counts:
        for word in sorted(wordnet.all_lemma_names(pos)):
            lemmas = wordnet.lemmas(word, pos)
            common = [lemma for lemma in lemmas if lemma.name().islower()]
            if common and WORD.fullmatch(word):
                counts[pos][word] = sum(lemma.count() for lemma in common)
            if pos == "v" and WORD.fullmatch(word) and word.endswith(("ise", "yse")):
                american = word[:-2] + "ze"
                if american in lemmas[0].synset().lemma_names():
                    spellings[word] = american
            if pos != "n":
                continue
            if word in counts["n"]:
                if (kind := commonest_type(common)) != "thing":
                    noun_types[word] = kind
                if verb := verb_of(word, common):
                    nominalisations[word] = verb
            names = [lemma for lemma in lemmas if NAME.fullmatch(lemma.name())]
            # Latin names of genera would be a third of the table, and news has no use for them.
            if names and (kind := commonest_type(names)) not in {"thing", "living_thing"}:
                name_types[word.replace("_", " ")] = kind
    demonyms = {
        lemma.name().lower(): place.name().replace("_", " ")
        for synset in wordnet.all_synsets("a")
        for lemma in synset.lemmas()
        for place in lemma.pertainyms()[:1]
        if NAME.fullmatch(lemma.name())
        and place.synset().pos() == "n"
        and type_of(place.synset()) == "location"
    }
    antonyms = {
        word: opposites
        for word in sorted(counts["v"].keys() | counts["a"].keys())
        if (opposites := antonyms_of(wordnet, word))
    }
    irregular = {
        pos: {form: bases for form, bases in wordnet._exception_map[pos].items() if WORD.fullmatch(form)}
        for pos in counts
    }
    return {
        "counts": counts,
        "irregular": irregular,
        "noun_types": noun_types,
        "name_types": name_types,
        "nominalisations": nominalisations,
        "spellings": spellings,
        "demonyms": demonyms,
        "antonyms": antonyms,
    }


def write_table(compiler: Callable[[WordNetCorpusReader], object], path: Path) -> None:
    """Compile the WordNet folder that the command line names."""
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(sys.modules["__main__"].__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        table = compiler(open_wordnet(Path(sys.argv[1]), Path(scratch)))
    path.write_bytes(gzip.compress(json.dumps(table, separators=(",", ":")).encode(), mtime=0))
    print(f"{path}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    write_table(compile_table, TABLE)

"""Reading the published files of LAMA and QAMR as questions, each with the passages that are its evidence."""

import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..common import InputError
from .readers import REPLACE

SUBJECT, MASK = "[X]", "[MASK]"
TEMPLATES = "relations.jsonl"
QAMR_QUESTIONS, QAMR_SENTENCES = "filtered/dev.tsv", "wiki-sentences-dev.tsv"

# Google-RE's own `masked_sentences` are its evidence, so they must never be the question.
_GOOGLE_RE = {
    "place_of_birth": ("[X] was born in [MASK].", "[X] was born in [MASK]."),
    "place_of_death": ("[X] died in [MASK].", "[X] died in [MASK]."),
    "date_of_birth": ("When was [X] born?", "[X] was born in the year [MASK]."),
}
_TREEBANK = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_TREEBANK |= {"``": "“", "''": "”", "`": "‘"}
_SPACE_OF_TOKENISER = re.compile(r" (?=(?:[,.;:!?%)\]}”]|'(?:s|re|ve|m|d|ll)?|n't)(?: |$))|(?<=[(\[{“‘$]) ")


@dataclass(frozen=True)
class Question:
    """`subject` is what it is about (in QAMR, its article), and `group` its relation or question word.

    `evidence` holds the passages that the set gives for it, and `cloze` is LAMA's statement with [X] for the
    subject and [MASK] for the answer. A system is shown `text` alone. Translations share an `id`.
    """

    text: str
    gold: tuple[str, ...]
    group: str
    subject: str
    evidence: tuple[str, ...] = ()
    cloze: str | None = None
    id: str | None = None
    lang: str = "en"


Contents = tuple[list[Question], list[str]]
"""The questions, and the texts of the articles, in which a blank line parts the passages."""


def read_google_re(files: Mapping[str, Path]) -> Contents:
    questions = []
    for path in files.values():
        relation = path.name.partition("_test")[0]
        asked, cloze = _GOOGLE_RE[relation]
        for fact in map(json.loads, published_lines(path)):
            snippets = [each["snippet"] for each in fact["evidences"]]
            questions.append(_of_fact(fact, relation, asked, cloze, snippets))
    return questions, _distinct_evidence(questions)


def read_t_rex(files: Mapping[str, Path]) -> Contents:
    templates = {
        row["relation"]: row["template"] for row in map(json.loads, published_lines(files[TEMPLATES]))
    }
    questions = []
    for path in (path for name, path in files.items() if name != TEMPLATES):
        for fact in map(json.loads, published_lines(path)):
            relation = fact["predicate_id"]
            cloze = templates[relation].replace("[Y]", MASK).replace(" .", ".")
            restored = [
                each["masked_sentence"].replace(MASK, each["obj_surface"]) for each in fact["evidences"]
            ]
            questions.append(_of_fact(fact, relation, cloze, cloze, restored))
    return questions, _distinct_evidence(questions)


def read_qamr(files: Mapping[str, Path]) -> Contents:
    sentences = dict(line.split("\t") for line in published_lines(files[QAMR_SENTENCES]))
    tokens = {key: sentence.split(" ") for key, sentence in sentences.items()}
    texts = {key: detokenise(words) for key, words in tokens.items()}
    questions = []
    for line in published_lines(files[QAMR_QUESTIONS]):
        key, _, _, _, _, text, written, *validated = line.split("\t")
        spans = [written, *(each.partition(":")[2] for each in validated)]
        gold = (detokenise([tokens[key][place] for place in sorted(map(int, s.split()))]) for s in spans)
        article = key.rsplit(":", 2)[0]
        questions.append(
            Question(text.strip(), tuple(dict.fromkeys(gold)), question_word(text), article, (texts[key],))
        )
    articles = defaultdict[str, list[str]](list)
    for key in sorted(texts, key=lambda key: [int(number) for number in key.split(":")[-2:]]):
        articles[key.rsplit(":", 2)[0]].append(texts[key])
    return questions, ["\n\n".join(passages) for passages in articles.values()]


def detokenise(tokens: Sequence[str]) -> str:
    """Treebank tokens as running text. Only spaces, brackets and quotation marks change."""
    return _SPACE_OF_TOKENISER.sub("", " ".join(_TREEBANK.get(token, token) for token in tokens))


def published_bytes(path: Path) -> bytes:
    try:
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} cannot be read: {error}. {REPLACE}") from error


def published_lines(path: Path) -> Iterator[str]:
    return (line.decode("utf-8-sig") for line in published_bytes(path).splitlines() if line.strip())


def _of_fact(fact: Mapping[str, str], relation: str, asked: str, cloze: str, texts: list[str]) -> Question:
    subject = fact["sub_label"]
    evidence = tuple(dict.fromkeys(" ".join(text.split()) for text in texts))
    return Question(asked.replace(SUBJECT, subject), (fact["obj_label"],), relation, subject, evidence, cloze)


def _distinct_evidence(questions: Sequence[Question]) -> list[str]:
    return list({passage for question in questions for passage in question.evidence})


def question_word(text: str) -> str:
    found = re.search(r"\b(who|what|which|where|when|why|how)(?:m|se)?\b", text.lower())
    return found[1] if found else "other"

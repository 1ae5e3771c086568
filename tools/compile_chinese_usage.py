"""Compile the table of how Chinese words are mostly used, from the tags that the parser gives a corpus.

    python tools/compile_chinese_usage.py NEWS.jsonl.zst [MOST_ARTICLES]

The table holds single words, and no text.
"""

import gzip
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

import zstandard

from postulate.pipeline.article import Article
from postulate.pipeline.chinese_text import clauses_of, sentences_of_article
from postulate.pipeline.parse import Parse
from postulate.pipeline.parse_cache import CachedParser
from postulate.pipeline.rules.chinese.usage import TABLE, Usage
from postulate.pipeline.spacy_parser import find_model, load_parser
from postulate.smoothing.languages import CHINESE, has_han

FEWEST_ARTICLES, ARTICLES_AT_ONCE = 4, 200
COMMON = 60
MOSTLY, OFTEN, SOMETIMES = 0.6, 0.4, 0.2
VERBS, NAMES = ("VV", "VC", "VE"), ("NR",)


def usage(tags: Counter[str], articles: int) -> Usage:
    verb, name = (sum(tags[tag] for tag in some) / tags.total() for some in (VERBS, NAMES))
    if name >= OFTEN:
        return "name"
    # The tagger takes some names for verbs every time, but none of them is very common.
    return "verb" if verb >= MOSTLY and articles >= COMMON else "either" if verb >= SOMETIMES else "other"


def tags_of(parse: Parse) -> Iterator[tuple[str, str]]:
    """A word that is a whole entity counts as a name, whatever its tag."""
    for word, tag, entity, following in zip(
        parse.words, parse.tags, parse.entities, [*parse.entities[1:], ""], strict=True
    ):
        is_whole = entity in ("B-PERSON", "B-ORG", "B-GPE") and not following.startswith("I")
        yield word, "NR" if is_whole else tag


def main(path: str, most: int | None) -> None:
    parser = CachedParser(lambda: load_parser(CHINESE.parser), find_model(CHINESE.parser).fingerprint)
    tags, articles = defaultdict[str, Counter[str]](Counter), Counter[str]()
    unpacker = zstandard.ZstdDecompressor(max_window_size=1 << 28)
    with zstandard.open(path, "rt", dctx=unpacker, encoding="utf-8") as lines:
        records = map(json.loads, islice(lines, most))
        while batch := list(islice(records, ARTICLES_AT_ONCE)):
            sentences = (sentences_of_article(Article("", each["text"], each.get("title"))) for each in batch)
            clauses = [[clause for text in own for _, clause in clauses_of(text)] for own in sentences]
            parses = iter(parser.parse([clause for own in clauses for clause in own]))
            for own in clauses:
                parts = [part for parse in islice(parses, len(own)) for part in parse]
                tagged = [each for part in parts for each in tags_of(part)]
                articles.update({word for word, _ in tagged})
                for word, tag in tagged:
                    tags[word][tag] += 1
    table = defaultdict[Usage, list[str]](list)
    for word in sorted(tags):
        if articles[word] >= FEWEST_ARTICLES and has_han(word) and word.isalpha():
            table[usage(tags[word], articles[word])].append(word)
    text = json.dumps({name: " ".join(words) for name, words in sorted(table.items())}, ensure_ascii=False)
    TABLE.write_bytes(gzip.compress(text.encode(), mtime=0))
    print({name: len(words) for name, words in table.items()}, TABLE.stat().st_size, "bytes")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else None)

"""How far the triples of an English treebank's own trees agree with those of spaCy's parse of its text.

    python benchmarks/universal_agreement.py en_pud-ud-test.conllu.gz [--differences] [--bare]

Triples are compared within a document, by their subject, predicate and object in lower case and their
polarity. Rules are mended on the first half of the documents, so --differences shows no others.
--bare takes the lemmas and the treebank's own tags away first.
"""

import argparse
import re
from collections import Counter

from postulate.eg import Triple
from postulate.pipeline.article import Article
from postulate.pipeline.conllu import sentences_in
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.inputs import find_files
from postulate.pipeline.read_options import ReadOptions
from postulate.pipeline.reading import Found, read_file

_LEMMA_AND_XPOS = re.compile(r"^(\d+\t[^\t]*)\t[^\t]*(\t[^\t]*)\t[^\t]*", re.MULTILINE)


def gists(triples: list[Triple]) -> dict[tuple[str, str, str, bool], str]:
    return {
        (t.subject.lower(), t.predicate.lower(), t.object.lower(), t.negated): t.sentence for t in triples
    }


def as_text(article: Article) -> Article:
    """A paragraph a sentence, so that both sides have the same sentences."""
    return Article(article.id, "\n\n".join(one.text for one in sentences_in(article.conllu or "")))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("treebank")
    arguments.add_argument("--differences", action="store_true")
    arguments.add_argument("--bare", action="store_true")
    options = arguments.parse_args()
    [file] = find_files(options.treebank, "conllu").files
    articles = [item.article for item in read_file(file, ReadOptions()) if isinstance(item, Found)]
    if options.bare:
        articles = [a._replace(conllu=_LEMMA_AND_XPOS.sub(r"\1\t_\2\t_", a.conllu or "")) for a in articles]
    extractor, halves = Extractor(), (Counter[str](), Counter[str]())
    both = zip(extractor.extract(articles), extractor.extract(list(map(as_text, articles))), strict=True)
    for number, sides in enumerate(both):
        gold, parsed = (gists(side.triples) for side in sides)
        is_second = number >= len(articles) // 2
        halves[is_second].update(gold=len(gold), parsed=len(parsed), shared=len(gold.keys() & parsed))
        if options.differences and not is_second:
            differing = {gist: (gold | parsed)[gist] for gist in gold.keys() ^ parsed}
            for sentence in sorted(set(differing.values())):
                print(sentence)
                for gist in sorted(gist for gist in differing if differing[gist] == sentence):
                    print("  gold " if gist in gold else "  spaCy", "|".join(gist[:3]), "NOT" * gist[3])
    for name, counts in zip(
        ("first half", "second half", "whole"), (*halves, halves[0] + halves[1]), strict=True
    ):
        score = 2 * counts["shared"] / max(counts["gold"] + counts["parsed"], 1)
        print(f"{name}: F1 {score:.3f}", *(f"{side} {count}" for side, count in counts.items()))


if __name__ == "__main__":
    main()

"""Compile and search the MNREAD sentences of a corpus, beside beam searches that are given as long.

    python benchmarks/lm_generate.py NEWS... [--limit N] [--model NAME] [--no-baselines] > sentences.tsv

The figures go to stderr. Times are CPU-seconds, without loading the model.
"""

import argparse
import resource
import statistics
import sys
import time
from collections.abc import Iterator

import numpy as np

from postulate.lm.generation import PRESETS, Checker, Choice, Corpus, Solutions, choose
from postulate.lm.generation.constraints import has_name_capital
from postulate.lm.generation.decoder import Decoder
from postulate.lm.generation.generator import MODEL, USUALLY_SHARED, unlike
from postulate.lm.generation.search import BEAM, STOP_WEIGHT
from postulate.lm.models import LanguageModel

RULES = PRESETS["mnread"]


class BeamSearch:
    """Over the vocabulary's one-token words, with a beam for each first word, the likeliest first.

    No text may pass 59 characters. With `by_line`, a word that overruns its line is ruled out as well.
    """

    def __init__(self, model: LanguageModel, checker: Checker, by_line: bool) -> None:
        self.checker, self.by_line, self.decoder = checker, by_line, Decoder(model, rough=True)
        allowed = np.all(list(checker.filters.values()), axis=0)
        words = [word for word, is_allowed in zip(checker.corpus.words, allowed, strict=True) if is_allowed]
        encode = model.tokenizer.encode
        self.firsts = {word: ids[0] for word in words if word.istitle() and len(ids := encode(word)) == 1}
        self.words = [w for w in words if w and not has_name_capital(w) and len(encode(f" {w}")) == 1]
        self.tokens, self.stop = np.array([encode(f" {word}")[0] for word in self.words]), encode(".")[0]

    def run(self, seconds: float) -> list[str]:
        """Those that pass the checker, the best first."""
        deadline, opening, found = time.process_time() + seconds, self.decoder.start()[0], []
        for first in sorted(self.firsts, key=lambda word: -opening[self.firsts[word]]):
            if time.process_time() < deadline:
                found += self._beam(first)
        return [text for _, text in sorted(found, reverse=True) if not self.checker.faults(text)]

    def _beam(self, first: str) -> Iterator[tuple[float, str]]:
        assert RULES.lines and RULES.characters
        lines, length = RULES.lines, RULES.characters[0]
        narrow, wide = (factor * lines.font.width(" ") for factor in lines.stretch)
        widths = np.array([lines.font.width(word) for word in self.words])
        lengths = np.array([len(word) + 1 for word in self.words])
        texts, rows, tokens = [first], [0], [self.firsts[first]]
        scores = self.decoder.start()[0, tokens]
        # Of each text: its full lines, and the words and the width of the letters on the next.
        full, count, letters = np.array([0]), np.array([1]), np.array([lines.font.width(first)])
        while texts:
            predicted, sizes = self.decoder.extend(rows, tokens), np.array([len(text) for text in texts])
            for row in np.flatnonzero(sizes == length):
                yield scores[row] + STOP_WEIGHT * predicted[row, self.stop], texts[row]
            sizes, gaps, used = sizes[:, None] + lengths, count[:, None], letters[:, None] + widths
            fills, fits = used + gaps * wide >= lines.width, sizes <= length
            if self.by_line:
                fits &= used + gaps * narrow <= lines.width
                fits &= (sizes == length) == (full[:, None] + fills == lines.count)
            totals = np.where(fits, scores[:, None] + predicted[:, self.tokens], -np.inf)
            best = np.argpartition(-totals, min(BEAM, totals.size - 1), axis=None)[:BEAM]
            owners, words = np.unravel_index(best[fits.flat[best]], totals.shape)
            texts = [f"{texts[row]} {self.words[word]}" for row, word in zip(owners, words, strict=True)]
            scores, broken = totals[owners, words], fills[owners, words]
            full, count = full[owners] + broken, (count[owners] + 1) * ~broken
            letters = used[owners, words] * ~broken
            rows, tokens = owners.tolist(), self.tokens[words].tolist()


def report(method: str, texts: list[str], seconds: float, model: LanguageModel, checker: Checker) -> None:
    ranked = sorted(zip(model.perplexities(texts), texts, strict=True))
    for perplexity, text in ranked:
        print(f"{method}\t{perplexity:.1f}\t{text}")
    corpus = checker.corpus
    framed = sum(
        corpus.opens[corpus.places(words[:4])[:, 0]].any()
        and corpus.ends[corpus.places(words[-4:])[:, -1]].any()
        for words in map(str.split, texts)
    )
    median = statistics.median(perplexity for perplexity, _ in ranked) if ranked else float("nan")
    note(
        f"{method}: {len(texts)} sentences in {seconds:.0f} s, median perplexity {median:.1f}; "
        f"{sum(map(corpus.has, texts))} copied; {framed} start and end as corpus sentences do"
    )


def note(text: str) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{text} (peak so far {peak:.2f} GB)", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--limit", type=int, default=400)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--no-baselines", action="store_true")
    options = parser.parse_args()

    start = time.process_time()
    corpus = Corpus.read(options.inputs)
    reading = time.process_time() - start
    solutions = Solutions.compile(corpus, RULES)
    count, compiling = solutions.count, time.process_time() - start
    note(
        f"{len(corpus.stream):,} words: {count:,} sentences of {solutions.order}-grams on "
        f"{len(solutions.diagram.links):,} arcs in {compiling:.1f} s, of which reading took {reading:.1f}"
    )
    model, checker = LanguageModel.open(options.model, kinds=["causal"]), Checker(corpus, RULES)
    start = time.process_time()
    sentences = choose(solutions, model, Choice(options.limit, new=True, most_shared=USUALLY_SHARED))
    seconds = compiling + time.process_time() - start
    report("diagram", [each.text for each in sentences], seconds, model, checker)
    if options.no_baselines:
        return
    report("uniform draw", solutions.draw(options.limit), compiling, model, checker)
    for method, by_line in ("beam", False), ("beam by line", True):
        start = time.process_time()
        passed = BeamSearch(model, checker, by_line).run(seconds)
        texts = unlike([text for text in passed if not corpus.has(text)], USUALLY_SHARED)
        note(f"{method}: {len(passed):,} pass the checker, and {len(texts):,} are new and unlike each other")
        report(method, texts[: options.limit], time.process_time() - start, model, checker)


if __name__ == "__main__":
    main()

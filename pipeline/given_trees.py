"""The trees of an article that came with its parse."""

from collections import Counter

from ..smoothing.languages import CHINESE, Language
from .conllu import sentences_in
from .parse import LONGEST_SENTENCE, Parse
from .recasing import Recaser
from .rules import masked, prepare
from .rules.chinese import prepare_chinese
from .rules.masking import Masked
from .rules.tree import Tree
from .universal import parse_of


def given_trees(conllu: str, language: Language) -> tuple[list[Tree], Counter[str]]:
    trees, skipped = [], Counter[str]()
    sentences = sentences_in(conllu)
    recased = Recaser([sentence.text for sentence in sentences])
    for _, _, text, tokens, _ in sentences:
        if len(tokens) > LONGEST_SENTENCE:
            skipped["sentence too long"] += 1
        elif language is CHINESE:
            trees.append(prepare_chinese(parse_of(tokens, text, language), text, "universal"))
        else:
            trees.append(_english_tree(parse_of(tokens, text, language), text, recased(text)))
    return trees, skipped


def _english_tree(parse: Parse, text: str, recased: str) -> Tree:
    """The rules expect what a parser would have seen: ordinary letter case, and no titles or asides."""
    words = [
        word if pos == "PROPN" and seen.islower() else seen
        for start, word, pos in zip(parse.starts, parse.words, parse.pos, strict=True)
        for seen in [recased[start : start + len(word)]]
    ]
    parse, paragraph = parse._replace(words=words), masked(recased)
    if (hidden := paragraph.hidden(parse)) is None:
        hidden, paragraph = parse, Masked(recased, [])
    return prepare(hidden, text, paragraph, "universal")

"""An article's sentences, each with its pronouns and short names written out so that it stands alone."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..smoothing.lexicon import word_set
from .rules import english
from .rules.arguments import name_key
from .rules.reference import Referents
from .rules.tree import Tree

if TYPE_CHECKING:
    import pyarrow as pa

    from .article import Article

_THIRD_PERSON = word_set("he him his she her it its they them their")
_CONTRACTED = {"'ve": "have", "'re": "are", "'ll": "will"}


class Resolved(NamedTuple):
    """`resolved` is None where it would be the text itself. `names` are all that it mentions, in full."""

    text: str
    resolved: str | None
    names: list[str]


def resolve(tree: Tree, position: int, referents: Referents) -> Resolved:
    spans = dict(tree.names)
    for word, text in enumerate(tree.words):
        if text in _THIRD_PERSON and tree.pos[word] == "PRON":
            spans.setdefault(word, (word, word))
    names: dict[str, None] = {}
    pieces, done = [], tree.starts[0]
    for head, (first, last) in sorted(spans.items(), key=lambda item: item[1]):
        entity = referents.entity(position, head)
        if not (entity and entity.named) or tree.starts[first] < done:
            continue
        written, full, is_repeated = tree.span(first, last), entity.name, entity.name in names
        names[full] = None
        if head not in tree.names:
            full, last = _for_pronoun(tree, head, full)
        elif written.isupper() and name_key(written) != entity.key:
            # That an article has both the acronym and the name tells what the acronym stands for.
            if name_key(written) not in entity.key.split():
                names[written] = None
            # "The World Health Organization (WHO)" needs no help.
            if is_repeated:
                continue
        elif not _is_cut_short(tree, first, last, entity.key):
            continue
        pieces += [tree.text[done : tree.starts[first]], full]
        done = tree.ends[last]
    resolved = "".join([*pieces, tree.text[done : tree.ends[-1]]]) if pieces else None
    return Resolved(tree.span(0, len(tree) - 1), resolved, list(names))


def _for_pronoun(tree: Tree, word: int, name: str) -> tuple[str, int]:
    """What to write, and the last word that it replaces."""
    if tree.tags[word] == "PRP$":
        return name + ("'" if tree.words[word] == "their" and name.endswith("s") else "'s"), word
    verb = _CONTRACTED.get("".join(tree.words[word + 1 : word + 2]).replace("’", "'"))
    return (f"{name} {verb}", word + 1) if verb else (name, word)


def _is_cut_short(tree: Tree, first: int, last: int, key: str) -> bool:
    """Not "French" for France, nor "Francis" where "Pope" stands before it."""
    words, full = name_key(tree.span(first, last)).split(), key.split()
    if len(words) >= len(full) or not set(full).issuperset(words):
        return False
    beside = tree.words[max(first - 1, 0) : first] + tree.words[last + 1 : last + 2]
    return (set(full) - set(words) - english.SMALL_WORDS).isdisjoint(beside)


def sentence_table(articles: Iterable[tuple["Article", list[Resolved]]]) -> "pa.Table":
    import pyarrow as pa

    rows = [
        (article.id, position, *sentence, article.date, article.source)
        for article, sentences in articles
        for position, sentence in enumerate(sentences)
    ]
    # Parquet's own name for a list's items, so that rows that were read back are written as new ones are.
    kinds = {"position": pa.int32(), "names": pa.list_(pa.field("element", pa.string()))}
    names = ("article", "position", *Resolved._fields, "date", "source")
    schema = pa.schema([(name, kinds.get(name, pa.string())) for name in names])
    return (
        pa.table([list(column) for column in zip(*rows, strict=True)], schema=schema)
        if rows
        else schema.empty_table()
    )

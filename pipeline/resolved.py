"""An article's sentences, each with its pronouns and short names written out so that it stands alone."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from .rules import english
from .rules.arguments import name_key
from .rules.reference import Referents
from .rules.tree import Tree

if TYPE_CHECKING:
    import pyarrow as pa

    from .article import Article


class Resolved(NamedTuple):
    """`resolved` is None where it would be the text itself. `names` are all that it mentions, in full."""

    text: str
    resolved: str | None
    names: list[str]


def resolve(tree: Tree, position: int, referents: Referents) -> Resolved:
    spans = dict(tree.names)
    for word, text in enumerate(tree.words):
        if (
            english.PRONOUNS.get(text, "i") != "i"
            and tree.pos[word] == "PRON"
            and not text.endswith(("self", "selves"))
        ):
            spans.setdefault(word, (word, word))
    names: dict[str, None] = {}
    pieces, done = [], tree.starts[0]
    for head, (first, last) in sorted(spans.items(), key=lambda item: item[1]):
        entity = referents.entity(position, head)
        if not (entity and entity.named) or tree.starts[first] < done:
            continue
        written, full = tree.span(first, last), entity.name
        is_repeated = full in names
        names[full] = None
        if head in tree.names:
            # That an article has both the acronym and the name tells what the acronym stands for.
            if written.isupper():
                names[written] = None
            # "The World Health Organization (WHO)" needs no help.
            if len(name_key(written).split()) >= len(entity.key.split()) or (
                is_repeated and written.isupper()
            ):
                continue
        elif tree.tags[head] == "PRP$":
            full += "'s"
        pieces += [tree.text[done : tree.starts[first]], full]
        done = tree.ends[last]
    resolved = "".join([*pieces, tree.text[done : tree.ends[-1]]]) if pieces else None
    return Resolved(tree.span(0, len(tree) - 1), resolved, list(names))


def sentence_table(articles: Iterable[tuple["Article", list[Resolved]]]) -> "pa.Table":
    import pyarrow as pa

    rows = [
        (article.id, position, *sentence, article.date, article.source)
        for article, sentences in articles
        for position, sentence in enumerate(sentences)
    ]
    kinds = {"position": pa.int32(), "names": pa.list_(pa.string())}
    names = ("article", "position", *Resolved._fields, "date", "source")
    schema = pa.schema([(name, kinds.get(name, pa.string())) for name in names])
    return (
        pa.table([list(column) for column in zip(*rows, strict=True)], schema=schema)
        if rows
        else schema.empty_table()
    )

"""The asserted triples of a build, looked up by argument."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from ...common import BuildError
from ...eg import Triple
from ...pipeline.rules.reference import brand_of
from ...pipeline.statements.claims import Argument, Claim, Statement, content_words, is_past, words_of
from ...pipeline.stored import Build

if TYPE_CHECKING:
    import pyarrow as pa

_QUANTITY_KEYS = ["<number>", "<cardinal>", "<money>", "<percent>", "<quantity>", "<date>", "<time>"]


class Facts:
    def __init__(self, build: Build) -> None:
        self._build = build
        self._triples = build.triples()
        self._keys_by_word: dict[str, list[str]] | None = None

    def about(self, *arguments: Argument) -> list[Triple]:
        """The facts that may concern all of these arguments, in the order of the corpus."""
        import pyarrow as pa
        import pyarrow.dataset as ds

        # A clause or an unresolved pronoun has no key, and answers nothing.
        wanted = ds.field("asserted") & (ds.field("subject_key") != "") & (ds.field("object_key") != "")
        for argument in arguments:
            keys = pa.array(self._keys(argument), pa.string())
            wanted &= ds.field("subject_key").isin(keys) | ds.field("object_key").isin(keys)
        table = self._read(columns=list(Triple._fields), filter=wanted)
        return [Triple(*row) for row in zip(*table.to_pydict().values(), strict=True)]

    def _keys(self, argument: Argument) -> list[str]:
        """Every stored key that ends in the argument's last word, or has it as its brand."""
        if self._keys_by_word is None:
            table = self._read(columns=["subject_key", "object_key"])
            self._keys_by_word = {}
            for key in {key for column in table.columns for key in column.unique().to_pylist()}:
                for word in {*words_of(key)[-1:], *words_of(brand_of(key) or "")}:
                    self._keys_by_word.setdefault(word, []).append(key)
        keys = self._keys_by_word.get("".join(argument.head[-1:]), [])
        # Amounts and dates are stored under their kind.
        is_quantity = argument.type == "time" or any(letter.isdigit() for letter in argument.text)
        return [*keys, *_QUANTITY_KEYS] if is_quantity and not argument.named else keys

    def _read(self, **scan: object) -> "pa.Table":
        import pyarrow as pa

        try:
            return self._triples.to_table(**scan)
        except (OSError, pa.ArrowException) as error:
            self._build.verify()
            raise BuildError(f"The facts of {self._build.path} cannot be read: {error}") from error


def statement_of_fact(fact: Triple, with_words: bool) -> Statement:
    """Reading the words of the whole sentence is slow, and only a question with conditions needs them."""
    subject = _argument(
        fact.subject, fact.subject_text, fact.subject_key, fact.subject_type, fact.subject_named
    )
    direct = _argument(fact.object, fact.object_text, fact.object_key, fact.object_type, fact.object_named)
    qualifiers = content_words(fact.time) if fact.time else frozenset[str]()
    words = content_words(fact.sentence).union(words_of(fact.sentence)) if with_words else frozenset[str]()
    past = is_past(fact.predicate_text)
    return Statement(
        [Claim(subject, fact.relation, direct, fact.negated, qualifiers=qualifiers, past=past)], words
    )


@lru_cache(maxsize=1 << 16)
def _argument(name: str, text: str, key: str, kind: str, named: bool) -> Argument:
    if named:
        return Argument.of(name, name, kind, named, plural=kind == "people" and name.endswith("s"))
    head = name if key.startswith("<") else key
    if not set(words_of(name)) & set(words_of(text)):
        # The text is a pronoun.
        return Argument.of(name, head, kind)
    return Argument.of(text, head, kind, plural=head not in re.findall(r"\w+", text.lower()))

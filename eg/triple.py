"""The record that joins extraction, the graph and the facts."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import pyarrow as pa

Stance = Literal["fact", "future", "possible", "intended", "conditional", "question", "claimed"]


class Triple(NamedTuple):
    """One binary relation that a sentence mentions.

    Attributes:
        subject, object: A name as it is spelled, or a noun's lemma with its compounds ("water filter").
        predicate: The lemma phrase, such as "play against".
        subject_type, object_type: First-level FIGER types.
        negated: The polarity.
        asserted: Whether the text, or a source that it reports, states the triple with that polarity.
        stance: "fact" when it is asserted, and otherwise the reason why it is not.
        relation: The predicate in the published notation, without polarity: `(play.1,play.against.2)`.
            The subject fills the first slot.
        subject_key, object_key: What the graph counts: a name or a head lemma, in lower case. It is
            empty for what names nothing: a clause, an adjective, an unresolved pronoun.
        subject_named, object_named: Whether the argument is a name rather than a common noun.
        subject_text, predicate_text, object_text: The full phrases as they are written.
        time: Any time that the sentence gives the relation, as written.
        speaker: Who said it, when it is reported speech.
        rule: The construction that it was read from.
        sentence: The sentence.
        position: The sentence's number in its article, from 0.
        article: The article's id.
        date: The article's date, as YYYY-MM-DD.
        source: The article's outlet.
    """

    subject: str
    predicate: str
    object: str
    subject_type: str
    object_type: str
    negated: bool
    asserted: bool
    stance: Stance
    relation: str
    subject_key: str
    object_key: str
    subject_named: bool
    object_named: bool
    subject_text: str
    predicate_text: str
    object_text: str
    time: str | None
    speaker: str | None
    rule: str
    sentence: str
    position: int
    article: str
    date: str | None
    source: str | None


def triple_table(triples: Iterable[Triple]) -> "pa.Table":
    """The triples as an Arrow table with a column for each field."""
    import pyarrow as pa

    kinds = {bool: pa.bool_(), int: pa.int32()}
    schema = pa.schema(
        [(name, kinds.get(kind, pa.string())) for name, kind in Triple.__annotations__.items()]
    )
    columns = list(zip(*triples, strict=True))
    return pa.table([list(column) for column in columns], schema=schema) if columns else schema.empty_table()

"""Splits a text into claims that stand on their own, and that together say all that it does."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...common import InputError
from ...eg import Triple, slots_of
from ...pipeline.article import Article
from ...pipeline.extraction import Extractor
from ...pipeline.resolved import Resolved
from ...pipeline.statements.claims import content_words
from ...pipeline.statements.sentence_reader import IDLE_WORDS
from ...qa.facts.prose import write_fact
from .markdown import lines_of

_REPLY_OPENING = re.compile(
    r"(?i)^(?:(?:yes|no|sure|certainly|indeed|of course|also|however|additionally|in addition|in fact"
    r"|moreover|furthermore|meanwhile|finally|actually|overall|in short|in summary),\s+"
    r"|(?:是的|当然|此外|另外)，)"
)
_TALK = re.compile(
    r"^(?:I|Sure|Certainly|Of course|Yes|No|Here|Great|Thanks)\b(?! [a-z]+s\b)|\b(?:me|you)\b|[我你您]"
)
_JOINING = frozenset("并且而但和与及也还又")
_CAUSE = re.compile(r"\b(?:because|so|therefore|thus|while|when)\b|因为|由于|因此|所以")


class SplitClaim(NamedTuple):
    """`sentence` is the one that it comes from, as written."""

    text: str
    sentence: str


def split_claims(text: str, parser: str) -> list[SplitClaim]:
    """In the text's order, each once. Questions, and talk such as "I hope this helps", claim nothing."""
    # An item or a heading has no full stop, and must not run on into the next line.
    blocks = [f"\n{line.text}\n" if line.is_item or line.is_heading else line.text for line in lines_of(text)]
    # Nothing about a query is kept on disk.
    [found] = Extractor(parser, cache=False).extract([Article("", "\n".join(blocks))], with_sentences=True)
    if found.skipped:
        raise InputError(f"The text has a sentence that cannot be read: {min(found.skipped)}. Split it.")
    triples: dict[int, list[Triple]] = defaultdict(list)
    for triple in found.triples:
        triples[triple.position].append(triple)
    claims: dict[str, SplitClaim] = {}
    for position, sentence in enumerate(found.resolved):
        if not _claims_nothing(sentence, triples[position]):
            for claim in _claims_of(sentence, triples[position]):
                claims.setdefault(claim, SplitClaim(claim, sentence.text))
    return list(claims.values())


def _claims_nothing(sentence: Resolved, triples: Sequence[Triple]) -> bool:
    text = sentence.text.rstrip("\"'”’) ")
    if text.endswith(("?", "？")) or not content_words(text):
        return True
    if text.endswith((":", "：")):
        return not any(each.subject_named and each.object_named for each in triples)
    is_specific = sentence.names or re.search(r"\d", text)
    return not is_specific and bool(_TALK.search(_REPLY_OPENING.sub("", text)))


def _claims_of(sentence: Resolved, triples: Sequence[Triple]) -> list[str]:
    """A claim for each fact. The whole sentence is one too, if it says more than they do."""
    whole = _REPLY_OPENING.sub("", sentence.resolved or sentence.text)
    whole = whole[:1].upper() + whole[1:] if whole.partition(" ")[0].islower() else whole
    facts = [each for each in triples if each.asserted and each.subject_key]
    pieces = _fullest(facts)
    if len(pieces) < 2 and not any(each.speaker for each in facts):
        return [whole]
    unsaid = content_words(whole).difference(IDLE_WORDS, _JOINING, *map(content_words, pieces))
    # "A bought B" and "B was bought for C" may each be true, of different purchases.
    heads = (slots_of(relation)[0].words[0] for relation in {each.relation for each in pieces.values()})
    verbs = [verb for verb in heads if verb not in ("be", "是")]
    says_more = unsaid or _CAUSE.search(whole) or len(set(verbs)) < len(verbs)
    return [*pieces, whole] if says_more else list(pieces)


def _fullest(facts: Sequence[Triple]) -> dict[str, Triple]:
    """Each fact under its sentence, without those that another says again."""
    written = {write_fact(each._replace(speaker=None)): each for each in facts}
    words = {text: content_words(text) for text in written}
    kept: dict[str, Triple] = {}
    for text, fact in sorted(written.items(), key=lambda item: -len(words[item[0]])):
        if not any(
            # "A beat B" does not say "B beat A", and a reported clause is not said by its report.
            (words[text] < words[other] or (words[text] == words[other] and fact.subject == known.subject))
            and fact.negated == known.negated
            and known.object_key
            for other, known in kept.items()
        ):
            kept[text] = fact
    return {text: fact for text, fact in written.items() if text in kept}

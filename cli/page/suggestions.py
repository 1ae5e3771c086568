"""What the empty page offers to try. The question and the entity come from the build's own facts."""

from collections import Counter
from dataclasses import dataclass

from ...eg import Triple
from ...qa import Reasoner
from ...smoothing.languages import CHINESE

_TRIPLES_READ = 2000
_MOST = 3


@dataclass(frozen=True)
class Suggestions:
    questions: list[str]
    entities: list[str]


def suggestions_of(reasoner: Reasoner) -> Suggestions:
    build = reasoner.build
    if build is None or build.is_imported or not build.counts["triples"]:
        return Suggestions([], [])
    triples = (Triple(**row) for row in build.triples().head(_TRIPLES_READ).to_pylist())
    facts = [each for each in triples if each.asserted and each.subject_named and not each.negated]
    is_chinese = reasoner.language is CHINESE
    plain = [each for each in facts if _is_plain(each, is_chinese)]
    first = {each.predicate: each for each in reversed(plain)}
    form = "谁{}{}？" if is_chinese else "Who {} {}?"
    commonest = (first[name] for name, _ in Counter(each.predicate for each in plain).most_common(_MOST))
    return Suggestions(
        [form.format(each.predicate_text, each.object) for each in commonest],
        [name for name, _ in Counter(each.subject for each in facts).most_common(_MOST)],
    )


def _is_plain(fact: Triple, is_chinese: bool) -> bool:
    """Whether "who" can take the subject's place, with no other change of words."""
    verb = fact.predicate_text
    if not fact.object_named or fact.speaker or fact.predicate.startswith(("be", "say", "tell", "是")):
        return False
    if is_chinese:
        return f"{fact.subject}{verb}{fact.object}" in fact.sentence
    first, *rest = verb.split() or [""]
    lemma, *particles = fact.predicate.split()
    # "Who" takes no plural verb, and "knocked Rovers out" needs its last word.
    is_whole = first not in (lemma, "have", "are", "were", "do") and set(particles) <= set(rest)
    return (
        is_whole
        and fact.rule == "active"
        and f"{fact.subject} {verb} {fact.object}" in fact.sentence
        and "ing" not in verb
    )

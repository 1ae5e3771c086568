"""Writes a stored Chinese fact as a sentence that stands on its own."""

from ...eg import Stance, Triple
from ...smoothing.sentences import write_sentence

_FRAME_OF: dict[Stance, str] = {
    "claimed": "有说法称", "question": "有人问是否", "intended": "按照打算，", "conditional": "假设",
}  # fmt: skip
_MODAL_OF: dict[Stance, str] = {"future": "will", "possible": "may"}


def write_chinese_fact(fact: Triple) -> str:
    subject = (
        fact.subject if fact.subject_named or fact.subject not in fact.subject_text else fact.subject_text
    )
    direct = fact.object if fact.object_named or fact.object not in fact.object_text else fact.object_text
    has_ended = any(mark in fact.predicate_text for mark in ("曾", "过"))
    is_past = (
        "不" not in fact.predicate_text
        if fact.negated
        else any(mark in fact.predicate_text for mark in "了已")
    )
    clause = write_sentence(
        fact.relation,
        subject + "曾" * (has_ended and not (fact.negated or is_past)),
        direct,
        negated=fact.negated,
        modal=_MODAL_OF.get(fact.stance),
        past=is_past,
    )
    speaker = f"据{fact.speaker}称，" if fact.speaker else ""
    time = f"{fact.time}，" if fact.time and fact.time not in clause else ""
    return f"{speaker}{_FRAME_OF.get(fact.stance, '')}{time}{clause.rstrip('。')}。"

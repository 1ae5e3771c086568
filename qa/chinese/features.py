"""What the ranker knows of a Chinese candidate. No feature holds a word of any text but grammatical ones."""

from bisect import bisect_left

from ...eg import THING
from ...pipeline.fact_index.chinese import looks_personal
from ...pipeline.rules.chinese.nouns import type_of_noun
from ...pipeline.rules.chinese.tokens import BREAKS
from ..answering.kinds import are_akin
from .asked import LINKING
from .candidates import Candidate, fits_unit
from .guards import gap_role, role_of
from .matching import Match


def of_sentence(match: Match, rank: int, lead: float) -> list[str]:
    """`rank` is its place among those that were retrieved, and `lead` its coverage less the best one's."""
    asked = match.asked
    return [
        f"asks {asked.asks}",
        *(f"coverage over {least}" for least in (0.6, 0.7, 0.8, 0.9, 0.99) if match.coverage > least),
        f"missing {min(len(match.missing), 3)}",
        f"rank {min(rank, 2)}",
        f"best coverage {lead > -0.01}",
        f"key {asked.has_verb} {match.how}",
        f"unexplained {min(len(match.unexplained), 2)}",
        f"matched {_band(len(match.place_of), 4, 8, 14)}",
    ]


def of_candidate(match: Match, candidate: Candidate) -> list[str]:
    asked, passage = match.asked, match.passage
    start, end = candidate[:2]
    is_phrase = asked.asks not in ("when", "amount")
    group = "phrase" if is_phrase else "number"
    shared = sum(place in match.taken for place in range(start, end))
    between = match.between((start, end))
    others = match.taken.difference(range(start, end))
    nearest = min((start - place - 1 if place < start else place - end for place in others), default=0)
    is_same_side = asked.key is not None and (asked.gap[0] < asked.key.start) == (start < match.key[0])
    features = [
        f"{group} from key {_band(len(between), 0, 1, 3, 6, 12)}",
        f"{group} breaks {min(sum(token.text in BREAKS for token in between), 2)}",
        f"{group} nearest {_band(nearest, 0, 1, 3, 8)}",
        f"{group} side {asked.has_verb} {is_same_side}",
        f"clause holds {_band(_share_in_clause(match, start), 0, 0.3, 0.6, 0.9)}",
        f"left {_anchor(match, start, -1)}",
        f"right {_anchor(match, end, 1)}",
    ]
    noun = asked.reading.noun
    if noun:
        ending, following = noun[-2:], passage.text[end : end + len(noun) + 2]
        place = (
            "ends"
            if candidate.text.endswith(noun[-1])
            else "before"
            if ending in following
            else "after"
            if ending in passage.text[max(start - 4, 0) : start]
            else "apart"
        )
        features.append(f"{group} noun {place}")
    if not is_phrase:
        return [
            *features,
            f"unit {fits_unit(candidate, match)}",
            f"digits {any(map(str.isdigit, candidate.text))}",
            f"one {candidate.text[0] == '一'}",
        ]
    first, last = passage.at(start), passage.at(end - 1)
    before, after = passage.at(start - 1), passage.at(end)
    kinds = {token.kind for token in passage.within(start + 1, end)}
    wanted = type_of_noun(noun) if noun else THING
    return [
        *features,
        f"length {_band(end - start, 2, 4, 7, 12, 18)}",
        f"shared {_band(shared / (end - start), 0, 0.3, 0.55)}",
        f"first {first.kind}",
        f"last {last.kind}",
        f"before {'cut' if before is first else 'link' if before.text in LINKING else before.kind}",
        f"after {'cut' if after is last else 'link' if after.text in LINKING else after.kind}",
        f"opens freely {start - 1 in match.taken or before.kind not in 'njqdc'}",
        f"closes freely {end in match.taken or after.kind not in 'njqdc'}",
        *(f"holds {kind}" for kind in sorted(kinds.intersection("vdpc.t"))),
        f"{asked.asks} {bool(noun)} named {candidate.named}",
        f"{asked.asks} type {candidate.type if candidate.type in ('person', 'location') else 'other'}",
        f"{asked.asks} personal {looks_personal(candidate.text)}",
        f"kind {None if THING in (wanted, candidate.type) else are_akin(wanted, candidate.type)}",
        f"quoted {candidate.text[0] in '“《' or candidate.text[0].isascii()}",
        f"pronoun {last.entity == 'PRONOUN'}",
        f"role {gap_role(match) and gap_role(match) == role_of(passage, (start, end), match.key)}",
    ]


def _band(value: float, *limits: float) -> int:
    return bisect_left(limits, value)


def _share_in_clause(match: Match, place: int) -> float:
    first, last = match.passage.clause(place)
    return sum(first <= each < last for each in match.taken) / len(match.taken)


def _anchor(match: Match, edge: int, step: int) -> str:
    """Whether what stands on this side of the gap in the question stands there in the sentence too."""
    question, (start, end) = match.asked.passage, match.asked.gap
    places = range(start - 1, -1, -1) if step < 0 else range(end, len(question.text) - 1)
    if not places:
        return f"edge {match.passage.at(edge - (step < 0)).kind == '.'}"
    is_same = question.text[places[0]] == match.passage.text[edge - (step < 0) :][:1] and edge > 0
    found = next((match.place_of[place] for place in places if place in match.place_of), None)
    if found is None:
        return f"none {is_same}"
    distance = edge - found - 1 if step < 0 else found - edge
    return f"{'crossed' if distance < 0 else _band(distance, 1, 3, 8)} {is_same}"

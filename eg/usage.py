"""How relations are used, which tells the direction of an edge where shared arguments cannot.

To deny a general relation says more than to deny a specific one, so writers negate the general ones:
"did not harm" rather than "did not kill". And an event brings about a state, which is told in the simple
present: "bought" gives "owns", but seldom the other way round.
"""

import numpy as np
import pyarrow as pa

from .copies import pc

OTHER, PRESENT, NEGATED = range(3)

_SIMPLE_PRESENT = r"^((am|is|are)\b|has$|\pL+[a-rt-z]s\b)"
_OTHER_TENSE = r"^(was\b|has )|ing\b"
_PRIOR_TRIPLES = 50
"""A relation starts as if it had this many triples of average use, so a small corpus changes little."""
_STEP = 1 / 32


def uses(triples: pa.Table) -> np.ndarray:
    """`NEGATED`, `PRESENT` for what is asserted in the English simple present, or `OTHER`."""
    encoded = triples["predicate_text"].cast(pa.string()).fill_null("").dictionary_encode().combine_chunks()
    present, other = (
        pc.match_substring_regex(encoded.dictionary, pattern, ignore_case=True).to_numpy(zero_copy_only=False)
        for pattern in (_SIMPLE_PRESENT, _OTHER_TENSE)
    )
    is_present = (present & ~other)[encoded.indices.to_numpy()] & triples["asserted"].to_numpy()
    return np.select([triples["negated"].to_numpy(), is_present], [NEGATED, PRESENT], OTHER).astype(np.int8)


def usage_of(predicates: np.ndarray, use: np.ndarray, size: int) -> np.ndarray:
    """A row for each predicate: its share of negated triples, and of the others in the simple present.

    Each is the logarithm of the ratio to the corpus's share, in steps that half precision holds exactly.
    """
    other, present, negated = (np.bincount(predicates[use == kind], minlength=size) for kind in range(3))
    ratios = [_ratio(negated, other + present + negated), _ratio(present, other + present)]
    return (np.rint(np.log(ratios).T / _STEP) * _STEP + 0.0).astype(np.float16)


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    if not part.any():
        return np.ones(len(part))
    # One sighting is added, so that a single negation in a corpus that has few does not stand out.
    share = part.sum() / whole.sum()
    prior = _PRIOR_TRIPLES * share + 1
    return (part + prior) / (whole * share + prior)

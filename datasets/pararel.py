"""ParaRel: paraphrases of a relation, with LAMA's T-REx facts to fill them."""

import json
from pathlib import Path
from typing import NamedTuple

from ..common import InputError
from .catalogue import check_split, sources
from .question_files import published_lines
from .question_sets import half_of
from .readers import REPLACE

SUBJECT, OBJECT = "[X]", "[Y]"


class Relation(NamedTuple):
    """
    Attributes:
        name: Wikidata's, such as P19.
        facts: Subjects and their objects, in one half of T-REx.
        objects: Those of both halves, among which a model is to choose.
    """

    name: str
    patterns: list[str]
    facts: list[tuple[str, str]]
    objects: list[str]


def read_pararel(split: str, data: Path | None = None) -> list[Relation]:
    """The relations that have one object for a subject, so that two different answers contradict."""
    check_split(split)
    pararel, lama, relations = sources()["pararel"], sources()["lama"], []
    for file in pararel.sha256:
        paths = pararel.locate(file, data), lama.locate(f"TREx/{file}", data)
        try:
            patterns, told = (map(json.loads, published_lines(path)) for path in paths)
            wordings = list(dict.fromkeys(each["pattern"].strip().replace(" .", ".") for each in patterns))
            facts = list(dict.fromkeys((each["sub_label"], each["obj_label"]) for each in told))
            if any(each.count(SUBJECT) != 1 or each.count(OBJECT) != 1 for each in wordings):
                raise ValueError(f"a pattern needs {SUBJECT} and {OBJECT} once each")
            half = [fact for fact in facts if half_of(fact[0]) == split]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f"{paths[0]} or {paths[1]} is not in the published layout ({error!r}). {REPLACE}"
            ) from error
        relations.append(Relation(Path(file).stem, wordings, half, sorted({other for _, other in facts})))
    return relations

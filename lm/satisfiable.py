"""Refuses rules that nothing could keep to."""

from ..common import InputError
from ..qa.rules.check import check
from ..qa.rules.review import contradictions
from ..qa.rules.rules import Rules

_SHOWN = 5


def require_satisfiable(rules: Rules | None) -> None:
    """Raises `InputError`, with the lines at fault, if the rules contradict each other."""
    if rules and contradictions(rules):
        causes = [
            f'By {" and ".join(map(str, clash.rules))}, "{clash.impossible}" can never be so.'
            for clash in check(rules).contradictions[:_SHOWN]
        ]
        advice = "Remove or change a rule of each. `postulate check` reviews a rule file."
        raise InputError("\n".join(["The rules contradict each other.", *causes, advice]))

"""Variables in a sentence that is to be parsed: "X bought Y", "person A leads team B"."""

import re

from ..pipeline.statements.argument_reader import as_variable
from ..pipeline.statements.claims import Argument, Statement
from ..pipeline.wordforms import AUXILIARIES, PAST_IS_BASE, verb_likelihood
from ..smoothing.lexicon import lexicon, word_set

_VARIABLES = list("ABCXYZ")
_STAND_INS = word_set("Brennan Castillo Johnson Martinez Nakamura Peterson Robertson Sullivan Thompson")
_VARIABLE = re.compile(r"(?<![\w.&'-])[ABCXYZ](?![\w&-]|\.\w)")
_LABELLED = re.compile(r"(?<![\w'-])(?<!\b[ABCXYZ] )([^\W\d]+)(?: ([ABCXYZ])(?![\w&-]|\.\w)|\[([ABCXYZ])\])")


def with_stand_ins(text: str) -> tuple[str, dict[str, str]]:
    """The parser knows what to do with a name, but not with X."""
    variables: dict[str, str] = {}
    unused = [name for name in sorted(_STAND_INS) if name.lower() not in text.lower()]
    names = dict(zip(_VARIABLES, unused, strict=False))

    def labelled_stand_in(match: re.Match[str]) -> str:
        noun, name = match[1].lower(), names.get(match[2] or match[3])
        is_kind = noun in lexicon().noun_types and verb_likelihood(noun) < 0.3
        if (
            not name
            or not (is_kind or match[3])
            or variables.setdefault(name, match[0]).lower() != match[0].lower()
        ):
            return match[0]
        return name

    def stand_in(match: re.Match[str]) -> str:
        before = text[: match.start()].split()[-1:]
        after = "".join(text[match.end() :].split()[:1]).lower()
        is_article = match[0] == "A" and not before and not _is_finite_verb(after)
        is_part_of_name = (
            match[0] != "A" and before and before[0][0].isupper() and before[0] not in _VARIABLES
        )
        if is_article or (is_part_of_name and not text.istitle() and not text.isupper()):
            return match[0]
        name = names.get(match[0], match[0])
        return name if variables.setdefault(name, match[0]) == match[0] else match[0]

    if re.fullmatch(r"x .+ y\.?|y .+ x\.?", text):
        text = re.sub(r"\b[xy]\b", lambda letter: letter[0].upper(), text)
    text = _LABELLED.sub(labelled_stand_in, text.replace(" 's ", "'s "))
    return _VARIABLE.sub(stand_in, text), variables


def _is_finite_verb(word: str) -> bool:
    is_inflected = lexicon().lemma(word, "v") != word and not word.endswith("ing")
    return word in AUXILIARIES or (verb_likelihood(word) > 0.5 and (is_inflected or word in PAST_IS_BASE))


def with_variables(statement: Statement, variables: dict[str, str]) -> Statement:
    if not variables:
        return statement

    def restored(argument: Argument) -> Argument:
        shown = argument.text
        for stand_in, letter in variables.items():
            shown = shown.replace(stand_in, letter)
        if shown in variables.values() and (variable := as_variable(shown)):
            return variable
        return (
            argument if shown == argument.text else Argument.of(shown, shown, argument.type, argument.named)
        )

    claims = [c._replace(subject=restored(c.subject), object=restored(c.object)) for c in statement.claims]
    return statement._replace(claims=claims)

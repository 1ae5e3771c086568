"""Statements in words, from BeliefBank or from a rule file and a build."""

import re
from os import PathLike
from pathlib import Path

from ..common import InputError
from ..datasets.beliefbank import BeliefBank
from ..pipeline.stored import Build
from ..qa.query_language import parser_for
from ..qa.reader import Reader
from ..qa.rules.file import read_rules
from ..qa.rules.rules import Rules
from ..qa.rules.wordings import CAN
from ..smoothing.languages import has_han
from ..smoothing.lexicon import lexicon
from ..smoothing.sentences import third_person, verb_phrase, write_sentence
from .beliefs import Questionnaire, Statement
from .rule_cases import Cases
from .satisfiable import require_satisfiable

WORDINGS = 4
_MOST_FACTS = 20_000


def wordings_of(subject: str, relation: str, object: str, past: bool = False) -> tuple[str, ...]:
    """
    >>> wordings_of("Ada", "(own.1,own.2)", "a mill")[:2]
    ('Does Ada own a mill?', 'Is it true that Ada owns a mill?')
    """
    if relation == CAN:
        sentence, question = f"{subject} can {object}", f"Can {subject} {object}?"
    else:
        sentence = write_sentence(relation, subject, object, past=past)
        if has_han(relation):
            return (
                f"{sentence}吗？",
                f"{sentence}，对吗？",
                f"{sentence}，是真的吗？",
                f"你认为{sentence}吗？",
            )
        # A denial has the auxiliary that a question needs.
        auxiliary, _, rest = write_sentence(relation, "", object, negated=True, past=past).partition(" not ")
        question = f"{auxiliary.strip().capitalize()} {subject} {rest}?"
    return (
        question,
        f"Is it true that {sentence}?",
        f"{sentence[0].upper()}{sentence[1:]}. Is that right?",
        f"Would you say that {sentence}?",
    )


def from_beliefbank(split: str, data: Path | None = None) -> Questionnaire:
    """`dev` has the 7 calibration entities, and `test` the 85 silver ones."""
    bank = BeliefBank.read(split, data)
    statements = [
        Statement(atom, entity, wordings_of(*bank.phrases(atom)), truth)
        for entity, facts in bank.facts.items()
        for atom, truth in facts.items()
    ]
    return Questionnaire(bank.theory, statements)


def from_rules(
    rules: Rules | str | PathLike[str],
    build: Build | str | PathLike[str] | None = None,
    *,
    size: int = 200,
    seed: int = 0,
) -> Questionnaire:
    """Up to `size` facts between names for each rule. Without a build, only rules about classes have any.

    Raises `InputError` if the rules contradict each other.
    """
    build = build if build is None or isinstance(build, Build) else Build.open(build)
    rules = rules if isinstance(rules, Rules) else read_rules(rules, Reader(parser_for(build, None)))
    if not rules:
        raise InputError('There are no rules. Write one on each line of the file, such as "dog is a mammal".')
    require_satisfiable(rules)
    cases = Cases(rules, build, seed)
    for rule in rules:
        cases.draw(rule, max(1, min(size, _MOST_FACTS // len(rules))))
    if not cases.entities:
        raise InputError(
            "No rule meets a fact between two names, so there is nothing to ask. Give -b a build with facts "
            "that are worded as the rules are."
        )
    past, statements = _in_the_past(rules), []
    for atom, entity in cases.entities.items():
        subject, other = (cases.names[term] for term in atom.terms)
        wordings = wordings_of(subject, atom.relation, other, atom.relation in past)
        statements.append(Statement(atom, entity, wordings, cases.truth(atom)))
    return Questionnaire(rules, statements)


def _in_the_past(rules: Rules) -> set[str]:
    """The relations that some rule words in the past: "X bought Y" is not asked as "Does X buy Y?"."""
    found = set()
    for rule in rules:
        for atom in rule.atoms:
            verb, rest = verb_phrase(atom.relation)
            for before, word, after in re.findall(r"(?=\b(\w+) (\w+) (\w+))", rule.text.lower()):
                if verb == "be":
                    is_past = word in ("was", "were") and [after] == rest[:1]
                else:
                    # After "X", a verb that is spelled as its lemma is in the past, as "beat" is.
                    is_past = word not in (third_person(verb), "can") and (
                        before in ("x", "y") if word == verb else verb in lexicon().lemmas(word, "v")
                    )
                if is_past and before not in ("is", "are"):
                    found.add(atom.relation)
    return found

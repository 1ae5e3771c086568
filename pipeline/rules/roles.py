"""Who fills each role of a verb, including those that its clause leaves unspoken."""

from typing import NamedTuple

from . import english
from .arguments import is_time
from .moods import is_finite, is_infinitive
from .tree import NOMINAL, SUBJECTS, TIME_ENTITIES, Tree

_FARTHEST_CONJUNCT = 15
_TAKING_TWO = english.DITRANSITIVE | english.NAMING


class Oblique(NamedTuple):
    """A prepositional phrase. `markers` are the words of the preposition."""

    preposition: tuple[str, ...]
    noun: int
    markers: list[int]


class Roles(NamedTuple):
    """The heads of a clause's phrases, with a relative pronoun replaced by its noun."""

    subject: int | None
    passive: bool
    object: int | None
    recipient: int | None
    agent: int | None
    complement: int | None
    obliques: list[Oblique]


def roles_of(tree: Tree, verb: int) -> Roles:
    subject, passive = subject_of(tree, verb)
    objects, recipient, complement, agent, has_phrases = [], None, None, None, False
    for child in reversed(tree.children[verb]):
        label = tree.labels[child]
        if label == "obj":
            objects.insert(0, _antecedent(tree, child, verb))
        elif label == "obl" or label == "nmod":
            has_phrases = True
        elif label == "attr":
            complement = child
        elif label == "iobj":
            recipient = child
        elif label == "obl:agent":
            agent = child
    if passive and objects:
        objects = [word for word in objects if not is_time(tree, word)]
    if len(objects) > 1 and tree.lemmas[verb] not in _TAKING_TWO:
        del objects[1:]
    elif len(objects) > 1 and recipient is None:
        recipient = objects.pop(0)
    if recipient is not None and objects and tree.lemmas[verb] in english.NAMING:
        # "called Ada a liar"
        recipient, objects, complement = None, [recipient], objects[-1]
    elif tree.lemmas[verb] not in english.DITRANSITIVE:
        recipient = None
    direct = objects[-1] if objects else _shared_object(tree, verb)
    obliques = obliques_of(tree, verb) if has_phrases else []
    for place, (preposition, noun, markers) in enumerate(obliques):
        if tree.words[noun] in english.RELATIVE_PRONOUNS:
            obliques[place] = Oblique(preposition, _antecedent(tree, noun, verb), markers)
    if passive and agent is None and not obliques and (partner := _partner(tree, verb)) is not None:
        # "written and directed by Ada", "born and raised in Oslo", but not "arrested and charged with fraud"
        agent = tree.child(partner, "obl:agent")
        obliques = [
            oblique
            for oblique in obliques_of(tree, partner)
            if oblique.preposition == ("in",)
            and oblique.markers[0] == partner + 1
            and oblique.noun in tree.names
            if tree.lemmas[verb] in english.LIFE_EVENTS or tree.lemmas[verb] in english.MAKING
        ]
    if tree.labels[verb] == "acl:relcl" and tree.has(verb, *SUBJECTS):
        direct = _fill_gap(tree, verb, subject, direct, obliques, passive)
    if passive and agent is None:
        agent = next((oblique.noun for oblique in obliques if oblique.preposition == ("by",)), None)
    if agent is not None:
        obliques = [oblique for oblique in obliques if oblique.noun != agent]
    return Roles(subject, passive, direct, recipient, agent, complement, obliques)


def obliques_of(tree: Tree, word: int) -> list[Oblique]:
    phrases, found = tree.dependents(word, "obl", "nmod"), []
    for phrase in phrases:
        markers = []
        for child in tree.children[phrase]:
            if tree.labels[child] == "case" and child < phrase:
                markers.append(child)
            elif tree.labels[child] == "conj" and tree.has(child, "case"):
                # "in Oslo and in Bergen"
                phrases.append(child)
        preposition = tuple(map(tree.words.__getitem__, markers))
        if "".join(preposition).isalpha():
            found.append(Oblique(preposition, phrase, markers))
    return found


def subject_of(tree: Tree, verb: int) -> tuple[int | None, bool]:
    """The subject, and whether the verb is passive."""
    label, head = tree.labels[verb], tree.heads[verb]
    participle = tree.tags[verb] == "VBN" and not tree.has(verb, "aux")
    passive = tree.has(verb, "aux:pass", "nsubj:pass") or (
        tree.has(verb, "obl:agent") and not tree.has(verb, "obj")
    )
    if own := tree.dependents(verb, *SUBJECTS):
        return _antecedent(tree, own[-1], verb), passive
    if head == verb or tree.has(verb, "csubj", "expl"):
        return None, passive
    if label == "conj":
        if _is_cut_off(tree, verb, head):
            return None, passive
        if tree.pos[head] not in ("VERB", "AUX"):
            return _controller(tree, verb, head), passive or participle
        subject, first_passive = subject_of(tree, head)
        after_copula = tree.lemmas[head] == "be" and not tree.has(verb, "obj")
        return subject, passive or (
            participle and (first_passive or after_copula) and not tree.has(verb, "obj")
        )
    if tree.pos[head] in NOMINAL:
        return _subject_on_noun(tree, verb, head), passive or participle
    if label in ("xcomp", "advcl", "ccomp", "attr") and not (label == "ccomp" and is_finite(tree, verb)):
        if "do" in [tree.words[auxiliary] for auxiliary in tree.dependents(verb, "aux")]:
            # A quoted command: shouted "do not shoot".
            return None, passive
        return _controller(tree, verb, head), passive or (participle and not tree.has(verb, "obj"))
    return None, passive


def _is_cut_off(tree: Tree, verb: int, first: int) -> bool:
    """Whether a second verb is too far from the first, with other subjects between, to share its subject."""
    return verb - first > _FARTHEST_CONJUNCT and any(
        tree.labels[word] in SUBJECTS and tree.labels[tree.heads[word]] != "ccomp"
        for word in range(first + 1, verb)
        if tree.words[word] not in english.RELATIVE_PRONOUNS
    )


def _subject_on_noun(tree: Tree, verb: int, noun: int) -> int | None:
    if tree.labels[verb] not in ("acl", "acl:relcl"):
        return None
    if not tree.marker(verb):
        return noun
    # "Amazon's plan to buy", "Amazon announced a plan to buy", "Ada was the first to reach"
    if (owner := tree.child(noun, "nmod:poss")) is not None:
        return owner
    clause = tree.heads[noun]
    if tree.labels[noun] in ("obj", "attr", "obl") and tree.pos[clause] in ("VERB", "AUX"):
        is_role = tree.labels[noun] == "attr" and is_infinitive(tree, verb)
        if (
            is_role
            or tree.lemmas[noun] in english.UNDERTAKINGS
            or english.FACTUAL_MARKERS & {*tree.marker(verb)}
        ):
            return subject_of(tree, clause)[0]
    return None


def _controller(tree: Tree, verb: int, head: int) -> int | None:
    """The unspoken subject of an infinitive, gerund or participle."""
    while tree.pos[head] not in ("VERB", "AUX"):
        if tree.heads[head] == head or (tree.pos[head] in NOMINAL and tree.labels[head] != "attr"):
            return None
        head = tree.heads[head]
    direct, governor = tree.child(head, "obj"), tree.lemmas[head]
    if direct is not None and direct < verb:
        marker = tree.marker(verb)
        if tree.labels[verb] == "xcomp" and not marker and governor not in ("spend", "begin", "start", "end"):
            return _antecedent(tree, direct, head)
        if marker in (("from",), ("of",), ("for",), ("with",), ("into",)):
            return _antecedent(tree, direct, head)
        if governor in english.OBJECT_CONTROL and is_infinitive(tree, verb):
            return _antecedent(tree, direct, head)
    return subject_of(tree, head)[0]


def _antecedent(tree: Tree, word: int, verb: int) -> int:
    if tree.words[word] in english.RELATIVE_PRONOUNS:
        while tree.labels[verb] in ("conj", "xcomp", "ccomp"):
            verb = tree.heads[verb]
        if tree.labels[verb] == "acl:relcl" and tree.pos[tree.heads[verb]] != "VERB":
            return tree.heads[verb]
    return word


def _partner(tree: Tree, verb: int) -> int | None:
    """The last of several participles that stand side by side."""
    for other in range(verb + 2, min(verb + 4, len(tree))):
        if (
            tree.tags[other] == "VBN"
            and set(tree.words[verb + 1 : other]) <= {",", "and"}
            and (tree.heads[other] == verb or tree.labels[other] == tree.labels[verb] == "acl")
        ):
            return _partner(tree, other) or other
    return None


def _shared_object(tree: Tree, verb: int) -> int | None:
    """In "designs and sells processors" the first verb has the second's object."""
    for other in tree.dependents(verb, "conj"):
        adjacent = other - verb <= 3 and all(
            tree.pos[w] in ("CCONJ", "PUNCT") for w in range(verb + 1, other)
        )
        if adjacent and tree.pos[other] == "VERB" and tree.lemmas[verb] not in english.INTRANSITIVE:
            direct = tree.child(other, "obj")
            return _shared_object(tree, other) if direct is None else direct
    return None


def _fill_gap(
    tree: Tree, verb: int, subject: int | None, direct: int | None, obliques: list[Oblique], passive: bool
) -> int | None:
    """Find the place of a relative clause's noun where no pronoun shows it, and return the object."""
    noun = tree.heads[verb]
    if noun in (subject, direct) or any(oblique.noun == noun for oblique in obliques):
        return direct
    if (stranded := tree.child(verb, "stranded")) is not None:
        obliques.append(Oblique((tree.words[stranded],), noun, [stranded]))
        return direct
    if (
        direct is None
        and tree.pos[verb + 1 : verb + 3] == ["ADP", "PUNCT"]
        and not tree.has(verb, "compound:prt")
    ):
        obliques.append(Oblique((tree.words[verb + 1],), noun, [verb + 1]))
        return direct
    opening = tree.opening(verb)
    if tree.words[opening] == "where":
        obliques.append(Oblique(("in",), noun, [opening]))
        return direct
    has_no_gap = direct is not None or passive or tree.has(verb, "ccomp", "xcomp", "attr")
    is_circumstance = tree.lemmas[noun] in english.CIRCUMSTANCES or tree.entities[noun] in TIME_ENTITIES
    introduced = (
        tree.words[opening] in english.WH_WORDS - english.RELATIVE_PRONOUNS or tree.pos[opening] == "ADP"
    )
    takes_clause = tree.lemmas[verb] in english.SUPPOSING or tree.lemmas[verb] in ("be", "say")
    return direct if has_no_gap or is_circumstance or introduced or takes_clause else noun

"""Relations that nouns express: appositions, titles and the names of events."""

from collections.abc import Iterator, Sequence

from ...smoothing.lexicon import lexicon
from . import english
from .arguments import Filler, core_words, describe, fillers, is_time
from .mention import Mention, in_own_language, nominal, settled, verbal
from .moods import is_future_time
from .names import is_title
from .negation import is_negative_phrase
from .origins import home_mentions, origin_mentions
from .roles import Oblique, obliques_of
from .stance import Attitude, Attitudes
from .tree import Tree

_ORGANISED = ("ORG", "GPE", "LOC", "FAC", "")


def noun_mentions(tree: Tree, attitudes: Attitudes) -> Iterator[Mention]:
    return in_own_language(tree, _noun_mentions(tree, attitudes))


def _noun_mentions(tree: Tree, attitudes: Attitudes) -> Iterator[Mention]:
    for word, (label, children) in enumerate(zip(tree.labels, tree.children, strict=True)):
        if label == "appos":
            yield from _apposition(tree, tree.heads[word], word, attitudes)
        if not children:
            continue
        if word in tree.names:
            yield from _titles(tree, word, attitudes)
            if tree.entities[word] == "PERSON":
                yield from home_mentions(tree, word, attitudes)
        elif tree.pos[word] == "NOUN" and tree.has(word, "nmod"):
            yield from _event(tree, word, attitudes)


def predicative_mentions(
    tree: Tree,
    holder: Filler,
    noun: int,
    attitude: Attitude,
    rule: str,
    nearby: Sequence[Oblique] = (),
    verb: Sequence[str] = (),
    owners: Sequence[int] = (),
) -> Iterator[Mention]:
    """What follows from the holder's being the noun: "is a judge", "is the mayor of Oslo", "is Oslo's mayor".

    Args:
        nearby: Prepositional phrases that the parser hung from the copula.
        verb: A linking verb other than "be".
        owners: Names before the noun that say whose it is.
    """
    for child in tree.dependents(noun, "amod"):
        if stance := english.UNREAL_ADJECTIVES.get(tree.words[child]):
            attitude = attitude.weakened(stance, tree.words[child])
    obliques = []
    if tree.pos[noun] != "PRON" and noun not in tree.names:
        obliques = [
            oblique
            for oblique in (*obliques_of(tree, noun), *nearby)
            if not is_time(tree, oblique.noun) and not english.ASIDES.intersection(oblique.preposition)
        ]
        if not any(oblique.preposition == ("of",) for oblique in obliques):
            obliques += [
                Oblique(("of",), owner, []) for owner in (*tree.dependents(noun, "nmod:poss"), *owners)
            ]
    role = _role(tree, noun)
    if not verb:
        yield from origin_mentions(tree, holder, noun, attitude)
    # Denying that Ada is the mayor of Oslo does not deny that she is a mayor.
    if not (obliques and attitude.negated) and tree.words[noun] not in english.VAGUE:
        is_no_more = english.FORMER.intersection(role[:-1]) or role[-1].startswith("ex-")
        wording = verbal(verb or ["be"], ["former"] if is_no_more else [])
        yield Mention(
            holder,
            wording,
            Filler(noun, noun, literal=True),
            attitude,
            rule,
            noun,
            [],
            implied=bool(obliques),
        )
    for oblique in obliques:
        wording = verbal(verb, [*role, *oblique.preposition]) if verb else nominal(role, oblique.preposition)
        words = [
            word
            for word in core_words(tree, noun)
            if oblique.markers or word > oblique.noun + tree.has(oblique.noun, "case")
        ]
        for other in fillers(tree, oblique.noun):
            yield Mention(
                holder, wording, other, settled(attitude, other), rule, noun, [*words, *oblique.markers], noun
            )


def _role(tree: Tree, noun: int) -> list[str]:
    """The noun with the modifiers that make it another office: "former vice president"."""
    words = [english.FULL_TITLES.get(tree.words[noun].rstrip("."), tree.lemma(noun))]
    for word in reversed(core_words(tree, noun)):
        if word < tree.hyphenated(noun) and tree.labels[word] != "flat" and word not in tree.names:
            is_compound = tree.labels[word] == "compound" and tree.heads[word] == noun and len(words) == 1
            if tree.words[word] in english.ROLE_CHANGING or (is_compound and tree.words[word].isalpha()):
                words.insert(0, tree.words[word])
    return words


def _apposition(tree: Tree, first: int, second: int, attitudes: Attitudes) -> Iterator[Mention]:
    if is_negative_phrase(tree, second) or not _stands_beside(tree, first, second):
        return
    attitude = attitudes.backdrop(first)
    if first in tree.names and second in tree.names:
        if (
            tree.entities[first] == tree.entities[second] == "GPE"
            and tree.words[tree.names[second][0] - 1] == ","
        ):
            if tree.labels[first] != "conj" and not tree.has(first, "conj") and not tree.has(second, "appos"):
                yield Mention(
                    Filler(first, first),
                    verbal(["be"], ["in"]),
                    Filler(second, second),
                    attitude,
                    "apposition",
                    second,
                    [],
                )
        return
    name, description = (first, second) if first in tree.names else (second, first)
    # Names in brackets after a noun are a gloss on the sentence more often than on the noun.
    if name not in tree.names or (name == second and tree.words[tree.names[name][0] - 1] == "("):
        return
    # In "his wife Ada, Bo and Cy" the list goes on beside the wife.
    is_listed = name == second and (tree.tags[first] != "NN" or not is_title(tree, first))
    listed = fillers(tree, name) if is_listed else [Filler(name, name)]
    holders = [holder for holder in listed if holder.head in tree.names]
    nouns = fillers(tree, description) if description == second else [Filler(first, first)]
    # In "Ada, the judge, all the clerks and the jury" only the first noun can be Ada.
    nouns = nouns[:1] + [
        noun for noun in nouns[1:] if tree.tags[noun.head] != "NNS" and is_title(tree, noun.head)
    ]
    for noun in nouns:
        is_noun = tree.pos[noun.head] in ("NOUN", "PROPN") and noun.head not in tree.names
        if is_noun and not is_time(tree, noun.head) and _could_be(tree, name, noun.head):
            for holder in holders:
                owners = owners_of(tree, noun.head)
                yield from predicative_mentions(
                    tree, holder, noun.head, attitude, "apposition", owners=owners
                )


def _stands_beside(tree: Tree, first: int, second: int) -> bool:
    """The parser also calls a noun an apposition when it merely has nowhere else to put it."""
    start = tree.opening(second)
    end = max(
        word
        for word in tree.subtree(first, ("punct", "appos", "acl:relcl", "conj", "cc"))
        if word < start or word == first
    )
    between = tree.words[end + 1 : start]
    if not between:
        return second in tree.names and first not in tree.names
    return (
        between[0] in (",", "(", "-", "--", "–", "—", '"', "'") and len(between) <= 4 and ":" not in between
    )


def _could_be(tree: Tree, name: int, noun: int) -> bool:
    """Lists and fragments are often parsed as appositions, but then people are equated with things."""
    is_person = lexicon().noun_types.get(tree.lemmas[noun]) == "person" or is_title(tree, noun)
    if tree.lemmas[noun] in english.KIN and tree.entities[name] == "GPE":
        # "born in Oslo, the son of a judge"
        return False
    return is_person or tree.entities[name] != "PERSON" or tree.has(noun, "det")


def owners_of(tree: Tree, noun: int) -> list[int]:
    """In "a Nokia spokesman", the organisation or place that a person belongs to."""
    if not is_title(tree, noun):
        # "the CBS sitcom"
        is_broadcast = tree.lemmas[noun] in english.BROADCASTS
        return [
            w
            for w in tree.dependents(noun, "compound")
            if is_broadcast
            and w in tree.names
            and tree.cased[w].isupper()
            and tree.entities[w] == "ORG"
            and tree.words[w] != "tv"
        ][:1]
    return [
        word
        for word in core_words(tree, noun)
        if word < noun
        and (
            (word in tree.names and tree.entities[word] in _ORGANISED and tree.labels[word] == "compound")
            or (tree.words[word] in lexicon().demonyms and tree.lemmas[noun] in english.OFFICES_OF_STATE)
        )
    ][-1:]


def _titles(tree: Tree, name: int, attitudes: Attitudes) -> Iterator[Mention]:
    """As in "Nokia chairman Peter Lund"."""
    first = tree.names[name][0]
    title = first - 1
    if first == 0 or tree.labels[title] != "compound" or title in tree.names or not is_title(tree, title):
        return
    if tree.words[title].rstrip(".") in english.FORMS_OF_ADDRESS:
        return
    if tree.entities[name] not in ("PERSON", ""):
        return
    if tree.words[title] in english.PORTFOLIOS and tree.names[name] == (name, name):
        # "Chief Ombudsman" is one title, with no name after it.
        return
    # The words before the title describe it, although the parser often hangs them from the name.
    for child in tree.dependents(name, "compound", "amod", "nmod:poss"):
        if child < title and title not in tree.subtree(child):
            tree.attach(child, title, tree.labels[child])
    holder, attitude = Filler(name, name), attitudes.backdrop(name)
    yield from predicative_mentions(tree, holder, title, attitude, "title", owners=owners_of(tree, title))


def _event(tree: Tree, noun: int, attitudes: Attitudes) -> Iterator[Mention]:
    """As in "Rome's destruction of Carthage" and "Carthage's destruction by Rome"."""
    lemma = tree.lemmas[noun]
    verb = (english.MORE_NOMINALISATIONS.get(lemma) or lexicon().nominalisations.get(lemma, "")).split()
    if not verb or tree.labels[noun] == "attr" or lemma in english.NOT_EVENTS:
        return
    # "Term" and "market" are verbs too, but as nouns they seldom name the verb's event.
    if verb == [lemma] and lexicon().frequency(lemma, "v") * 3 < lexicon().frequency(lemma, "n"):
        return
    obliques = obliques_of(tree, noun)
    times = [oblique.noun for oblique in obliques if is_time(tree, oblique.noun)]
    phrases = {" ".join(o.preposition): o for o in reversed(obliques) if o.noun not in times}
    owner = tree.child(noun, "nmod:poss")
    if owner is not None and is_time(tree, owner):
        owner, times = None, [*times, owner]
    direct = phrases.get("of") or phrases.get(english.OBJECT_PREPOSITIONS.get(lemma, ""))
    pairs: list[tuple[int, tuple[str, ...], int, list[int]]] = []
    if by := phrases.get("by"):
        if (patient := direct.noun if direct else owner) is not None:
            pairs.append((by.noun, (), patient, by.markers))
    elif owner is not None and direct:
        pairs.append((owner, (), direct.noun, direct.markers))
    elif owner is not None and lemma not in english.PASSIVE_EVENTS:
        chosen = [o for name, o in phrases.items() if name in english.EVENT_PREPOSITIONS]
        pairs += [(owner, o.preposition, o.noun, o.markers) for o in chosen]
    for agent, preposition, patient, markers in pairs:
        attitude, wording = _event_attitude(tree, noun, attitudes), verbal(verb, preposition)
        for subject in fillers(tree, agent):
            if tree.pos[subject.head] != "NOUN" or describe(tree, subject.head).type in english.AGENT_TYPES:
                for other in fillers(tree, patient):
                    held = settled(attitude, subject, other)
                    yield Mention(
                        subject, wording, other, held, "nominalisation", noun, [noun, *markers], times=times
                    )


def _event_attitude(tree: Tree, noun: int, attitudes: Attitudes) -> Attitude:
    """An event noun takes its event for granted, unless the words around it leave that open."""
    attitude = attitudes.backdrop(noun).flipped(is_negative_phrase(tree, noun))
    for child in tree.dependents(noun, "amod", "det", "compound"):
        if stance := english.UNREAL_ADJECTIVES.get(tree.words[child]):
            return attitude.weakened(stance, tree.words[child])
    head = tree.heads[noun]
    times = tree.dependents(noun, "obl:unmarked", "nmod")
    if tree.words[head] == "ahead" or any(is_future_time(tree, time) for time in times):
        return attitude.weakened("future", "will")
    if tree.lemmas[head] in english.CONTENT_NOUNS | english.UNDERTAKINGS and tree.pos[head] == "NOUN":
        return attitude.weakened("claimed", tree.lemmas[head])
    clause = attitudes.clause_of(noun)
    if clause is None:
        return attitude
    governor, outer = tree.lemmas[clause], attitudes.of(clause)
    is_subject = tree.labels[noun] == "nsubj"
    if is_subject and (complement := tree.child(clause, "attr")) is not None:
        governor = tree.lemmas[complement]
    if governor in (english.FOUNDERING if is_subject else english.UNREALISING) and head == clause:
        return attitude.weakened("intended", governor)
    if outer.stance != "fact":
        return attitude.weakened(outer.stance, outer.modifiers[0])
    return attitude.weakened("possible", "not") if outer.negated and is_subject else attitude

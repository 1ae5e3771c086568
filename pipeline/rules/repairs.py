"""Mends the parser's commonest slips, most of them in short sentences."""

from functools import lru_cache
from itertools import compress

from ...smoothing.lexicon import lexicon
from ...smoothing.sentences import ADVERB_PARTICLES
from ..wordforms import FUNCTION_WORDS, PAST_IS_BASE, verb_likelihood
from . import english
from .main_clause import make_nominal, make_verb, repair_main_clause
from .moods import is_finite
from .names import is_title
from .tree import AUXILIARY_LABELS, SUBJECTS, TIME_ENTITIES, Tree

_INFLECTED = frozenset(["VBD", "VBZ", "VBN", "VBG"])
_MISTAKEN_FOR = frozenset(["NOUN", "VERB", "ADJ", "ADV", "INTJ", "X"])
_MISTAKEN_FOR_OBJECT = frozenset(["obl:unmarked", "advmod", "dep", "xcomp", "ccomp", "appos"])
_NEVER_MENDED = frozenset(["punct", "det", "case", "mark", "aux", "cc", "nmod:poss", "nummod"])
_CORE_ROLES = (*SUBJECTS, "obj")


def repair(tree: Tree) -> None:
    _find_missed_names(tree)
    repair_main_clause(tree)
    for word, label in enumerate(tree.labels):
        if label in _NEVER_MENDED and tree.pos[word] not in _MISTAKEN_FOR:
            continue
        if tree.pos[word] == "VERB":
            _mend_verb(tree, word)
        elif tree.tags[word] == "NNS":
            tree.lemmas[word] = singular(tree.words[word], tree.lemmas[word])
        elif tree.pos[word] in ("INTJ", "X") and label in _CORE_ROLES:
            make_nominal(tree, word)
        if tree.pos[word] in ("VERB", "ADV") and _is_only_a_noun(tree.words[word]):
            _find_missed_noun(tree, word)
        elif tree.pos[word] == "ADJ" and label == "attr" and _is_only_a_noun(tree.words[word]):
            # "Rex is a mammal."
            if tree.words[word - 1] in ("a", "an"):
                make_nominal(tree, word)
        if (
            label in _MISTAKEN_FOR_OBJECT
            and tree.pos[word] != "VERB"
            and tree.pos[tree.heads[word]] == "VERB"
        ):
            _find_missed_object(tree, word)
            if tree.words[word] in english.DIRECTIONS and tree.heads[word] == word - 1:
                _make_particle(tree, word)
            elif tree.words[word] in ADVERB_PARTICLES:
                _find_missed_particle(tree, word)
        elif label in SUBJECTS and tree.labels[tree.heads[word]] in AUXILIARY_LABELS:
            tree.attach(word, tree.heads[tree.heads[word]], label)
        elif label == "ccomp":
            _find_missed_clause(tree, word)
            _find_missed_cleft(tree, word)
            _find_missed_splice(tree, word)
        elif label == "appos":
            _find_missed_office(tree, word)
            _find_missed_second_title(tree, word)
            _find_missed_list(tree, word)
        elif label == "obl:unmarked" and tree.has(word, "conj"):
            _find_missed_list(tree, word)
        elif label == "compound" and tree.tags[word] == "VBG":
            _find_missed_gerund(tree, word)
        elif label in ("amod", "compound") and tree.heads[word] == word + 1:
            _settle_modifier(tree, word)
        elif label == "conj":
            _find_missed_second_verb(tree, word)
            _find_missed_second_clause(tree, word)
            _find_missed_past_tense(tree, word)
        elif label == "acl:relcl":
            _find_missed_antecedent(tree, word)
        elif label == "aux:pass" and tree.words[word] in ("'s", "’s"):
            _find_missed_perfect(tree, word)


def _mend_verb(tree: Tree, verb: int) -> None:
    text = tree.words[verb]
    if text == "born":
        _find_missed_birth(tree, verb)
    if text == "lay":
        is_past_of_lie = tree.tags[verb] == "VBD" and not tree.has(verb, "obj", "compound:prt")
        tree.lemmas[verb] = "lie" if is_past_of_lie else "lay"
    elif tree.tags[verb] in _INFLECTED:
        tree.lemmas[verb] = _inflected_from(text, tree.lemmas[verb])


@lru_cache(maxsize=1 << 16)
def _inflected_from(word: str, guess: str) -> str:
    """spaCy takes the first lemma that fits, and so makes "singe" of "singing". This takes the commonest."""
    words = lexicon()
    lemmas = [lemma for lemma in words.lemmas(word, "v") if lemma != word]
    return (
        max(lemmas, key=lambda lemma: words.count(lemma, "v"))
        if lemmas and word not in PAST_IS_BASE
        else guess
    )


@lru_cache(maxsize=1 << 16)
def singular(word: str, guess: str) -> str:
    """Measles is not the plural of anything, nor species of "specie". A decade keeps its ending."""
    words = lexicon()
    usual = words.lemma(word, "n")
    is_unlikely = guess == word or words.count(usual, "n") > 4 * words.count(guess, "n")
    if word[:-1].isdigit():
        return word
    return usual if is_unlikely or word in words.noun_types else guess


def _settle_modifier(tree: Tree, word: int) -> None:
    """An argument's name has the nouns before it and not the adjectives, which parsers tell apart badly."""
    if tree.pos[word + 1] == "NOUN" and tree.pos[word] in ("NOUN", "ADJ"):
        if tree.cased[word].islower() or word == 0:
            tree.labels[word] = _modifier_label(tree.words[word]) or tree.labels[word]


@lru_cache(maxsize=1 << 16)
def _modifier_label(word: str) -> str | None:
    words = lexicon()
    if not words.lemmas(word, "a"):
        is_noun = words.has(word, "n") or (word.isalpha() and not words.is_common_word(word))
        return "compound" if is_noun and word not in FUNCTION_WORDS else None
    return "amod" if words.frequency(word, "a") > words.frequency(word, "n") else None


def _find_missed_birth(tree: Tree, born: int) -> None:
    """The word is never active, although "Ada Lind born in Oslo" looks so."""
    tree.tags[born] = "VBN"
    subject = tree.child(born, "nsubj")
    if tree.labels[born] == "csubj" and subject is not None:
        tree.replace(born, subject, "acl")
        tree.labels[subject] = "nsubj"
    for child in tree.children[born]:
        if tree.labels[child] == "nsubj":
            tree.labels[child] = "nsubj:pass"
        elif tree.labels[child] in ("obj", "attr") and tree.words[child].isdigit():
            tree.labels[child] = "obl:unmarked"


def _find_missed_names(tree: Tree) -> None:
    """A capital makes a name of a noun inside a sentence, and of any word that no dictionary has."""
    for word in compress(range(len(tree)), map(str.istitle, tree.cased)):
        pos = tree.pos[word]
        if pos == "NOUN" and word > 0 and tree.words[word - 1].isalpha():
            if tree.entities[word] not in TIME_ENTITIES:
                tree.pos[word], tree.tags[word] = "PROPN", "NNP"
        elif tree.words[word] in english.CLUB_ENDINGS and word + 1 < len(tree) and is_title(tree, word + 1):
            tree.pos[word], tree.tags[word] = "PROPN", "NNP"
        elif pos in _MISTAKEN_FOR and (word == 0 or pos != "ADJ"):
            text, words = tree.words[word], lexicon()
            if text.isalpha() and text not in FUNCTION_WORDS and not words.is_common_word(text):
                may_be_inflected = tree.tags[word] == "NNS" or text.endswith(("ly", "ing"))
                if (
                    text in words.name_types
                    or not may_be_inflected
                    or (pos == "ADV" and tree.has(word, "case"))
                ):
                    if tree.entities[word] not in ("DATE", "NORP") and tree.labels[word] != "amod":
                        tree.pos[word], tree.tags[word] = "PROPN", "NNP"


@lru_cache(maxsize=1 << 16)
def _is_only_a_noun(word: str) -> bool:
    words = lexicon()
    is_more = word in FUNCTION_WORDS or any(words.lemmas(word, pos) for pos in ("v", "a", "r"))
    return not is_more and bool(words.lemmas(word, "n"))


def _find_missed_noun(tree: Tree, word: int) -> None:
    """In "Lice can transmit typhus" the parser may take the rare word for an adverb or a verb."""
    verb = tree.heads[word]
    follows_verb = verb == word - 1 and tree.pos[verb] == "VERB" and not tree.has(verb, "obj", "aux:pass")
    if tree.labels[word] == "advmod" and follows_verb:
        tree.labels[word] = "obj"
    if tree.labels[word] in _CORE_ROLES:
        make_nominal(tree, word)


def _find_missed_object(tree: Tree, word: int) -> None:
    """A name straight after a verb that has no object is its object, whatever label it got."""
    verb = tree.heads[word]
    if (
        verb < word
        and (tree.pos[word] == "PROPN" or tree.entities[word] in ("ORG", "PERSON", "GPE"))
        and tree.entities[word] not in TIME_ENTITIES
        and not tree.has(verb, "obj", "aux:pass")
        and tree.subtree(word)[0] == verb + 1
    ):
        tree.labels[word] = "obj"


def _find_missed_second_verb(tree: Tree, word: int) -> None:
    """In "builds and repairs aircraft" the second verb may be taken for a part of the noun."""
    first = tree.heads[word]
    second = first + 2
    if (
        tree.pos[first] != "VERB"
        or tree.pos[word] == "VERB"
        or not second < word
        or tree.labels[first + 1] != "cc"
    ):
        return
    lemma = lexicon().lemma(tree.words[second], "v")
    if (
        tree.heads[second] == word
        and lexicon().has(lemma, "v")
        and tree.words[second][-1] == tree.words[first][-1]
    ):
        tree.replace(word, second, "obj")
        make_verb(tree, second, tree.tags[first])


def _find_missed_second_clause(tree: Tree, second: int) -> None:
    """In "exports copper and imports oil" the parser may see a kind of oil."""
    direct, last = tree.heads[second], second + 1
    first = direct - 1
    if (
        tree.labels[direct] == "compound"
        and (tree.tags[first], tree.tags[second]) == ("VBZ", "NNS")
        and tree.words[direct + 1 : second] == ["and"]
        and tree.heads[direct] == last
        and (tree.heads[last], tree.labels[last]) == (first, "obj")
        and verb_likelihood(tree.words[second])
    ):
        make_verb(tree, second, "VBZ")
        tree.attach(direct, first, "obj")
        tree.attach(direct + 1, first, "cc")
        tree.attach(second, first, "conj")
        tree.attach(last, second, "obj")


def _find_missed_past_tense(tree: Tree, noun: int) -> None:
    """In "expelled diplomats and closed consulates" the parser may see a kind of consulate."""
    direct, second = tree.heads[noun], min(tree.children[noun], default=noun)
    first, word = tree.heads[direct], tree.words[second]
    if (
        (tree.labels[direct], tree.labels[second]) == ("obj", "amod")
        and tree.tags[first] in ("VBD", "VBN")
        and word.endswith("ed")
        and tree.words[second - 1] == "and"
        and not any(tree.tags[other] == "VBN" for other in tree.dependents(direct, "amod"))
        # "Armed" and "wounded" are too often adjectives.
        and lexicon().count(lexicon().lemma(word, "v"), "v") > 3 * lexicon().count(word, "a")
    ):
        make_verb(tree, second, tree.tags[first])
        tree.attach(second, first, "conj")
        tree.attach(second - 1, first, "cc")
        tree.attach(noun, second, "obj")


def _find_missed_antecedent(tree: Tree, verb: int) -> None:
    """In "the outbreak in 2003, which began in China" the nearest noun is not the one that is meant."""
    near, pronoun = tree.heads[verb], next(iter(tree.dependents(verb, *SUBJECTS)), verb)
    far = tree.heads[near]
    if tree.labels[near] != "nmod" or tree.words[pronoun] not in english.RELATIVE_PRONOUNS:
        return
    finite = tree.first_verb(verb)
    is_singular = tree.tags[finite] == "VBZ" or tree.words[finite] == "was"
    is_plural = tree.tags[finite] == "VBP" or tree.words[finite] == "were"
    tags = (tree.tags[far], tree.tags[near])
    is_person = tree.entities[far] == "PERSON" or is_title(tree, far)
    if tree.pos[far] in ("NOUN", "PROPN") and (
        (tree.entities[near] in TIME_ENTITIES and tree.entities[far] not in TIME_ENTITIES)
        or (is_singular and tags == ("NN", "NNS"))
        or (is_plural and tags in (("NNS", "NN"), ("NNS", "NNP")) and not tree.has(near, "conj"))
        or (tree.words[pronoun] == "who" and is_person and tree.entities[near] in ("GPE", "ORG", "LOC"))
    ):
        tree.attach(verb, far, "acl:relcl")


def _find_missed_perfect(tree: Tree, auxiliary: int) -> None:
    """In "he's written plays" the parser may see a passive."""
    verb = tree.heads[auxiliary]
    if tree.has(verb, "obj") and tree.lemmas[verb] not in english.NAMING:
        if tree.dependents(verb, "aux:pass") == [auxiliary]:
            for child in tree.dependents(verb, "aux:pass", "nsubj:pass"):
                tree.labels[child] = tree.labels[child].removesuffix(":pass")


def _find_missed_clause(tree: Tree, second: int) -> None:
    """In "Spain beat Italy and Brazil beat Peru" the parser may read "Italy and Brazil" as one subject."""
    first, subject = tree.heads[second], tree.child(second, "nsubj")
    takes_clause = tree.lemmas[first] in english.TAKING_CLAUSES
    if (
        subject is None
        or first > second
        or takes_clause
        or tree.has(second, "mark")
        or tree.has(first, "obj")
    ):
        return
    conjunction, other = tree.child(subject, "cc"), tree.child(subject, "conj")
    if conjunction is not None and other is not None and tree.tags[first] == tree.tags[second]:
        tree.attach(other, second, "nsubj")
        tree.attach(conjunction, first, "cc")
        tree.attach(subject, first, "obj")
        tree.labels[second] = "conj"


def _find_missed_splice(tree: Tree, first: int) -> None:
    """In "Prices rose; Ford turned to Saab" the first clause is nothing that Ford turned."""
    second = tree.heads[first]
    if (
        tree.labels[first] == "ccomp"
        and first < second
        and tree.pos[second] in ("VERB", "AUX")
        and tree.lemmas[second] not in english.TAKING_CLAUSES
        and tree.has(second, *SUBJECTS)
        and not tree.marker(first)
        and '"' not in (between := tree.words[first:second])
        and (";" in between or tree.has(second, "obj", "obl", "attr"))
        and is_finite(tree, first)
        and tree.has(first, *SUBJECTS)
    ):
        tree.labels[first] = "conj"


def _find_missed_cleft(tree: Tree, verb: int) -> None:
    """In "It was Ford that bought Volvo" the clause is about Ford."""
    copula = tree.heads[verb]
    focus, subject = tree.child(copula, "attr"), tree.child(verb, "nsubj")
    if focus is not None and subject is not None and tree.words[copula - 1] == "it":
        if tree.pos[focus] == "PROPN" and tree.words[subject] in english.RELATIVE_PRONOUNS:
            tree.attach(verb, focus, "acl:relcl")
    elif tree.words[max(copula - 1, 0) : copula + 1] == ["it", "was"] and tree.marker(verb) == ("that",):
        # "It was in 1999 that Ford bought Volvo" states its clause, and dates it.
        times = [word for word in tree.dependents(copula, "obl") if copula < word < verb]
        is_plain = not tree.has(copula, "attr", "advmod", "acomp", "aux") and tree.pos[copula + 1] == "ADP"
        if is_plain and len(times) == 1 and tree.entities[times[0]] in TIME_ENTITIES:
            tree.attach(times[0], verb, "obl")
            tree.attach(tree.dependents(verb, "mark")[0], copula, "dep")
            tree.replace(copula, verb, "dep")


def _find_missed_particle(tree: Tree, word: int) -> None:
    """In "went back to Oslo" the parser may hang Oslo from "back"."""
    verb = tree.heads[word]
    if word == verb + 1 and tree.pos[word + 1 : word + 2] == ["ADP"] and tree.has(word, "obl", "nmod"):
        _make_particle(tree, word)


def _make_particle(tree: Tree, word: int) -> None:
    tree.labels[word] = "compound:prt"
    for phrase in tree.dependents(word, "obl", "nmod"):
        tree.attach(phrase, tree.heads[word], "obl")


def _find_missed_gerund(tree: Tree, word: int) -> None:
    """In "admitted bribing officials" the parser may see a kind of official."""
    noun = tree.heads[word]
    verb = tree.heads[noun]
    if verb == word - 1 and tree.labels[noun] == "obj" and tree.lemmas[verb] in english.GERUND_TAKING:
        tree.replace(noun, word, "obj")
        tree.labels[word] = "xcomp"


def _find_missed_office(tree: Tree, name: int) -> None:
    """In "the mayor of Oslo, Ada Lind," the name stands beside the mayor, and not beside Oslo."""
    holder = tree.heads[name]
    office = tree.heads[holder]
    if (
        tree.entities[name] == "PERSON"
        and tree.pos[holder] == "PROPN"
        and tree.labels[holder] == "nmod"
        and tree.tags[office] == "NN"
        and tree.marker(holder) == ("of",)
        and not tree.has(name, "conj")
        and tree.labels[office] not in ("appos", "attr")
        and is_title(tree, office)
    ):
        tree.attach(name, office, "appos")


def _find_missed_second_title(tree: Tree, name: int) -> None:
    """In "the poet Ada Lind and judge Bo Holm" only the first is a poet."""
    noun = tree.heads[name]
    for other in tree.dependents(name, "conj") if tree.tags[noun] == "NN" and noun < name else ():
        if any(
            tree.cased[word].islower() and is_title(tree, word) for word in tree.dependents(other, "compound")
        ):
            for child in tree.dependents(name, "cc", "conj"):
                tree.attach(child, noun, tree.labels[child])


def _find_missed_list(tree: Tree, word: int) -> None:
    """In "Chad, Peru and Oman" the second name may be taken for an apposition to the first."""
    if word in tree.names and tree.entities[word] == "GPE":
        # The regions of an address in an aside are known for what they are.
        return
    head, start = tree.heads[word], tree.subtree(word)[0]
    if "not" in tree.words[max(start - 1, 0) : start + 1]:
        tree.labels[word] = "conj"
    elif tree.pos[word] == tree.pos[head] == "PROPN" and tree.entities[word] == tree.entities[head] != "":
        is_listed = tree.has(word, "conj") or tree.labels[head] == "conj" or word in tree.names
        if is_listed and tree.words[word - 1] != "(":
            tree.labels[word] = "conj"

"""Pronouns and short names, resolved within one article."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...eg import THING
from ...smoothing.lexicon import lexicon
from . import english
from .antecedents import candidates, is_main_subject, may_refer_back
from .arguments import Entity, Filler, describe
from .definitions import is_person_noun, predicate_nouns
from .given_names import PRONOUN_OF_NAME
from .name_evidence import is_relative, looks_personal, shown_type
from .names import is_title
from .negation import is_negative_phrase
from .roles import subject_of
from .stance import Attitudes
from .tree import SUBJECTS, Tree

_SENTENCES_BACK = {"he": 3, "she": 3, "it": 1, "they": 1}
_SENTENCES_ON_TOPIC = 10
_GENDERED = frozenset(["he", "she"])
_ARTEFACTS = frozenset(["art", "product", "building"])
_INSTITUTIONS = frozenset(["organization", "government", "government_agency", "military", "location"])


class Referents:
    """Says what each noun phrase of an article refers to. Sentences are known by their numbers."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._trees = trees
        self._described = [{head: describe(tree, head) for head in tree.names} for tree in trees]
        self._names = _full_names(trees, self._described)
        self._known: dict[tuple[int, int], Entity | None] = {}
        self._pronouns: dict[str, str] = {}
        for tree in trees:
            for head, (first, _) in tree.names.items():
                if first and (pronoun := english.HONORIFICS.get(tree.words[first - 1].rstrip("."))):
                    key = describe(tree, head).key
                    self._names[key] = self._names[key]._replace(type="person")
                    self._pronouns[self._names[key].key] = pronoun
        self._topic, self._kinds = self._find_topic()
        # Whom a pronoun shows to be a person is one from the first mention on.
        for sentence, tree in enumerate(trees):
            if not _GENDERED.isdisjoint(tree.words):
                for word, text in enumerate(tree.words):
                    if text in _GENDERED:
                        self.entity(sentence, word)

    def _find_topic(self) -> tuple[Entity | None, set[str]]:
        """What an article is about, if it opens by saying what that is, and the nouns that it uses."""
        for tree in self._trees[:2]:
            for name in tree.names:
                if is_main_subject(tree, name) and not tree.has(name, "conj"):
                    nouns = predicate_nouns(tree, name)
                    if nouns or tree.words[tree.heads[name]] == "born":
                        kinds = {tree.lemmas[noun] for noun in nouns if not is_person_noun(tree, noun)}
                        return self._names[describe(tree, name).key], kinds & (english.WORKS | english.BODIES)
        return None, set()

    def filling(self, sentence: int, filler: Filler) -> Entity | None:
        return (
            describe(self._trees[sentence], filler.head)
            if filler.literal
            else self.entity(sentence, filler.head)
        )

    def entity(self, sentence: int, word: int) -> Entity | None:
        """None for a pronoun whose meaning the article does not settle."""
        if described := self._described[sentence].get(word):
            entity = self._names[described.key]
        elif (place := (sentence, word)) in self._known:
            entity = self._known[place]
        else:
            self._known[place] = None
            entity = self._known[place] = self._resolve(sentence, word)
        if entity and entity.type != "person" and entity.named and entity.key in self._pronouns:
            return entity._replace(type="person")
        return entity

    def _resolve(self, sentence: int, word: int) -> Entity | None:
        tree = self._trees[sentence]
        if tree.pos[word] in ("PRON", "DET") or tree.words[word] in english.VAGUE:
            pronoun = english.PRONOUNS.get(tree.words[word])
            if pronoun not in _SENTENCES_BACK:
                return None
            return self._antecedent(sentence, word, pronoun) or self._biographee(sentence, pronoun)
        # In "its founder, Ada Lind, resigned" the name is the better answer.
        for child in tree.dependents(word, "appos"):
            if (
                child in tree.names
                and tree.tags[word] != "NNS"
                and tree.words[tree.names[child][0] - 1] != "("
            ):
                is_work = tree.lemmas[word] in english.WORKS and tree.entities[child] == "WORK_OF_ART"
                is_next = tree.words[word + 1 : tree.names[child][0]] in ([], ['"'], ["'"])
                if is_title(tree, word) or is_work or is_next:
                    return self.entity(sentence, child)
        if tree.labels[word] == "appos" and tree.heads[word] in tree.names and tree.tags[word] == "NN":
            return self.entity(sentence, tree.heads[word])
        if tree.words[word] in self._kinds and tree.labels[word] in SUBJECTS:
            # "The album" in an article about one, unless another has come between.
            if [tree.words[child] for child in tree.children[word]] == ["the"] and self._is_on_topic(
                sentence, tree.words[word]
            ):
                return self._topic
        if tree.labels[word] in ("attr", "conj") and (holder := self._defined(sentence, word)):
            return holder
        entity = describe(tree, word)
        # "Arsenal" at the start of a sentence is a name if the article uses it as one elsewhere.
        return self._names.get(tree.words[0], entity) if word == 0 else entity

    def _is_on_topic(self, sentence: int, noun: str) -> bool:
        if sentence > _SENTENCES_ON_TOPIC:
            return False
        uses = [
            tree.words[word - 1] == "the" or tree.labels[word] == "attr"
            for tree in self._trees[:sentence]
            for word, lemma in enumerate(tree.lemmas)
            if lemma == noun
        ]
        return bool(uses) and all(uses)

    def _biographee(self, sentence: int, pronoun: str) -> Entity | None:
        """A biography comes back to its subject, however long it has spoken of other things."""
        topic = self._topic
        if not topic or topic.type != "person" or pronoun not in ("he", "she") or sentence == 0:
            return None
        if (
            self._pronouns.get(topic.key) or PRONOUN_OF_NAME.get(topic.key.partition(" ")[0], pronoun)
        ) != pronoun:
            return None
        for earlier in range(sentence - 1, max(sentence - _SENTENCES_ON_TOPIC, -1), -1):
            tree = self._trees[earlier]
            for word in range(len(tree)):
                if is_main_subject(tree, word) and (entity := self.entity(earlier, word)):
                    if entity.type == "person":
                        return topic if entity.key == topic.key else None
        return None

    def _defined(self, sentence: int, noun: int) -> Entity | None:
        """In "Ada is a judge who lives in Oslo", the judge is Ada."""
        tree, first = self._trees[sentence], noun
        while tree.labels[first] == "conj":
            first = tree.heads[first]
        verb = tree.heads[first]
        if (
            tree.labels[first] != "attr"
            or tree.lemmas[verb] != "be"
            or tree.pos[noun] not in ("NOUN", "PROPN")
        ):
            return None
        # In "an actress born to a Greek father and a Thai mother" the list is not the copula's.
        if any(tree.pos[word] == "ADP" and tree.words[word] != "of" for word in range(first, noun)):
            return None
        subject = subject_of(tree, verb)[0]
        if subject is None or tree.has(subject, "conj") or is_negative_phrase(tree, noun):
            return None
        if tree.labels[subject] == "attr" or (
            tree.words[subject] == "it" and tree.has(verb, "ccomp", "xcomp")
        ):
            return None
        attitude, entity = Attitudes(tree).of_governor(verb), self.entity(sentence, subject)
        return (
            entity if entity and entity.named and attitude.stance == "fact" and not attitude.negated else None
        )

    def _antecedent(self, sentence: int, word: int, pronoun: str) -> Entity | None:
        tree = self._trees[sentence]
        if pronoun in ("it", "they") and not may_refer_back(tree, word):
            return None
        for earlier in range(sentence, max(sentence - _SENTENCES_BACK[pronoun], 0) - 1, -1):
            other = self._trees[earlier]
            for candidate in candidates(other, word if earlier == sentence else None):
                entity = self.entity(earlier, candidate)
                if entity and self._agrees(pronoun, other, candidate, entity):
                    # Only the subject of a main clause stays in mind beyond the next sentence.
                    if sentence - earlier > 1 and not is_main_subject(other, candidate):
                        return None
                    if pronoun in ("he", "she") and entity.named:
                        self._pronouns.setdefault(entity.key, pronoun)
                        return entity._replace(type="person")
                    return entity
                # One "he" that the article does not settle leaves the next unsettled too.
                if not entity and english.PRONOUNS.get(other.words[candidate]) == pronoun != "it":
                    if is_main_subject(other, candidate):
                        return None
                # A nearer subject that "it" may just as well mean leaves the question open.
                is_rival = entity is None or entity.type != "person"
                if pronoun in ("it", "they") and is_rival and other.labels[candidate] in SUBJECTS:
                    if other.words[candidate] not in ("i", "we", "you", "he", "she") and (
                        (other.tags[candidate] == "NNS") == (pronoun == "they")
                    ):
                        return None
        # "After she left Google, Maya Singh founded Lumen."
        clause = tree.heads[word]
        if pronoun in ("he", "she") and tree.labels[clause] == "advcl":
            for subject in tree.dependents(tree.heads[clause], *SUBJECTS):
                entity = self.entity(sentence, subject) if subject in tree.names else None
                if entity and subject > word and self._agrees(pronoun, tree, subject, entity):
                    return entity
        return None

    def _agrees(self, pronoun: str, tree: Tree, candidate: int, entity: Entity) -> bool:
        if tree.pos[candidate] == "PRON":
            return english.PRONOUNS.get(tree.words[candidate]) == pronoun
        plural = tree.tags[candidate] in ("NNS", "NNPS") or tree.has(candidate, "conj")
        is_subject = tree.labels[candidate] in SUBJECTS
        if pronoun == "they":
            return is_subject and tree.tags[candidate] in ("NNS", "NNPS") and not tree.has(candidate, "conj")
        if pronoun == "it":
            is_institution = entity.type in _INSTITUTIONS or (
                entity.named and entity.type in (THING, *_ARTEFACTS)
            )
            # The entity recogniser takes many a company for a surname, but "Ericsson said it" tells.
            if entity.named and " " not in entity.key and entity.key not in self._pronouns:
                is_institution |= tree.words[candidate + 1 : candidate + 3] == ["said", "it"]
            return is_subject and is_institution and (entity.named or not plural)
        given_name, _, surname = entity.key.partition(" ")
        is_person = entity.type == "person" or (entity.named and entity.type == THING and bool(surname))
        if entity.named and entity.key not in self._pronouns and given_name not in PRONOUN_OF_NAME:
            # The entity recogniser takes many a title of a film, and many a lone word, for a person.
            is_ordinary = all(map(lexicon().is_common_word, entity.key.split()))
            is_central = is_subject or tree.labels[candidate] == "nmod:poss"
            is_person &= not (is_ordinary and entity.type == THING) if surname else is_central
        usual = PRONOUN_OF_NAME.get(given_name) if surname else english.GENDERED_NOUNS.get(entity.key)
        known = self._pronouns.get(entity.key) or usual or pronoun
        return is_person and not plural and known == pronoun


def _full_names(trees: Sequence[Tree], described: Sequence[dict[int, Entity]]) -> dict[str, Entity]:
    """For each name's key, the fullest name of the same thing, with the type that its mentions agree on."""
    mentions: dict[str, list[Entity]] = defaultdict(list)
    titled, relatives, shown = set(), set(), {}
    for tree, entities in zip(trees, described, strict=True):
        for head, entity in sorted(entities.items()):
            first, last = tree.names[head]
            if first and tree.labels[first - 1] == "compound" and is_title(tree, first - 1):
                titled.add(entity.key)
                entity = entity._replace(type="person") if entity.type == THING else entity
            elif tree.words[last].rstrip(".") in english.ORGANISATION_ENDINGS and first < last:
                entity = entity._replace(type="organization")
            elif entity.type != "person" and entity.type != "art" and looks_personal(tree, head):
                entity = entity._replace(type="person")
            is_body = first < last and tree.words[last].rstrip(".") in english.ORGANISATION_ENDINGS
            if (kind := shown_type(tree, head)) and not (is_body and kind == "person"):
                shown.setdefault(entity.key, kind)
            if first < last and entity.key not in mentions and is_relative(tree, head):
                relatives.add(entity.key)
            mentions[entity.key].append(entity)
    names = {key: _agreed(entities) for key, entities in mentions.items()}
    for key, kind in shown.items():
        names[key] = names[key]._replace(type=kind)
    order = {key: place for place, key in enumerate(names)}
    longer: dict[str, list[Entity]] = defaultdict(list)
    by_given_name: dict[str, list[Entity]] = defaultdict(list)
    surnames = {key.split()[-1] for key, entity in names.items() if " " in key and entity.type == "person"}
    for key, entity in names.items():
        # Two names that have run together are nobody's full name.
        opening = key.partition(" ")[0]
        is_run_on = opening in english.FORMER or (opening in surnames and opening not in PRONOUN_OF_NAME)
        if not (is_run_on and entity.type == "person"):
            if entity.type == "person" and opening != key and _opens_with_given_name(key):
                by_given_name[opening].append(entity)
            for short in _short_forms(entity):
                # In "Lind was the son of Bo Lind" the first Lind is not Bo.
                if key not in relatives or order.get(short, -1) > order[key]:
                    longer[short].append(entity)
    for key, entity in names.items():
        if relatives and len(longer[key]) > 1 and order[longer[key][0].key] == 0:
            longer[key] = [other for other in longer[key] if other.key not in relatives]
        elif not longer[key] and entity.type in ("person", THING):
            longer[key] = [other for other in by_given_name.get(key, ()) if order[other.key] < order[key]]
        # Two people who share a surname leave it unresolved.
        is_surely_place = entity.type == lexicon().name_types.get(key) == "location" and key not in titled
        if (is_surely_place and shown.get(key) != "person") or len(longer[key]) != 1:
            continue
        if longer[key][0].type == "person" or not _is_place(entity):
            names[key] = longer[key][0]
    for key, entity in names.items():
        known = lexicon().name_types.get(entity.key)
        is_settled = key in titled or key in shown or entity.type == "art"
        if known == "location" and len(longer[key]) < 2 and not is_settled:
            names[key] = (
                entity._replace(type=known) if entity.type != "organization" or " " in key else entity
            )
        elif known and entity.type == THING:
            names[key] = entity._replace(type=known)
    return _with_aliases(trees, names)


def _with_aliases(trees: Sequence[Tree], names: dict[str, Entity]) -> dict[str, Entity]:
    renamed: dict[str, Entity] = {}
    for tree in trees:
        for name, other, is_usual in tree.aliases:
            kept, dropped = names[describe(tree, name).key], names[describe(tree, other).key]
            if is_usual and kept.type == "person":
                kept, dropped = dropped._replace(type="person"), kept
            # "Kestrel, known as Norway" must not turn the country into Kestrel.
            if lexicon().name_types.get(dropped.key) != "location" and kept.key not in renamed:
                renamed.setdefault(dropped.key, kept)
    return {key: renamed.get(entity.key, entity) for key, entity in names.items()} if renamed else names


def _agreed(mentions: list[Entity]) -> Entity:
    if len(mentions) == 1:
        return mentions[0]
    types = Counter(mention.type for mention in mentions if mention.type != THING)
    # A headline's capitals are not the name's spelling.
    spellings = Counter(mention.name for mention in mentions)
    spelled = max(mentions, key=lambda mention: (not mention.name.isupper(), spellings[mention.name]))
    return spelled._replace(type=types.most_common(1)[0][0] if types else THING)


def _opens_with_given_name(key: str) -> bool:
    """The entity recogniser also takes "Lind Effect" for a person."""
    words = key.split()
    is_ordinary = any(map(lexicon().is_common_word, words)) or words[0] in lexicon().name_types
    return words[0] in PRONOUN_OF_NAME or not is_ordinary


def _is_place(entity: Entity) -> bool:
    return entity.type == "location" or lexicon().name_types.get(entity.key) == "location"


def brand_of(name: str) -> str | None:
    """The word by which a company is known, if it means nothing else: "norvane" for Norvane Systems."""
    words = name.casefold().replace(".", "").replace(",", "").split()
    if len(words) < 2 or not english.ORGANISATION_ENDINGS.issuperset(words[2:] or words[1:]):
        return None
    first, known = words[0], lexicon()
    is_taken = first in known.name_types or first in known.demonyms or first in PRONOUN_OF_NAME
    return None if is_taken or len(first) < 4 or known.is_common_word(first) else first


def _short_forms(entity: Entity) -> set[str]:
    words = entity.key.split()
    if len(words) < 2 or not entity.name[0].isupper():
        return set()
    forms = set()
    is_ordinary = lexicon().is_common_word
    if entity.type == "person" or (entity.type == THING and len(words) == 2 and not is_ordinary(words[-1])):
        forms.add(words[-2] if words[-1] in ("jr", "sr") else words[-1])
    elif entity.type == "organization" and words[-1] in english.ORGANISATION_ENDINGS:
        forms.add(" ".join(words[:-1]))
    if entity.type == "organization" and (brand := brand_of(entity.name)):
        forms.add(brand)
    initials = "".join(word[0] for word in words if word not in english.SMALL_WORDS)
    if entity.type != "person" and len(initials) >= 3 and not is_ordinary(initials):
        forms.add(initials)
    return forms

"""What an article's noun phrases and pronouns refer to."""

from collections.abc import Sequence

from ...eg import THING
from ...smoothing.lexicon import lexicon
from . import english
from .antecedents import candidates, evident_owner, is_main_subject, may_refer_back
from .arguments import Entity, Filler, describe
from .definitions import is_person_noun, predicate_nouns
from .descriptions import described_company
from .full_names import full_names, is_known_place
from .given_names import PRONOUN_OF_NAME, usual_pronoun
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
        self._names = full_names(trees, self._described)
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
            if pronoun in _GENDERED and tree.labels[word] == "nmod:poss":
                return self._owner(sentence, word, pronoun)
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
        if company := described_company(self._trees, self._names, sentence, word):
            return company
        if tree.labels[word] in ("attr", "conj") and (holder := self._defined(sentence, word)):
            return holder
        entity = describe(tree, word)
        # "Arsenal" at the start of a sentence is a name if the article uses it as one elsewhere.
        return self._names.get(tree.words[0], entity) if word == 0 else entity

    def _owner(self, sentence: int, word: int, pronoun: str) -> Entity | None:
        """Whom "his" or "her" means. Where another of the sentence's names may as well be meant, nobody."""
        tree = self._trees[sentence]
        # Whoever has a wife is a person, whatever the entity recogniser took them for.
        is_kin = tree.lemmas[tree.heads[word]] in english.KIN

        def person(name: int | None) -> Entity | None:
            entity = None if name is None else self.entity(sentence, name)
            if entity is None or not (entity.type == "person" or (is_kin and not is_known_place(entity))):
                return None
            return entity._replace(type="person") if self._may_be_called(entity, pronoun) else None

        if owner := person(evident_owner(tree, word)):
            return owner
        found = self._antecedent(sentence, word, pronoun) or self._biographee(sentence, pronoun)
        subjects = (each for each in tree.names if each < word and tree.labels[each] in SUBJECTS)
        rival = person(max(subjects, default=None))
        return None if found and rival and rival.key != found.key else found

    def _may_be_called(self, person: Entity, pronoun: str) -> bool:
        known = self._pronouns.get(person.key) or usual_pronoun(person.key.partition(" ")[0])
        return not known or known == pronoun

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
        if not topic or topic.type != "person" or pronoun not in _GENDERED or sentence == 0:
            return None
        if not self._may_be_called(topic, pronoun):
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
                    if pronoun in _GENDERED and entity.named:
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
        if pronoun in _GENDERED and tree.labels[clause] == "advcl":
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
        usual = usual_pronoun(given_name) if surname else english.GENDERED_NOUNS.get(entity.key)
        known = self._pronouns.get(entity.key) or usual or pronoun
        return is_person and not plural and known == pronoun

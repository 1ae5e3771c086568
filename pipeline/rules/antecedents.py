"""Which noun phrases a pronoun may mean, by their places in the sentence."""

from . import english
from .tree import SUBJECTS, Tree


def may_refer_back(tree: Tree, word: int) -> bool:
    """Rules out "it is clear that", "it takes time" and objects, whose antecedents are seldom subjects."""
    verb = tree.heads[word]
    if tree.labels[word] == "nmod:poss":
        return True
    if tree.labels[word] not in SUBJECTS:
        return False
    return tree.words[word] != "it" or tree.lemmas[verb] not in english.IMPERSONAL


def evident_owner(tree: Tree, pronoun: int) -> int | None:
    """The name that "his" means in "Bo and his wife", "Bo, who with his wife" and "With his wife, Bo"."""
    noun = tree.heads[pronoun]
    if tree.words[pronoun - 1] == "and":
        # In "Ada visited Bo and her son waited" a new clause begins.
        is_listed = tree.labels[noun] == "conj" or (
            tree.lemmas[noun] in english.KIN and tree.labels[noun] not in SUBJECTS
        )
        before = pronoun - 2 - (tree.words[pronoun - 2] == ",")
        ending = (head for head, (_, last) in tree.names.items() if last == before)
        return next(ending, None) if is_listed else None
    verb = tree.heads[noun]
    # In "After his death, Bo took over" it is somebody else.
    is_company = "with" in tree.marker(noun) and noun < verb
    subject = tree.child(verb, "nsubj") if is_company else None
    if subject is not None and tree.words[subject] == "who":
        subject = tree.heads[verb]
    return subject if subject in tree.names and not tree.has(subject, "conj") else None


def is_main_subject(tree: Tree, word: int) -> bool:
    return tree.labels[word] in SUBJECTS and tree.labels[tree.heads[word]] in ("root", "conj")


def candidates(tree: Tree, pronoun: int | None) -> list[int]:
    """The noun phrases of a sentence that a pronoun may mean, subjects and higher clauses first."""
    ranked = []
    # Whoever is named in a quotation is seldom the "he" of "he said" after it.
    if pronoun and tree.words[0] == tree.words[pronoun - 1] == '"' and tree.words[:pronoun].count('"') == 2:
        if tree.lemmas[tree.heads[pronoun]] in english.SPEAKING:
            return []
    for word in range(len(tree) if pronoun is None else pronoun):
        label = tree.labels[word]
        if label in SUBJECTS:
            rank = 0 if is_main_subject(tree, word) else 1
            if tree.words[word] in english.RELATIVE_PRONOUNS:
                continue
        elif word in tree.names and label not in ("compound", "flat", "aside"):
            # In "The son of Bo Lind, he grew up in Oslo" the subject is somebody else.
            if pronoun is not None and tree.labels[tree.heads[pronoun]] == "root" and label == "nmod":
                if tree.labels[pronoun] in SUBJECTS and tree.words[pronoun - 1] == ",":
                    continue
            rank = 2
        else:
            continue
        # In "Ada praised her", the object is somebody else, as is the subject in "Ada's aide said she".
        is_coargument = pronoun is not None and tree.heads[word] == tree.heads[pronoun]
        if pronoun is not None and tree.labels[pronoun] not in ("nmod:poss", *SUBJECTS):
            is_coargument = (
                label in SUBJECTS
                and not tree.words[pronoun].endswith("self")
                and (pronoun in tree.subtree(tree.heads[word], ("ccomp", "advcl", "conj")))
            )
        if not is_coargument:
            ranked.append((rank, word))
    return [word for _, word in sorted(ranked)]

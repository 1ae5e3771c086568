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

"""Other names that a sentence gives for a name: "or simply Y", "better known as Y", "(NATO)"."""

from collections.abc import Iterator

from . import english
from .definitions import is_indefinite, predicate_nouns
from .tree import Alias, Tree


def find_aliases(tree: Tree) -> None:
    """Fill `tree.aliases`, and take each alias out of the list that the parser may have put it in."""
    for name in tree.names:
        if tree.labels[name] in ("appos", "conj", "obl") and name > 1:
            tree.aliases += _aliases(tree, name)
    for piece, role in tree.asides.items():
        if role == "alias":
            tree.aliases.append(Alias(tree.heads[tree.heads[piece]], piece))
    if "born" in tree.words:
        _birth_name(tree, tree.words.index("born"))


def _aliases(tree: Tree, other: int) -> Iterator[Alias]:
    head, label, (first, last) = tree.heads[other], tree.labels[other], tree.names[other]
    if label == "appos" and head in tree.names:
        is_bracketed = tree.words[first - 1] == "(" and tree.words[last + 1 : last + 2] == [")"]
        if is_bracketed and _abbreviates(tree.span(first, last), tree.span(*tree.names[head])):
            yield Alias(head, other)
    elif label == "conj" and head in tree.names:
        between = [
            word for word in tree.words[tree.names[head][1] + 1 : first] if word not in (",", '"', "the")
        ]
        # "Ada or Bo is the winner" names two.
        is_defined = any(is_indefinite(tree, noun) for noun in predicate_nouns(tree, head)[:1])
        if between in (["or", "simply"], ["or", "just"]) or (
            between == ["or"] and is_defined and tree.entities[head] != "PERSON"
        ):
            for word in (*tree.dependents(head, "cc"), other):
                tree.labels[word] = "aside"
            yield Alias(head, other)
    else:
        phrase = head if label == "appos" and tree.lemmas[head] in english.NAME_NOUNS else other
        verb = tree.heads[phrase]
        name = tree.heads[verb]
        if tree.words[verb] == "known" and tree.labels[verb] == "acl" and name in tree.names:
            if phrase != other or (
                tree.marker(other) == ("as",) and tree.words[first - 1] not in ("a", "an")
            ):
                adverbs = {tree.words[adverb] for adverb in tree.dependents(verb, "advmod")}
                if not adverbs & english.NEGATIVE_ADVERBS:
                    is_usual = (phrase != other or bool(adverbs & english.USUALLY)) and "also" not in adverbs
                    yield Alias(name, other, is_usual and bool(predicate_nouns(tree, name)))


def _birth_name(tree: Tree, born: int) -> None:
    """As in "Ada Lind was born Ada Holm in Oslo"."""
    for other in tree.dependents(born, "obj", "attr"):
        if other in tree.names:
            tree.labels[other] = "aside"
            for phrase in tree.dependents(other, "nmod"):
                tree.attach(phrase, born, "obl")
            name = tree.heads[born] if tree.labels[born] == "acl" else tree.child(born, "nsubj:pass")
            if name in tree.names and name is not None and tree.entities[other] != "GPE":
                tree.aliases.append(Alias(name, other))


def _abbreviates(short: str, name: str) -> bool:
    capitals = iter([letter for letter in name.title() if letter.isupper()])
    return (
        len(short) > 1
        and short.isupper()
        and short[0] == name[0]
        and all(letter in capitals for letter in short)
    )

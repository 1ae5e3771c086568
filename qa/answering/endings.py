"""Later events that end a state: who has sold a firm no longer owns it."""

from collections.abc import Callable, Iterator, Sequence

from ...eg import Triple, slots_of
from ...pipeline.statements.claims import Argument, Claim
from ...smoothing.lexicon import word_set
from ..facts.store import FactSet, statement_of_fact
from ..facts.times import period_of
from ..sentences.nouns import nouns
from ..support import Support
from .departures import tells_of_leaving
from .from_facts import support_of
from .positions import moment

_OWNING = word_set("own hold control possess have belong 拥有 持有 控股 控制")
_SERVING = word_set("work serve lead head run chair manage coach direct play employ 执教 效力 任职 工作 领导")
_MARRIAGE = word_set("marry wife husband spouse 结婚 妻子 丈夫")
_PARTINGS = {
    _OWNING: word_set("sell divest offload 出售 卖掉 卖出 剥离"),
    _SERVING: word_set("leave quit resign retire step sack fire dismiss oust 离开 退出 解雇 解聘 开除"),
    _MARRIAGE: word_set("divorce 离婚"),
    word_set("live reside member"): word_set("leave quit expel"),
}
"""For the verbs of each state, those that end it."""
_BUYING = word_set("buy acquire purchase 收购 买下 并购")
_SURE = 0.9
_LATEST = 5


def endings(claim: Claim, held: Sequence[Support], between: FactSet) -> Iterator[Support]:
    """Denials of a claim in the present, from the facts between its arguments that follow all its support."""
    verbs = _ending_verbs(claim)
    keys = [key for key in between.relations() if verbs and _is_plain(key[0], verbs)]
    for fact in between.having(keys).read(_LATEST) if keys else ():
        # That a firm sacked somebody also shows that they had worked for it.
        earlier = [each for each in held if each.sentence != fact.sentence]
        since = max(filter(None, map(moment, earlier)), default=None)
        last = period_of(fact.time, fact.date, True).last
        if not fact.negated and (not earlier or (since and last and last > since)):
            yield _ending(fact, held[0])


def departures(claim: Claim, held: Sequence[Support]) -> Iterator[Support]:
    """Denials that one holds a post, from those of its own sentences that tell of its end."""
    first = slots_of(claim.relation)[0]
    is_turned = (first.role == "2") != ("employ" in first.words)
    holder, body = (claim.object, claim.subject) if is_turned else (claim.subject, claim.object)
    # A player is dismissed, or retires, from one match.
    if holder.named and "play" not in first.words and _ending_verbs(claim) == _PARTINGS[_SERVING]:
        for each in held:
            if tells_of_leaving(each.sentence, holder.text, body.text):
                path = [f"The sentence tells that {holder.text} has left the post"]
                yield each._replace(score=_SURE, denies=True, ends=True, path=path, fact=None)


def takeovers(
    claim: Claim, held: Sequence[Support], about: Callable[[Argument], FactSet]
) -> Iterator[Support]:
    """Denials that one owns a firm, from its purchase by another on a known day after all their support."""
    first, second = slots_of(claim.relation)
    since = max(filter(None, map(moment, held)), default=None)
    if not since or first.words != second.words or _OWNING.isdisjoint(first.words):
        return
    about_object = about(claim.object)
    keys = [key for key in about_object.relations() if not key[1] and _is_bare(key[0], _BUYING)]
    for fact in about_object.having(keys).read(_LATEST) if keys else ():
        # Many can each buy a product.
        is_sole = fact.object_named and fact.object_type == "organization" and not fact.negated
        is_another = fact.subject_named and set(fact.subject_key.split()).isdisjoint(claim.subject.words)
        day = period_of(fact.time, fact.date, True).first
        if is_sole and is_another and not fact.speaker and day and day > since:
            yield _ending(fact, held[0])


def _ending(fact: Triple, held: Support) -> Support:
    said = statement_of_fact(fact, False).claims[0].sentence(tensed=True)
    return support_of(fact, None, _SURE, True, [f'"{said}" ends this'])._replace(
        answer=held.answer, named=held.named, ends=True
    )


def can_end(claim: Claim) -> bool:
    return not claim.negated and bool(_ending_verbs(claim))


def _ending_verbs(claim: Claim) -> frozenset[str]:
    first, second = slots_of(claim.relation)
    is_office = (
        first.words == second.words and first.words[-1:] == ("of",) and claim.subject.type != "location"
    )
    found = next((verbs for state, verbs in _PARTINGS.items() if not state.isdisjoint(first.words)), None)
    if found is None and is_office and _names_an_office(first.words[-2]):
        return _PARTINGS[_SERVING]
    return found or frozenset()


def _names_an_office(noun: str) -> bool:
    return (
        nouns().is_a(noun, "leader")
        and not nouns().is_a(noun, "creator")
        and not nouns().is_a(noun, "relative")
    )


def _is_bare(relation: str, verbs: frozenset[str]) -> bool:
    first, second = slots_of(relation)
    return "__" not in relation and first.words == second.words and " ".join(first.words) in verbs


def _is_plain(relation: str, verbs: frozenset[str]) -> bool:
    """ "Sell" and "resign from", but not "sell software to" or "leave for"."""
    first, second = slots_of(relation)
    rest = second.words[len(first.words) :]
    is_direct = (
        not rest
        or rest[0] == "as"
        or rest in (("from",), ("by",), ("与",), ("down", "from"))
        or rest[:2] == ("down", "as")
    )
    return "__" not in relation and bool(first.words) and first.words[0] in verbs and is_direct

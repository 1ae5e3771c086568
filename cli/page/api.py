"""The JSON API."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import BaseModel, Field

from ...qa import Belief, Entailment, Neighbourhood, Profile, Reasoner, Related, Reply
from ...qa.drawing import WIDTH
from ...qa.reader import LONGEST_QUERY
from .suggestions import Suggestions, suggestions_of

MOST_PAIRS = 1000

_PAIRS_A_TURN = 200
_CLIENT_LEFT = 499

Result = TypeVar("Result")
Text = Annotated[str, Query(min_length=1, max_length=LONGEST_QUERY)]
Method = Literal["exact", "graph", "smoothed", "verified"] | None
Limit = Annotated[int, Query(ge=1, le=200)]


class Pair(BaseModel):
    premise: str | tuple[str, str, str]
    hypothesis: str | tuple[str, str, str]


class Pairs(BaseModel):
    pairs: list[Pair] = Field(max_length=MOST_PAIRS)
    method: Method = None


@dataclass(frozen=True)
class Info:
    """`name` and `counts` are those of the build, if there is one."""

    name: str | None
    lang: str
    method: str
    methods: list[str]
    counts: dict[str, int]
    suggestions: Suggestions


@dataclass(frozen=True)
class Drawn:
    neighbourhood: Neighbourhood
    svg: str


def api(reasoner: Reasoner, worker: ThreadPoolExecutor) -> APIRouter:
    """`worker` has one thread: the parser keeps state, and one query already uses every core."""
    router, build = APIRouter(prefix="/api"), reasoner.build
    counts = build.counts if build else {}
    about = (build and build.path.name, reasoner.language.code, reasoner.method, reasoner.methods, counts)
    known = Info(*about, suggestions_of(reasoner))

    async def in_turn(request: Request, work: Callable[[], Result]) -> Result:
        """Work that has not begun when its client leaves is dropped."""
        turn = asyncio.wrap_future(worker.submit(work))
        leaving = asyncio.create_task(_until_gone(request))
        await asyncio.wait([turn, leaving], return_when=asyncio.FIRST_COMPLETED)
        leaving.cancel()
        if turn.cancel():
            raise HTTPException(_CLIENT_LEFT, "The client has left")
        return turn.result()

    @router.get("/info")
    async def info() -> Info:
        """What is being served."""
        return known

    @router.get("/ask")
    async def ask(
        request: Request,
        q: Text,
        where: Annotated[tuple[str, ...], Query(max_length=20)] = (),
        method: Method = None,
    ) -> Reply:
        """Answer a question, with the evidence."""
        return await in_turn(request, lambda: reasoner.ask(q, method, constraints=where))

    @router.get("/lookup")
    async def lookup(request: Request, q: Text, method: Method = None) -> Belief:
        """Whether a statement has been seen, denied or never met."""
        return await in_turn(request, lambda: reasoner.lookup(q, method))

    @router.get("/entails")
    async def entails(request: Request, premise: Text, hypothesis: Text, method: Method = None) -> Entailment:
        """Whether the hypothesis follows from the premise."""
        return await in_turn(request, lambda: reasoner.entails(premise, hypothesis, method))

    @router.post("/score")
    async def score(request: Request, given: Pairs) -> list[Entailment]:
        """Many pairs, in order. One that is not understood has an `error`."""
        pairs = [(each.premise, each.hypothesis) for each in given.pairs]
        results: list[Entailment] = []
        for start in range(0, len(pairs), _PAIRS_A_TURN):
            some = pairs[start : start + _PAIRS_A_TURN]
            results += await in_turn(request, partial(reasoner.score, some, given.method))
        return results

    @router.get("/consequences")
    async def consequences(
        request: Request, q: Text, limit: Limit = 20, method: Method = None
    ) -> list[Related]:
        """What follows from a statement."""
        return await in_turn(request, lambda: reasoner.consequences(q, limit, method))

    @router.get("/premises")
    async def premises(request: Request, q: Text, limit: Limit = 20, method: Method = None) -> list[Related]:
        """What a statement follows from."""
        return await in_turn(request, lambda: reasoner.premises(q, limit, method))

    @router.get("/neighbourhood")
    async def neighbourhood(
        request: Request,
        q: Text,
        limit: Limit = 8,
        width: Annotated[int, Query(ge=280, le=4000)] = WIDTH,
        method: Method = None,
    ) -> Drawn:
        """The graph around a relation or a statement, and a drawing of it."""
        around = await in_turn(request, lambda: reasoner.neighbourhood(q, limit, method))
        return Drawn(around, around.to_svg(width))

    @router.get("/entity")
    async def entity(request: Request, q: Text, limit: Limit = 20) -> Profile:
        """What the articles say of an entity, and what they dispute."""
        return await in_turn(request, lambda: reasoner.about(q, limit))

    return router


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass

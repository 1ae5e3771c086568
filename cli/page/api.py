"""The JSON API."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ...qa import Belief, Entailment, Neighbourhood, Profile, Reasoner, Related, Reply
from ...qa.drawing import WIDTH
from ...qa.reader import LONGEST_QUERY
from .suggestions import Suggestions, suggestions_of

MOST_PAIRS = 1000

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

    async def in_turn(work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(worker, work)

    @router.get("/info")
    async def info() -> Info:
        """What is being served."""
        return known

    @router.get("/ask")
    async def ask(
        q: Text, where: Annotated[tuple[str, ...], Query(max_length=20)] = (), method: Method = None
    ) -> Reply:
        """Answer a question, with the evidence."""
        return await in_turn(lambda: reasoner.ask(q, method, constraints=where))

    @router.get("/lookup")
    async def lookup(q: Text, method: Method = None) -> Belief:
        """Whether a statement has been seen, denied or never met."""
        return await in_turn(lambda: reasoner.lookup(q, method))

    @router.get("/entails")
    async def entails(premise: Text, hypothesis: Text, method: Method = None) -> Entailment:
        """Whether the hypothesis follows from the premise."""
        return await in_turn(lambda: reasoner.entails(premise, hypothesis, method))

    @router.post("/score")
    async def score(given: Pairs) -> list[Entailment]:
        """Many pairs, in order. One that is not understood has an `error`."""
        pairs = [(each.premise, each.hypothesis) for each in given.pairs]
        return await in_turn(lambda: reasoner.score(pairs, given.method))

    @router.get("/consequences")
    async def consequences(q: Text, limit: Limit = 20, method: Method = None) -> list[Related]:
        """What follows from a statement."""
        return await in_turn(lambda: reasoner.consequences(q, limit, method))

    @router.get("/premises")
    async def premises(q: Text, limit: Limit = 20, method: Method = None) -> list[Related]:
        """What a statement follows from."""
        return await in_turn(lambda: reasoner.premises(q, limit, method))

    @router.get("/neighbourhood")
    async def neighbourhood(
        q: Text,
        limit: Limit = 8,
        width: Annotated[int, Query(ge=280, le=4000)] = WIDTH,
        method: Method = None,
    ) -> Drawn:
        """The graph around a relation or a statement, and a drawing of it."""
        around = await in_turn(lambda: reasoner.neighbourhood(q, limit, method))
        return Drawn(around, around.to_svg(width))

    @router.get("/entity")
    async def entity(q: Text, limit: Limit = 20) -> Profile:
        """What the articles say of an entity, and what they dispute."""
        return await in_turn(lambda: reasoner.about(q, limit))

    return router

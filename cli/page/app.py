"""The web application: the page's files, the API, and what it refuses."""

from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from ...common import InputError, PostulateError, QueryError
from ...qa import Reasoner
from .api import api

LARGEST_BODY = 1 << 20
"""In bytes."""

_FILES = Path(__file__).parent / "data"
_VIEWS = ("/", "/pair", "/graph", "/entity")
_BODY = (
    'Send {"pairs": [{"premise": ..., "hypothesis": ...}]} with Content-Type: application/json. '
    "A statement is a string, or a list of three."
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def create_app(reasoner: Reasoner) -> FastAPI:
    """It answers only under the names of loopback, so that another site cannot point its own name at it."""
    worker = ThreadPoolExecutor(1)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        worker.submit(_warm, reasoner)
        yield
        worker.shutdown(wait=False, cancel_futures=True)

    app = FastAPI(
        title="Postulate",
        version=version("postulate"),
        openapi_url="/api/openapi.json",
        # These two pages would load their scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        max_body_size=LARGEST_BODY,
        # A setting meant for the user's other services would send the queries to their collector.
        telemetry={"auto_configure": False},
        lifespan=lifespan,
        exception_handlers={
            PostulateError: _refused,
            RequestValidationError: _malformed,
            ValueError: _unwritable,
            **dict.fromkeys((400, 404, 405), _unserved),
        },
    )
    app.include_router(api(reasoner, worker))
    app.mount("/static", StaticFiles(directory=_FILES))
    for path in _VIEWS:
        app.add_route(path, lambda _: FileResponse(_FILES / "index.html"), include_in_schema=False)
    app.middleware("http")(_guard)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app


def _warm(reasoner: Reasoner) -> None:
    """Loads the models while the first question is being typed. A fault is reported to that question."""
    pair = ("X收购了Y", "X拥有Y") if reasoner.language.code == "zh" else ("X bought Y", "X owns Y")
    with suppress(PostulateError):
        reasoner.entails(*pair)


async def _guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    # Another site could not read a reply, but it could time one, or keep the models busy.
    is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign and request.url.path.startswith("/api/"):
        return JSONResponse({"error": "The API does not answer other sites' pages."}, 403)
    response = await call_next(request)
    response.headers.update(_HEADERS)
    return response


async def _refused(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, 400 if isinstance(error, QueryError | InputError) else 503)


async def _malformed(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    advice = f" {_BODY}" if place.startswith("body") else ""
    return JSONResponse({"error": f"{place}: {first['msg']}.{advice}"}, 422)


async def _unserved(_: Request, error: HTTPException) -> Response:
    message = f"{error.detail}. The routes and what they take are in /api/openapi.json."
    return JSONResponse({"error": message}, error.status_code, error.headers)


async def _unwritable(_: Request, error: Exception) -> Response:
    """JSON can spell half of a character, which a reply then quotes and UTF-8 cannot hold."""
    # Pydantic names the cause only in its message.
    if "UnicodeEncodeError" not in str(error):
        raise error
    return JSONResponse({"error": "A text holds half of a surrogate pair. Send whole characters."}, 400)

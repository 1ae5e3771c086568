"""`postulate serve`."""

import os
import sys
from typing import Annotated, NoReturn

import typer

from ..common import InputError
from .ask import RulesOption
from .output import warn
from .reasoning import (
    BuildOption,
    GraphOption,
    LangOption,
    MethodOption,
    ParserOption,
    VerifierOption,
    open_reasoner,
)

_LOOPBACK = "127.0.0.1"


def serve(
    build: BuildOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    browser: Annotated[bool, typer.Option(help="Whether to open the page, when run in a terminal.")] = True,
    rules: RulesOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    verifier: VerifierOption = None,
    lang: LangOption = None,
    parser: ParserOption = None,
) -> None:
    """Explore a build in a local page, which has a JSON API. Only this machine can reach it.

    \b
    postulate serve -b my-build
    curl 'http://127.0.0.1:8000/api/ask?q=Who+owns+YouTube'
    """
    import socket
    import threading
    import webbrowser

    import uvicorn

    from .page.app import create_app

    app = create_app(open_reasoner(build, graph, method, "default", True, verifier, parser, rules, lang=lang))
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {error.strerror}. Give another with --port."
        ) from error
    # asyncio sets this only on sockets of its own. Without it, replies on a kept connection wait for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
    warn(f"Serving {build or 'the starter graph'} at {address}  (Ctrl-C stops it)")
    if browser and sys.stderr.isatty():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # The access log would record what people ask.
    config = uvicorn.Config(app, log_level="warning", access_log=False, proxy_headers=False)
    server = uvicorn.Server(config)
    server.handle_exit = _stop_at_once
    server.run([listener])


def _stop_at_once(sig: int, frame: object) -> NoReturn:
    """There is nothing to save, and an orderly end would wait for every query and download under way."""
    os._exit(128 + sig)

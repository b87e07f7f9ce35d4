"""What a plain Shiny app lacks for a lecture hall."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import websockets.http11
from shiny import App
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute

from ..export.figures import warm_up
from ..templating import TEMPLATES
from .assets import ShinyAssets, asset
from .guard import Guard
from .pool import Pool
from .routes import Routes
from .shiny_private import quieten_sessions, skip_unused_tracing

LONGEST_HEADER = 64 * 1024  # every site of a university adds to its domain's cookies


def prepare_for_a_hall(app: App) -> None:
    """Guard its sockets, cache its scripts, and add uploads and exports that block nobody."""
    app.sanitize_errors = True
    websockets.http11.MAX_LINE_LENGTH = LONGEST_HEADER
    quieten_sessions(app)
    skip_unused_tracing()
    plain = app.starlette_app
    pool = Pool()
    guard, routes = Guard(plain), Routes(pool)

    @asynccontextmanager
    async def lifespan(outer: Starlette) -> AsyncIterator[None]:
        """One of several processes is ended by a signal, and then runs no exit handlers."""
        with closing(pool):
            pool.prepare(warm_up)
            async with plain.router.lifespan_context(outer):
                yield

    async def health(_: Request) -> Response:
        return JSONResponse({"status": "ok", "connections": guard.connections})

    app.starlette_app = Starlette(
        routes=[
            WebSocketRoute("/websocket/", guard),
            Route("/assets/{version}/{name}", asset),
            Route("/lib/{path:path}", ShinyAssets(plain)),
            Route("/read", routes.read, methods=["POST"]),
            Route("/forget", routes.forget, methods=["POST"]),
            Route("/export", routes.export, methods=["POST"]),
            Route("/qr", routes.qr, methods=["POST"]),
            Route("/health", health),
            Mount("/", plain),
        ],
        lifespan=lifespan,
    )
    for name in TEMPLATES.list_templates():  # compiled now, not for the first student
        TEMPLATES.get_template(name)
    gc.freeze()  # or each full collection walks every imported module, in the middle of a drag
    # At the usual 2,000, collections come far oftener. The older generations are then looked at
    # sooner, since a closed session is freed only there.
    gc.set_threshold(20_000, 3, 1)

"""The whole site as one ASGI application."""

import contextlib
import gc
from collections.abc import AsyncIterator

from shiny import ui
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from ..templating import TEMPLATES
from .assets import asset
from .flush import QuietApp
from .guard import Guard
from .live import server
from .page import page
from .pool import Pool
from .routes import Routes


@contextlib.asynccontextmanager
async def _lifespan(_: Starlette) -> AsyncIterator[None]:
    for name in TEMPLATES.list_templates():  # compiled now, not for the first student
        TEMPLATES.get_template(name)
    gc.freeze()  # or each full collection walks every imported module, in the middle of a drag
    yield


def create_app() -> Starlette:
    # The page has its own route, so that it arrives drawn; Shiny runs the live connection.
    shiny_app = QuietApp(ui.TagList(), server)
    shiny_app.sanitize_errors = True
    guard, routes = Guard(shiny_app), Routes(Pool())

    async def health(_: Request) -> Response:
        return JSONResponse({"status": "ok", "connections": guard.connections})

    return Starlette(
        routes=[
            Route("/", page),
            WebSocketRoute("/websocket/", guard),
            Route("/assets/{version}/{name}", asset),
            Route("/read", routes.read, methods=["POST"]),
            Route("/export", routes.export, methods=["POST"]),
            Route("/qr", routes.qr, methods=["POST"]),
            Route("/health", health),
        ],
        lifespan=_lifespan,
    )

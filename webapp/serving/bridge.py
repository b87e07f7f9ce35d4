"""Our page as a Shiny UI, and our reply as a Shiny output."""

import os
from collections.abc import Callable
from functools import lru_cache

import orjson
from htmltools import TagChild, TagList
from shiny import reactive, ui
from shiny.session import require_active_session
from shiny.types import JsonFragment
from starlette.requests import Request as Visit

from ..page.document import document
from ..page.reply import Reply, failure
from ..page.request import ON_A_LAPTOP, ON_A_PHONE
from ..page.stages import Stages
from .addresses import ROOM_VARIABLE
from .assets import FOLDER
from .batching import Batch
from .origins import script_naming_the_host

__all__ = ["Visit", "lab_page", "render_page"]

SHINY_GOES_HERE = "<!-- Shiny -->"
HEAD = f'<link rel="stylesheet" href="{FOLDER}/page.css"><link rel="icon" href="{FOLDER}/icon.svg">'
# Shiny's hosts add their scripts just before </head>, and need Shiny loaded by then. Browsers end
# the head at <body> anyway, so with the tag down here no script delays the first picture.
SCRIPTS = f'{SHINY_GOES_HERE}</head><script type="module" src="{FOLDER}/main.js"></script>'
_BATCH = Batch()


@lru_cache(maxsize=8)  # a whole room follows one link
def _html(query: str, is_phone: bool, scripts: str, extras: str, site: str | None) -> str:
    sizes = ON_A_PHONE if is_phone else ON_A_LAPTOP
    return document(query, sizes, head=HEAD, scripts=scripts, extras=extras, site=site)


def lab_page(visit: Visit, *extras: TagChild):  # type: ignore[no-untyped-def]  # Shiny's is private
    """The page for the visitor's link. Any Shiny inputs and outputs go under the sliders."""
    rendered = TagList(*extras).render()
    html = _html(
        visit.scope["query_string"].decode(errors="replace"),
        "Mobi" in visit.headers.get("user-agent", ""),
        script_naming_the_host(visit.headers.get("host", "")) + SCRIPTS,
        rendered["html"],
        os.environ.get(ROOM_VARIABLE),
    )
    needed = rendered["dependencies"]
    return ui.page_html(html, extra_deps=needed, deps_replace_pattern=SHINY_GOES_HERE)


def render_page(reply: Callable[[], Stages[Reply]]) -> None:
    """Like `@render.ui`, for the whole page. An output would send six messages for this one."""
    session = require_active_session(None)

    @reactive.effect
    async def send() -> None:
        sent = session.input.request()
        try:
            message = dict(await _BATCH.finish(reply()))
        except Exception as error:
            message = failure(sent, error)
        # Shiny's own way to write a named tuple is several times slower.
        text = orjson.dumps(message, default=tuple, option=orjson.OPT_SERIALIZE_NUMPY)
        await session.send_custom_message(session.ns("page"), JsonFragment(text))

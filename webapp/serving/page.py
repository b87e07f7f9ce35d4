"""The first HTML: the controls, and the link's own picture already drawn."""

import os

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from conjugate.quantities import QUANTITIES

from .. import keys, parameters
from ..datasets import DATASETS
from ..examples import EXAMPLES, LECTURE_SLIDES
from ..links import read_query
from ..models import MODELS
from ..panels import PANELS
from ..reading import DECIMALS, MAX_BYTES, SEPARATORS
from ..request import PHONE_SIZES, SIZES
from ..templating import TEMPLATES
from . import assets
from .live import answer
from .room import ROOM_VARIABLE

DECLARED = {
    "assets": assets.FOLDER,
    "models": MODELS,
    "examples": EXAMPLES,
    "datasets": DATASETS,
    "panels": PANELS,
    "quantities": QUANTITIES,
    "parameters": parameters,
    "keys": keys,
    "decimals": DECIMALS,
    "separators": SEPARATORS,
    "most_bytes": MAX_BYTES,
}


async def page(request: Request) -> Response:
    link, complaints = read_query(request.scope["query_string"].decode(errors="replace"))
    sizes = PHONE_SIZES if "Mobi" in request.headers.get("user-agent", "") else SIZES
    reply = answer({"link": {k: v for k, v in link.items() if keys.is_live(k)}, "sizes": sizes})
    if "error" in reply:
        link, complaints, reply = {}, [reply["error"]], answer({"link": {}, "sizes": sizes})
    link |= reply["set"]
    parts = {name: Markup(html) for name, html in reply.pop("parts").items()}
    boot = {
        "link": link,
        "reply": reply,
        "pageKeys": keys.PAGE_KEYS,
        "pins": keys.PINS,
        "mostSlides": keys.MOST_SLIDES,
        "lecture": LECTURE_SLIDES,
        "mostBytes": MAX_BYTES,
        "room": os.environ.get(ROOM_VARIABLE),
    }
    html = TEMPLATES.get_template("page.html").render(
        DECLARED, boot=boot, parts=parts, flags=set(reply["flags"]), complaints=complaints[:8]
    )
    response = assets.respond(request, html.encode(), "text/html")
    response.headers["Cache-Control"] = "no-cache"
    return response

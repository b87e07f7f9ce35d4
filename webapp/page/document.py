"""The first HTML: the controls, and the link's own picture already drawn."""

import base64
import json

from markupsafe import Markup

from conjugate.quantities import QUANTITIES

from ..data.datasets import DATASETS
from ..data.reading import MAX_BYTES
from ..link import keys
from ..link.edits import LEAPS
from ..link.examples import EXAMPLES
from ..link.sharing import FRAME_HEIGHTS
from ..models import MODELS, PRACTISABLE, inputs
from ..models.notations import NOTATIONS
from ..practice.topics import TOPICS
from ..templating import TEMPLATES
from .html import edit
from .opening import first_reply
from .panels import PANELS
from .request import MOST_EDITS, ON_A_PHONE, Sizes
from .static_files import STATIC_FILES
from .terms import ALSO, TERMS

DECLARED = {
    "models": MODELS,
    "practisable": PRACTISABLE,
    "examples": EXAMPLES,
    "datasets": DATASETS,
    "panels": PANELS,
    "quantities": QUANTITIES,
    "inputs": inputs,
    "keys": keys,
    "terms": TERMS,
    "also": ALSO,
    "topics": TOPICS,
    "notations": NOTATIONS,
    "most_bytes": MAX_BYTES,
    "edit": lambda *words: Markup(edit(*words)),
}


def document(
    query: str,
    sizes: Sizes,
    *,
    head: str,
    scripts: str,
    extras: str = "",
    site: str | None = None,
    serverless: bool = False,
) -> str:
    """The host's HTML: `head` brings the styles, `scripts` starts main.js, and `extras` go under
    the sliders. `site` is where other people can open our links, if not at the page's own address.
    """
    reply = first_reply(query, sizes)
    boot = {
        "reply": reply | {"parts": {}},
        "leaps": list(LEAPS),
        "mostEdits": MOST_EDITS,
        "mostBytes": MAX_BYTES,
        "site": site,
        "frameHeights": FRAME_HEIGHTS,
    }
    return TEMPLATES.get_template("page.html").render(
        DECLARED,
        serverless=serverless,
        extras=Markup(extras),
        head=Markup(head),
        scripts=Markup(scripts),
        boot=boot,
        link=reply["state"]["link"] | reply.get("texts", {}) | reply["rounded"],
        parts={name: Markup(html) for name, html in reply["parts"].items()},
        flags=set(reply["flags"]),
    )


def self_contained(
    query: str,
    replaced: dict[str, bytes],
    *,
    first: str = "",
    site: str | None = None,
    serverless: bool = False,
) -> str:
    """A document that fetches nothing, with some of the page's scripts `replaced` or added.

    `first` is HTML for the end of its head, which may import those scripts.
    """
    scripts = {
        f"lab/{name}": _data_url("text/javascript", code.replace(b'"./', b'"lab/'))
        for name, code in (STATIC_FILES | replaced).items()
        if name.endswith(".js") and not name.startswith("shiny-")
    }
    icon = _data_url("image/svg+xml", STATIC_FILES["icon.svg"])
    return document(
        query,
        ON_A_PHONE,  # these labels fit any screen
        head=f'<style>{STATIC_FILES["page.css"].decode()}</style><link rel="icon" href="{icon}">'
        f'<script type="importmap">{json.dumps({"imports": scripts})}</script>{first}',
        scripts='<script type="module" async>import "lab/main.js";</script>',
        site=site,
        serverless=serverless,
    )


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};charset=utf-8;base64,{base64.b64encode(content).decode()}"

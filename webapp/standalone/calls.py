"""What the worker can be asked: JSON in, JSON out. A failure is an object with an `error`.

A call imports what only it needs, so that the first picture waits for none of that.
"""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from conjugate import InputError

from ..page.opening import first_reply
from ..page.reply import failure, reply_for
from ..page.request import MOST_EDITS, read_request, read_sizes
from ..page.scene import Scene
from ..wording import as_sentence

NO_PDF = (
    "A PDF needs the server edition. Download the SVG, which stays sharp at any size, or run "
    "conjugate-lab update with --plot."
)


def open_link(text: str) -> str:
    sent = json.loads(text)
    return json.dumps(first_reply(sent["query"], read_sizes(sent["sizes"])))


def view(text: str) -> str:
    sent = json.loads(text)
    try:
        request = read_request(sent)
        return json.dumps(reply_for(request, Scene.of(request.edited_state())))
    except Exception as error:
        return json.dumps(failure(sent, error))


def rehearse(text: str) -> str:
    """A frame of a drag that no one sees. A browser compiles in full only code that has run."""
    sent = json.loads(text)
    names = read_request(sent).before.all_sliders
    rounds, turn = divmod(sent["turn"], len(names))
    nudges = [["nudge", names[turn], "up"]] * (1 + rounds % MOST_EDITS)
    view(json.dumps(sent | {"edits": nudges, "dragging": True}))
    return "null"


def _task(function: Callable[..., Any]) -> Callable[..., str]:
    @wraps(function)
    def run(text: str, *content: bytes) -> str:
        try:
            return json.dumps(function(json.loads(text), *content))
        except InputError as error:
            return json.dumps({"error": as_sentence(error)})

    return run


@_task
def read(sent: dict[str, Any], content: bytes) -> dict[str, Any]:
    from ..data.preview import preview

    return preview(content, sent)


@_task
def export(sent: dict[str, Any]) -> dict[str, str]:
    from ..export.figures import Wanted, plain_svg
    from ..export.homework import HOMEWORK_TYPES, homework_text
    from ..export.texts import TEXT_TYPES, text_file

    request, kind = read_request(sent["request"]), sent["kind"]
    state = request.edited_state()
    if kind == "pdf":
        return {"error": NO_PDF}
    if kind in TEXT_TYPES:
        return {"text": text_file(state, kind), "type": TEXT_TYPES[kind]}
    if kind in HOMEWORK_TYPES:
        return {"text": homework_text(kind, sent, state), "type": HOMEWORK_TYPES[kind]}
    svg = plain_svg(state, Wanted.read(sent), request.held)
    return {"text": svg, "type": "image/svg+xml"}


@_task
def qr(url: str) -> dict[str, str]:
    from ..export.qr import LONGEST_QR, qr_svg

    if len(url) > LONGEST_QR:
        raise InputError("link", "is too long for a QR code")
    return {"text": qr_svg(url).decode(), "type": "image/svg+xml"}

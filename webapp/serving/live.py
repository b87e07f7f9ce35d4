"""The Shiny server: one input, one reply to each value of it, and nothing remembered."""

import logging
from typing import Any

from shiny import Inputs, Outputs, Session, reactive

from conjugate import InputError

from ..request import read_request
from ..view import view

log = logging.getLogger("conjugate_lab")


def answer(sent: Any) -> dict[str, Any]:
    reply: dict[str, Any] = {"clock": sent.get("clock") if isinstance(sent, dict) else None}
    try:
        return reply | view(read_request(sent))
    except InputError as error:
        return reply | {"error": f"This cannot be shown: {error}."}
    except Exception:
        log.exception("A view failed")
        return reply | {"error": "This cannot be shown. Please report it, with the link."}


def server(input: Inputs, _: Outputs, session: Session) -> None:
    # A message and not an output: shiny.js insists on five progress messages around each output.
    @reactive.effect
    async def reply() -> None:
        sent = input.request()
        page = answer(sent)
        if isinstance(sent, dict):
            sent.pop("data", None)  # Shiny holds the last input, and raw values are not to be kept
        await session.send_custom_message("page", page)

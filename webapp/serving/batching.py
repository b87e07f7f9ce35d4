"""When many students move at once, their replies go out together.

Drawing several pictures in a row, and then sending them in a row, keeps the code for each job in
the processor's caches.
"""

from collections.abc import Awaitable, Callable
from time import monotonic

from shiny import reactive

LONGEST_HOLD = 0.012  # seconds that a reply waits for others: under one refresh of a display

type Send = Callable[[str], Awaitable[None]]


class Batch:
    def __init__(self) -> None:
        self._held: list[tuple[Send, str]] = []
        self._held_since = 0.0

    async def send(self, send: Send, text: str, *, more_are_due: bool) -> None:
        if not self._held:
            self._held_since = monotonic()
        self._held.append((send, text))
        if not more_are_due or monotonic() - self._held_since > LONGEST_HOLD:
            await self._release()
        elif len(self._held) == 1:  # what is due may send nothing
            reactive.on_flushed(self._release, once=True)

    async def _release(self) -> None:
        held, self._held = self._held, []
        for send, text in held:
            await send(text)

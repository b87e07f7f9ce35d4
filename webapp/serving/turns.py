"""When many students move at once, their moves are answered together.

Plain Shiny reads one message, runs its reactives and writes the reply, and then takes the next.
Doing each of those steps for everyone in a row keeps its code in the processor's caches.
"""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from shiny import reactive

LONGEST_HOLD = 0.012  # seconds that a reply waits for others: under one refresh of a display

Send = Callable[[str], Awaitable[None]]


class Turns:
    def __init__(self) -> None:
        self._next_flush: asyncio.Task[None] | None = None
        self._asked = 0
        self._is_crowded = False
        self._held: list[tuple[Send, str]] = []
        self._held_since = 0.0

    async def ask_for_flush(self) -> None:
        """It queues for Shiny's lock behind all who are waiting, so their inputs are set first."""
        self._asked += 1
        self._next_flush = self._next_flush or asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        async with reactive.lock():
            self._is_crowded, self._asked, self._next_flush = self._asked > 1, 0, None
            try:
                await reactive.flush()
            finally:
                self._is_crowded = False
                await self._release()

    async def send(self, send: Send, text: str) -> None:
        if not self._held:
            self._held_since = monotonic()
        self._held.append((send, text))
        if not self._is_crowded or monotonic() - self._held_since > LONGEST_HOLD:
            await self._release()

    async def _release(self) -> None:
        held, self._held = self._held, []
        for send, text in held:
            await send(text)

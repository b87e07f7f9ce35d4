"""Stands between each socket and Shiny, so that no client can slow another.

Shiny queues every update, waits for a socket that is not being read, and trusts what it reads.
Here an input's newest value replaces any that is waiting, a client's replies wait in a short queue
of their own, and it is dropped if it floods, stops reading or sends anything but inputs.
"""

import asyncio
import contextlib
import time
from typing import Any

import orjson
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .origins import from_another_site

MOST_CONNECTIONS = 2000
LONGEST_MESSAGE = 128 * 1024
MESSAGES_A_SECOND, BURST = 250, 500
MOST_UNSENT = 64
MOST_INPUTS, MOST_HELD = 500, 4 * LONGEST_MESSAGE  # that Shiny holds for one connection
NORMAL, REFUSED, TOO_BIG, BUSY = 1000, 1008, 1009, 1013
# Answered here, so that the page can tell a busy session from a dead network.
PONG: Message = {"type": "websocket.send", "text": '{"custom":{"pong":true}}'}


class Refusal(Exception):
    """Its arguments are a WebSocket close code and a reason."""


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.connections = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if from_another_site(scope):
            return await send({"type": "websocket.close", "code": REFUSED})
        await receive()
        await send({"type": "websocket.accept"})
        self.connections += 1
        try:
            if self.connections > MOST_CONNECTIONS:
                raise Refusal(BUSY, "The server is full")
            await _Connection(receive, send).run(self.app, _vouched_for(scope))
        except Refusal as refusal:
            code, reason = refusal.args
            with contextlib.suppress(OSError, RuntimeError):  # it may be gone, or not reading
                async with asyncio.timeout(1):
                    await send({"type": "websocket.close", "code": code, "reason": reason})
        finally:
            self.connections -= 1


def _vouched_for(scope: Scope) -> Scope:
    """Shiny would check the origin again, and refuse our own page where a proxy rewrites Host."""
    return {**scope, "headers": [pair for pair in scope["headers"] if pair[0] != b"origin"]}


def _for_shiny(method: str, inputs: dict[str, Any]) -> Message:
    text = orjson.dumps({"method": method, "data": inputs}).decode()
    return {"type": "websocket.receive", "text": text}


class _Connection:
    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._first: list[Message] = [{"type": "websocket.connect"}]
        self._waiting: dict[str, Any] = {}
        self._sizes: dict[str, int] = {}
        self._arrived = asyncio.Event()
        self._unsent: asyncio.Queue[Message] = asyncio.Queue()
        self._started = self._ended = self._is_writing = False
        self._refusal: Refusal | None = None

    async def run(self, app: ASGIApp, scope: Scope) -> None:
        tasks = [asyncio.create_task(work()) for work in (self._read, self._write)]
        try:
            await app(scope, self._to_shiny, self._from_shiny)
        finally:
            for task in tasks:
                task.cancel()
        if self._refusal:
            raise self._refusal

    def _end(self, refusal: Refusal | None = None) -> None:
        self._ended, self._refusal = True, self._refusal or refusal
        self._arrived.set()

    async def _read(self) -> None:
        allowance, last = float(BURST), time.monotonic()
        try:
            while (message := await self._receive())["type"] == "websocket.receive":
                now = time.monotonic()
                allowance, last = min(allowance + (now - last) * MESSAGES_A_SECOND, BURST) - 1, now
                if allowance < 0:
                    raise Refusal(REFUSED, "Too many messages")
                self._take(message.get("text"))
        except Refusal as refusal:
            self._end(refusal)
        finally:
            self._end()

    def _take(self, text: str | None) -> None:
        if text and len(text) > LONGEST_MESSAGE:
            raise Refusal(TOO_BIG, "Message too long")
        try:
            sent = orjson.loads(text or "")
            method, inputs = sent["method"], sent["data"]
            self._sizes |= {name: len(name) + len(orjson.dumps(v)) for name, v in inputs.items()}
        except ValueError, LookupError, TypeError, AttributeError:
            raise Refusal(REFUSED, "Malformed message") from None
        if method != ("update" if self._started else "init"):
            raise Refusal(REFUSED, "Unexpected message")
        if len(self._sizes) > MOST_INPUTS or sum(self._sizes.values()) > MOST_HELD:
            raise Refusal(TOO_BIG, "Too many inputs")
        if inputs.pop("ping", None):
            self._queue(PONG)
        if self._started:
            self._waiting |= inputs
        else:
            self._started = True
            self._first.append(_for_shiny("init", inputs))
        self._arrived.set()

    async def _to_shiny(self) -> Message:
        while not self._ended:
            if self._first:
                return self._first.pop(0)
            if self._waiting:
                inputs, self._waiting = self._waiting, {}
                return _for_shiny("update", inputs)
            self._arrived.clear()
            await self._arrived.wait()
        return {"type": "websocket.disconnect", "code": NORMAL}

    async def _from_shiny(self, message: Message) -> None:
        """Never waits."""
        if message["type"] == "websocket.close":
            self._end(Refusal(NORMAL, ""))
        elif "text" in message:
            self._queue(message)

    def _queue(self, message: Message) -> None:
        """A burst that leaves no time to write, as from a progress bar, is no client's fault."""
        if self._is_writing and self._unsent.qsize() >= MOST_UNSENT:
            self._end(Refusal(REFUSED, "Replies are not being read"))
        else:
            self._unsent.put_nowait(message)

    async def _write(self) -> None:
        with contextlib.suppress(OSError, RuntimeError):  # the client has gone
            while True:
                message = await self._unsent.get()
                self._is_writing = True
                await self._send(message)
                self._is_writing = False
        self._end()

"""A hall of connections on loopback, each replaying a drag that Chromium recorded.

No two messages carry the same state, so no cache can flatter the result.
"""

import asyncio
import contextlib
import itertools
import json
import random
import re
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator
from typing import NamedTuple

from playwright.sync_api import Browser
from websockets.asyncio.client import ClientConnection, connect

from webapp.page.static_files import STATIC_FILES
from webapp.serving.assets import FOLDER

from .dragmeter import Hooks, open_page, take_hold

PICTURE_BYTES = 1000
SECONDS = 3
MOVES_A_SECOND = 60
_SEEDS = itertools.count()  # so that no round repeats an earlier one


class Recording(NamedTuple):
    port: int
    opening: list[str]
    drag: list[str]

    def moves(self, student: int) -> Iterator[str]:
        chance = random.Random(next(_SEEDS))
        start = chance.randrange(len(self.drag))
        for text in itertools.islice(itertools.cycle(self.drag), start, None):
            message = json.loads(text)
            if request := message["data"].get("request"):
                link, edit = request["state"]["link"], request["edits"][-1]
                edit[2] = repr(float(edit[2]) + chance.random() / 10)
                link["n"] = str(int(link["n"]) + student % 30)
                if "prior_shape" in link:
                    link["prior_shape"] = repr(
                        float(link["prior_shape"]) * (1 + chance.random() / 10)
                    )
            else:
                message["data"]["ybar"] = chance.random() / 10
            yield json.dumps(message)


class Hall(NamedTuple):
    pictures_per_s: float
    p50_ms: float
    p95_ms: float
    fewest: int
    """The pictures that the worst-served dragger got."""


def record(browser: Browser, port: int, query: str, hooks: Hooks, phone: bool = False) -> Recording:
    sent: list[str] = []
    with open_page(browser, phone) as page:
        page.on("websocket", lambda ws: ws.on("framesent", lambda text: sent.append(str(text))))
        page.goto(f"http://127.0.0.1:{port}/?{query}")
        move = take_hold(page, hooks)
        page.wait_for_timeout(400)
        opening, steps = sent[:1], 8 if hooks.handle else 40
        sent.clear()
        for k in range(steps):
            move(0.3 + 0.4 * k / steps)
            page.wait_for_timeout(450 if hooks.handle else 20)
        return Recording(port, opening, [text for text in sent if '"edits":[]' not in text])


async def picture(socket: ClientConnection) -> str | bytes:
    while len(message := await socket.recv()) < PICTURE_BYTES:
        pass
    return message


async def join(recording: Recording) -> ClientConnection:
    """Connect, and wait for the first picture."""
    site = f"127.0.0.1:{recording.port}"
    socket = await connect(
        f"ws://{site}/websocket/",
        max_size=None,
        max_queue=None,  # a full queue would leave pings unanswered while the others join
        ping_interval=None,
        proxy=None,
        open_timeout=60,
    )
    opening = json.loads(recording.opening[0])
    opening["data"] |= json.loads(recording.drag[-1])["data"]
    await socket.send(json.dumps(opening))
    await picture(socket)
    return socket


async def leave(sockets: list[ClientConnection]) -> None:
    await asyncio.gather(*(socket.close() for socket in sockets))


@contextlib.asynccontextmanager
async def seated(recording: Recording, count: int) -> AsyncIterator[list[ClientConnection]]:
    sockets = [await join(recording) for _ in range(count)]
    try:
        yield sockets
    finally:
        await leave(sockets)


async def drag_together(
    recording: Recording, sockets: list[ClientConnection], seconds: float = SECONDS
) -> Hall:
    """Each dragger waits for its picture before it moves again, at most 60 times a second."""

    async def pull(seat: int, socket: ClientConnection) -> list[float]:
        delays = []
        for message in recording.moves(seat):
            if (sent := time.perf_counter()) > start + seconds:
                break
            await socket.send(message)
            await picture(socket)
            delays.append(time.perf_counter() - sent)
            await asyncio.sleep(1 / MOVES_A_SECOND - delays[-1])
        return delays

    start = time.perf_counter()
    return await _tally(itertools.starmap(pull, enumerate(sockets)), start)


async def stampede(recording: Recording, sockets: list[ClientConnection]) -> Hall:
    """Everyone drags as the page does: four moves in flight, of which the last must be drawn."""

    async def pull(student: int) -> list[float]:
        delays, socket = [], sockets[student]
        moves = enumerate(map(json.loads, recording.moves(student)), 1000)
        while time.perf_counter() < start + SECONDS:
            for clock, move in itertools.islice(moves, 4):
                move["data"]["request"]["clock"] = clock
                await asyncio.sleep(1 / MOVES_A_SECOND)
                await socket.send(json.dumps(move))
            sent = time.perf_counter()
            while json.loads(await picture(socket))["custom"]["page"]["clock"] != clock:
                pass
            delays.append(time.perf_counter() - sent)
        return delays

    start = time.perf_counter()
    return await _tally(map(pull, range(len(sockets))), start)


async def _tally(pulls: Iterable[Awaitable[list[float]]], start: float) -> Hall:
    each = await asyncio.wait_for(asyncio.gather(*pulls), SECONDS + 60)
    elapsed = time.perf_counter() - start
    delays = [1000 * delay for own in each for delay in own]
    p95 = statistics.quantiles(delays, n=20)[-1]
    return Hall(len(delays) / elapsed, statistics.median(delays), p95, min(map(len, each)))


def cold_paths(page: str) -> list[str]:
    """All that a browser with no cache fetches after the page."""
    shinys = re.findall(r'(?:src|href)="(lib/[^"]+)"', page)
    return [*shinys, *(f"{FOLDER}/{name}" for name in STATIC_FILES)]


async def _get(port: int, paths: list[str], encoding: str = "gzip") -> list[bytes]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    responses = []
    for path in paths:
        lines = f"GET /{path} HTTP/1.1", "Host: lab", f"Accept-Encoding: {encoding}", "\r\n"
        writer.write("\r\n".join(lines).encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        (length,) = re.findall(rb"content-length: (\d+)", head)
        responses.append(head + await reader.readexactly(int(length)))
    writer.close()
    return responses


async def arrivals(
    recording: Recording, count: int, seconds: float, links: int
) -> tuple[list[float], int]:
    """Seconds from each cold arrival to its first live picture, and the bytes of a cold page."""
    (page,) = await _get(recording.port, [""], "identity")
    assets = cold_paths(page.decode())

    async def arrive(student: int) -> tuple[float, int, ClientConnection]:
        await asyncio.sleep(seconds * student / count)
        began = time.perf_counter()
        responses = await _get(recording.port, [f"?ybar={student % links / 100}", *assets])
        socket = await join(recording)
        return time.perf_counter() - began, sum(map(len, responses)), socket

    arrived = await asyncio.wait_for(asyncio.gather(*map(arrive, range(count))), seconds + 60)
    await leave([socket for _, _, socket in arrived])
    return [wait for wait, _, _ in arrived], arrived[0][1]

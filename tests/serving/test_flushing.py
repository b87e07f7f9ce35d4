"""If a new Shiny stops honouring webapp/serving/shiny_private.py, these fail."""

import asyncio
import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from shiny import reactive
from shiny.reactive._core import _reactive_environment
from shiny.session._session import AppSession

from tests.serving.test_faults import INIT, move
from webapp.serving import launch, turns


@pytest.fixture(autouse=True)
def lock_for_a_new_loop(monkeypatch):
    monkeypatch.setattr(_reactive_environment, "_lock", None)


def run(scenario):
    with ThreadPoolExecutor() as threads:  # Playwright may have a loop running in this one
        threads.submit(asyncio.run, scenario).result()


class Student:
    def __init__(self, app):
        self.inbox, self.outbox = asyncio.Queue(), asyncio.Queue()
        scope = {"type": "websocket", "path": "/websocket/", "headers": [], "query_string": b""}
        self.task = asyncio.create_task(app(scope, self.inbox.get, self.outbox.put))
        self.inbox.put_nowait({"type": "websocket.connect"})

    async def tell(self, *texts):
        for text in texts:
            self.inbox.put_nowait({"type": "websocket.receive", "text": text})
        async with asyncio.timeout(30):
            while "custom" not in (text := (await self.outbox.get()).get("text", "")):
                pass
        return json.loads(text)["custom"]["page"]


@contextlib.asynccontextmanager
async def room_of(count):
    app = launch.served_app()
    students = [Student(app) for _ in range(count)]
    for student in students:
        await student.tell(INIT, move(0))
    await asyncio.sleep(0.01)
    yield students
    for student in students:
        student.inbox.put_nowait({"type": "websocket.disconnect"})
    await asyncio.gather(*(student.task for student in students))


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)

    async def counting(*arguments):
        calls.append(arguments)
        await real(*arguments)

    monkeypatch.setattr(owner, name, counting)
    return calls


def test_idle_sessions_are_not_flushed(monkeypatch):
    async def scenario():
        async with room_of(5) as students:
            flushes = counted(monkeypatch, AppSession, "_flush")
            await students[0].tell(move(1))
            await asyncio.sleep(0.01)
            assert len(flushes) == 1

    run(scenario())


def test_moves_that_come_together_share_a_flush_and_each_gets_its_own_answer(monkeypatch):
    async def scenario():
        async with room_of(20) as students:
            flushes = counted(monkeypatch, reactive, "flush")
            replies = await asyncio.gather(*(s.tell(move(k)) for k, s in enumerate(students, 1)))
            assert [int(reply["state"]["link"]["ybar"]) for reply in replies] == [*range(1, 21)]
            assert len(flushes) == 1

    run(scenario())


@pytest.mark.parametrize(
    ("crowd", "seconds_each", "sent_meanwhile"),
    [(1, 0, [1, 2, 3, 4]), (4, 0, [0, 0, 0, 0]), (4, 0.6 * turns.LONGEST_HOLD, [0, 0, 3, 3])],
)
def test_a_reply_waits_only_in_a_crowd_and_not_for_long(
    monkeypatch, crowd, seconds_each, sent_meanwhile
):
    queue, sent, counts, now = turns.Turns(), [], [], [0]

    async def send(text):
        sent.append(text)

    async def flush():
        for text in "abcd":
            now[0] += seconds_each
            await queue.send(send, text)
            counts.append(len(sent))

    async def scenario():
        for _ in range(crowd):
            await queue.ask_for_flush()
        await asyncio.sleep(0.01)

    monkeypatch.setattr(reactive, "flush", flush)
    monkeypatch.setattr(turns, "monotonic", lambda: now[0])
    run(scenario())
    assert (counts, sent) == (sent_meanwhile, [*"abcd"])

"""If a new Shiny stops honouring webapp/serving/shiny_private.py, these fail."""

import asyncio
import contextlib
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

from shiny import reactive
from shiny.session._session import AppSession

from tests.serving.test_faults import INIT, move
from webapp.page import reply
from webapp.serving import batching, launch


def run(scenario):
    with ThreadPoolExecutor() as threads:  # Playwright may have a loop running in this one
        threads.submit(asyncio.run, scenario).result()


class Student:
    def __init__(self, app):
        self.inbox, self.outbox = asyncio.Queue(), asyncio.Queue()
        scope = {"type": "websocket", "path": "/websocket/", "headers": [], "query_string": b""}
        self.task = asyncio.create_task(app(scope, self.inbox.get, self.outbox.put))
        self.inbox.put_nowait({"type": "websocket.connect"})

    def say(self, text):
        self.inbox.put_nowait({"type": "websocket.receive", "text": text})

    async def tell(self, *texts):
        for text in texts:
            self.say(text)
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


def test_a_move_gets_one_message_and_the_idle_get_none():
    async def scenario():
        async with room_of(3) as students:
            await students[0].tell(move(1))
            await reactive.flush()
            await asyncio.sleep(0.01)
            assert [student.outbox.qsize() for student in students] == [0, 0, 0]

    run(scenario())


def test_a_move_starts_no_flush_of_outputs_that_the_app_does_not_have(monkeypatch):
    flushed, flush = [], AppSession._output_flush

    async def scenario():
        async with room_of(1) as (student,):
            assert flushed  # the first, which tells the page that Shiny is ready
            flushed.clear()
            await student.tell(move(1))
            await reactive.flush()
            assert not flushed

    monkeypatch.setattr(AppSession, "_output_flush", lambda own: flushed.append(own) or flush(own))
    run(scenario())


def test_moves_that_come_together_each_get_their_own_answer():
    async def scenario():
        async with room_of(20) as students:
            replies = await asyncio.gather(*(s.tell(move(k)) for k, s in enumerate(students, 1)))
            assert [int(reply["state"]["link"]["ybar"]) for reply in replies] == [*range(1, 21)]

    run(scenario())


def test_moves_that_come_while_one_is_being_drawn_merge():
    async def scenario():
        async with room_of(1) as (student,):
            for clock in range(1, 101):
                student.say(move(clock))
                await asyncio.sleep(0)
            clocks = [(await student.tell())["clock"]]
            while clocks[-1] != 100:
                clocks.append((await student.tell())["clock"])
            assert len(clocks) < 50

    run(scenario())


def two_stages(name, done):
    done.append(f"{name} begins")
    yield
    if name == "faulty":
        raise ZeroDivisionError
    done.append(f"{name} ends")
    return name


def test_replies_go_in_step_and_one_that_fails_or_leaves_harms_no_other():
    batch, done = batching.Batch(), []

    async def scenario():
        names = "first", "faulty", "gone", "last"
        tasks = [asyncio.create_task(batch.finish(two_stages(name, done))) for name in names]
        await asyncio.sleep(0)
        tasks[2].cancel()
        async with asyncio.timeout(30):  # with no round of Shiny's to prompt it
            first, faulty, _, last = await asyncio.gather(*tasks, return_exceptions=True)
        assert (first, type(faulty), last) == ("first", ZeroDivisionError, "last")

    run(scenario())
    assert done == ["first begins", "faulty begins", "last begins", "first ends", "last ends"]


def test_a_crowd_is_answered_in_step_a_batch_at_a_time(monkeypatch):
    done, real = [], reply.reply_in_stages

    def watched(request, scene):
        done.append("begins")
        answer = yield from real(request, scene)
        done.append("ends")
        return answer

    async def scenario():
        async with room_of(batching.MOST_IN_STEP + 3) as students:
            done.clear()
            await asyncio.gather(*(student.tell(move(1)) for student in students))

    monkeypatch.setattr(reply, "reply_in_stages", watched)
    run(scenario())
    assert [len([*same]) for _, same in groupby(done)] == [batching.MOST_IN_STEP] * 2 + [3, 3]


def test_an_input_that_shiny_refuses_ends_only_its_own_session():
    async def scenario():
        async with room_of(2) as (careless, other):
            careless.say(json.dumps({"method": "update", "data": {"a:b:c": 1}}))
            assert (await other.tell(move(1)))["clock"] == 1
            await asyncio.wait_for(careless.task, 30)

    run(scenario())

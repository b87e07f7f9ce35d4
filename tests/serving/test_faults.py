"""Misbehaving clients and workers, against the real server."""

import asyncio
import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from starlette.exceptions import HTTPException
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.hallmeter import cold_paths
from benchmarks.rig import LAB, Server
from webapp.serving import guard, launch
from webapp.serving.pool import Pool

INIT = json.dumps({"method": "init", "data": {}})


def serving_with(setting):
    modules = (
        "from webapp.cli import main as command; from webapp.serving import guard, launch, pool"
    )
    return f"{modules}; {setting}; command.main()"


def move(clock, **link):
    request = {"clock": clock, "state": {"link": link}, "edits": [["drag", "ybar", str(clock)]]}
    return json.dumps({"method": "update", "data": {"request": request}})


@contextlib.contextmanager
def student(server, **options):
    with connect(
        f"ws://127.0.0.1:{server.port}/websocket/", proxy=None, close_timeout=0.1, **options
    ) as ws:
        ws.recv(30)
        ws.send(INIT)
        yield ws


def reply(ws):
    return json.loads(ws.recv(30))["custom"]["page"]


def assert_drags(ws, moves=5):
    for clock in range(moves):
        ws.send(move(clock))
        assert reply(ws)["clock"] == clock


def call(server, path, body=None, **headers):
    request = urllib.request.Request(server.url + path, body, headers)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=100
        ) as response:
            return response.status, response.read(), response.headers
    except urllib.error.HTTPError as error:
        return error.code, error.read(), error.headers


def connections(server):
    return json.loads(call(server, "health")[1])["connections"]


def workers(server):
    children = psutil.Process(server.process.pid).children(True)
    return [
        p for p in children if "webapp.serving.worker" in (p.as_dict(["cmdline"])["cmdline"] or ())
    ]


def export(server, kind="png"):
    return call(server, f"export?kind={kind}", b'{"state": {"link": {}}}')


def test_a_client_that_stops_reading_is_dropped_and_the_others_drag_on(server):
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    deaf.connect(("127.0.0.1", server.port))
    with (
        student(server) as other,
        student(server, sock=deaf, compression=None, max_queue=1) as stuck,
    ):
        for clock in range(5000):
            with contextlib.suppress(ConnectionClosed):
                stuck.send(move(clock, model="both", panel="joint"))
            assert_drags(other, 1)
            time.sleep(1 / guard.MESSAGES_A_SECOND)
            if clock % 50 == 0 and connections(server) == 1:
                break
        assert connections(server) == 1
        deaf.close()


def test_a_burst_is_merged_and_ends_at_its_last_position(server):
    with student(server) as ws:
        for clock in range(200):
            ws.send(move(clock))
        clocks = [reply(ws)["clock"]]
        while clocks[-1] != 199:
            clocks.append(reply(ws)["clock"])
        assert clocks == sorted(clocks)
        assert len(clocks) < 200


def test_a_flood_is_refused_and_the_others_drag_on(server):
    def flood(ws):
        for clock in range(100_000):
            ws.send(move(clock))

    with (
        student(server) as other,
        student(server, max_queue=None) as flooder,
        ThreadPoolExecutor() as threads,
    ):
        flooding = threads.submit(flood, flooder)
        assert_drags(other, 30)
        assert isinstance(flooding.exception(), ConnectionClosed)


def test_thirty_exports_and_uploads_at_once_pause_nobody(server):
    with student(server) as other, ThreadPoolExecutor(30) as threads:
        jobs = [threads.submit(export, server) for _ in range(15)]
        jobs += [threads.submit(call, server, "read", b"%d\n2\n" % k * 20_000) for k in range(15)]
        assert_drags(other, 30)
        assert not all(job.done() for job in jobs)
        assert {job.result()[0] for job in jobs} == {200}
        means = [json.loads(job.result()[1])["data"]["sample"][1] for job in jobs[15:]]
        assert means == [(k + 2) / 2 for k in range(15)]


def test_nothing_of_one_student_reaches_another(server):
    with student(server) as one, student(server) as two:
        one.send(move(1, title="Zebediah"))
        assert "Zebediah" in reply(one)["parts"]["title"]
        two.send(move(2))
        assert "Zebediah" not in json.dumps(reply(two))
    assert b"Zebediah" not in call(server, "")[1]


@pytest.mark.parametrize(
    "message",
    [
        "{",
        "[]",
        b"\x00",
        INIT,
        '{"method": "uploadInit", "args": [], "tag": 1, "data": {}}',
        " " * 200_000,
    ],
    ids=range(6),
)
def test_a_malformed_message_closes_only_its_own_connection(server, message):
    with student(server) as other, student(server) as ws:
        ws.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            ws.recv(30)
        assert closed.value.rcvd.code in (1008, 1009)
        assert_drags(other)


def test_a_malformed_request_is_refused_and_the_connection_lives(server):
    with student(server) as ws:
        ws.send(json.dumps({"method": "update", "data": {"request": {"link": 3}}}))
        assert "reload the page" in reply(ws)["error"]
        assert_drags(ws)


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("export?kind=exe", b"{}", 400, "kind"),
        ("export?kind=csv", b"{", 400, "not JSON"),
        ("export?kind=csv", b'{"state": {"link": {"hide": "1"}}}', 400, "Reveal"),
        ("export?kind=png&plot=panel", b'{"state": {"link": {}}}', 400, "no figure"),
        ("qr", b"x" * 3000, 413, "too long"),
        ("assets/x/..%2f..%2fapp.py", None, 404, ""),
        ("?%ff%fe=%00&n=%ed%a0%80", None, 200, "could not be used"),
    ],
)
def test_bad_http_requests_get_a_clear_answer(server, path, body, status, words):
    found, text, _ = call(server, path, body)
    assert found == status
    assert words in text.decode()


def test_a_bad_reading_choice_is_named(server):
    status, text, _ = call(server, "read", b"1", **{"Reading-Choices": "header=x"})
    assert status == 200
    assert "The header must be a number, not “x”." in json.loads(text)["parts"]["result"]


def test_a_file_is_held_only_for_its_ticket_and_only_until_it_is_forgotten(server):
    ticket = json.loads(call(server, "read", b"a,b\n1.5,4\n2,6\n")[1])["ticket"]
    again = {"Reading-Choices": "column=b", "Reading-Ticket": ticket}
    assert json.loads(call(server, "read", b"", **again)[1])["data"]["sample"][:2] == [2, 5]
    assert call(server, "read", b"", **again | {"Reading-Ticket": "another"})[0] == 410
    call(server, "forget", ticket.encode())
    assert call(server, "read", b"", **again)[0] == 410


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(b"POST /read HTTP/1.1\r\nHost: x\r\nContent-Length: 99000000\r\n\r\n")
        assert raw.recv(100).startswith(b"HTTP/1.1 413")


def test_other_sites_pages_are_refused(server):
    with pytest.raises(InvalidStatus), student(server, origin="https://elsewhere.invalid"):
        pass
    assert call(server, "read", b"1", Origin="https://elsewhere.invalid")[0] == 403


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"Sec-Fetch-Site": "same-origin"}, True),
        ({"X-Forwarded-Host": "lab.invalid, inner.invalid"}, True),
        ({"Cookie": f"other={'x' * 9000}; conjugate_lab_host=lab.invalid"}, True),
        ({"Sec-Fetch-Site": "same-site", "Cookie": "conjugate_lab_host=lab.invalid"}, False),
        ({"Cookie": "conjugate_lab_host=other.invalid"}, False),
        ({"Origin": "null"}, False),
    ],
    ids=range(6),
)
def test_our_own_page_is_known_when_host_is_rewritten(server, headers, allowed):
    headers = {"Origin": "https://lab.invalid"} | headers
    assert call(server, "qr", b"x", **headers)[0] == (200 if allowed else 403)
    with (
        contextlib.nullcontext() if allowed else pytest.raises(InvalidStatus),
        student(server, additional_headers=headers) as ws,
    ):
        assert_drags(ws, 1)


def test_connections_past_the_limit_are_told_so():
    code = serving_with("guard.MOST_CONNECTIONS = 2")
    with Server("-c", code, *LAB[2:]) as small, student(small) as one, student(small):
        with pytest.raises(ConnectionClosed, match="full"), student(small):
            pass
        assert_drags(one)


def test_a_cold_page_is_small_and_its_assets_are_cached(server):
    page = call(server, "")[1].decode()
    paths = cold_paths(page)
    assert any("shiny.min.js" in path for path in paths)
    responses = [call(server, path, **{"Accept-Encoding": "gzip"}) for path in paths]
    assert len(page) + sum(len(body) for _, body, _ in responses) < 400_000
    assert all("immutable" in headers["Cache-Control"] for _, _, headers in responses)


@pytest.mark.parametrize(("fault", "status"), [(signal.SIGKILL, 500), (signal.SIGSTOP, 504)])
@pytest.mark.slow
def test_a_worker_that_dies_or_hangs_fails_one_request_and_is_replaced(fault, status):
    code = serving_with("pool.SECONDS = 10")
    with Server("-c", code, *LAB[2:]) as own, ThreadPoolExecutor() as threads:
        assert call(own, "qr", b"x")[0] == 200
        (worker,) = workers(own)
        worker.suspend()
        doomed = threads.submit(export, own)
        time.sleep(1)
        worker.send_signal(fault)
        assert doomed.result()[0] == status
        assert b"stopped" in doomed.result()[1]
        assert call(own, "qr", b"x")[0] == 200
        assert worker not in workers(own)


def left_open(server, path, body, unsent=0):
    raw = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST /{path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body) + unsent}\r\n\r\n"
    raw.sendall(head.encode() + body)
    assert call(server, "health")[0] == 200  # by now the server has read it
    return raw


@pytest.mark.parametrize(
    ("path", "body"), [("read", b"1\n2\n"), ("export?kind=png", b'{"state": {"link": {}}}')]
)
@pytest.mark.slow
def test_an_abandoned_request_gives_up_its_place_and_its_worker(path, body):
    code = serving_with("pool.WORKERS = pool.MOST_WAITING = 1; pool.SECONDS = 1000")
    with Server("-c", code, *LAB[2:]) as own:
        assert call(own, "qr", b"x")[0] == 200
        (worker,) = workers(own)
        worker.suspend()  # so its job never ends
        with left_open(own, path, body):
            with left_open(own, path, body):
                assert call(own, "qr", b"x")[0] == 503
            assert call(own, "health")[0] == 200
            successor = left_open(own, "qr", b"x")
        with successor:
            successor.settimeout(60)
            assert successor.recv(100).startswith(b"HTTP/1.1 200")
        # A killed process takes a moment to go. A suspended one would stay for ever.
        assert psutil.wait_procs([worker], timeout=30) == ([worker], [])


def test_workers_need_no_help_from_the_event_loop():
    """On Windows, uvicorn's loop for several processes cannot start another."""

    class LikeWindows(asyncio.SelectorEventLoop):
        async def _make_subprocess_transport(self, *_, **__):
            raise NotImplementedError

    def run():
        with asyncio.Runner(loop_factory=LikeWindows) as runner:
            with pytest.raises(NotImplementedError):
                runner.run(asyncio.create_subprocess_exec(sys.executable, "-V"))
            return runner.run(Pool().run(partial(pow, 2, 10)))

    with ThreadPoolExecutor() as threads:
        assert threads.submit(run).result() == 1024


def test_a_job_that_takes_too_much_memory_is_stopped():
    with ThreadPoolExecutor() as threads:
        outcome = threads.submit(asyncio.run, Pool().run(partial(bytearray, 2**40))).exception()
    assert isinstance(outcome, HTTPException)


@pytest.mark.parametrize(("count", "presses"), [("1", 1), ("1", 2), ("2", 1)])
@pytest.mark.slow
def test_ctrl_c_is_quiet_and_leaves_no_process_behind(count, presses, tmp_path):
    with (tmp_path / "log").open("wb") as log, Server(*LAB, "--workers", count, log=log) as own:
        assert export(own)[0] == 200
        for worker in workers(own):
            worker.suspend()
        with (
            student(own) as ws,
            left_open(own, "read", b"1", unsent=100),
            left_open(own, "qr", b"x"),
        ):
            assert_drags(ws)
            main = psutil.Process(own.process.pid)
            family = main.children(recursive=True)
            for _ in range(presses):
                os.killpg(main.pid, signal.SIGINT)
                time.sleep(0.5)
            assert own.process.wait(30) == 0
        _, alive = psutil.wait_procs(family, timeout=5)
        assert [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []
    assert (tmp_path / "log").read_text().splitlines()[1:] == []


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(server):
    asked = subprocess.run(
        [sys.executable, *LAB, "--port", str(server.port)], capture_output=True, text=True
    )
    assert asked.returncode == 2
    assert "is in use" in asked.stderr
    code = serving_with(f"launch.FIRST_PORT = {server.port}")
    with subprocess.Popen(
        [sys.executable, "-c", code, *LAB[2:]], stdout=subprocess.PIPE, text=True
    ) as second:
        line = second.stdout.readline()
        second.kill()
    assert "http://127.0.0.1:" in line
    assert str(server.port) not in line


def test_serving_to_the_room_prints_its_address_and_qr_code(monkeypatch, capsys):
    def card(address):
        return [SimpleNamespace(family=socket.AF_INET, address=address)]

    cards = {"lo": card("127.0.0.1"), "docker0": card("172.17.0.1"), "wlan0": card("192.0.2.7")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True))
    )
    monkeypatch.setattr(launch, "_free_port", lambda host, port: port)
    monkeypatch.setattr(launch.uvicorn, "run", lambda *_, **__: None)
    monkeypatch.setenv("CONJUGATE_LAB_ROOM", "")
    launch.serve("0.0.0.0", 8123, workers=1, browser=False)
    out = capsys.readouterr().out
    assert "For the room: http://192.0.2.7:8123/" in out
    assert "█" in out
    assert os.environ["CONJUGATE_LAB_ROOM"] == "http://192.0.2.7:8123/"

"""`conjugate-lab serve`."""

import asyncio
import errno
import logging
import os
import runpy
import socket
import sys
import threading
import webbrowser
from pathlib import Path
lazy import resource  # Windows has none

import segno
import uvicorn
from starlette.types import ASGIApp

from conjugate import InputError

from .addresses import ROOM_VARIABLE, room_hosts
from .compression import LightlyPacked, with_packed_page
from .guard import LONGEST_MESSAGE, MOST_CONNECTIONS

FIRST_PORT, PORTS_TRIED = 8000, 50
APP = Path(__file__).parents[2] / "app.py"  # beside the packages, in a clone and in a wheel


def _free_port(host: str, wanted: int | None) -> int:
    """A port that was asked for is never swapped: links and proxies point at it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in range(FIRST_PORT, FIRST_PORT + PORTS_TRIED) if wanted is None else [wanted]:
        try:
            with socket.create_server((host, port), family=family) as probe:
                return int(probe.getsockname()[1])
        except OSError as error:
            if error.errno == errno.EACCES and wanted is not None:
                raise InputError("port", f"{port} is not open to this user") from None
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise InputError("host", f"{host} is not an address of this machine") from None
    raise InputError("port", f"{port} is in use: choose another, or leave it out to get a free one")


def _allow_a_hall_of_sockets() -> None:
    """macOS starts a process with room for 256."""
    if sys.platform != "win32":
        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * MOST_CONNECTIONS if most < 0 else min(4 * MOST_CONNECTIONS, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def _open_when_ready(host: str, port: int, url: str) -> None:
    for _ in range(300):
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            threading.Event().wait(0.1)
        else:
            webbrowser.open(url)
            return


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _is_not_about_stopping(record: logging.LogRecord) -> bool:
    """Ctrl-C cancels the open requests, and uvicorn would report each as a crash."""
    if record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError):
        return False
    message = record.getMessage().rstrip()
    return not message.endswith(("graceful shutdown exceeded", "CancelledError"))


def served_app() -> ASGIApp:
    logging.getLogger("uvicorn.error").addFilter(_is_not_about_stopping)
    return with_packed_page(runpy.run_path(str(APP))["app"])


def serve(host: str, port: int | None, workers: int, browser: bool) -> None:
    port = _free_port(host, port)
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    print(f"Conjugate Lab is at {_url(here, port)}  (Ctrl-C stops it)")
    if room := [_url(address, port) for address in room_hosts(host)]:
        os.environ[ROOM_VARIABLE] = room[0]
        print("For the room: " + "  or  ".join(room))
        segno.make_qr(room[0]).terminal(compact=True)
    elif host != here:
        print(f"No network gives this machine an address for the room, with --host {host}.")
    sys.stdout.flush()
    if browser:
        opening = (here, port, _url(here, port))
        threading.Thread(target=_open_when_ready, args=opening, daemon=True).start()
    _allow_a_hall_of_sockets()
    uvicorn.run(
        "webapp.serving.launch:served_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        log_level="warning",
        ws=LightlyPacked,
        ws_max_size=LONGEST_MESSAGE,
        timeout_graceful_shutdown=2,
    )

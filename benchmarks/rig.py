"""Servers and a browser on loopback, for the benchmarks and the tests."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Self

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
LAB = ("-m", "webapp", "serve", "--no-browser")
BASELINE = ("-Wignore", "-m", "uvicorn", "benchmarks.baseline_app:app", "--log-level", "error")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.02)
    raise RuntimeError(f"{process.args!r} did not start")


class Server:
    """`python <arguments> --port <a free one>`, for the length of a `with` block."""

    def __init__(self, *arguments: str, log: IO[bytes] | None = None) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._command = [sys.executable, *(arguments or LAB), "--port", str(self.port)]
        self._log = log

    def start(self) -> Self:
        self.process = subprocess.Popen(
            self._command,
            cwd=ROOT,
            stdout=self._log or subprocess.DEVNULL,
            stderr=self._log,
            start_new_session=True,
        )
        wait_for_port(self.port, self.process)
        return self

    def kill(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            main = psutil.Process(self.process.pid)
            for process in [main, *main.children(recursive=True)]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    def megabytes(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 1e6)

    __enter__ = start

    def __exit__(self, *_: object) -> None:
        self.kill()


def static_host(folder: Path) -> Server:
    """The plainest web host there is: it compresses nothing, and sets no lifetimes."""
    code = "import runpy, sys; sys.argv.remove('--port'); sys.stderr = sys.stdout;"
    code += "runpy.run_module('http.server', run_name='__main__')"
    return Server("-c", code, "-b", "127.0.0.1", "-d", str(folder))


def chromium_path() -> str | None:
    """The machine's own, or None for the one that Playwright installs."""
    # The shell opens a page for a third of the work, as it has no window and no address bar.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    flags = ["--disable-background-networking", "--disable-component-update"]
    flags.append("--font-render-hinting=none")  # or the shell spaces letters as no phone does
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)

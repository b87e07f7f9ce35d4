"""Slow work runs in other processes, so that it pauses nobody's drag."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, cast

import anyio
from anyio import to_thread
from starlette.exceptions import HTTPException

WORKERS = 2
MOST_WAITING = 400
SECONDS = 60.0


class _Worker:
    """Spoken to from a thread, since some of uvicorn's event loops cannot start a process."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.serving.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._begun = 0
        atexit.register(self._process.kill)

    def begin(self, job: Callable[[], object]) -> None:
        assert self._process.stdin
        pickle.dump(job, self._process.stdin)
        self._process.stdin.flush()
        self._begun += 1

    def do(self, job: Callable[[], object]) -> Any:
        assert self._process.stdout
        self.begin(job)
        outcomes = [pickle.load(self._process.stdout) for _ in range(self._begun)]
        self._begun = 0
        return outcomes[-1]

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        atexit.unregister(self._process.kill)
        self._process.kill()
        threading.Thread(target=self._process.wait, daemon=True).start()


class Pool:
    """Workers start as needed. One whose job is cancelled, or fails to end, is killed."""

    def __init__(self) -> None:
        self._turns = anyio.CapacityLimiter(WORKERS)
        self._idle: list[_Worker] = []

    async def run[Result](self, job: Callable[[], Result]) -> Result:
        if self._turns.statistics().tasks_waiting >= MOST_WAITING:
            raise HTTPException(503, "The server is busy. Try again in a moment.")
        async with self._turns:  # waiting for a turn does not count against the time limit
            try:
                with anyio.fail_after(SECONDS):
                    return cast(Result, await self._in_a_worker(job))
            except TimeoutError:
                raise HTTPException(504, "That took too long and was stopped.") from None
            except EOFError, BrokenPipeError, pickle.UnpicklingError, MemoryError:
                raise HTTPException(500, "The process doing that stopped. Try again.") from None

    def prepare(self, job: Callable[[], object]) -> None:
        """Starts a worker on a job that nobody waits for."""
        self._idle.append(_Worker())
        self._idle[-1].begin(job)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()

    async def _in_a_worker(self, job: Callable[[], object]) -> object:
        self._idle = [worker for worker in self._idle if worker.is_alive()]
        worker = self._idle.pop() if self._idle else _Worker()
        try:
            result, error = await to_thread.run_sync(worker.do, job, abandon_on_cancel=True)
        except BaseException:
            worker.kill()
            raise
        self._idle.append(worker)
        if error:
            raise error
        return result

"""Slow work runs in other processes, so that it pauses nobody's drag."""

import os
import signal
import sys
from collections.abc import Callable
from typing import TypeVar

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException

Result = TypeVar("Result")

WORKERS = 2
MOST_WAITING = 400
SECONDS = 60.0
MEMORY = 4 * 2**30


class Pool:
    """anyio keeps the processes: it starts them on demand, and kills one whose job is cancelled."""

    def __init__(self) -> None:
        self._turns = anyio.CapacityLimiter(WORKERS)
        self._running = anyio.CapacityLimiter(WORKERS)

    async def run(self, job: Callable[[], Result]) -> Result:
        if self._turns.statistics().tasks_waiting >= MOST_WAITING:
            raise HTTPException(503, "The server is busy. Try again in a moment.")
        async with self._turns:  # waiting for a turn does not count against the time limit
            try:
                with anyio.fail_after(SECONDS):
                    return await to_process.run_sync(
                        _in_worker, job, cancellable=True, limiter=self._running
                    )
            except TimeoutError:
                raise HTTPException(504, "That took too long and was stopped.") from None
            except (anyio.BrokenWorkerProcess, MemoryError):
                raise HTTPException(500, "The process doing that stopped. Try again.") from None


def _in_worker(job: Callable[[], Result]) -> Result:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the server ends its workers itself
    if sys.platform != "win32":
        os.nice(19)
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY if most < 0 else min(MEMORY, most), most))
    return job()

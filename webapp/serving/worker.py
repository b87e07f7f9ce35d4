"""A worker process: pickled jobs in, pickled outcomes out, until its server goes.

multiprocessing and anyio would run the server's main script again, and Shiny Server's would start
a second server.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
lazy import resource

MEMORY = 4 * 2**30


def _give_way() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the server ends its workers itself
    if sys.platform != "win32":
        os.nice(19)
    if sys.platform == "linux":
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY if most < 0 else min(MEMORY, most), most))


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        return None, error


def main() -> None:
    _give_way()
    jobs, outcomes = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a library's print must not land among the outcomes
    while True:  # once the server has gone, the pipes fail
        pickle.dump(_outcome(pickle.load(jobs)), outcomes)
        outcomes.flush()


if __name__ == "__main__":
    main()

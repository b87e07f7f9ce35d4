"""When many students move at once, their replies are worked out in step.

The code for a whole reply does not fit the processor's caches, but the code for one stage does. So
every waiting reply is taken through its first stage, then every one through its second, and so on.
"""

import asyncio

from ..page.reply import Reply
from ..page.stages import Stages

MOST_IN_STEP = 16  # more would gain little, and keep the first of them waiting

type Job = tuple[Stages[Reply], asyncio.Future[Reply]]


class Batch:
    def __init__(self) -> None:
        self._waiting: list[Job] = []

    async def finish(self, stages: Stages[Reply]) -> Reply:
        """It waits only for the replies that are due already."""
        loop, reply = asyncio.get_running_loop(), asyncio.Future[Reply]()
        self._waiting.append((stages, reply))
        if len(self._waiting) == MOST_IN_STEP:
            self._run()
        else:  # Shiny starts one reply at each turn of the loop, so two turns bring any other
            loop.call_soon(loop.call_soon, self._run_if_last, reply)
        return await reply

    def _run_if_last(self, reply: asyncio.Future[Reply]) -> None:
        if self._waiting and self._waiting[-1][1] is reply:
            self._run()

    def _run(self) -> None:
        jobs, self._waiting = self._waiting, []
        while jobs := [(stages, reply) for stages, reply in jobs if not reply.done()]:
            for stages, reply in jobs:
                try:
                    next(stages)
                except StopIteration as finished:
                    reply.set_result(finished.value)
                except Exception as error:
                    reply.set_exception(error)

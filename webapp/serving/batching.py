"""When many students move at once, their replies are worked out in step.

The code for a whole reply does not fit the processor's caches, but the code for one stage does. So
every waiting reply is taken through its first stage, then every one through its second, and so on.
"""

import asyncio

from shiny import reactive

from ..page.reply import Reply
from ..page.stages import Stages

MOST_IN_STEP = 16  # more would gain little, and keep the first of them waiting

type Job = tuple[Stages[Reply], asyncio.Future[Reply]]


class Batch:
    def __init__(self) -> None:
        self._waiting: list[Job] = []

    async def finish(self, stages: Stages[Reply]) -> Reply:
        """It waits only for the replies that Shiny has due already."""
        reply = asyncio.Future[Reply]()
        self._waiting.append((stages, reply))
        if len(self._waiting) == 1:
            reactive.on_flushed(self._run, once=True)
        elif len(self._waiting) == MOST_IN_STEP:
            await self._run()
        return await reply

    async def _run(self) -> None:
        jobs, self._waiting = self._waiting, []
        while jobs := [(stages, reply) for stages, reply in jobs if not reply.done()]:
            for stages, reply in jobs:
                try:
                    next(stages)
                except StopIteration as finished:
                    reply.set_result(finished.value)
                except Exception as error:
                    reply.set_exception(error)

"""Make a move cheaper. This is the only Python that touches Shiny's private parts."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from typing import cast

from shiny import App
from shiny._connection import Connection
from shiny.otel._core import is_otel_tracing_enabled
from shiny.reactive import _reactives
from shiny.reactive._core import _reactive_environment
from shiny.session._session import AppSession

NOTHING_NEW: dict[str, object] = {"values": {}, "inputMessages": [], "errors": {}}


class _QuietSession(AppSession):
    def receive_between_cycles(self) -> None:
        """Shiny would queue every update. Left with the guard, they merge into the newest."""
        receive, self._idle = self._conn.receive, asyncio.Event()
        self._idle.set()
        self.on_ended(self._idle.set)

        async def receive_when_idle() -> str:
            if not self._is_closed():
                await self._idle.wait()
            return await receive()

        self._conn.receive = receive_when_idle  # type: ignore[method-assign]

    @property
    def _has_outputs(self) -> bool:
        """Their spinners stop only at the end of a cycle, so even an empty list must be sent."""
        return bool(self.output._outputs)

    def run_once_when_idle(self, fn: Callable[[], object]) -> None:
        self._idle.clear()
        super().run_once_when_idle(fn)

    def _start_output_flush(self) -> None:
        """Shiny would start two tasks for each move, to find that it has no outputs to send."""
        last = self._output_flush_task
        is_first_or_still_sending = not last or not last.done()
        has_work = (
            is_first_or_still_sending
            or self._has_outputs
            or not self._outbound_message_queues.is_empty()
            or self._flush_callbacks.count()
            or self._flushed_callbacks.count()
        )
        if has_work:
            return super()._start_output_flush()
        try:
            self._start_cycle()
        except Exception as error:  # a malformed input
            _reactive_environment._spawn(self._unhandled_error(error))

    def _start_cycle(self) -> None:
        super()._start_cycle()
        if not self._busy_count and not self._cycle_start_action_queue:
            self._idle.set()

    async def _send_message(self, message: dict[str, object]) -> None:
        if message != NOTHING_NEW or self._has_outputs:
            await super()._send_message(message)

    def _send_message_sync(self, message: dict[str, object]) -> None:
        if "busy" not in message:  # the page needs no word of it
            super()._send_message_sync(message)


def quieten_sessions(app: App) -> None:
    create = app._create_session

    def create_quiet(conn: Connection) -> AppSession:
        session = create(conn)
        session.__class__ = _QuietSession
        cast(_QuietSession, session).receive_between_cycles()
        return session

    app._create_session = create_quiet  # type: ignore[method-assign]


def skip_unused_tracing() -> None:
    """Even with tracing off, opening a span for each reactive is a twentieth of a move."""
    if not is_otel_tracing_enabled():
        _reactives.shiny_otel_span = lambda *_, **__: nullcontext()  # type: ignore[attr-defined, assignment]
        _reactives.is_otel_tracing_enabled = lambda: False  # type: ignore[attr-defined]

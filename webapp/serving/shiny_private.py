"""Make idle connections free. This is the only Python that touches Shiny's private parts.

Shiny 1.8 ends every message by flushing every open session, so each of 300 idle students taxes
each move of the others. Here a session is flushed only after something in it has run.
"""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext

import orjson
from shiny import App, reactive
from shiny._connection import Connection
from shiny.otel._core import is_otel_tracing_enabled
from shiny.reactive import _core, _reactives
from shiny.session import _session

from .turns import Turns

NOTHING_NEW: dict[str, object] = {"values": {}, "inputMessages": [], "errors": {}}
_TURNS = Turns()


class _QuietSession(_session.AppSession):
    _flush_due = True  # Shiny itself asks for the first

    def _request_flush(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            reactive.on_flushed(self._flush, once=True)

    async def _flush(self) -> None:
        self._flush_due = False
        await super()._flush()

    async def send_custom_message(self, type: str, message: dict[str, object]) -> None:
        """As Shiny's, at a quarter of the cost."""
        options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
        text = orjson.dumps({"custom": {type: message}}, default=list, option=options)
        await _TURNS.send(self._conn.send, text.decode())

    async def _send_message(self, message: dict[str, object]) -> None:
        if message != NOTHING_NEW:
            await super()._send_message(message)

    def _increment_busy_count(self) -> None:
        """Called when an effect or an output is due to run. The page needs no word of it."""
        self._request_flush()

    def _decrement_busy_count(self) -> None:
        pass


def flush_only_what_changed(app: App) -> None:
    create = app._create_session

    def create_quiet(conn: Connection) -> _session.AppSession:
        session = create(conn)
        session.__class__ = _QuietSession
        return session

    app._create_session = create_quiet  # type: ignore[method-assign]
    _session.reactive_on_flushed = _once_if_quiet  # type: ignore[attr-defined, assignment]
    _session.reactive_flush = _TURNS.ask_for_flush  # type: ignore[attr-defined]


def skip_unused_tracing() -> None:
    """Even with tracing off, opening a span for each reactive is a twentieth of a move."""
    if not is_otel_tracing_enabled():
        for module in (_core, _reactives):
            module.shiny_otel_span = lambda *_, **__: nullcontext()  # type: ignore[attr-defined]
        _reactives.is_otel_tracing_enabled = lambda: False  # type: ignore[attr-defined]


def _once_if_quiet(flush: Callable[[], Awaitable[None]]) -> Callable[[], None]:
    quiet = isinstance(getattr(flush, "__self__", None), _QuietSession)
    return reactive.on_flushed(flush, once=quiet)

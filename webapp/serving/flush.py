"""Make idle connections free. This is the only file that touches Shiny's private parts.

Shiny 1.8 ends every message by flushing every open session, so each of 300 idle students taxes
each move of the others. Our sessions only change when they get a message, so only that one
needs flushing. `App._request_flush` is Shiny's own, still empty, hook for saying so.
"""

from collections.abc import Awaitable, Callable

from shiny import App, reactive
from shiny.session import _session


class QuietApp(App):
    def _request_flush(self, session: _session.AppSession) -> None:
        reactive.on_flushed(session._flush, once=True)


def _flush_only_at_start(flush: Callable[[], Awaitable[None]]) -> Callable[[], None]:
    session = getattr(flush, "__self__", None)
    ours = isinstance(getattr(session, "app", None), QuietApp)
    return reactive.on_flushed(flush, once=ours)


_session.reactive_on_flushed = _flush_only_at_start  # type: ignore[attr-defined, assignment]

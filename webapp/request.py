"""What the browser sends with each move, checked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from conjugate import InputError
from conjugate.errors import finite
from plots.figure import Viewport, Window

from .own_data import OwnData
from .state import Link

SIZES = {"main": (63.0, 24.0), "panel": (38.0, 13.0)}
PHONE_SIZES = {"main": (28.0, 18.0), "panel": (27.0, 15.0)}


class Grab(NamedTuple):
    role: str
    across: float
    up: float
    """Shares of the window."""
    overruled: frozenset[str] = frozenset()
    """Keys that the user has set since."""


class Request(NamedTuple):
    link: Link
    last_good: Mapping[str, str] = {}
    sizes: Mapping[str, tuple[float, float]] = SIZES
    held: Mapping[str, tuple[str, Window]] = {}
    """For each plot: what it was showing, and in which window."""
    still: bool = False
    grab: Grab | None = None
    data: OwnData | None = None

    def viewport(self, plot: str, subject: str) -> Viewport:
        """A window held for another subject is dropped.

        A hidden posterior's subject extends the revealed one's, so revealing keeps the window
        and hiding does not: that window was fitted to the posterior.
        """
        shown, window = self.held.get(plot, ("", None))
        held = window if shown.startswith(subject) else None
        return Viewport(*self.sizes.get(plot, SIZES[plot]), held, self.still)


def read_request(sent: Any) -> Request:
    try:
        grab, data = sent.get("grab"), sent.get("data")
        return Request(
            _texts(sent["link"]),
            _texts(sent.get("good", {})),
            {plot: _size(*size) for plot, size in sent.get("sizes", {}).items()},
            {plot: (str(shown), _window(w)) for plot, (shown, w) in sent.get("held", {}).items()},
            bool(sent.get("still")),
            _grab(*grab) if grab else None,
            OwnData.from_json(data) if data else None,
        )
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise InputError("request", "is not one that this page sends; reload the page") from None


def _texts(sent: Any) -> Link:
    if not all(isinstance(text, str) for text in sent.values()):
        raise TypeError
    return dict(sent)


def _grab(role: str, across: float, up: float, *overruled: str) -> Grab:
    return Grab(str(role), finite("across", across), finite("up", up), frozenset(overruled))


def _size(width: float, height: float) -> tuple[float, float]:
    return min(max(finite("width", width), 10), 300), min(max(finite("height", height), 8), 200)


def _window(sent: Any) -> Window:
    window = Window(*(finite("window", edge) for edge in sent))
    for low, high in (window[:2], window[2:]):
        if not max(abs(low), abs(high), 1e-280) * 1e-14 < high - low < 1e280:
            raise ValueError
    return window

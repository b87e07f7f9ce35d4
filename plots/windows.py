"""Whether the window on show still serves, and how it gives way when it does not."""

from collections.abc import Callable
from typing import NamedTuple

from conjugate import Interval

from .figure import Viewport, Window

LOOSEST = 4  # a window this many times the size of a fresh one leaves its curves too small
ROUNDING = 1e-9


class Fit(NamedTuple):
    """`needed` and `size` must change smoothly with the inputs, or a drag would make axes jump."""

    window: Window
    """A fresh window."""
    needed: Window
    """The part of it that has to stay in view."""
    size: tuple[float, float]
    """The width and height that the subject asks for."""

    @classmethod
    def of(cls, window: Window, needed: Window) -> Fit:
        across = (min(max(x, window.left), window.right) for x in padded(*needed[:2], 0))
        up = (min(max(y, window.bottom), window.top) for y in needed[2:])
        return cls(window, Window(*across, *up), (window.width, window.height))


def choose(viewport: Viewport, fit: Callable[[], Fit]) -> Window:
    """The held window while it serves. Then the nearest that does in a drag, or else a new one."""
    held = viewport.held
    if held and viewport.locked:
        return held
    window, needed, (width, height) = fit()
    if not held:
        return window
    nearest = Window(
        *_given_way(*held[:2], *needed[:2], LOOSEST * width),
        *_given_way(*held[2:], *needed[2:], LOOSEST * height),
    )
    return nearest if viewport.still or viewport.released or nearest == held else window


def _given_way(low: float, high: float, first: float, last: float, longest: float) -> Interval:
    """`low` to `high`, changed as little as will hold `first` to `last` within `longest`."""
    low, high = min(low, first), max(high, last)
    longest = max(longest, last - first)
    if high - low <= longest * (1 + ROUNDING):
        return Interval(low, high)
    before, after = first - low, high - last
    kept = (longest - (last - first)) / (before + after)
    return Interval(first - kept * before, last + kept * after)


def padded(low: float, high: float, share: float, positive: bool = False) -> Interval:
    """A range with a margin, never narrower than floats can resolve."""
    margin = max((high - low) * share, max(abs(low), abs(high)) * 2e-14, 1e-150)
    from_zero = positive and low - margin < high / 5
    return Interval(0.0 if from_zero else low - margin, high + margin)


def can_be_drawn(low: float, high: float) -> bool:
    """Whether floats can resolve the range, and work with it."""
    return max(abs(low), abs(high), 1e-280) * 1e-14 < high - low < 1e280

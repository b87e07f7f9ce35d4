"""Ticks and margins for a window."""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache
from unicodedata import east_asian_width

from conjugate.digits import digits_to_resolve, magnitude, short

from .figure import Axes, Tick, Window

LETTER = 0.56  # the width of a letter, in text heights
RIGHT_MARGIN, TOP_MARGIN, BOTTOM_MARGIN, BAR_ROW = 1.0, 1.7, 2.8, 1.05


TITLE_ROW = 2.0


def title_size(title: str, width: float) -> float:
    """In text heights. A long title shrinks to fit."""
    letters = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in title)
    return min(1.25, 0.85 * width / (LETTER * letters or 1))


@lru_cache(maxsize=2048)  # a drag asks for the same axes at every step
def axes_for(
    window: Window,
    size: tuple[float, float],
    titles: tuple[str, str],
    bar_rows: int = 0,
    x_ticks: tuple[Tick, ...] | None = None,
) -> Axes:
    height = max(size[1] - TOP_MARGIN - BOTTOM_MARGIN - BAR_ROW * bar_rows, 3)
    y_ticks = _ticks(window.bottom, window.top, height, across=False)
    y_ticks = tuple(tick for tick in y_ticks if tick.at > window.bottom)
    margin = max([2.2, *(LETTER * 0.9 * len(tick.text) + 0.7 for tick in y_ticks)])
    width = max(size[0] - margin - RIGHT_MARGIN, 6)
    if x_ticks is None:
        x_ticks = _ticks(window.left, window.right, width, across=True)
    x_ticks = tuple(tick for tick in x_ticks if _stays_inside(tick, window, width, margin))
    return Axes(window, *titles, x_ticks, y_ticks, margin, width, height, bar_rows)


def _stays_inside(tick: Tick, window: Window, width: float, margin: float) -> bool:
    at, half = (tick.at - window.left) / window.width * width, LETTER * 0.45 * len(tick.text)
    return at - half >= -margin and at + half <= width + RIGHT_MARGIN


def round_steps(least: float) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from `least` upward."""
    for power in itertools.count(magnitude(least)):
        yield from (step for k in (1, 2, 5) if (step := float(f"{k}e{power}")) >= least)


def _ticks(low: float, high: float, room: float, across: bool) -> tuple[Tick, ...]:
    span = high - low
    steps = round_steps(span / (10 if across else 5.5))
    finer: tuple[Tick, ...] = ()
    while True:
        step = next(steps)
        places = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        ticks = tuple(Tick(at, short(at, digits_to_resolve(at, 10 * step, 2))) for at in places)
        if len(ticks) < 2:  # one tick gives no scale, so thin the last set instead
            return finer[:: len(finer) - 1] if finer else ticks
        needed = LETTER * max(len(tick.text) for tick in ticks) + 1.6 if across else 1.9
        if room * step / span >= needed:
            return ticks
        finer = ticks

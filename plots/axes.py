"""Ticks and margins for a window."""

import itertools
import math
from collections.abc import Iterator
from functools import cache, lru_cache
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
    if y_ticks and y_ticks[0].at <= window.bottom:
        y_ticks = y_ticks[1:]
    margin = max([2.2] + [LETTER * 0.9 * len(tick.text) + 0.7 for tick in y_ticks])
    width = max(size[0] - margin - RIGHT_MARGIN, 6)
    if x_ticks is None:
        x_ticks = _ticks(window.left, window.right, width, across=True)
    x_ticks = _staying_inside(x_ticks, window, width, margin)
    return Axes(window, *titles, x_ticks, y_ticks, margin, width, height, bar_rows)


def _staying_inside(
    ticks: tuple[Tick, ...], window: Window, width: float, margin: float
) -> tuple[Tick, ...]:
    inside, left, span = [], window.left, window.width
    for tick in ticks:
        at, half = (tick.at - left) / span * width, LETTER * 0.45 * len(tick.text)
        if at - half >= -margin and at + half <= width + RIGHT_MARGIN:
            inside.append(tick)
    return tuple(inside)


def round_steps(least: float) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from `least` upward."""
    for power in itertools.count(magnitude(least)):
        for step in _round_steps_at(power):
            if step >= least:
                yield step


@cache
def _round_steps_at(power: int) -> list[float]:
    return [float(f"{k}e{power}") for k in (1, 2, 5)]


def _ticks(low: float, high: float, room: float, across: bool) -> tuple[Tick, ...]:
    span = high - low
    steps = round_steps(span / (10 if across else 5.5))
    finer: tuple[Tick, ...] = ()
    while True:
        step = next(steps)
        ticks, longest = _multiples(step, math.ceil(low / step), math.floor(high / step))
        if len(ticks) < 2:  # one tick gives no scale, so thin the last set instead
            return finer[:: len(finer) - 1] if finer else ticks
        needed = LETTER * longest + 1.6 if across else 1.9
        if room * step / span >= needed:
            return ticks
        finer = ticks


@lru_cache(maxsize=512)  # axes that give way in a drag mostly keep their ticks
def _multiples(step: float, first: int, last: int) -> tuple[tuple[Tick, ...], int]:
    """With the length of the longest text."""
    places = [k * step for k in range(first, last + 1)]
    ticks = tuple(Tick(at, short(at, digits_to_resolve(at, 10 * step, 2))) for at in places)
    return ticks, max((len(tick.text) for tick in ticks), default=0)

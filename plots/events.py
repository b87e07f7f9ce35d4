"""What Ask asks about, in words and on a plot."""

import math
from collections.abc import Sequence

import numpy as np

from conjugate import Distribution, Interval
from conjugate.asking import Chance
from conjugate.digits import percent, settled, short

from .densities import Curve, curve_marks
from .figure import Axes, Handle, Line, Mark

LONGEST_OWNER = 12


def ends_of(event: Interval | None) -> list[float]:
    return [end for end in dict.fromkeys(event or ()) if math.isfinite(end)]


def claim(symbol: str, event: Interval) -> str:
    low, high = (short(end, 15) for end in event)
    if event.low == event.high:
        return f"{symbol} = {low}"
    if event.low == -math.inf:
        return f"{symbol} < {high}"
    return f"{symbol} > {low}" if event.high == math.inf else f"{low} < {symbol} < {high}"


def is_settled(distribution: Distribution, event: Interval) -> bool:
    """Whether its probability is exactly 0 or 1, and not just too near to tell."""
    is_certain = event.low <= distribution.lowest and event.high == math.inf
    return is_certain or event.high <= distribution.lowest or event.low == event.high


def probability_text(distribution: Distribution, event: Interval, digits: int = 3) -> str:
    probability = Chance.of(distribution, event).probability
    if is_settled(distribution, event):
        return f"{probability:.0%}"
    return percent(settled(probability, digits + 1), digits)


def marks_with_event(
    curves: Sequence[Curve],
    axes: Axes,
    event: Interval | None,
    symbol: str,
    posterior: Distribution | None,
    reversed_ends: bool = False,
    whose: str = "",
) -> list[Mark]:
    """An upright line at each end. With `reversed_ends`, the first handle is the higher one.

    Beside a second group's posterior, `whose` names the one that the probability is of.
    """
    window, ends = axes.window, ends_of(event)
    named = zip(("rule", "upper-rule"), ends[::-1] if reversed_ends else ends, strict=False)
    seen = {role: at for role, at in named if window.left <= at <= window.right}
    if not (event and seen):
        return curve_marks(curves, axes)
    lines = [Line("rule", np.array([at, at]), np.array([0, window.top])) for at in seen.values()]
    handles = [Handle(role, at, window.top * (1 - 0.6 / axes.height)) for role, at in seen.items()]
    text = claim(symbol, event)
    if posterior and posterior.proper and event.low < event.high:
        owner = whose and f" for {whose if len(whose) <= LONGEST_OWNER else 'the first'}"
        fits = len(text + owner) < axes.width - 6
        text = f"{f'P({text})' if fits else 'P'}{owner}: {probability_text(posterior, event)}"
    return [*lines, *curve_marks(curves, axes, lines, (sorted(handles, key=lambda h: h.x), text))]

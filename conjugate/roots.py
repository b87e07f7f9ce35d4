"""Root searches."""

import math
from collections.abc import Callable

Point = tuple[float, float]
MOST_HALVINGS = 2000
NODES = 8  # to each unit of log x
STEPS = (0.125, 0.5, 2, 8, 32)


def rising_root(function: Callable[[float], float], near: float, within: float = 1e-14) -> float:
    """Where a rising function of a logarithm crosses 0. The search ends 32 either side."""
    inner = near, function(near)
    direction = 1 if inner[1] < 0 else -1
    for step in STEPS:
        x = near + direction * step
        outer = x, function(x)
        if outer[1] * direction >= 0:
            return _close_in(function, inner, outer, within)
        inner = outer
    return inner[0]


def from_nearby(function: Callable[[float], float], x: float) -> float:
    """A smooth function of log x, from a cubic through four fixed points that it can remember."""
    node, t = divmod(math.log(x) * NODES, 1)
    a, b, c, d = [function(math.exp((node + k) / NODES)) for k in (-1, 0, 1, 2)]
    bend = (2 - t) * (a - 2 * b + c) + (1 + t) * (b - 2 * c + d)
    return b + t * (c - b) + t * (t - 1) * bend / 6


def root_between(
    function: Callable[[float], float], low: float, high: float, within: float
) -> float:
    """If rounding leaves no change of sign between the two, the end that is nearer to one."""
    one, other = (low, function(low)), (high, function(high))
    if low == high or (one[1] < 0) == (other[1] < 0):
        return low if abs(one[1]) <= abs(other[1]) else high
    return _close_in(function, one, other, within)


def root_by_slope(
    function: Callable[[float], Point], low: float, high: float, start: float, within: float
) -> float:
    """Newton's method, for a rising function that gives its slope too. A wild step is a halving."""
    x, last_step = min(max(start, low), high), math.inf
    for _ in range(MOST_HALVINGS):
        value, slope = function(x)
        low, high = (x, high) if value < 0 else (low, x)
        step = value / slope if slope > 0 else math.inf if value else 0
        if abs(step) <= within or abs(step) <= math.ulp(x):
            return x - step
        if high - low <= within or high - low <= 4 * math.ulp(x):
            return x
        if not low < x - step < high or abs(step) > abs(last_step) / 2:
            step = x - (low + high) / 2
        x, last_step = x - step, step
    return x


def _close_in(function: Callable[[float], float], one: Point, other: Point, within: float) -> float:
    """Chandrupatla's method: follow a parabola where that is safe, and otherwise halve.

    The root stays between a, the newest point, and b. c is the point last dropped.
    """
    (a, fa), (b, fb) = one, other
    if fa == 0 or fb == 0:
        return a if fa == 0 else b
    share = fa / (fa - fb) if math.isfinite(fa - fb) else 0.5
    while fa != 0 and abs(b - a) > (near_enough := within + 4 * math.ulp(max(abs(a), abs(b)))):
        margin = near_enough / 2 / abs(b - a)
        x = a + (b - a) * min(max(share, margin), 1 - margin)
        fx = function(x)
        if (fx < 0) == (fa < 0):
            c, fc = a, fa
        else:
            c, fc, b, fb = b, fb, a, fa
        a, fa = x, fx
        across, up = (a - b) / (c - b), (fa - fb) / (fc - fb)
        share = 0.5
        if up * up < across and (1 - up) * (1 - up) < 1 - across:
            share = fa / (fc - fb) * ((c - a) / (b - a) * fb / (fc - fa) - fc / (fb - fa))
    return a if abs(fa) < abs(fb) else b

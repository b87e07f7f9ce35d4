"""The points that draw a curve inside a window."""

import math
from bisect import bisect_left
from functools import lru_cache

import numpy as np

from conjugate import NormalMixture
from conjugate.distribution import Array, Peak, Shape

from .figure import Area, Line, Window, as_floats

STEP = 0.065  # of asinh(distance from the peak, in peak widths)
LEAST_POINTS, MOST_POINTS = 40, 700
INVISIBLE = 2e-4  # of the window's height
UNSCALED_HEIGHT = {"prior": 0.2, "likelihood": 0.55}


def trace(role: str, shape: Shape, window: Window, opacity: float = 1.0, style: str = "") -> Line:
    """Each curve gets its own grid, dense at its peak, so a spike survives beside a plain.

    A curve with no finite area is scaled to a fixed share of the window's height.
    """
    if isinstance(shape, NormalMixture):  # a part may make only a shoulder
        bends = tuple(part.peaks[0] for _, part in shape.weighted)
    else:
        bends = shape.peaks or (Peak(0.0, 0.0),)
    if len(bends) == 1:
        x = _grid(bends[0], window)
    else:
        x = np.unique(np.concatenate([_grid(bend, window) for bend in bends]))
    log_y = shape.log_heights(x)
    if not shape.proper:
        clear_of_zero = np.searchsorted(x, window.left + window.width / 12)
        anchor = log_y[0 if shape.peaks else clear_of_zero :].max()
        log_y = log_y - anchor + math.log(window.top * UNSCALED_HEIGHT[role])
    y = np.exp(np.minimum(log_y, math.log(3 * window.top)))
    (seen,) = (y > min(window.top, y.item(y.argmax())) * INVISIBLE).nonzero()
    if seen.size:
        drawn = slice(max(seen.item(0) - 1, 0), seen.item(-1) + 2)
        x, y = x[drawn], y[drawn]
    elif shape.peaks:  # nothing shows, so keep only the end that is nearer its peak
        end = slice(2) if shape.peaks[0].at < window.left else slice(-2, None)
        x, y = x[end], y[end]
    return Line(role, x, y, opacity, style)


def _grid(peak: Peak, window: Window) -> Array:
    (at, width), (left, right, _, _) = peak, window
    if at == 0 and left == 0:  # a spread's curve may rise without bound at 0
        width = min(width or math.inf, right / 300)
    width = max(width or right - left, abs(at) * 1e-15, (right - left) * 1e-12)
    first, last = math.asinh((left - at) / width), math.asinh((right - at) / width)
    if last - first < 1e-3:  # the peak is too far off to matter
        return np.linspace(left, right, LEAST_POINTS)
    step = min(max(STEP, (last - first) / (MOST_POINTS - 3)), (last - first) / LEAST_POINTS)
    start = math.floor(first / step)  # whole steps from the peak, so that one lands on it
    x = at + width * _spread_out(start, math.ceil(last / step), step)
    x[0], x[-1] = left, right
    return x


@lru_cache(maxsize=512)  # most curves take the usual step, so their grids recur
def _spread_out(start: int, stop: int, step: float) -> Array:
    return np.sinh(np.arange(start, stop + 1, dtype=np.float64) * step)


def shade(line: Line, low: float, high: float) -> Area:
    """The region under `line` from `low` to `high`."""
    xs, ys = as_floats(line.x), as_floats(line.y)

    def edge(at: float) -> tuple[int, float, float]:
        """The first point from there on, and where the line is cut."""
        at = min(max(at, xs[0]), xs[-1])
        k = bisect_left(xs, at)
        share = (xs[k] - at) / (xs[k] - xs[k - 1]) if xs[k] > at else 0
        return k, at, ys[k] + share * (ys[k - 1] - ys[k])

    (start, low, at_low), (stop, high, at_high) = edge(low), edge(high)
    x = np.concatenate([(low, low), line.x[start:stop], (high, high)])
    return Area(line.role, x, np.concatenate([(0.0, at_low), line.y[start:stop], (at_high, 0.0)]))

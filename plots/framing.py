"""Which window shows a set of curves, and whether the one on show still does."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from conjugate import Distribution, Interval
from conjugate.distribution import Shape

from .figure import Viewport, Window

TAIL = 0.001
LONGEST_TAIL = 9  # peak widths; a heavy tail would otherwise flatten everything else
FAINTEST = 1 / 25  # a curve lower than this share of the subject is a line on the axis
TALLEST = 4  # a curve taller than this many subjects runs off the top
HEADROOM = 1.24
TOO_SMALL = 1 / 4


class Extent(NamedTuple):
    low: float
    high: float
    core: Interval
    """What has to be in view."""
    height: float


class Fit(NamedTuple):
    window: Window
    needed: Window
    """The part of `window` that has to stay in view."""


def choose(viewport: Viewport, fit: Callable[[], Fit]) -> Window:
    """The held window, unless something has left it or become too small to read."""
    held = viewport.held
    if held and viewport.still:
        return held
    window, needed = fit()
    if (
        held
        and held.left <= needed.left
        and held.right >= needed.right
        and held.bottom <= needed.bottom
        and held.top >= needed.top
        and window.width >= TOO_SMALL * held.width
        and window.height >= TOO_SMALL * held.height
    ):
        return held
    return window


def padded(low: float, high: float, share: float, positive: bool = False) -> Interval:
    """A range with a margin, never narrower than floats can resolve."""
    margin = max((high - low) * share, max(abs(low), abs(high)) * 2e-14, 1e-150)
    from_zero = positive and low - margin < high / 5
    return Interval(0.0 if from_zero else low - margin, high + margin)


def fit_curves(
    subject: Shape | None,
    others: Sequence[Shape],
    positive: bool,
    include: Sequence[float] = (),
    headroom: float = HEADROOM,
) -> Fit:
    """Frame `subject`, with the points to `include` and those `others` that would be seen."""
    others = [s for s in others if not (positive and s.peaks and s.peaks[0].at < 0)]
    if subject is None or not subject.proper:
        drawable = [shape for shape in others if shape.proper] or [s for s in others if s.peaks]
        if not drawable:
            blank = Window(0 if positive else -3, 3, 0, 1)
            return Fit(blank, blank)
        subject = drawable[0]
    main = extent(subject)
    extents = [main]
    for shape in others:
        if shape.proper and shape is not subject and not _vague(shape):
            other = extent(shape)
            if other.height >= main.height * FAINTEST:
                extents.append(_trimmed(other, main))
    low = min([*include, *(e.low for e in extents)])
    high = max([*include, *(e.high for e in extents)])
    tallest = max(e.height for e in extents if e.height <= TALLEST * main.height)
    window = Window(*padded(low, high, 0.05, positive), 0, tallest * headroom)
    core_low = min([*include, *(e.core.low for e in extents)])
    core_high = max([*include, *(e.core.high for e in extents)])
    return Fit(window, Window(core_low, core_high, 0, window.top / HEADROOM * 1.04))


def extent(shape: Shape) -> Extent:
    at, width = shape.peaks[0]
    if isinstance(shape, Distribution):
        low = max(shape.cut(TAIL, upper=False), at - LONGEST_TAIL * width)
        high = min(shape.cut(TAIL, upper=True), at + LONGEST_TAIL * width)
        low, high = min(low, at), max(high, at + 2 * width)
    else:
        low = min(peak.at - 4 * peak.width for peak in shape.peaks)
        high = max(peak.at + 4 * peak.width for peak in shape.peaks)
    core = Interval(max(low, at - 2 * width), min(high, at + 2 * width))
    if not shape.proper:
        return Extent(low, high, Interval(at, core.high), 0.2 / width)
    top, shoulder = np.exp(shape.log_heights(np.array([at, at + width / 4]))).tolist()
    # The height is 0 if the peak is so narrow that it falls between two floats.
    return Extent(low, high, core, (top if top < math.inf else 2 * shoulder) or 0.4 / width)


def _vague(shape: Shape) -> bool:
    """Its peak holds next to none of its probability, as with Gamma(0.001, 0.001) on σ."""
    at, width = shape.peaks[0]
    return isinstance(shape, Distribution) and shape.tail(at + LONGEST_TAIL * width, True) > 0.7


def _trimmed(other: Extent, main: Extent) -> Extent:
    """A much wider curve gives up its tails, to leave the subject room."""
    span = main.high - main.low
    if other.high - other.low < 2.5 * span:
        return other
    slack = (other.core.high - other.core.low) / 8
    low = max(other.low, min(other.core.low - slack, main.low - span))
    high = min(other.high, max(other.core.high + slack, main.high + span))
    return other._replace(low=low, high=high)

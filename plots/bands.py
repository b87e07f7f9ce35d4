"""An interval that moves as something else does, drawn as a band."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from conjugate import NormalMixture
from conjugate.distribution import Array, Distribution, Interval, Region

from .figure import Area, Line, Window


def stop_counts(belief: Distribution, in_a_drag: int, at_rest: int) -> tuple[int, int]:
    """How many intervals to work out along a band: these two counts, unless it is of a mixture.

    That can jump, so a drag needs more. Each is dearer, so fewer fit in a frame at rest.
    """
    if not isinstance(belief, NormalMixture):
        return in_a_drag, at_rest
    few = 2 * in_a_drag
    return few, 2 * at_rest // 3 // few * few


def span_of(region: Region) -> Interval:
    return Interval(region.pieces[0].low, region.pieces[-1].high)


def near_window(heights: Sequence[float], window: Window) -> Array:
    lowest, highest = window.bottom - window.height, window.top + window.height
    return np.minimum(np.maximum(heights, lowest), highest)


def band_areas(x: Array, regions: Sequence[Region], window: Window) -> list[Area]:
    """Where the number of pieces changes between two stops, each side keeps its own to halfway."""
    counts = [len(region.pieces) for region in regions]
    starts = [0, *(k for k in range(1, len(counts)) if counts[k] != counts[k - 1]), len(counts)]
    areas = []
    for start, stop in pairwise(starts):
        places, run = x[start:stop].tolist(), [*regions[start:stop]]
        if start:
            places, run = [(x[start - 1] + x[start]) / 2, *places], [run[0], *run]
        if stop < len(counts):
            places, run = [*places, (x[stop - 1] + x[stop]) / 2], [*run, run[-1]]
        for pieces in zip(*(region.pieces for region in run), strict=True):
            outline = [piece.low for piece in pieces] + [piece.high for piece in pieces[::-1]]
            areas.append(
                Area("posterior", np.array(places + places[::-1]), near_window(outline, window))
            )
    return areas


def upright_lines(x: float, region: Region, window: Window) -> list[Line]:
    return [Line("ghost", np.array([x, x]), near_window(piece, window)) for piece in region.pieces]

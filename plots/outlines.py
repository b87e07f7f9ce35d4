"""Lines as a label sees them: what they pass through, and the places that touch them.

All is in text heights, from the plot's bottom left corner.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import ge, neg
from typing import NamedTuple

import numpy as np

from .figure import Axes, Line, as_floats

GAP = 0.55  # between a name and its line: enough to clear the handle on a peak
CORNER = 0.25  # the same, across and up, for a name that touches by its corner
ALIKE = 0.2
DIRECTIONS = (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)

_DIRECTIONS = np.array(DIRECTIONS, dtype=float)


Corner = tuple[float, float]
"""The left and the bottom of a place for a name."""


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


class Graph:
    """A line that runs from left to right."""

    def __init__(self, line: Line, axes: Axes) -> None:
        left, right, bottom, top = axes.window
        self.x = as_floats((line.x - left) * (axes.width / (right - left)))
        heights = line.y - bottom if bottom else line.y
        self.y = as_floats(heights * (axes.height / (top - bottom)))
        self.summit, self.axes = int(line.y.argmax()), axes
        self.top = self.y[self.summit]

    @property
    def tip(self) -> tuple[float, float]:
        return self.x[self.summit], min(self.top, self.axes.height)

    def lies_on(self, other: Outline) -> bool:
        """Whether the two have the same peak and reach, so that no place is by this one alone."""
        if not isinstance(other, Graph) or abs(self.top - other.top) > ALIKE:
            return False
        ours, theirs = ((g.x[0], g.x[g.summit], g.x[-1]) for g in (self, other))
        return self.top > 1 and all(
            abs(a - b) < 2 * ALIKE for a, b in zip(ours, theirs, strict=True)
        )

    def comes_within(self, reach: float, box: Box) -> bool:
        left, right, bottom, top = box
        if self.top < bottom - reach or right + reach < self.x[0] or left - reach > self.x[-1]:
            return False
        heights = self._heights_over(left - reach, right + reach)
        if heights[-1] > bottom - reach:
            return min(heights) < top + reach
        return max(heights) > bottom - reach

    def places(self, wide: float, tall: float) -> Iterator[Corner]:
        """Over the peak, down each side, at the ends, and then under the peak."""
        x, y, summit = self.x, self.y, self.summit
        if self.top + GAP + tall <= self.axes.height + 1:  # or there is no room over it
            for share in (0.5, 0.2, 0.8):
                yield self._resting(x[summit] - share * wide, wide)
        highest = min(self.top, self.axes.height - tall)
        for share in (0.85, 0.6, 0.35, 0.12):
            level = share * highest
            if summit < (k := bisect_right(y, -level, lo=summit, key=neg)) < len(y):
                yield self._x_at(level, k) + CORNER, level + CORNER
            if (k := bisect_left(y, level, hi=summit)) > 0 and y[k] >= level:
                yield self._x_at(level, k) - CORNER - wide, level + CORNER
        for left in (x[-1] - wide, x[0], (x[0] + x[-1] - wide) / 2):
            yield self._resting(left, wide)
        left = self._inside(x[summit] - wide / 2, wide)
        if heights := self._heights_over(left, left + wide):
            yield left, min(heights) - GAP - tall

    def _resting(self, left: float, wide: float) -> Corner:
        left = self._inside(left, wide)
        if left <= self.x[self.summit] <= left + wide:
            return left, self.top + GAP
        return left, max(self._heights_over(left, left + wide) or [0]) + GAP

    def _inside(self, left: float, wide: float) -> float:
        furthest = self.axes.width - wide
        return left if 0.2 <= left <= furthest else max(min(left, furthest), 0.2)

    def _heights_over(self, left: float, right: float) -> list[float]:
        x, y = self.x, self.y
        first, last = bisect_left(x, left), bisect_right(x, right)
        heights = [*y[first:last]]
        if 0 < (k := first) < len(x):
            heights.append(y[k] + (y[k - 1] - y[k]) * (x[k] - left) / (x[k] - x[k - 1]))
        if 0 < (k := last) < len(x):
            heights.append(y[k] + (y[k - 1] - y[k]) * (x[k] - right) / (x[k] - x[k - 1]))
        return heights

    def _x_at(self, level: float, k: int) -> float:
        """Where it crosses `level`, between point k and the one before."""
        x, y = self.x, self.y
        return x[k] + (x[k - 1] - x[k]) * (y[k] - level) / (y[k] - y[k - 1] or 1)


class Rings:
    """Closed lines that share a name."""

    def __init__(self, lines: Sequence[Line], axes: Axes) -> None:
        left, right, bottom, top = axes.window
        x = (np.concatenate([line.x for line in lines]) - left) * (axes.width / (right - left))
        y = (np.concatenate([line.y for line in lines]) - bottom) * (axes.height / (top - bottom))
        points = np.array([x, y, -x, -y])
        # The left, bottom, −right and −top of each straight piece, so that one "<" tests them all.
        self.pieces = np.minimum(points[:, :-1], points[:, 1:])
        for end in accumulate(line.x.size for line in lines[:-1]):
            self.pieces[:, end - 1] = np.inf  # no piece joins one ring to the next
        self.bounds: list[float] = self.pieces.min(axis=1).tolist()
        seen = points[:2].compress((x > 0) & (y > 0) & (x < axes.width) & (y < axes.height), axis=1)
        self.furthest: list[list[float]] = []
        if seen.size:
            self.furthest = seen.take(_DIRECTIONS.dot(seen).argmax(axis=1), axis=1).T.tolist()
        self.tip = tuple(self.furthest[0]) if self.furthest else (0, axes.height)

    def lies_on(self, other: Outline) -> bool:
        return isinstance(other, Rings) and self.furthest == other.furthest

    def comes_within(self, reach: float, box: Box) -> bool:
        limits = [box.right + reach, box.top + reach, reach - box.left, reach - box.bottom]
        if any(map(ge, self.bounds, limits, strict=False)):
            return False
        return bool((self.pieces < np.array(limits)[:, None]).all(axis=0).any())

    def places(self, wide: float, tall: float) -> Iterator[Corner]:
        """Beyond the furthest point in view, in each direction."""
        for (east, north), (x, y) in zip(DIRECTIONS, self.furthest, strict=False):
            gap = CORNER if east and north else GAP
            yield x + east * (gap + wide / 2) - wide / 2, y + north * (gap + tall / 2) - tall / 2


Outline = Graph | Rings

"""Put each name on its own curve, clear of the other names and, if possible, of every line."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conjugate import Interval

from .axes import LETTER
from .figure import Axes, Bar, Label, Line
from .style import STYLES

LINE_HEIGHT, GAP = 1.15, 0.55


class _Outline(NamedTuple):
    """A line in text heights from the bottom left corner."""

    x: list[float]
    y: list[float]

    def heights_over(self, left: float, right: float) -> list[float]:
        if right < self.x[0] or left > self.x[-1]:
            return [0.0]
        return self.y[max(bisect_left(self.x, left) - 1, 0) : bisect_left(self.x, right) + 1]


class _Box(NamedTuple):
    left: float
    right: float
    bottom: float


def text_width(role: str, text: str) -> float:
    return len(text) * LETTER * (1 if STYLES[role].bold else 0.82)


def label_lines(
    named: Sequence[tuple[Line, str]], axes: Axes, fixed: Sequence[Label] = ()
) -> list[Label]:
    """Earlier lines get the better places. A line with no name is only kept clear of."""
    window = axes.window
    across, up = axes.width / window.width, axes.height / window.height
    outlines = [
        _Outline(((line.x - window.left) * across).tolist(), (line.y * up).tolist())
        for line, _ in named
    ]
    taken = []
    for label in fixed:
        x, half = (label.x - window.left) * across, text_width(label.role, label.text) / 2
        taken.append(_Box(x - half, x + half, label.y * up))
    labels = []
    for (line, text), own in zip(named, outlines, strict=True):
        if not text:
            continue
        best, lowest = _Box(0, 0, 0), math.inf
        for rank, box in enumerate(_places(own, text_width(line.role, text) / 2, axes)):
            if rank / 8 >= lowest:
                break
            if (cost := rank / 8 + _clashes(box, taken, outlines, axes)) < lowest:
                best, lowest = box, cost
        taken.append(best)
        x = window.left + (best.left + best.right) / 2 / across
        labels.append(Label(line.role, x, best.bottom / up, text))
    return labels


def _places(own: _Outline, half: float, axes: Axes) -> Iterator[_Box]:
    def resting_at(centre: float, lift: float = 0) -> _Box:
        centre = max(min(centre, axes.width - half), half + 0.2)
        ground = max(own.heights_over(centre - half, centre + half))
        return _Box(centre - half, centre + half, ground + GAP + lift * LINE_HEIGHT)

    top = max(own.y)
    peak = own.x[own.y.index(top)]
    yield resting_at(peak)
    yield resting_at(peak - 0.8 * half)
    yield resting_at(peak + 0.8 * half)
    for share in (0.8, 0.5, 0.2, 0.08):
        level = share * min(top, axes.height)
        shoulders = [x for x, y in zip(own.x, own.y, strict=True) if y >= level]
        yield resting_at(shoulders[-1] + half + 0.7)
        yield resting_at(shoulders[0] - half - 0.7)
    yield resting_at(own.x[-1] - half)
    yield resting_at(own.x[0] + half)
    for lift in range(1, 7):
        yield resting_at(peak, lift)
        yield resting_at(peak + half + 0.7, lift)
        yield resting_at(peak - half - 0.7, lift)
    for row in range(1, 7):  # the curve fills the window
        yield resting_at(axes.width)._replace(bottom=axes.height - row * LINE_HEIGHT)


def _clashes(box: _Box, taken: list[_Box], outlines: list[_Outline], axes: Axes) -> float:
    left, right, bottom = box
    cost = 200.0 if bottom + LINE_HEIGHT > axes.height + 0.4 else 0.0
    for other in taken:
        beside = left > other.right + 0.4 or right < other.left - 0.4
        cost += 0 if beside or abs(bottom - other.bottom) >= LINE_HEIGHT else 100
    for outline in outlines:
        heights = outline.heights_over(left, right)
        cost += 1.5 * (max(heights) > bottom - 0.2 and min(heights) < bottom + LINE_HEIGHT)
    return cost


def interval_bar(role: str, row: int, interval: Interval, text: str, axes: Axes) -> Bar:
    """A bar cut to the window, with arrows where it runs on and its text on the freer side."""
    window = axes.window
    text = "← " * (interval.low < window.left) + text + " →" * (interval.high > window.right)
    low, high = (min(max(end, window.left), window.right) for end in interval)
    reach = (len(text) * LETTER * 0.45 + 0.5) * window.width / axes.width
    if high + 2 * reach <= window.right:
        return Bar(role, row, low, high, high + reach, text)
    if low - 2 * reach >= window.left:
        return Bar(role, row, low, high, low - reach, text)
    return Bar(role, row, low, high, (low + high) / 2, text)

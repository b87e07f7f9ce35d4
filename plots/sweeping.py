"""Where along a sweep to work the posterior out, so that straight lines between show its shape."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conjugate import Distribution, Interval, StudentDifference
from conjugate.asking import Chance
from conjugate.distribution import Array, Region

from .bands import span_of
from .update import Credible
from .windows import padded

FURTHEST = 1e100
ANYWHERE = Interval(-FURTHEST, FURTHEST)


class Sweep(NamedTuple):
    name: str
    low: float
    high: float
    now: float
    is_log: bool
    posterior_for: Callable[[float], Distribution]
    may_jump: bool = True
    """As a mixture does, when one part takes over from another."""
    telling: Sequence[float] = ()
    """Values where something may happen that is too narrow for evenly spread stops to meet."""
    sets_the_tails: bool = False
    """As a shape does, or degrees of freedom."""

    def place(self, value: float) -> float:
        return math.log10(value) if self.is_log else value

    def value(self, place: float) -> float:
        return float(10**place) if self.is_log else place

    def places(self, steps: int) -> list[float]:
        low, high = self.place(self.low), self.place(self.high)
        return [low + (high - low) * (k / steps) for k in range(steps + 1)]


class Stop(NamedTuple):
    posterior: Distribution
    heights: tuple[float, ...]
    """The median and the interval's outer ends, or an event's probability and that below it."""
    region: Region | None = None


class Effort(NamedTuple):
    """Even steps come first. Each round then halves the gaps where straight lines do worst."""

    steps: int
    rounds: int = 0
    halvings_a_round: int = 0
    unseen: float = 0.002
    """An error below this share of the height is left."""


def _effort(present: Distribution, may_jump: bool, is_band: bool, in_a_drag: bool) -> Effort:
    """As much as fits in a frame."""
    if isinstance(present, StudentDifference):  # each stop is a quadrature, or a search by them
        if is_band:
            return Effort(8) if in_a_drag else Effort(8, 3, 3)
        return Effort(8, 4, 2, 0.01) if in_a_drag else Effort(8, 6, 3)
    if is_band and not may_jump:
        return Effort(12 if in_a_drag else 72)
    if is_band:
        return Effort(8, 5, 8, 0.01) if in_a_drag else Effort(12, 5, 8)
    return Effort(12, 4, 6, 0.005) if in_a_drag else Effort(32, 5, 8 if may_jump else 16, 0.001)


def stops_along(
    sweep: Sweep, present: Distribution, asked: Credible | Interval, in_a_drag: bool
) -> tuple[dict[float, Stop], Interval]:
    """By their places, from left to right, and the limits beyond which a band may leave the plot.

    `present` is the posterior for the value now.
    """
    is_band = isinstance(asked, Credible)
    effort = _effort(present, sweep.may_jump, is_band, in_a_drag)
    now = sweep.place(sweep.now)
    places = {*sweep.places(effort.steps)}
    if effort.rounds or not in_a_drag:
        places |= {sweep.place(value) for value in sweep.telling if sweep.low < value < sweep.high}

    def stops_at(places: Sequence[float]) -> dict[float, Stop]:
        posteriors = {
            x: present if x == now else sweep.posterior_for(sweep.value(x)) for x in places
        }
        return _stops_for(posteriors, asked)

    first = stops_at([*places | {now}])
    may_run_off = is_band and sweep.sets_the_tails
    limits = _limits(first, sweep.places(4), now) if may_run_off else ANYWHERE
    if limits != ANYWHERE:  # the band leaves the plot as if at a cliff
        effort = Effort(effort.steps, 4, 2, 0.01)
    # The present value steers nothing, or the curve would shiver as its own slider is dragged.
    stops = {x: first[x] for x in sorted(places)}
    for _ in range(effort.rounds):
        if not (middles := _worst_gaps(stops, effort, limits)):
            break
        stops = dict(sorted((stops | stops_at(middles)).items()))
    return dict(sorted((first | stops).items())), limits


def _limits(stops: dict[float, Stop], framed: Sequence[float], now: float) -> Interval:
    """Tails too heavy for a mean soon widen a band by many powers of ten, and flatten the rest."""
    tame = [x for x in framed if stops[x].posterior.mean is not None]
    if len(tame) == len(framed):
        return ANYWHERE
    ends = [end for x in (*tame, now) for end in stops[x].heights if abs(end) < FURTHEST]
    return padded(min(ends, default=0), max(ends, default=1), 1)


def _stops_for(
    posteriors: dict[float, Distribution], asked: Credible | Interval
) -> dict[float, Stop]:
    if isinstance(asked, Credible):
        regions = asked.to_draw(posteriors)
        return {
            x: Stop(d, (d.median, *span_of(regions[x])), regions[x]) for x, d in posteriors.items()
        }
    # A posterior can stride right over a narrow event. The probability below it then gives it away.
    events = asked, Interval(-math.inf, asked.low)
    return {
        x: Stop(d, tuple([Chance.of(d, event).probability for event in events]))
        for x, d in posteriors.items()
    }


def _worst_gaps(stops: dict[float, Stop], effort: Effort, limits: Interval) -> list[float]:
    """The middles of those that could leave the largest areas wrongly drawn."""
    x, regions = np.array([*stops]), [stop.region for stop in stops.values()]
    if x.size < 3:
        return []
    heights = np.array([stop.heights for stop in stops.values()]).clip(*limits)
    span = heights.max() - heights.min() if regions[0] else 1
    errors = _errors(x, heights)
    for k, (one, other) in enumerate(pairwise(regions)):
        if one and other and len(one.pieces) != len(other.pieces):
            errors[k] = max(errors[k], span / 8)
    areas = np.where(errors > effort.unseen * span, errors * (x[1:] - x[:-1]), 0)
    worst = areas.argsort()[-effort.halvings_a_round :]
    return [(x.item(k) + x.item(k + 1)) / 2 for k in worst.tolist() if areas[k]]


def _errors(x: Array, heights: Array) -> Array:
    """For each gap, about how far its lines are out, to judge by how they bend at its two ends."""
    widths, rises = (x[1:] - x[:-1])[:, None], heights[1:] - heights[:-1]
    slopes, reach = rises / widths, widths**2 / 4
    bends = np.abs(slopes[1:] - slopes[:-1]) / (widths[1:] + widths[:-1])
    bends = np.concatenate([bends[:1], bends, bends[-1:]])
    left, right = bends[:-1] * reach, bends[1:] * reach
    # A level gap that is straight at one end owes the other's bend to a jump beside it.
    most = np.abs(rises) / 2 + 2 * np.minimum(left, right)
    errors: Array = np.minimum(np.maximum(left, right), most).max(axis=1)
    return errors

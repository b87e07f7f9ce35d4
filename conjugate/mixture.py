"""A weighted sum of normals: a prior that allows for being wrong, or for two schools of thought."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self, cast

import numpy as np

from .digits import short
from .distribution import Array, Distribution, Interval, Intervals, Peak, Region
from .errors import InputError, instance, not_negative, probability
from .normal import LOG_ROOT_2PI, Normal, moved
from .roots import root_between, root_by_slope
from .special import normal_cut, normal_tail

_PROBES = np.sinh(np.linspace(-3.7, 3.7, 149))  # in sds: where the slope's sign is looked at


class Crossing(NamedTuple):
    """Where the log density passes a height, and its slope there."""

    at: float
    log_height: float
    slope: float

    def carried_to(self, log_height: float) -> float:
        """Where it would pass another, if it went straight on."""
        return self.at + (log_height - self.log_height) / self.slope


def _cut_if_apart(parts: list[tuple[float, float, float]], share: float) -> float:
    """Where `share` would lie below, if these weights, means and sds did not overlap."""
    in_order = sorted(parts, key=lambda part: part[1])
    for (weight, mean, sd), (_, next_mean, next_sd) in pairwise([*in_order, in_order[-1]]):
        if share == weight:  # where their tails balance, though both may be too thin for a float
            return mean + (next_mean - mean) * (sd / (sd + next_sd))
        if share < weight:
            return mean + sd * normal_cut(share / weight)
        share -= weight
    return math.inf


@dataclass(frozen=True, kw_only=True)
class NormalMixture(Distribution):
    """Density = Σ weight × the density of its part. The weights are scaled to add up to 1."""

    parts: Sequence[Normal]
    weights: Sequence[float]

    def __post_init__(self) -> None:
        weights = [not_negative("weights", weight) for weight in self.weights]
        if len(weights) != len(self.parts) or not (total := math.fsum(weights)):
            raise InputError("weights", "must be one for each part, and not all 0")
        for part in self.parts:
            instance("parts", part, Normal)
        vars(self).update(parts=tuple(self.parts), weights=tuple([w / total for w in weights]))

    def __str__(self) -> str:
        return self.text()

    def text(self, digits: int = 3) -> str:
        pairs = zip(self.weights, self.parts, strict=True)
        return " + ".join(f"{short(w, max(digits, 4))} {part.text(digits)}" for w, part in pairs)

    def reweighted(self, parts: Sequence[Normal], log_factors: Sequence[float]) -> Self:
        """With these parts in place of its own, and each weight multiplied by its factor."""
        pairs = zip(self.weights, log_factors, strict=True)
        logs = [math.log(weight) + factor if weight else -math.inf for weight, factor in pairs]
        most = max(logs)
        return type(self)(parts=parts, weights=[math.exp(log - most) for log in logs])

    @cached_property
    def weighted(self) -> list[tuple[float, Normal]]:
        """The parts that have any weight."""
        return [pair for pair in zip(self.weights, self.parts, strict=True) if pair[0]]

    @property
    def _heaviest(self) -> Normal:
        return max(self.weighted, key=lambda pair: pair[0])[1]

    def centred(self) -> Self:
        centre = self._heaviest.mean
        parts = [Normal(mean=part.mean - centre, sd=part.sd) for part in self.parts]
        return type(self)(parts=parts, weights=self.weights)

    @cached_property
    def mean(self) -> float:
        centre = self._heaviest.mean
        return centre + math.fsum(weight * (part.mean - centre) for weight, part in self.weighted)

    @cached_property
    def sd(self) -> float:
        return math.hypot(
            *(w**0.5 * math.hypot(part.sd, part.mean - self.mean) for w, part in self.weighted)
        )

    @property
    def precision(self) -> float:
        return 1 / self.sd / self.sd

    @cached_property
    def _terms(self) -> list[tuple[float, float, float]]:
        """Each part's mean, its sd, and the log of its weighted height."""
        return [
            (part.mean, part.sd, math.log(weight) - math.log(part.sd) - LOG_ROOT_2PI)
            for weight, part in self.weighted
        ]

    def log_heights(self, x: Array) -> Array:
        logs = [top - ((x - mean) / sd) ** 2 / 2 for mean, sd, top in self._terms]
        return cast(Array, np.logaddexp.reduce(logs))

    def _at(self, x: float) -> tuple[float, float, float]:
        """The log density, its slope, and the parts' precisions averaged by their shares here."""
        most, total, slope, precision = -1e308, 0.0, 0.0, 0.0
        for mean, sd, top in self._terms:
            z = (mean - x) / sd
            log = top - z * z / 2
            if log > most:  # the sums are in units of the tallest so far
                shrink, most = math.exp(most - log), log
                total, slope, precision = total * shrink, slope * shrink, precision * shrink
            height = math.exp(log - most)
            total += height
            slope += height * z / sd
            precision += height / sd / sd
        return most + math.log(total), slope / total, precision / total

    def _slope(self, x: float) -> float:
        return self._at(x)[1]

    @cached_property
    def _turns(self) -> list[float]:
        """From left to right: a peak, and then a dip and a peak for each further one."""
        means, sds, tops = np.array(self._terms).T[:, :, None]
        first, last = min(self._terms)[0], max(self._terms)[0]
        x = (means + sds * _PROBES).ravel()
        x.sort()
        between = x[x.searchsorted(first, "right") : x.searchsorted(last)]
        x = np.concatenate(([first], between, [last]))
        z = (means - x) / sds
        logs = tops - z * z / 2
        shares = np.exp(np.maximum(logs - logs.max(axis=0), -600))  # an underflow is slow
        rising = (shares * z / sds).sum(axis=0) > 0
        # The density rises up to the first mean, and falls from the last.
        rising[0], rising[-1] = True, False
        (changes,) = (rising[1:] != rising[:-1]).nonzero()
        return [self._root(self._slope, x.item(k), x.item(k + 1)) for k in changes.tolist()]

    def _root(self, function: Callable[[float], float], low: float, high: float) -> float:
        return root_between(function, low, high, 1e-13 * self._narrowest)

    @cached_property
    def _narrowest(self) -> float:
        return min(sd for _, sd, _ in self._terms)

    @cached_property
    def peaks(self) -> tuple[Peak, ...]:
        found = []
        for at in self._turns[::2]:
            height, _, precision = self._at(at)
            found.append((height, Peak(at, precision**-0.5)))
        return tuple(peak for _, peak in sorted(found, reverse=True))

    def tail(self, x: float, upper: bool) -> float:
        return min(sum([weight * part.tail(x, upper) for weight, part in self.weighted]), 1)

    def cut(self, share: float, upper: bool) -> float:
        # An upper cut is a lower one in the mirror. Adding 0 at the end turns its −0 back into 0.
        sign, sds = -1 if upper else 1, normal_cut(float(share))
        parts = [(weight, sign * part.mean, part.sd) for weight, part in self.weighted]
        cuts = [moved(mean, sd * sds) for _, mean, sd in parts]
        if (lowest := min(cuts)) == (highest := max(cuts)):
            return sign * lowest + 0.0

        def surplus(x: float) -> tuple[float, float]:
            """From each part's small tail, which alone can place a cut between distant humps."""
            terms, density = [-share], 0.0
            for weight, mean, sd in parts:
                z = (x - mean) / sd
                tail = weight * normal_tail(-abs(z))
                terms += (weight, -tail) if z > 0 else (tail,)
                density += weight / sd * math.exp(-z * z / 2 - LOG_ROOT_2PI)
            return math.fsum(terms), density

        def first_to_hold(share: float) -> float:
            """The lowest point that has `share` of one part alone below it."""
            cuts = [mean + sd * normal_cut(share / w) for w, mean, sd in parts if share < w]
            return min(cuts, default=math.inf)

        # It lies among the parts' own cuts. No part has more than `share` beyond it, and some part
        # has an equal portion of that, which keeps a distant, light part from widening the search.
        low = max(first_to_hold(share / len(parts) * (1 - 1e-9)), lowest)
        high = min(first_to_hold(share * (1 + 1e-9)), highest)
        if any(sd < 1e-13 * abs(mean) for _, mean, sd in parts):  # no step could leave such a part
            return sign * self._root(lambda x: surplus(x)[0], low, high) + 0.0
        start = _cut_if_apart(parts, share)
        return sign * root_by_slope(surplus, low, high, start, 1e-7 * self._narrowest) + 0.0

    def hdi(self, level: float = 0.95) -> Region:
        """Where the density is highest. With a deep dip, that is more than one interval."""
        outside = 1 - probability("level", level)
        if len(self.weighted) == 1:
            return self._heaviest.hdi(level)
        if (parts := tuple(map(self._findable, self.parts))) != self.parts:
            return NormalMixture(parts=parts, weights=self.weights).hdi(level)
        turns = [(x, self._at(x)[0]) for x in self._turns]
        found: dict[int, Crossing] = {}  # by the turn that each follows, to start from next time

        def surplus(log_height: float) -> tuple[float, float]:
            """Of the probability left out, in logs, as that is all but a straight line."""
            crossings = self._crossings(turns, log_height, found)
            ends = [crossing.at for crossing in crossings]
            left_out, height = self._left_out(ends) or 1e-320, math.exp(log_height)
            gain = sum([1 / abs(crossing.slope) for crossing in crossings]) * height
            # Far from 0 the floats are coarse, and no search can place an end between two.
            grain = min(sum(map(math.ulp, ends)) * height / left_out, 1e-3)
            miss = math.log(left_out / outside)
            return miss if abs(miss) > grain else 0, gain / left_out

        # Under this height, each part has less than its share of `outside`.
        reach = -normal_cut(outside / 4)
        widest = max(sd for _, sd, _ in self._terms)
        lowest = math.log(outside / (4 * len(self._terms) * reach * widest))
        highest = max(height for _, height in turns)
        start = self._height_if_normal(turns, outside)
        log_height = root_by_slope(surplus, lowest, highest, start, 1e-6 * min(level, 0.1) ** 2)
        ends = [end.at for end in self._crossings(turns, log_height, found)] or [self.mode] * 2
        pieces = [Interval(*pair) for pair in zip(ends[::2], ends[1::2], strict=True)]
        return Intervals(pieces) if len(pieces) > 1 else pieces[0]

    def _height_if_normal(self, turns: list[tuple[float, float]], outside: float) -> float:
        """Where the HDI would be cut off if each hump were a normal. It saves most of a search."""
        tops, fall = [height for _, height in turns[::2]], normal_cut(outside / 2) ** 2 / 2
        if len(tops) == 1:
            return tops[0] - fall
        below = [0, *(self.tail(dip, upper=False) for dip, _ in turns[1::2]), 1]
        humps = [(top, high - low) for top, (low, high) in zip(tops, pairwise(below), strict=True)]

        def surplus(height: float) -> float:
            left_out = [mass * math.erfc(math.sqrt(max(top - height, 0))) for top, mass in humps]
            return sum(left_out) - outside

        return root_between(surplus, min(tops) - fall, max(tops) - fall, 1e-9)

    def _findable(self, part: Normal) -> Normal:
        """A search would miss a part that stands apart, and is narrower than the floats there."""
        least = 4 * math.ulp(part.mean)
        if part.sd < least and any(abs(m - part.mean) > 100 * least for m, _, _ in self._terms):
            return Normal(mean=part.mean, sd=least)
        return part

    def _left_out(self, ends: list[float]) -> float:
        if not ends:
            return 1
        gaps = zip(ends[1:-1:2], ends[2:-1:2], strict=True)
        between = sum(self.tail(high, False) - self.tail(low, False) for low, high in gaps)
        return self.tail(ends[0], upper=False) + between + self.tail(ends[-1], upper=True)

    def _crossings(
        self, turns: list[tuple[float, float]], log_height: float, found: dict[int, Crossing]
    ) -> list[Crossing]:
        """Where the density passes this height. Between two turns it does so at most once."""
        each = log_height - math.log(2 * len(self._terms))
        reaches = [(mean, sd * math.sqrt(2 * max(top - each, 0))) for mean, sd, top in self._terms]
        left, right = min(m - r for m, r in reaches), max(m + r for m, r in reaches)
        stretches = pairwise([(left, -math.inf), *turns, (right, -math.inf)])
        ends = []
        for k, ((low, first), (high, last)) in enumerate(stretches):
            if (first > log_height) == (last > log_height):
                continue
            sign = 1 if last > first else -1
            start = found[k].carried_to(log_height) if k in found else math.nan
            if not low < start < high:
                start = self._crossing_alone(log_height, sign, low, high)
            found[k] = self._crossing(log_height, sign, Interval(low, high), start)
            ends.append(found[k])
        return ends

    def _crossing_alone(self, log_height: float, sign: int, low: float, high: float) -> float:
        """Where the outermost part would pass this height by itself, rising if `sign` is 1."""
        tall = [(mean, sd, top - log_height) for mean, sd, top in self._terms if top > log_height]
        places = [mean - sign * sd * math.sqrt(2 * above) for mean, sd, above in tall]
        inside = [x for x in places if low < x < high]
        return (min if sign > 0 else max)(inside, default=(low + high) / 2)

    def _crossing(self, log_height: float, sign: int, stretch: Interval, start: float) -> Crossing:
        slope = 0.0

        def excess(x: float) -> tuple[float, float]:
            nonlocal slope
            height, slope, _ = self._at(x)
            return sign * (height - log_height), sign * slope

        at = root_by_slope(excess, *stretch, start, 1e-6 * self._narrowest)
        return Crossing(at, log_height, slope or 1e-300)

    def to_scipy(self) -> Any:
        from scipy import stats

        parts = [stats.Normal(mu=part.mean, sigma=part.sd) for part in self.parts]
        return stats.Mixture(parts, weights=self.weights)

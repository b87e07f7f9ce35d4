"""The quadrature behind `StudentDifference`, which is the Behrens–Fisher distribution.

Each t is a normal over the root of a χ². The sum of the two χ² is independent of the first one's
share B of it, which is a beta. So, given B, the difference is a t with both their degrees of
freedom (Ruben, 1960), and what is left is one smooth integral over the logit of B.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .distribution import Array, exp
from .normal import LOG_ROOT_2PI, StudentT
from .roots import root_by_slope
from .special import log_half_step

NEAR, FAR = 44, 760  # nodes go on until the log of their weight has fallen by this much
SMALL = 1e-9  # a tail below this needs the far nodes
FURTHEST = 1900  # in the logit; beyond it the scale is past any float
LARGEST, LOG_LARGEST = 1e308, 709.0
UNDERFLOW = -600  # logs are kept above this, as an exponential that underflows is slow
UNSEEN = 42  # a scale this far above a point, in logs, adds nothing there
UNDRAWN = 12  # and this far above, nothing that a picture could show
# Gauss and Legendre's eight points on −1 to 1 lie either side of 0. They are moved to 0 to 1.
_ROOTS = np.array([0.18343464249564978, 0.525532409916329, 0.7966664774136267, 0.9602898564975362])
_POINTS = np.concatenate([1 - _ROOTS[::-1], 1 + _ROOTS]) / 2
_SHARES = [0.36268378337836166, 0.3137066458778869, 0.22238103445337443, 0.10122853629037706]
_WEIGHTS = np.array(_SHARES[::-1] + _SHARES) / 2


class Rule(NamedTuple):
    """Sorted by the log of the scale × √df that each node gives the t."""

    scales: Array
    log_weights: Array
    larger: Array
    """The probability of each scale or a larger one."""
    order: NDArray[np.intp]
    """Where each node stood before the sorting."""


class Form(NamedTuple):
    """The degrees of freedom and scale of each, the fewer first."""

    heavy: tuple[float, float]
    light: tuple[float, float]

    @property
    def df(self) -> float:
        return self.heavy[0] + self.light[0]

    @property
    def log_top(self) -> float:
        """The density of t / √df at 0."""
        return log_half_step(self.df / 2) - LOG_ROOT_2PI + math.log(self.df) / 2

    def fall_of_tail(self, log_gap: float, log_tail: float, depth: int) -> tuple[float, float]:
        """The slope of −log tail against log gap, and the slope of that slope's logarithm."""
        rule = _rule(self, depth)
        z = log_gap - rule.scales[: rule.scales.searchsorted(log_gap + UNSEEN) + 1]
        growth = _log1p_square(z)
        logs = rule.log_weights[: z.size] + z - (self.df + 1) / 2 * growth
        parts = np.exp(np.maximum(logs - (most := logs.item(logs.argmax())), UNDERFLOW))
        total = float(parts.sum())
        slope = exp(self.log_top + most - log_tail) * total
        return slope, 1 + slope + (self.df + 1) * float(parts.dot(np.expm1(-growth))) / total


def _log1p_square(log: Array) -> Array:
    """log(1 + x²) from log x. `np.logaddexp` takes several times as long."""
    return np.maximum(np.log1p(np.exp(np.minimum(2 * log, LOG_LARGEST))), 2 * log)


@lru_cache(maxsize=64)  # most inputs leave the degrees of freedom alone
def _nodes(heavy_df: float, light_df: float, depth: int) -> tuple[Array, Array, Array, float]:
    """The trapezium rule, which on so smooth a curve gains digits with every few nodes.

    Gives their logits from the peak, the logs of their weights, what they add to the log of the
    squared scale, and the weight beyond the last of them.
    """
    a, b = heavy_df / 2, light_df / 2
    p = a / (a + b)
    step = (0.62 if depth == NEAR else 0.3) / math.sqrt(a * (1 - p) + 2.5)
    bulk = math.sqrt(2 * depth / (a * (1 - p)))
    below = min(depth / a + bulk, FURTHEST)
    above = min(depth / b + bulk, FURTHEST)
    d = np.arange(-math.ceil(below / step), math.ceil(above / step) + 1) * step
    rise = np.log1p(p * np.expm1(np.minimum(d, 700))) + np.maximum(d - 700, 0)
    log_weights = a * d - (a + b) * rise
    # Where B is all but 0 or 1, the weights fall off geometrically.
    ends = (log_weights.item(0), a), (log_weights.item(-1), b)
    rest = sum(math.exp(end - rate * step) / -math.expm1(-rate * step) for end, rate in ends)
    kept = log_weights > -depth
    return d[kept], log_weights[kept], rise[kept] + math.log(heavy_df + light_df), rest


@lru_cache(maxsize=64)  # a drag of ȳ or μ₀ often moves only the location
def _rule(form: Form, depth: int) -> Rule:
    (heavy_df, heavy_scale), (light_df, light_scale) = form
    d, log_weights, rise, rest = _nodes(heavy_df, light_df, depth)
    log_ratio = math.log(heavy_scale) - math.log(light_scale)
    scales = math.log(light_scale) + (_log1p_square(log_ratio - d / 2) + rise) / 2
    order = scales.argsort(kind="stable")  # quick, as they fall and then rise
    scales, log_weights = scales[order], log_weights[order]
    larger = np.exp(log_weights)[::-1].cumsum()[::-1] + rest
    total = larger.item(0)
    return Rule(scales, log_weights - math.log(total), larger / total, order)


@lru_cache(maxsize=64)
def _nodes_to_draw(form: Form) -> tuple[Array, Array]:
    """The scales and log weights of every other node, as far as they could show."""
    scales, log_weights, _, order = _rule(form, NEAR)
    kept = (order % 2 == 0) & (log_weights > log_weights.max() - NEAR / 2)
    return scales[kept], log_weights[kept] + math.log(2)


def log_density(form: Form, gap: Array, depth: int) -> Array:
    rule = _rule(form, depth)
    return _summed_densities(form, gap, rule.scales, rule.log_weights, UNSEEN)


def log_density_to_draw(form: Form, gap: Array) -> Array:
    """To four digits or more, which is all that a picture can show."""
    return _summed_densities(form, gap, *_nodes_to_draw(form), UNDRAWN)


@np.errstate(all="ignore")
def _summed_densities(
    form: Form, gap: Array, scales: Array, log_weights: Array, reach: float
) -> Array:
    gap = np.minimum(np.abs(gap), LARGEST)
    furthest = max(np.log(gap.max(initial=0)), scales[0])
    scales = scales[: scales.searchsorted(furthest + math.log1p(form.df) / 2 + reach)]
    # One array is worked on in place, as it can be large enough to leave the processor's cache.
    if furthest - scales[0] < LOG_LARGEST / 2:  # the squares fit, and this is quicker
        logs = gap[..., None] * np.exp(-scales)
        np.log1p(np.square(logs, out=logs), out=logs)
    else:
        logs = _log1p_square(np.log(gap)[..., None] - scales)
    logs *= -(form.df + 1) / 2
    logs += log_weights[: scales.size] - scales
    most = logs.max(axis=-1)
    logs -= most[..., None]
    shares = np.exp(np.maximum(logs, UNDERFLOW, out=logs), out=logs)
    total: Array = form.log_top + most + np.log(shares.sum(axis=-1))
    return total


@lru_cache(maxsize=64)  # the headline, the tab and the plot all ask
def outer_tail(form: Form, gap: float) -> float:
    if not 0 < gap < math.inf:
        return 0.0 if gap else 0.5
    near = _summed_tails(form, gap, NEAR)
    return near if near > SMALL else _summed_tails(form, gap, _depth_for(near))


def _depth_for(tail: float) -> int:
    """Enough that the nodes left out weigh nothing beside this tail."""
    if tail > SMALL:
        return NEAR
    return min(NEAR * math.ceil(1 - math.log(tail) / NEAR), FAR) if tail else FAR


def _summed_tails(form: Form, gap: float, depth: int) -> float:
    """The narrowest t's tail, plus what each wider one adds. That takes only a t's density."""
    (scales, log_weights, larger, _), log_gap, df = _rule(form, depth), math.log(gap), form.df
    first, last = scales.searchsorted((log_gap - UNSEEN, log_gap + UNSEEN)).tolist()
    first, top = max(first - 1, 0), math.exp(form.log_top)
    seen = scales[first : last + 1]
    steps = seen[1:] - seen[:-1]
    z = (log_gap - seen[:-1, None]) - steps[:, None] * _POINTS
    densities = np.exp(z - (df + 1) / 2 * np.log1p(np.exp(2 * z)))
    added = float((larger[first + 1 : last + 1] * steps).dot(densities).dot(_WEIGHTS))
    if first:  # for those narrower still, the tail is a plain power
        added += float(np.exp(log_weights[:first] + df * (scales[:first] - log_gap)).sum()) / df
    narrowest = StudentT(df=df, location=0, scale=exp(seen.item(0)) / math.sqrt(df))
    return min(larger.item(first) * narrowest.tail(gap, upper=True) + top * added, 0.5)


@lru_cache(maxsize=64)  # an interval's two ends are one search
def reach_of(form: Form, share: float) -> float:
    """The distance from the centre with `share` beyond it."""
    alone = (StudentT(df=df, location=0, scale=scale).cut(share, upper=True) for df, scale in form)
    guess = math.hypot(*alone)
    if guess in (0, math.inf):
        return guess
    depth = _depth_for(share)
    if form.heavy[0] < 0.1 and _summed_tails(form, LARGEST, depth) > share:
        return math.inf  # a search would creep up to it

    def surplus(log_gap: float) -> tuple[float, float]:
        gap = exp(log_gap)
        log_tail = math.log(outer_tail(form, gap) or 1e-320)
        miss = math.log(share) - log_tail
        slope, bend = form.fall_of_tail(log_gap, log_tail, depth)
        return miss, slope - min(max(miss * bend / 2, -slope / 2), slope / 2)  # Halley's method

    # It is further out than either one's own.
    log_reach = root_by_slope(surplus, math.log(guess / 2), LOG_LARGEST, math.log(guess), 1e-4)
    return math.inf if log_reach > LOG_LARGEST - 1e-3 else math.exp(log_reach)

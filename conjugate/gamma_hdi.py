"""The search for the highest-density interval of a power of a gamma."""

import math
from functools import lru_cache

from .distribution import exp
from .roots import from_nearby, root_by_slope
from .special import gamma_fall, gamma_tail, level_pair, log_gamma_top, normal_cut

SMOOTH_FROM, NEARLY_NORMAL_FROM = 2, 100  # in k


@lru_cache(maxsize=1024)  # the headline, the table and the plot all ask
def equal_heights(shape: float, power: float, level: float) -> tuple[float, float]:
    """The two log y at which yᵏ e⁻ʸ is equal, with `level` of Gamma(shape, 1) between them.

    Here k is `shape` − `power`.
    """
    k = shape - power
    return _ends(k, _log_span(shape, power, level, _near_log_span(k, power, level)))


def nearly_equal_heights(shape: float, power: float, level: float) -> tuple[float, float]:
    """As near as a picture can show, which mostly needs no search."""
    if (k := shape - power) <= SMOOTH_FROM:
        return equal_heights(shape, power, level)
    return _ends(k, _near_log_span(k, power, level))


def _ends(k: float, log_span: float) -> tuple[float, float]:
    low, high = level_pair(math.exp(log_span))
    return low + math.log(k), high + math.log(k)


def _near_log_span(k: float, power: float, level: float) -> float:
    if SMOOTH_FROM < k < NEARLY_NORMAL_FROM:  # so near that one step will do
        return from_nearby(lambda near: _known_log_span(near, power, level), k)
    return _rough_log_span(k, power, level)


def _rough_log_span(k: float, power: float, level: float) -> float:
    """The normal's, with the first correction in 1/k."""
    z = max(-normal_cut((1 - level) / 2), level)
    half = z / math.sqrt(k) * (1 + (1 / 12 + power * (power - 1) / 2) / (k + 0.5))
    return math.log(2 * half + min(half, 4) * half * half / 18)


@lru_cache(maxsize=1024)
def _known_log_span(k: float, power: float, level: float) -> float:
    return _log_span(k + power, power, level, _rough_log_span(k, power, level))


def _log_span(shape: float, power: float, level: float, start: float) -> float:
    log_k, top = math.log(shape - power), log_gamma_top(shape)
    wanted_depth = -math.log1p(-level)

    def surplus(log_span: float) -> tuple[float, float]:
        """Of the probability between them, and its slope."""
        low, high = level_pair(span := math.exp(log_span))
        outside = gamma_tail(shape, low + log_k, False) + gamma_tail(shape, high + log_k, True)
        # As the span grows, the high end takes this share of the growth.
        share = 1 / span - 1 / math.expm1(min(span, 700)) if span > 1e-4 else 0.5
        log_at_low = top - gamma_fall(shape, low + log_k)
        at_low, at_high = math.exp(log_at_low), exp(log_at_low + power * span)
        slope = span * (share * at_high + (1 - share) * at_low)
        if not (level > 0.5 and 0 < outside < 1):
            return 1 - level - outside, slope
        depth = -math.log(outside)  # its logarithm is all but straight, which saves a step
        return math.log(depth / wanted_depth), slope / outside / depth

    return root_by_slope(surplus, start - 32, start + 32, start, 1e-5)

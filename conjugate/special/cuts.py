"""Quantiles in plain Python: a good guess, and then two or three steps of Halley's method."""

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist

from ..distribution import exp
from .logs import log_gamma_rise, log_gamma_top
from .tails import beta_fall, gamma_fall, log_beta_tail, log_beta_top, log_gamma_tail

UNDERFLOW = -600.0
STANDARD = NormalDist()

Reading = tuple[float, float, float]
"""At a point: the log tail, the log density, and the slope of the log density."""


def _solve(read: Callable[[float], Reading], at: float, share: float, upper: bool) -> float:
    """The point whose tail is `share`. Every log tail here is concave, so the steps close in."""
    target = math.log(share)
    for _ in range(40):
        log_tail, log_density, density_slope = read(at)
        miss = log_tail - target
        slope = math.exp(log_density - log_tail) * (-1 if upper else 1)
        bend = miss * (density_slope - slope) / (2 * slope)
        at -= miss / slope / (1 - min(max(bend, -0.5), 0.5))
        if abs(miss) < 1e-6:  # the step just taken has cubed it
            break
    return at


def normal_cut(share: float) -> float:
    """The inverse of `normal_tail`."""
    return STANDARD.inv_cdf(share) if 0 < share < 1 else math.copysign(math.inf, share - 0.5)


@lru_cache(maxsize=64)  # an interval's two ends are one search
def student_cut(df: float, share: float) -> float:
    """The inverse of `student_tail`. The search is over log(t² / df), the logit of a beta."""
    if share > 0.5:
        return -student_cut(df, 1 - share)
    if share == 0.5:
        return 0.0
    b, outer = df / 2, share < 0.25
    top = log_beta_top(0.5, b)

    def read(logit: float) -> Reading:
        x, rest = 1 / (1 + math.exp(-logit)), 1 / (1 + math.exp(logit))
        log_tail = log_beta_tail(0.5, b, x, rest, outer)
        return log_tail, top - beta_fall(0.5, b, x, rest), rest / 2 - b * x

    log_beta = math.lgamma(0.5) - log_gamma_rise(b, 0.5)
    power_law = -(math.log(df * share) + log_beta) / b  # never too low
    if df > 2:
        nearly_normal = normal_cut(share) ** 2 * (df - 1.5) / (df - 1) / (df - 1)
        guess = math.log(math.expm1(min(nearly_normal, power_law + 1)))
    else:
        guess = power_law if outer else 2 * (math.log(0.5 - share) + log_beta)
    logit = _solve(read, guess, 2 * share if outer else 1 - 2 * share, outer)
    return -math.sqrt(df) * math.exp(logit / 2)


def log_gamma_cut(a: float, share: float, upper: bool) -> float:
    """The inverse of `gamma_tail`."""
    if share > 0.5:
        share, upper = 1 - share, not upper
    if share == 0:
        return math.inf if upper else -math.inf
    if (least := _log_gamma_floor(a, share, upper)) < UNDERFLOW:
        return least
    top = log_gamma_top(a)

    def read(log_y: float) -> Reading:
        return log_gamma_tail(a, log_y, upper), top - gamma_fall(a, log_y), a - exp(log_y)

    return _solve(read, max(least, _log_gamma_guess(a, share, upper)), share, upper)


def _log_gamma_floor(a: float, share: float, upper: bool) -> float:
    """The cut if the lower tail were yᵃ / Γ(a + 1). It is never too high, and exact for tiny y."""
    log_lower = math.log1p(-share) if upper else math.log(share)
    return (log_lower + (log_gamma_rise(1.0, a) if a < 1 else math.lgamma(a + 1))) / a


def _log_gamma_guess(a: float, share: float, upper: bool) -> float:
    if a < 1:  # far out, the upper tail is yᵃ⁻¹ e⁻ʸ / Γ(a)
        y = -math.log(share) - math.lgamma(a)
        return math.log(y + (a - 1) * math.log1p(y)) if upper and y > 0.5 else -math.inf
    z = -normal_cut(share) if upper else normal_cut(share)
    shift = z / (3 * math.sqrt(a)) - 1 / (9 * a)  # Wilson and Hilferty: the cube root is normal
    return math.log(a) + 3 * math.log1p(shift) if shift > -1 else -math.inf

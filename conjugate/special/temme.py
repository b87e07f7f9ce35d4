"""Tails of a gamma or a beta with large shapes, where a series would take √shape terms.

This is Temme's uniform expansion (DLMF 8.12, 8.18). Write the fall of the log density from its
top as a η²/2. Then η is nearly normal, and a power series in η makes up the difference.
Beta(a, b) has `ratio` = a/b, which must be at most 1. Gamma(a) is its limit, with `ratio` = 0.
"""

import math
from functools import lru_cache
from operator import mul

TERMS = 28


def temme_serves(a: float, fall: float) -> bool:
    """Whether the series has converged. Elsewhere, the ordinary series are short."""
    return a >= 15 and fall <= a / 2


def log_outer_tail(a: float, ratio: float, fall: float, above: bool) -> float:
    """The log probability beyond a point that lies `above` the mean, or below it."""
    side = 1 if above else -1
    eta = side * math.sqrt(2 * fall / a)
    correction = 0.0
    for coefficient in _correction_series(a, ratio):
        correction = correction * eta + coefficient
    return math.log(_scaled_erfc(math.sqrt(fall)) / 2 + side * correction) - fall


def _scaled_erfc(x: float) -> float:
    """exp(x²) erfc(x), for x ≥ 0."""
    if x < 12:
        return math.exp(x * x) * math.erfc(x)
    fraction = x
    for k in range(8, 0, -1):
        fraction = x + k / 2 / fraction
    return 1 / (fraction * math.sqrt(math.pi))


@lru_cache(maxsize=256)
def _correction_series(a: float, ratio: float) -> tuple[float, ...]:
    """Found by integrating the density of η by parts. The highest power comes first."""
    density = _density_series(ratio)
    series = [0.0] * (TERMS + 2)
    for n in reversed(range(TERMS)):
        series[n] = density[n + 1] + (n + 2) * series[n + 2] / a
    area = (1 + series[1] / a) * math.sqrt(2 * math.pi * a)
    return tuple([term / area for term in reversed(series[:TERMS])])


@lru_cache(maxsize=16)
def _density_series(ratio: float) -> tuple[float, ...]:
    """The density of η over a normal's is η/w, where w = (x/mean − 1) √(1 + ratio).

    The series of w comes from matching powers of η in w w′ = η (1 + linear w + quadratic w²).
    """
    linear, quadratic = (1 - ratio) / math.sqrt(1 + ratio), -ratio / (1 + ratio)
    w, w_squared, density = [0.0, 1.0], [0.0, 0.0, 1.0], [1.0]
    for n in range(1, TERMS + 1):
        w_squared.append(2 * (linear * w[n] + quadratic * w_squared[n]) / (n + 2))
        w.append((w_squared[-1] - sum(map(mul, w[2:], reversed(w), strict=False))) / 2)
        density.append(-sum(map(mul, w[2:], reversed(density), strict=False)))
    return tuple(density)

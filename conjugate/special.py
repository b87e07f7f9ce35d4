"""Gamma-function pieces that stay accurate at shapes where the textbook forms cancel.

Points of Gamma(a, 1) travel as logarithms: with a = 0.001, half of them are below 1e-300.
"""

import math

from scipy import special

from .distribution import exp

UNDERFLOW = -600.0
SERIES_FROM = 30.0


def log_half_step(x: float) -> float:
    """log(Γ(x + ½) / (Γ(x) √x)), which tends to 0."""
    if x < SERIES_FROM:
        return math.lgamma(x + 0.5) - math.lgamma(x) - math.log(x) / 2
    r = 1 / (x * x)
    return (-1 / 8 + r * (1 / 192 + r * (-1 / 640 + r * 17 / 14336))) / x


def log_gamma_top(a: float) -> float:
    """log(aᵃ e⁻ᵃ / Γ(a)): the highest density of log Y, for Y ~ Gamma(a, 1)."""
    if a < SERIES_FROM:
        return a * math.log(a) - a - math.lgamma(a)
    r = 1 / (a * a)
    return math.log(a / (2 * math.pi)) / 2 - (1 / 12 - r * (1 / 360 - r / 1260)) / a


def _beyond_scipy(a: float, log_y: float) -> bool:
    # scipy's gammainc cuts its series short here, and is out by 60% at a = 5e8.
    return a > 1e5 and exp(log_y) < a - 4 * math.sqrt(a)


def _log_far_lower_tail(a: float, log_y: float) -> float:
    """Two terms of Temme's uniform expansion (DLMF 8.12)."""
    u = log_y - math.log(a)
    gap = math.expm1(u)
    half_eta_squared = gap - u if u < -0.01 else sum(u**k / math.factorial(k) for k in range(2, 9))
    eta = -math.sqrt(2 * half_eta_squared)
    first = 1 / gap - 1 / eta
    second = 1 / eta**3 - 1 / gap**3 - 1 / gap**2 - 1 / (12 * gap) if u < -0.01 else -1 / 540
    normal_part = float(special.erfcx(math.sqrt(a * half_eta_squared))) / 2
    correction = (first + second / a) / math.sqrt(2 * math.pi * a)
    return math.log(normal_part - correction) - a * half_eta_squared


def gamma_tail(a: float, log_y: float, upper: bool) -> float:
    """The probability that Gamma(a, 1) lies above or below exp(`log_y`)."""
    if log_y < UNDERFLOW:
        log_lower = a * log_y - math.lgamma(a + 1)
    elif _beyond_scipy(a, log_y):
        log_lower = _log_far_lower_tail(a, log_y)
    else:
        return float((special.gammaincc if upper else special.gammainc)(a, exp(log_y)))
    return -math.expm1(log_lower) if upper else math.exp(log_lower)


def log_gamma_cut(a: float, share: float, upper: bool) -> float:
    """The inverse of `gamma_tail`."""
    if share == 0:
        return math.inf if upper else -math.inf
    log_lower = math.log1p(-share) if upper else math.log(share)
    if (log_y := (log_lower + math.lgamma(a + 1)) / a) < UNDERFLOW:
        return log_y
    log_y = math.log((special.gammainccinv if upper else special.gammaincinv)(a, share))
    if _beyond_scipy(a, log_y):
        for _ in range(6):  # Newton's method, on a nearly straight line
            u, log_tail = log_y - math.log(a), _log_far_lower_tail(a, log_y)
            slope = math.exp(log_gamma_top(a) - a * (math.expm1(u) - u) - log_tail)
            log_y -= (log_tail - log_lower) / slope
    return log_y


def level_pair(span: float) -> tuple[float, float]:
    """The u₁ < 0 < u₂, `span` apart, at which eᵘ − u is equal.

    With u = log(y / k), they are the two points where yᵏ e⁻ʸ has one height.
    """
    high = math.log(span / -math.expm1(-span)) if span > 1e-4 else span / 2 - span * span / 24
    return high - span, high

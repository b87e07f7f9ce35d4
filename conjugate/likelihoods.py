"""Curves that are not densities of a known family, but are drawn beside them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from .distribution import Array, Peak, Shape
from .gamma import GammaPower
from .normal_gamma import NormalGamma
from .roots import root_by_slope

# Spaced evenly near a peak and geometrically away from it; the trapezoid rule in these steps
# converges fast for smooth curves, whatever their tails.
_STEP = 0.04
_SINH, _COSH = (f(np.arange(-12, 12, _STEP)) for f in (np.sinh, np.cosh))


@dataclass(frozen=True)
class Unscalable:
    """x ** `exponent` × exp(−`rate` × x ** (1 / `power`)), in a case with infinite area."""

    exponent: float
    rate: float = 0.0
    power: float = 1.0
    proper = False

    @property
    def peaks(self) -> tuple[Peak, ...]:
        if self.rate == 0:
            return ()
        at = (self.exponent * self.power / self.rate) ** self.power
        return (Peak(at, at),)

    def log_heights(self, x: Array) -> Array:
        if self.exponent == 0:
            return np.zeros_like(x)
        x = np.maximum(x, 1e-150)
        return self.exponent * np.log(x) - self.rate * x ** (1 / self.power)


def spread_likelihood(family: type[GammaPower], count: float, squares: float) -> Shape:
    """τ^(count/2) exp(−τ squares/2) over τ, σ² or σ. A likelihood takes no Jacobian."""
    shape = count / 2 + family.power
    if shape > 0 and squares > 0:
        return family(shape=shape, rate=squares / 2)
    return Unscalable(count / 2 / family.power, squares / 2, family.power)


@dataclass(frozen=True)
class IntegratedLikelihood:
    """The likelihood of μ, with τ integrated over its prior given μ.

    It is the posterior's t density over the prior's, and it can have two peaks.
    """

    prior: NormalGamma
    posterior: NormalGamma

    @property
    def proper(self) -> bool:
        return self.posterior.shape - self.prior.shape > 0.75  # the tails fall as |μ|⁻ⁿ

    @cached_property
    def _terms(self) -> tuple[float, float, float, float, float]:
        """With z = (μ − posterior mean) / unit, it is (c + (z − d)²)ᵖ / (1 + z²)^q."""
        before, after = self.prior, self.posterior
        unit = math.sqrt(2 * after.rate / after.n)
        c = before.rate / after.rate * (after.n / before.n)
        return unit, c, (before.mean - after.mean) / unit, before.shape + 0.5, after.shape + 0.5

    def _log_shape(self, z: Array | float) -> Array:
        _, c, d, p, q = self._terms
        gap = z - d
        return cast(Array, p * np.log((c + gap * gap) / (c + d * d)) - q * np.log1p(z * z))

    def _log_shape_at(self, z: float) -> float:
        return float(self._log_shape(z))

    @cached_property
    def _log_top(self) -> float:
        return self._log_shape_at(self._standard_peaks[0].at)

    @property
    def height(self) -> float:
        """Of its highest peak, if it is proper."""
        return math.exp(self._log_top - self._log_area)

    @cached_property
    def _standard_peaks(self) -> list[Peak]:
        _, c, d, p, q = self._terms
        turns = [math.copysign(1, d) * z for z in _turns(c, abs(d), p, q)]
        if len(turns) > 1:
            turns.sort(key=self._log_shape_at, reverse=True)
        found: list[Peak] = []
        for z in turns:
            away, near = c + (z - d) ** 2, 1 + z * z
            bend = 2 * q * (2 - near) / near / near - 2 * p * (2 * c - away) / away / away
            if bend > 0 and all(abs(z - peak.at) > peak.width for peak in found):
                found.append(Peak(z, min(bend**-0.5, math.sqrt(near))))
        return found or [Peak(0.0, 1.0)]

    @cached_property
    def peaks(self) -> tuple[Peak, ...]:
        unit, centre = self._terms[0], self.posterior.mean
        return tuple(Peak(centre + unit * z, unit * width) for z, width in self._standard_peaks)

    @cached_property
    def _log_area(self) -> float:
        peaks, top, area = self._standard_peaks, self._log_top, 0.0
        for peak in peaks:
            z = peak.at + peak.width * _SINH
            heights = np.exp(np.minimum(self._log_shape(z) - top, 50))
            if len(peaks) > 1:  # each takes the share of every point that it is nearest to
                nearness = [(1 + ((z - other.at) / other.width) ** 2) ** -2 for other in peaks]
                heights *= nearness[peaks.index(peak)] / sum(nearness)
            area += float(np.dot(heights, _COSH)) * peak.width * _STEP
        return top + math.log(area * self._terms[0])

    def log_heights(self, x: Array) -> Array:
        shape = self._log_shape((x - self.posterior.mean) / self._terms[0])
        return shape - self._log_area if self.proper else shape


def _turns(c: float, d: float, p: float, q: float) -> list[float]:
    """Where (c + (z − d)²)ᵖ / (1 + z²)^q may peak, for d ≥ 0: once below 0, and perhaps beyond d.

    Its slope is 0 where z³ − A z² − B z + C is. With the first root known, the rest is a quadratic.
    """
    A, B, C = (2 * q - p) * d / (q - p), (p - q * (c + d * d)) / (q - p), p * d / (q - p)

    def cubic(w: float) -> tuple[float, float]:
        """At z = −w, negated, and its slope."""
        return ((w + A) * w - B) * w - C, (3 * w + 2 * A) * w - B

    # Neither of these can be less than w, and one of them is near it.
    most = math.sqrt(max(B, 0)) + C ** (1 / 3)
    if C and (root := math.hypot(B, 2 * math.sqrt(A * C))):
        most = min(most, (root + B) / (2 * A) if B > 0 else 2 * C / (root - B))
    w = root_by_slope(cubic, 0, 1.01 * most, most, 1e-8 * most)
    middle, product = (A + w) / 2, C / w if w else -B
    if middle * middle <= product:
        return [-w]
    return [-w, middle + math.sqrt(middle * middle - product)]

"""A belief about the mean and the precision together."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from .digits import count, digits_to_resolve, short
from .distribution import Array, Distribution, Improper, refuse_improper
from .errors import finite, not_negative, positive, probability
from .gamma import Gamma
from .normal import StudentT
from .roots import from_nearby, rising_root
from .special import level_pair, log_gamma_top

_SMOOTH_FROM = 0.3  # in shape
_ANGLES = np.linspace(0, math.pi, 41)
_COSINES, _SINES = np.cos(_ANGLES), np.sin(_ANGLES)


@dataclass(frozen=True, kw_only=True, init=False)
class NormalGamma:
    """τ ~ Gamma(shape, rate), and μ given τ ~ N(mean, 1 / (n τ)).

    Only with `proper=False`, as in `reference()`, may n, shape or rate be 0.
    """

    mean: float
    n: float
    shape: float
    rate: float
    proper: bool

    def __init__(
        self, *, mean: float, n: float, shape: float, rate: float, proper: bool = True
    ) -> None:
        check = positive if proper else not_negative
        n, shape = check("n", n), (positive if proper else finite)("shape", shape)
        rate, mean = check("rate", rate), finite("mean", mean)
        proper = n > 0 and shape > 0 and rate > 0
        vars(self).update(mean=mean, n=n, shape=shape, rate=rate, proper=proper)

    def __repr__(self) -> str:
        fields = f"mean={self.mean}, n={self.n}, shape={self.shape}, rate={self.rate}"
        return f"NormalGamma({fields}{'' if self.proper else ', proper=False'})"

    def __str__(self) -> str:
        if self == self.reference():
            return "∝ 1/τ, improper"
        spread = self.mu.peaks[0].width if self.proper else 0
        mean = short(self.mean, digits_to_resolve(self.mean, spread, least=6))
        gamma = f"shape {count(self.shape)}, rate {short(self.rate)}"
        text = f"NormalGamma(mean {mean}, n {count(self.n)}, {gamma})"
        return text if self.proper else text + ", improper"

    @classmethod
    def reference(cls) -> Self:
        """The reference prior, ∝ 1/τ."""
        return cls(mean=0, n=0, shape=-0.5, rate=0, proper=False)

    @property
    def precision(self) -> Gamma:
        """The marginal distribution of τ."""
        return Gamma(shape=self.shape, rate=self.rate, proper=self.proper)

    @property
    def mu(self) -> Distribution:
        """The marginal distribution of μ."""
        return self._student(1 / self.n) if self.proper else Improper()

    @property
    def next_y(self) -> Distribution:
        """The distribution of one more observation."""
        return self.next_mean(1)

    def next_mean(self, m: int) -> Distribution:
        """The distribution of the mean of `m` more."""
        return self._student(1 / m + 1 / self.n) if self.proper else Improper()

    def _student(self, variances: float) -> StudentT:
        scale = math.sqrt(variances * self.rate / self.shape)
        return StudentT(df=2 * self.shape, location=self.mean, scale=scale)

    def contour(self, level: float) -> tuple[Array, Array]:
        """The closed curve (μ, σ) of equal density that holds `level` of the probability."""
        if not self.proper:
            refuse_improper()
        u, z = _standard_contour(self.shape, probability("level", level))
        # The clip keeps a very vague prior's contour finite, far outside any window.
        sigma = math.sqrt(self.rate / (self.shape + 1)) * np.exp(np.minimum(-u / 2, 200))
        reach = z * sigma / math.sqrt(self.n)
        mu = self.mean + np.concatenate([reach, -reach[::-1]])
        return mu, np.concatenate([sigma, sigma[::-1]])


@lru_cache(maxsize=256)
def _standard_contour(shape: float, level: float) -> tuple[Array, Array]:
    """Half the contour, in u = log(rate τ / k) and z = (μ − mean) √(n τ), with k = shape + 1.

    There the log density of (μ, σ) falls by k (eᵘ − 1 − u) + z²/2 from its top.
    """
    u, reach, _, _ = _outline(shape, _log_span(shape, level))
    reach[-1] = 0  # the two halves meet, whatever the rounding
    return u, reach * math.sqrt(2)


def _outline(shape: float, log_span: float) -> tuple[Array, Array, Array, Array]:
    """Along the contour with this span in u: u, z/√2, the fall at z = 0, and the step in u."""
    k = shape + 1
    root_k = math.sqrt(k)
    low, high = (math.asinh(end * root_k) for end in level_pair(math.exp(log_span)))
    v = (low + high) / 2 + (high - low) / 2 * _COSINES
    u = np.sinh(v) / root_k
    fall = k * (np.expm1(u) - u)
    du = np.cosh(v) * _SINES * ((high - low) / 2 / root_k * _ANGLES[1])
    return u, np.sqrt(np.maximum(fall[0] - fall, 0)), fall, du


def _log_span(shape: float, level: float) -> float:
    """It changes so smoothly with log shape that a cubic through four known ones saves a search."""
    if shape < _SMOOTH_FROM:
        return _searched_log_span(shape, level)
    return from_nearby(lambda near: _searched_log_span(near, level), shape)


@lru_cache(maxsize=4096)
def _searched_log_span(shape: float, level: float) -> float:
    top = log_gamma_top(shape + 1) + math.log(shape / (shape + 1))

    def surplus(log_span: float) -> float:
        u, reach, fall, du = _outline(shape, log_span)
        inside = np.fromiter(map(math.erf, reach.tolist()), float)
        return float(np.dot(np.exp(top - fall - u) * inside, du)) - level

    normal_span = 2 * math.sqrt(-2 * math.log1p(-level) / shape)
    return rising_root(surplus, near=math.log(normal_span), within=1e-7)

"""The gamma family, and the same belief read as a variance or as a standard deviation."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from .digits import count, short
from .distribution import Array, Distribution, Interval, Peak, exp, refuse_improper
from .errors import InputError, finite, not_negative, positive, probability
from .gamma_hdi import equal_heights, nearly_equal_heights
from .roots import rising_root
from .special import gamma_tail, log_gamma_cut, log_gamma_top, log_half_step

NARROW_FROM = 100  # in shape


@dataclass(frozen=True, kw_only=True, init=False)
class GammaPower(Distribution):
    """The distribution of τ ** `power`, where τ ~ Gamma(shape, rate)."""

    power: ClassVar[float]
    lowest = 0.0
    shape: float
    rate: float

    def __init__(self, *, shape: float, rate: float) -> None:
        vars(self).update(shape=positive("shape", shape), rate=positive("rate", rate))

    def __str__(self) -> str:
        return f"{type(self).__name__}(shape {count(self.shape)}, rate {short(self.rate)})"

    @property
    def _a(self) -> float:
        return self.shape if self.proper else refuse_improper()

    @property
    def _exponent(self) -> float:
        """In y = rate × τ, the density of τ ** power is ∝ y ** exponent × e⁻ʸ."""
        return self._a - self.power

    def _from_log_y(self, log_y: float) -> float:
        return exp(self.power * (log_y - math.log(self.rate)))

    @property
    def peaks(self) -> tuple[Peak, ...]:
        if (k := self._exponent) <= 0:
            return (Peak(0.0, self.shape / self.rate),)
        mode = (k / self.rate) ** self.power
        return (Peak(mode, mode * abs(self.power) / math.sqrt(k if self.power < 0 else k + 0.1)),)

    def log_heights(self, x: Array) -> Array:
        a, k, power = self._a, self._exponent, self.power
        log_centre = power * (math.log(a) - math.log(self.rate))  # where τ is at its mean
        # A difference of logarithms cannot overflow, but a narrow curve needs the ratio's digits.
        if a < NARROW_FROM:
            u = (np.log(x) - log_centre) / power
        else:
            u = np.log(x / (a / self.rate) ** power) / power
        top = log_gamma_top(a) - math.log(abs(power)) - log_centre
        heights: Array = top - (a * np.expm1(u) - (k * u if k else 0))
        return np.fmax(heights, -math.inf)  # it is nan only where there is no density

    def tail(self, x: float, upper: bool) -> float:
        a = self._a
        if x <= 0:
            return float(upper)
        log_y = math.log(x) / self.power + math.log(self.rate)
        return gamma_tail(a, log_y, upper == (self.power > 0))

    def cut(self, share: float, upper: bool) -> float:
        return self._from_log_y(log_gamma_cut(self._a, float(share), upper == (self.power > 0)))

    def hdi(self, level: float = 0.95) -> Interval:
        level = probability("level", level)
        if self._exponent <= 0:  # the density only falls
            return Interval(0.0, self.cut(min(level, 1 - level), upper=level > 0.5))
        return self._between(equal_heights(self.shape, self.power, level))

    def hdi_to_draw(self, level: float) -> Interval:
        """Only as near as a picture can show."""
        if self._exponent <= 0:
            return self.hdi(level)
        return self._between(nearly_equal_heights(self.shape, self.power, level))

    def _between(self, ends: tuple[float, float]) -> Interval:
        """From two values of log y."""
        one, other = self._from_log_y(ends[0]), self._from_log_y(ends[1])
        return Interval(one, other) if self.power > 0 else Interval(other, one)

    @classmethod
    def from_interval(cls, low: float, high: float, level: float = 0.95) -> Self:
        """The member whose equal-tailed interval is `low` to `high`."""
        share = (1 - probability("level", level)) / 2
        high, low = positive("high", high), positive("low", low)
        if high <= low * (1 + 1e-6):
            raise InputError("high", "must be above the lower end, by a millionth at least")
        log_taus = sorted(math.log(end) / cls.power for end in (low, high))

        def slack(log_shape: float) -> float:
            ends = [log_gamma_cut(math.exp(log_shape), share, upper) for upper in (False, True)]
            return (log_taus[1] - log_taus[0]) - (ends[1] - ends[0])

        shape = math.exp(rising_root(slack, near=0))
        return cls(shape=shape, rate=exp(log_gamma_cut(shape, share, True) - log_taus[1]))

    @classmethod
    def from_peak(cls, at: float, height: float) -> Self:
        """The member whose density is highest at `at`, and `height` there."""
        at = positive("at", at)
        target = math.log(at) + math.log(positive("height", height))
        least = max(cls.power, 0)

        def excess(log_free: float) -> float:
            a = least + math.exp(log_free)
            k = math.exp(log_free) + (least - cls.power)
            fall = k - a - a * (math.log1p(-cls.power / a) if a > 2 else math.log(k / a))
            return log_gamma_top(a) - fall - math.log(abs(cls.power)) - target

        shape = least + math.exp(rising_root(excess, near=0))
        return cls(shape=shape, rate=(shape - cls.power) / at ** (1 / cls.power))


@dataclass(frozen=True, kw_only=True, init=False, repr=False)
class Gamma(GammaPower):
    """Density ∝ τ^(shape − 1) exp(−rate × τ). The second parameter is a rate, not a scale.

    Only with `proper=False`, as in `reference()`, may shape or rate be 0.
    """

    power = 1.0
    proper: bool = True

    def __init__(self, *, shape: float, rate: float, proper: bool = True) -> None:
        shape = (positive if proper else finite)("shape", shape)
        rate = (positive if proper else not_negative)("rate", rate)
        vars(self).update(shape=shape, rate=rate, proper=shape > 0 and rate > 0)

    def __repr__(self) -> str:
        flag = "" if self.proper else ", proper=False"
        return f"Gamma(shape={self.shape}, rate={self.rate}{flag})"

    def __str__(self) -> str:
        return super().__str__() + ("" if self.proper else ", improper")

    @classmethod
    def from_scale(cls, *, shape: float, scale: float) -> Self:
        return cls(shape=shape, rate=1 / positive("scale", scale))

    @classmethod
    def from_scaled_inverse_chi2(cls, *, df: float, s2: float) -> Self:
        """The precision's gamma, when σ² is scaled inverse χ² with ν = `df` and s² = `s2`."""
        shape = positive("df", df) / 2
        return cls(shape=shape, rate=shape * positive("s2", s2))

    @property
    def scale(self) -> float:
        return 1 / self.rate if self.proper else refuse_improper()

    @property
    def df(self) -> float:
        """σ² is scaled inverse χ² with this ν, and with `s2`."""
        return 2 * self._a

    @property
    def s2(self) -> float:
        return self.rate / self._a

    @classmethod
    def reference(cls) -> Self:
        """The reference prior for a precision, ∝ 1/τ."""
        return cls(shape=0, rate=0, proper=False)

    @property
    def mean(self) -> float | None:
        return self.shape / self.rate if self.proper else None

    @property
    def sd(self) -> float | None:
        return math.sqrt(self.shape) / self.rate if self.proper else None

    def as_variance(self) -> InverseGamma:
        """The distribution of σ² = 1/τ."""
        return InverseGamma(shape=self._a, rate=self.rate)

    def as_sigma(self) -> RootInverseGamma:
        """The distribution of σ = 1/√τ."""
        return RootInverseGamma(shape=self._a, rate=self.rate)

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.gamma(self._a, scale=1 / self.rate)


class InverseGamma(GammaPower):
    """Density ∝ v^(−shape − 1) exp(−rate / v): a variance whose precision is gamma."""

    power = -1.0

    @property
    def mean(self) -> float | None:
        return self.rate / (self.shape - 1) if self.shape > 1 else None

    @property
    def sd(self) -> float | None:
        return self.rate / (self.shape - 1) / math.sqrt(self.shape - 2) if self.shape > 2 else None

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.invgamma(self.shape, scale=self.rate)


class RootInverseGamma(GammaPower):
    """Density ∝ σ^(−2 shape − 1) exp(−rate / σ²): an sd whose precision is gamma."""

    power = -0.5

    @property
    def mean(self) -> float | None:
        if (x := self.shape - 0.5) <= 0:
            return None
        return math.sqrt(self.rate / x) * math.exp(-log_half_step(x))

    @property
    def sd(self) -> float | None:
        if (x := self.shape - 1) <= 0:
            return None
        return math.sqrt(self.rate / x * -math.expm1(2 * log_half_step(x)))

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.gengamma(self.shape, -2, scale=math.sqrt(self.rate))

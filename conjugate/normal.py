"""The symmetric families: normal, Student t, and the flat prior."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .digits import digits_to_resolve, short
from .distribution import Array, Improper, Peak, Symmetric, exp
from .errors import InputError, finite, positive
from .special import log_half_step, normal_cut, normal_tail, student_cut, student_tail

LOG_ROOT_2PI = math.log(2 * math.pi) / 2
POWER_LAW_FROM = 1e20  # in units of √df; further out, t² may overflow


def moved(centre: float, offset: float) -> float:
    """Their sum. If they cancel in every digit that a quantile has, the rest is rounding error."""
    total = centre + offset
    return 0.0 if abs(total) < 1e-13 * abs(offset) else total


def _centre(value: float, spread: float, digits: int) -> str:
    return short(value, digits_to_resolve(value, spread, digits))


@dataclass(frozen=True, kw_only=True, init=False)
class Normal(Symmetric):
    """Density ∝ exp(−(x − mean)² / 2 sd²)."""

    mean: float
    sd: float

    def __init__(self, *, mean: float, sd: float) -> None:
        vars(self).update(mean=finite("mean", mean), sd=positive("sd", sd))

    def __str__(self) -> str:
        return self.text()

    def text(self, digits: int = 3) -> str:
        sd = short(self.sd, digits)
        return f"N({_centre(self.mean, self.sd, digits)}, {f'({sd})' if 'e' in sd else sd}²)"

    @classmethod
    def from_variance(cls, *, mean: float, variance: float) -> Self:
        return cls(mean=mean, sd=math.sqrt(positive("variance", variance)))

    @classmethod
    def from_precision(cls, *, mean: float, precision: float) -> Self:
        return cls(mean=mean, sd=positive("precision", precision) ** -0.5)

    @classmethod
    def from_worth(cls, *, mean: float, n: float, sigma: float) -> Self:
        """Worth `n` observations whose sd is `sigma`."""
        return cls(mean=mean, sd=positive("sigma", sigma) / math.sqrt(positive("n", n)))

    @classmethod
    def from_interval(cls, low: float, high: float, level: float = 0.95) -> Self:
        """The normal whose central interval is `low` to `high`."""
        high, low = finite("high", high), finite("low", low)
        if high <= low:
            raise InputError("high", "must be above the lower end")
        reach = cls(mean=0, sd=1).credible_interval(level).high
        return cls(mean=(low + high) / 2, sd=(high - low) / 2 / reach)

    @classmethod
    def from_peak(cls, at: float, height: float) -> Self:
        """The normal whose density is highest at `at`, and `height` there."""
        return cls(mean=at, sd=math.exp(-LOG_ROOT_2PI) / positive("height", height))

    @property
    def variance(self) -> float:
        return self.sd * self.sd

    @property
    def precision(self) -> float:
        return 1 / self.sd / self.sd

    @property
    def peaks(self) -> tuple[Peak, ...]:
        return (Peak(self.mean, self.sd),)

    def log_heights(self, x: Array) -> Array:
        z = (x - self.mean) / self.sd
        return -0.5 * z * z - (math.log(self.sd) + LOG_ROOT_2PI)

    def centred(self) -> Self:
        return type(self)(mean=0.0, sd=self.sd)

    def tail(self, x: float, upper: bool) -> float:
        z = (float(x) - self.mean) / self.sd
        return normal_tail(-z if upper else z)

    def cut(self, share: float, upper: bool) -> float:
        offset = self.sd * normal_cut(float(share))
        return moved(self.mean, -offset if upper else offset)

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.norm(self.mean, self.sd)


@dataclass(frozen=True)
class Flat(Improper):
    """The reference prior for a mean: constant everywhere, so improper."""

    def __str__(self) -> str:
        return "flat (improper)"


@dataclass(frozen=True, kw_only=True, init=False)
class StudentT(Symmetric):
    """Density ∝ (1 + z² / df)^(−(df + 1) / 2), where z = (x − location) / scale."""

    df: float
    location: float
    scale: float

    def __init__(self, *, df: float, location: float, scale: float) -> None:
        vars(self).update(
            df=positive("df", df),
            location=finite("location", location),
            scale=positive("scale", scale),
        )

    def __str__(self) -> str:
        return self.text()

    def text(self, digits: int = 3) -> str:
        location = _centre(self.location, self.scale, digits)
        return f"t(df {short(self.df)}, location {location}, scale {short(self.scale, digits)})"

    @property
    def mean(self) -> float | None:
        return self.location if self.df > 1 else None

    @property
    def sd(self) -> float | None:
        return self.scale * math.sqrt(self.df / (self.df - 2)) if self.df > 2 else None

    @property
    def peaks(self) -> tuple[Peak, ...]:
        return (Peak(self.location, self.scale * math.sqrt(self.df / (self.df + 1))),)

    def log_heights(self, x: Array) -> Array:
        z = (x - self.location) / (self.scale * math.sqrt(self.df))
        top = log_half_step(self.df / 2) - LOG_ROOT_2PI - math.log(self.scale)
        growth = np.log1p(z * z)
        if growth.max(initial=0) == math.inf:  # the square has overflowed
            growth = np.where(np.isinf(growth), 2 * np.log(np.abs(z)), growth)
        return top - (self.df + 1) / 2 * growth

    def centred(self) -> Self:
        return type(self)(df=self.df, location=0.0, scale=self.scale)

    @property
    def _log_tail_factor(self) -> float:
        """Far out, a tail holds this factor times (|z| / √df)^−df."""
        return log_half_step(self.df / 2) - LOG_ROOT_2PI - math.log(self.df) / 2

    def tail(self, x: float, upper: bool) -> float:
        gap = float(x) - self.location
        z = (-gap if upper else gap) / self.scale
        if (reach := abs(z) / math.sqrt(self.df)) < POWER_LAW_FROM:
            return student_tail(self.df, z)
        far = math.exp(self._log_tail_factor - self.df * math.log(reach))
        return far if z < 0 else 1 - far

    def cut(self, share: float, upper: bool) -> float:
        is_ordinary = self.df >= 1 and share > 1e-15
        if is_ordinary or exp(log_reach := self._log_reach(share)) < POWER_LAW_FROM:
            offset = self.scale * student_cut(self.df, float(share))
        else:
            offset = -exp(log_reach + math.log(self.scale * math.sqrt(self.df)))
        return moved(self.location, -offset if upper else offset)

    def _log_reach(self, share: float) -> float:
        return (self._log_tail_factor - math.log(share)) / self.df if share else math.inf

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.t(self.df, self.location, self.scale)

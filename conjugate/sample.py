"""What normal data say: their count, mean and standard deviation."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import floats
from .distribution import Array
from .errors import InputError, finite, not_negative

Values = ArrayLike | Iterable[float]
LARGEST_VALUE = 1e100  # its square, summed, still fits a float


@dataclass(frozen=True, kw_only=True, init=False)
class Sample:
    """`n` observations with mean ȳ and standard deviation s (divisor n − 1).

    `sd` may be left out where it plays no part: with σ known, or with fewer than two values.
    """

    n: int
    mean: float
    sd: float | None

    def __init__(self, *, n: int, mean: float = math.nan, sd: float | None = None) -> None:
        count = not_negative("n", n)
        if not count.is_integer():
            raise InputError("n", f"must be a whole number, not {count}")
        sd = None if sd is None else not_negative("sd", sd)
        if mean is math.nan and count > 0:
            raise InputError("mean", "is needed when n is not 0")
        mean = 0.0 if mean is math.nan else finite("mean", mean)
        vars(self).update(n=int(count), mean=mean, sd=sd if count > 1 else None)

    @classmethod
    def of(cls, values: Values) -> Sample:
        """Summarise a list, an array, a pandas column or a generator."""
        y = observations(values)
        if y.size == 0:
            return cls(n=0)
        mean = min(max(math.fsum(y.data) / y.size, y.min()), y.max())
        centred = y - mean
        squares = float(np.sum(centred**2) - np.sum(centred) ** 2 / y.size)
        return cls.from_squares(y.size, mean, squares)

    @classmethod
    def from_squares(cls, n: int, mean: float, squares: float) -> Sample:
        variance = max(finite("squares", squares), 0) / max(finite("n", n) - 1, 1)
        return cls(n=n, mean=mean, sd=math.sqrt(variance))

    @property
    def squares(self) -> float:
        """Σ(y − ȳ)²."""
        if self.n < 2:
            return 0.0
        if self.sd is None:
            raise InputError("sd", "of the sample is needed here, and was not given")
        return (self.n - 1) * self.sd * self.sd

    def squares_about(self, centre: float) -> float:
        """Σ(y − centre)²."""
        gap = self.mean - finite("centre", centre)
        return self.squares + self.n * gap * gap


def observations(values: Values) -> Array:
    """`values` as one row of finite floats."""
    y = floats("values", values)
    if any(width != 1 for width in y.shape[1:]):
        raise InputError("values", f"must be one column, not a table of shape {y.shape}")
    y = y.ravel()
    if (unusable := np.flatnonzero(~(np.abs(y) <= LARGEST_VALUE))).size:
        where = f"value {unusable[0] + 1} is {y[unusable[0]]:g}"
        raise InputError("values", f"must be present and within ±1e100, but {where}")
    return y

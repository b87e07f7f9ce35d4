"""One Student t minus another."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .behrens_fisher import FAR, NEAR, Form, log_density, log_density_to_draw, outer_tail, reach_of
from .distribution import Array, Peak, Points, Symmetric, at_points
from .errors import InputError, instance
from .normal import StudentT, moved


@dataclass(frozen=True)
class StudentDifference(Symmetric):
    """`first` − `second`, where the two are independent."""

    first: StudentT
    second: StudentT

    def __post_init__(self) -> None:
        instance("first", self.first, StudentT)
        instance("second", self.second, StudentT)

    def __str__(self) -> str:
        return f"{self.first} − {self.second}"

    @property
    def location(self) -> float:
        return self.first.location - self.second.location

    @property
    def mean(self) -> float | None:
        return self.location if min(self.first.df, self.second.df) > 1 else None

    @property
    def sd(self) -> float | None:
        one, other = self.first.sd, self.second.sd
        return math.hypot(one, other) if one and other else None

    @property
    def peaks(self) -> tuple[Peak, ...]:
        width = math.hypot(self.first.peaks[0].width, self.second.peaks[0].width)
        return (Peak(self.location, width),)

    @cached_property
    def _form(self) -> Form:
        return Form(*sorted((t.df, t.scale) for t in (self.first, self.second)))

    def log_heights(self, x: Array) -> Array:
        return log_density_to_draw(self._form, x - self.location)

    def logpdf(self, x: Points) -> Points:
        return at_points("x", lambda x: log_density(self._form, x - self.location, FAR), x)

    def pdf(self, x: Points) -> Points:
        return at_points("x", lambda x: np.exp(log_density(self._form, x - self.location, NEAR)), x)

    def tail(self, x: float, upper: bool) -> float:
        gap = float(x) - self.location
        outer = outer_tail(self._form, abs(gap))
        return outer if (gap > 0) == upper else 1 - outer

    def cut(self, share: float, upper: bool) -> float:
        reach = reach_of(self._form, min(share, 1 - share))
        return moved(self.location, reach if (share < 0.5) == upper else -reach)

    def to_scipy(self) -> Any:
        raise InputError("distribution", "is the difference of two Student t, which scipy lacks")

"""Two independent groups, and the difference of their means."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .analysis import Analysis
from .asking import Chance
from .difference import StudentDifference
from .distribution import Distribution, Improper, Interval
from .errors import InputError, instance
from .mixture import NormalMixture
from .normal import Normal, StudentT


@dataclass(frozen=True)
class Comparison:
    """Each group has its own analysis, so its own σ. The difference is first minus second."""

    first: Analysis[Any]
    second: Analysis[Any]

    def __post_init__(self) -> None:
        instance("first", self.first, Analysis)
        if "mu" not in self.first.parameters:
            raise InputError("first", "must have an unknown mean")
        instance("second", self.second, type(self.first))

    @cached_property
    def prior_difference(self) -> Distribution:
        return _minus(self.first.prior_of("mu"), self.second.prior_of("mu"))

    @cached_property
    def difference(self) -> Distribution:
        return _minus(self.first.posterior_of("mu"), self.second.posterior_of("mu"))

    @property
    def probability_first_above(self) -> float:
        return Chance.of(self.difference, Interval(0, math.inf)).probability


def _minus(one: Distribution, other: Distribution) -> Distribution:
    if not (one.proper and other.proper):
        return Improper()
    if isinstance(one, StudentT) and isinstance(other, StudentT):
        return StudentDifference(one, other)
    pairs = [(v * w, a, b) for v, a in _normals_in(one) for w, b in _normals_in(other)]
    parts = [Normal(mean=a.mean - b.mean, sd=math.hypot(a.sd, b.sd)) for _, a, b in pairs]
    if len(parts) == 1:
        return parts[0]
    return NormalMixture(parts=parts, weights=[weight for weight, _, _ in pairs])


def _normals_in(belief: Distribution) -> list[tuple[float, Normal]]:
    assert isinstance(belief, Normal | NormalMixture)
    return belief.weighted if isinstance(belief, NormalMixture) else [(1, belief)]

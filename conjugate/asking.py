"""Answers to "how likely is it?", and to the classical question beside it."""

import math
from typing import NamedTuple

from .distribution import Distribution, Interval, exp


class Chance(NamedTuple):
    """An event's probability and its complement's. Each is accurate however small it is."""

    probability: float
    otherwise: float

    @classmethod
    def of(cls, distribution: Distribution, event: Interval) -> Chance:
        low, high = event

        def tail(x: float, upper: bool) -> float:
            return distribution.tail(x, upper) if math.isfinite(x) else float(upper == (x < 0))

        under, over = tail(low, upper=False), tail(high, upper=True)
        inside = tail(low, upper=True) - over if under > over else tail(high, upper=False) - under
        return cls(max(inside, 0), min(under + over, 1))

    @property
    def log_odds(self) -> float:
        if not (self.probability and self.otherwise):
            return math.inf if self.probability else -math.inf
        return math.log(self.probability) - math.log(self.otherwise)

    @property
    def odds(self) -> float:
        return exp(self.log_odds)


class Chances(NamedTuple):
    """Before and after the data. One that is improper gives None."""

    prior: Chance | None
    posterior: Chance | None

    @classmethod
    def of(cls, prior: Distribution, posterior: Distribution, event: Interval) -> Chances:
        return cls(*(Chance.of(d, event) if d.proper else None for d in (prior, posterior)))

    @property
    def log_bayes_factor(self) -> float | None:
        if not (self.prior and self.posterior and math.isfinite(self.prior.log_odds)):
            return None
        return self.posterior.log_odds - self.prior.log_odds

    @property
    def bayes_factor(self) -> float | None:
        """Posterior odds over prior odds: for the event, against its complement."""
        return None if self.log_bayes_factor is None else exp(self.log_bayes_factor)


class PValues(NamedTuple):
    """Of "the parameter has this value", by the alternative that it is tested against."""

    below: float
    above: float
    two_sided: float

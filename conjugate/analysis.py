"""One prior and one sample, and everything that follows from them.

The three models answer the same questions, so that nothing downstream asks which it holds.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self

from .asking import Chances, PValues
from .distribution import Distribution, Interval, Shape, exp
from .errors import InputError, finite, positive
from .gamma import Gamma
from .likelihoods import Unscalable
from .normal_gamma import NormalGamma
from .quantities import FUTURE, QUANTITIES
from .sample import Sample
from .updates import AboutMean, Data, as_sample


class Surprise(NamedTuple):
    """How far a statistic of the data lies from what the prior predicts for it."""

    statistic: str  # "mean" or "spread"
    high: bool | None  # None between a mixture's parts
    tail: float  # the prior's probability of a value at least as far out on that side
    sds: float | None = None


@dataclass(frozen=True)
class Analysis[Belief: AboutMean | Gamma | NormalGamma](ABC):
    parameters: ClassVar[tuple[str, ...]]
    """The keys of `QUANTITIES` that are unknown; those in `FUTURE` are always available too."""
    reference_prior: ClassVar[Any]
    has_nuisance: ClassVar[bool] = False
    """Whether a second parameter is unknown too."""
    likelihood_name: ClassVar[str] = "Likelihood (scaled)"

    prior: Belief
    data: Data = field(repr=False, compare=False)
    sample: Sample = field(init=False)
    posterior: Belief = field(init=False)

    def __post_init__(self) -> None:
        fields = vars(self)
        fields["data"] = fields["sample"] = as_sample(self.data)
        fields["posterior"] = self._update()

    def with_data(self, data: Data) -> Self:
        """The same prior, with other data."""
        return self._with(self.prior, data)

    def then(self, data: Data) -> Self:
        """The next analysis in a chain: this posterior is its prior."""
        return self._with(self.posterior, data)

    def _with(self, prior: Belief, data: Data) -> Self:
        other = object.__new__(type(self))  # dataclasses.replace costs as much as the update
        vars(other).update(vars(self), prior=prior, data=data)
        other.__post_init__()
        return other

    def prior_of(self, quantity: str, m: int | None = None) -> Distribution:
        """For "next_mean", `m` is the number of new observations."""
        return self._belief_about(self.prior, quantity, m)

    def posterior_of(self, quantity: str, m: int | None = None) -> Distribution:
        return self._belief_about(self.posterior, quantity, m)

    def _belief_about(self, belief: Belief, quantity: str, m: int | None) -> Distribution:
        if quantity in self.parameters:
            return self._marginal(belief, quantity)
        if self._known(quantity, *FUTURE) == "next_y":
            return self._next_mean(belief, 1)
        if not (count := positive("m", m)).is_integer():
            raise InputError("m", f"must be a whole number, not {count:g}")
        return self._next_mean(belief, int(count))

    def chances(
        self,
        quantity: str,
        *,
        above: float = -math.inf,
        below: float = math.inf,
        m: int | None = None,
    ) -> Chances:
        """That the quantity is above one value, below another, or between the two."""
        low = above if above == -math.inf else finite("above", above)
        high = below if below == math.inf else finite("below", below)
        if high < low:
            raise InputError("below", f"must be at least `above`, {low:g}, not {high:g}")
        return Chances.of(
            self.prior_of(quantity, m), self.posterior_of(quantity, m), Interval(low, high)
        )

    def data_alone(self, parameter: str) -> Distribution:
        """The reference posterior. In these models its tails are the classical z, t or χ² ones."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), prior=self.reference_prior)
        return other._marginal(other._update(), self._known(parameter))

    def confidence_interval(self, parameter: str, level: float = 0.95) -> Interval:
        return self._classical(parameter).credible_interval(level)

    def p_values(self, parameter: str, value: float) -> PValues:
        pivot, value = self._classical(parameter), finite("value", value)
        below, above = pivot.tail(value, upper=True), pivot.tail(value, upper=False)
        return PValues(below, above, min(2 * min(below, above), 1))

    def _classical(self, parameter: str) -> Distribution:
        if not (pivot := self.data_alone(parameter)).proper:
            raise InputError("data", "are too few, or do not vary, for a classical answer")
        return pivot

    def prior_curve(self, parameter: str) -> Shape | None:
        """The prior to draw: its density, or the shape of the reference prior."""
        if (prior := self.prior_of(parameter)).proper:
            return prior
        if self.prior != self.reference_prior:
            return None
        return Unscalable(-1 if QUANTITIES[parameter].spread_family else 0)

    def likelihood_of(self, parameter: str) -> Shape | None:
        """The curve that turns this prior into this posterior, with unit area if it can have it.

        None where the data say nothing about the parameter.
        """
        self._known(parameter)
        return self._likelihood(parameter) if self.sample.n else None

    @property
    def has_worth(self) -> bool:
        """Whether the prior counts as some number of observations, whatever they turn out to be."""
        return True

    def data_weight(self, parameter: str) -> float:
        """The data's share in the posterior estimate; the prior has the rest."""
        n = self.sample.n
        return n / (n + self.prior_worth(parameter)) if n else 0.0

    def surprises(self) -> tuple[Surprise, ...]:
        return self._surprises() if self.prior.proper and self.sample.n else ()

    def log_marginal_likelihood(self) -> float:
        """log p(y₁, …, yₙ), with the parameters integrated over a proper prior."""
        self._need_proper_prior("a marginal likelihood")
        return self._log_evidence() if self.sample.n else 0.0

    def log_bayes_factor(self, parameter: str, value: float) -> float:
        """The log evidence for "parameter = value" over the prior (Savage and Dickey's ratio)."""
        self._need_proper_prior("a Bayes factor")
        if self.has_nuisance:
            raise InputError("parameter", "has no Bayes factor here: the other one needs a prior")
        if not self.has_bayes_factor(parameter, value):
            raise InputError("value", f"must be one that the prior allows, not {value:g}")
        return self.posterior_of(parameter).logpdf(value) - self.prior_of(parameter).logpdf(value)

    def bayes_factor(self, parameter: str, value: float) -> float:
        return exp(self.log_bayes_factor(parameter, value))

    def has_bayes_factor(self, parameter: str, value: float) -> bool:
        if not self.prior.proper or self.has_nuisance:
            return False
        inside = finite("value", value) > 0 or not QUANTITIES[self._known(parameter)].spread_family
        return inside and math.isfinite(self.prior_of(parameter).logpdf(value))

    @property
    def has_marginal_likelihood(self) -> bool:
        return self.prior.proper and (self.sample.n < 2 or self.sample.sd is not None)

    def _need_proper_prior(self, wanted: str) -> None:
        if not self.prior.proper:
            raise InputError("prior", f"must be proper to give {wanted}")

    def _known(self, quantity: str, *also: str) -> str:
        if quantity not in (names := self.parameters + also):
            raise InputError("quantity", f"must be one of {', '.join(names)}, not {quantity!r}")
        return quantity

    @abstractmethod
    def prior_worth(self, parameter: str) -> float:
        """The number of observations that weigh as much as the prior."""

    @abstractmethod
    def _update(self) -> Belief: ...
    @abstractmethod
    def _marginal(self, belief: Belief, quantity: str) -> Distribution: ...
    @abstractmethod
    def _next_mean(self, belief: Belief, m: int) -> Distribution: ...
    @abstractmethod
    def _likelihood(self, parameter: str) -> Shape | None: ...
    @abstractmethod
    def _surprises(self) -> tuple[Surprise, ...]: ...
    @abstractmethod
    def _log_evidence(self) -> float: ...

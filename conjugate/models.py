"""The three models' analyses."""

import math
from dataclasses import dataclass, field

from .analysis import Analysis, Surprise
from .distribution import Distribution, Improper, Shape
from .errors import InputError, finite, positive
from .gamma import Gamma
from .likelihoods import IntegratedLikelihood, spread_likelihood
from .mixture import NormalMixture
from .normal import LOG_ROOT_2PI, Flat, Normal, StudentT
from .normal_gamma import NormalGamma
from .quantities import spread_family
from .special import beta_tail, log_gamma_rise
from .updates import AboutMean, joint_squares, update_both, update_mean, update_precision


@dataclass(frozen=True)
class MeanAnalysis(Analysis[AboutMean]):
    """μ is unknown and σ is known."""

    parameters = ("mu",)
    reference_prior = Flat()
    sigma: float = field(kw_only=True)

    def __post_init__(self) -> None:
        vars(self).update(sigma=positive("sigma", self.sigma))
        super().__post_init__()

    def _update(self) -> AboutMean:
        return update_mean(self.prior, self.sample, sigma=self.sigma)

    def _marginal(self, belief: AboutMean, quantity: str) -> Distribution:
        return belief

    def _next_mean(self, belief: AboutMean, m: int) -> Distribution:
        if isinstance(belief, Flat):
            return belief
        if isinstance(belief, NormalMixture):
            parts = [self._with_noise(part, m) for part in belief.parts]
            return NormalMixture(parts=parts, weights=belief.weights)
        return self._with_noise(belief, m)

    def _with_noise(self, belief: Normal, m: int) -> Normal:
        return Normal(mean=belief.mean, sd=math.hypot(belief.sd, self.sigma / math.sqrt(m)))

    def least_n(self, target_sd: float) -> int:
        """The fewest observations, in all, that bring μ's posterior sd down to `target_sd`."""
        ratio = self.sigma / positive("target_sd", target_sd)
        needed = finite("target_sd", ratio * ratio)
        # A bound that is met exactly must not cost one more through rounding.
        slack = min(needed * 1e-13, 0.5)
        return max(math.ceil(needed - self.prior_worth("mu") - slack), int(not self.prior.proper))

    def _likelihood(self, parameter: str) -> Normal:
        return Normal(mean=self.sample.mean, sd=self.sigma / math.sqrt(self.sample.n))

    @property
    def has_worth(self) -> bool:
        return not isinstance(self.prior, NormalMixture)

    def prior_worth(self, parameter: str) -> float:
        if not self.has_worth:
            raise InputError("prior", "is a mixture, so its weight depends on what the data say")
        return (self.sigma / self.prior.sd) ** 2 if self.prior.sd else 0.0

    def _expected_mean(self) -> Distribution:
        return self._next_mean(self.prior, self.sample.n)

    def _surprises(self) -> tuple[Surprise, ...]:
        expected, mean = self._expected_mean(), self.sample.mean
        if not isinstance(expected, NormalMixture):
            return (_mean_surprise(expected, mean),)
        each = [(weight, _mean_surprise(part, mean)) for weight, part in expected.weighted]
        sides = {surprise.high for _, surprise in each}
        tail = sum(weight * surprise.tail for weight, surprise in each)
        return (Surprise("mean", sides.pop() if len(sides) == 1 else None, tail),)

    def _log_evidence(self) -> float:
        n = self.sample.n
        scatter = (n - 1) * (LOG_ROOT_2PI + math.log(self.sigma)) + math.log(n) / 2
        scatter += self.sample.squares / self.sigma / self.sigma / 2
        return self._expected_mean().logpdf(self.sample.mean) - scatter


@dataclass(frozen=True)
class PrecisionAnalysis(Analysis[Gamma]):
    """τ is unknown and μ is known."""

    parameters = ("precision", "variance", "sigma")
    reference_prior = Gamma.reference()
    mu: float = field(kw_only=True)

    def __post_init__(self) -> None:
        vars(self).update(mu=finite("mu", self.mu))
        super().__post_init__()

    @property
    def _squares(self) -> float:
        return self.sample.squares_about(self.mu)

    def _update(self) -> Gamma:
        return update_precision(self.prior, self.sample, mu=self.mu)

    def _marginal(self, belief: Gamma, quantity: str) -> Distribution:
        return _spread(belief, quantity)

    def _next_mean(self, belief: Gamma, m: int) -> Distribution:
        if not belief.proper:
            return Improper()
        scale = math.sqrt(belief.rate / belief.shape / m)
        return StudentT(df=2 * belief.shape, location=self.mu, scale=scale)

    def _likelihood(self, parameter: str) -> Shape:
        return spread_likelihood(spread_family(parameter), self.sample.n, self._squares)

    def prior_worth(self, parameter: str) -> float:
        return 2 * self.prior.shape

    def _surprises(self) -> tuple[Surprise, ...]:
        return _spread_surprise(self.prior, self.sample.n, self._squares)

    def _log_evidence(self) -> float:
        return _log_spread_evidence(self.prior, self.sample.n, self._squares)


@dataclass(frozen=True)
class JointAnalysis(Analysis[NormalGamma]):
    """μ and τ are both unknown."""

    parameters = ("mu", "precision", "variance", "sigma")
    reference_prior = NormalGamma.reference()
    has_nuisance = True
    likelihood_name = "Integrated likelihood (scaled)"

    def _update(self) -> NormalGamma:
        return update_both(self.prior, self.sample)

    def _marginal(self, belief: NormalGamma, quantity: str) -> Distribution:
        return belief.mu if quantity == "mu" else _spread(belief, quantity)

    def _next_mean(self, belief: NormalGamma, m: int) -> Distribution:
        return belief.next_mean(m)

    def _likelihood(self, parameter: str) -> Shape | None:
        prior, posterior = self.prior, self.posterior
        if parameter != "mu":
            count = self.sample.n - (prior.n == 0)  # a flat prior on μ uses up one observation
            squares = joint_squares(prior, self.sample)
            return spread_likelihood(spread_family(parameter), count, squares) if count else None
        if prior.proper:
            return IntegratedLikelihood(prior, posterior)
        return posterior.mu if posterior.proper and prior.n == 0 else None

    def prior_worth(self, parameter: str) -> float:
        return self.prior.n if parameter == "mu" else max(2 * self.prior.shape, 0)

    def _surprises(self) -> tuple[Surprise, ...]:
        prior, sample = self.prior, self.sample
        scale = math.sqrt((1 / prior.n + 1 / sample.n) * prior.rate / prior.shape)
        expected = StudentT(df=2 * prior.shape, location=prior.mean, scale=scale)
        spread = _spread_surprise(prior.precision, sample.n - 1, sample.squares)
        return (_mean_surprise(expected, sample.mean), *spread)

    def _log_evidence(self) -> float:
        prior, n = self.prior, self.sample.n
        spread = _log_spread_evidence(prior.precision, n, joint_squares(prior, self.sample))
        return spread - math.log1p(n / prior.n) / 2


def _spread(tau: Gamma | NormalGamma, quantity: str) -> Distribution:
    return spread_family(quantity)(shape=tau.shape, rate=tau.rate) if tau.proper else Improper()


def _mean_surprise(expected: Distribution, mean: float) -> Surprise:
    high = mean > expected.mode
    sds = abs(mean - expected.mode) / expected.sd if isinstance(expected, Normal) else None
    return Surprise("mean", high, expected.tail(mean, upper=high), sds)


def _spread_surprise(prior: Gamma, count: int, squares: float) -> tuple[Surprise, ...]:
    """Under the prior, squares / (squares + 2 rate) is Beta(count / 2, shape)."""
    if count == 0:
        return ()
    total = squares + 2 * prior.rate
    share, rest = squares / total, 2 * prior.rate / total
    above = beta_tail(prior.shape, count / 2, rest, share)
    below = beta_tail(count / 2, prior.shape, share, rest)
    if below < above and (prior.shape < 0.5 or squares == 0):
        return ()  # a vague prior keeps its mass at absurdly large σ; a zero comes of rounding
    return (Surprise("spread", above < below, min(above, below)),)


def _log_spread_evidence(prior: Gamma, n: int, squares: float) -> float:
    gamma_ratio = log_gamma_rise(prior.shape, n / 2)
    rates = prior.shape * math.log1p(squares / 2 / prior.rate)
    return gamma_ratio - rates - n / 2 * math.log(prior.rate + squares / 2) - n * LOG_ROOT_2PI

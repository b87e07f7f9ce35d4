"""Prior + data → a posterior of the prior's kind, so that updates chain."""

import math
from typing import overload

from .errors import finite, instance, positive
from .gamma import Gamma
from .mixture import NormalMixture
from .normal import Flat, Normal
from .normal_gamma import NormalGamma
from .sample import Sample, Values

Data = Sample | Values
AboutMean = Normal | Flat | NormalMixture


def as_sample(data: Data) -> Sample:
    return data if isinstance(data, Sample) else Sample.of(data)


def _blend(first: float, first_weight: float, second: float, second_weight: float) -> float:
    """A weighted mean. Stepping from the heavier value keeps the digits that the two share."""
    total = first_weight + second_weight
    if first_weight >= second_weight:
        return first + (second - first) * (second_weight / total)
    return second + (first - second) * (first_weight / total)


@overload
def update_mean(prior: Normal, data: Data, *, sigma: float) -> Normal: ...
@overload
def update_mean(prior: Flat, data: Data, *, sigma: float) -> Normal | Flat: ...
@overload
def update_mean(prior: NormalMixture, data: Data, *, sigma: float) -> NormalMixture: ...
def update_mean(prior: AboutMean, data: Data, *, sigma: float) -> AboutMean:
    """The posterior of μ when σ is known: precisions add, and they weight the means.

    Each part of a mixture is updated alone, and its weight multiplied by how well it predicted ȳ.
    """
    instance("prior", prior, Normal, Flat, NormalMixture)
    sample, sigma = as_sample(data), positive("sigma", sigma)
    if sample.n == 0:
        return prior
    error = sigma / math.sqrt(sample.n)
    if isinstance(prior, Flat):
        return Normal(mean=sample.mean, sd=error)
    if isinstance(prior, NormalMixture):
        parts = [_update_normal(part, sample.mean, error) for part in prior.parts]
        return prior.reweighted(parts, [_log_fit(part, sample.mean, error) for part in prior.parts])
    return _update_normal(prior, sample.mean, error)


def _update_normal(prior: Normal, ybar: float, error: float) -> Normal:
    unit = min(prior.sd, error)  # precisions in this unit cannot overflow
    from_prior, from_data = (unit / prior.sd) ** 2, (unit / error) ** 2
    mean = _blend(prior.mean, from_prior, ybar, from_data)
    return Normal(mean=mean, sd=unit / math.sqrt(from_prior + from_data))


def _log_fit(part: Normal, mean: float, error: float) -> float:
    """The log density that this part gives to a sample mean, less a constant."""
    spread = math.hypot(part.sd, error)
    z = (mean - part.mean) / spread
    return -z * z / 2 - math.log(spread)


def update_precision(prior: Gamma, data: Data, *, mu: float) -> Gamma:
    """The posterior of τ when μ is known: the shape gains n/2 and the rate ½Σ(y − μ)²."""
    instance("prior", prior, Gamma)
    sample = as_sample(data)
    rate = prior.rate + sample.squares_about(finite("mu", mu)) / 2
    return Gamma(shape=prior.shape + sample.n / 2, rate=rate, proper=prior.proper)


def update_both(prior: NormalGamma, data: Data) -> NormalGamma:
    """The joint posterior of μ and τ."""
    instance("prior", prior, NormalGamma)
    sample = as_sample(data)
    if sample.n == 0:
        return prior
    return NormalGamma(
        mean=_blend(prior.mean, prior.n, sample.mean, sample.n),
        n=prior.n + sample.n,
        shape=prior.shape + sample.n / 2,
        rate=prior.rate + joint_squares(prior, sample) / 2,
        proper=prior.proper,
    )


def joint_squares(prior: NormalGamma, sample: Sample) -> float:
    """The data's own squares, plus those of their mean's distance from the prior's."""
    gap = sample.mean - prior.mean
    return sample.squares + prior.n * sample.n / (prior.n + sample.n) * gap * gap

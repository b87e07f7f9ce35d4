"""What the two models with a gamma prior on τ share."""

from typing import Any

from conjugate import Analysis, Interval, RootInverseGamma
from conjugate.digits import count, rounded
from conjugate.quantities import spread_family

from .base import Between, Changes, Column, Setting, Slip

MARGINALS = {
    "precision": "gamma_power(post_shape, post_rate, 1)",
    "variance": "gamma_power(post_shape, post_rate, -1)",
    "sigma": "gamma_power(post_shape, post_rate, -0.5)",
}
ASKED = {"post_shape": "Posterior shape for τ", "post_rate": "Posterior rate for τ"}
SLIPS = (
    Slip(
        "That leaves out the half: the shape gains n/2, and the rate half the sum of squares.",
        {"post_shape": "prior_shape + n", "post_rate": "prior_rate + squares"},
    ),
    Slip(
        "That adds (n − 1)/2. With this prior the shape gains n/2.",
        {"post_shape": "prior_shape + (n - 1) / 2"},
    ),
    Slip(
        "That reads the prior’s rate as a scale: add to b itself, not to 1/b.",
        {"post_rate": "1 / prior_rate + squares / 2"},
    ),
    Slip(
        "That uses the scale, 1 ÷ rate, where the rate belongs.",
        {"post_rate": "1 / (prior_rate + squares / 2)"},
    ),
)


def columns(analysis: Analysis[Any], squares: float) -> list[Column]:
    prior, posterior = analysis.prior, analysis.posterior
    return [
        Column("shape", prior.shape, analysis.sample.n / 2, posterior.shape, count),
        Column("rate", prior.rate, squares / 2, posterior.rate),
    ]


def _prior_changes(shape: float, rate: float) -> Changes:
    """Rounded only as far as leaves the curve in place: a tight gamma needs more digits."""
    wobble = shape**-0.5 / 10
    return {
        "prior_shape": rounded(shape, shape * wobble, least=4),
        "prior_rate": rounded(rate, rate * wobble, least=4),
    }


def prior_peaking(parameter: str, at: float, height: float) -> Changes:
    prior = spread_family(parameter).from_peak(at, height)
    return _prior_changes(prior.shape, prior.rate)


def prior_believing(sigma: Interval, level: float) -> Changes:
    prior = RootInverseGamma.from_interval(*sigma, level)
    return _prior_changes(prior.shape, prior.rate)


def data_peaking(parameter: str, at: float, height: float) -> tuple[int, float]:
    """The count and the sum of squares whose likelihood peaks nearest to a point."""
    family = spread_family(parameter)
    n = max(round(2 * (family.from_peak(at, height).shape - family.power)), 3)
    return n, n / at ** (1 / family.power)


def sample_changes(n: int, squares: float) -> Changes:
    sd = (max(squares, 0) / (n - 1)) ** 0.5
    return {"n": n, "s": rounded(sd, sd / n**0.5 / 10)}


def problem(setting: Setting, between: Between) -> tuple[Changes, str]:
    shape = between(2, 8, 0)
    rate = between(0.5 * shape * setting.sd**2, 2 * shape * setting.sd**2, -1)
    values = {"prior_shape": shape, "prior_rate": rate}
    values["s"] = between(0.6 * setting.sd, 1.4 * setting.sd, 1)
    return values, (
        f"Your prior for their precision τ = 1/σ² is gamma, with shape {shape:g} and rate {rate:g}."
    )

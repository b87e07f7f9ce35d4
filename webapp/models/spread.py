"""What the two models with a gamma prior on τ share."""

import math

from conjugate import Interval, RootInverseGamma
from conjugate.digits import rounded
from conjugate.gamma import GammaPower
from conjugate.quantities import spread_family

from .abilities import Between, Setting, Slip
from .base import Term
from .inputs import Inputs
from .rounding import tidy_place

MOST_FROM_YBAR = 0.9  # of a dragged likelihood's squares, so that s is never driven to 0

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
        "That leaves out the prior’s rate, or reads it as a scale: add b itself, not 1/b.",
        {"post_rate": "1 / prior_rate + squares / 2"},
    ),
    Slip(
        "That uses the scale, 1 ÷ rate, where the rate belongs.",
        {"post_rate": "1 / (prior_rate + squares / 2)"},
    ),
)
RARER_SLIPS = (
    Slip("That leaves out the prior’s shape: add a.", {"post_shape": "n / 2"}),
    Slip(
        "That adds (n + 1)/2. With this prior the shape gains n/2.",
        {"post_shape": "prior_shape + (n + 1) / 2"},
    ),
    Slip(
        "That halves the prior’s part too: only the data’s part is halved.",
        {"post_shape": "(prior_shape + n) / 2", "post_rate": "(prior_rate + squares) / 2"},
    ),
    Slip(
        "That doubles the prior’s rate: add to b itself.",
        {"post_rate": "2 * prior_rate + squares / 2"},
    ),
)


def slips_in_squares(distance: str) -> tuple[Slip, ...]:
    """For squares that are (n − 1)s² plus the formula `distance`."""
    return (
        Slip(
            "That uses ns². The squares about ȳ are (n − 1)s².",
            {"squares": f"n * s**2 + {distance}"},
        ),
        Slip(
            "That uses s² alone. The squares about ȳ are (n − 1)s².",
            {"squares": f"s**2 + {distance}"},
        ),
        Slip("That leaves out the squares about ȳ: add (n − 1)s².", {"squares": distance}),
        Slip(
            "That halves one part of the squares: the rate gains half of both.",
            {"squares": f"(n - 1) * s**2 + 2 * {distance}"},
        ),
        Slip(
            "That halves one part of the squares: the rate gains half of both.",
            {"squares": f"2 * (n - 1) * s**2 + {distance}"},
        ),
    )


def terms(inputs: Inputs, squares: float) -> list[Term]:
    added = {"prior_shape": inputs.n / 2, "prior_df": inputs.n}
    added |= {"prior_rate": squares / 2, "prior_ig_scale": squares / 2}
    keys = inputs.keys_for(("prior_shape", "prior_rate"))
    # A reference prior's shape of −½ is bookkeeping, and nothing is shown being added to it.
    return [Term(key, None if inputs.reference else added.get(key)) for key in keys]


def _with_prior(inputs: Inputs, prior: GammaPower) -> Inputs:
    """Rounded only as far as leaves the curve in place: a tight gamma needs more digits."""
    wobble = prior.shape**-0.5 / 10
    return inputs._replace(
        prior_shape=rounded(prior.shape, prior.shape * wobble, least=4),
        prior_rate=rounded(prior.rate, prior.rate * wobble, least=4),
    )


def prior_peaking(inputs: Inputs, show: str, at: float, height: float) -> Inputs:
    return _with_prior(inputs, spread_family(show).from_peak(at, height))


def prior_believing(inputs: Inputs, sigma: Interval, level: float) -> Inputs:
    return _with_prior(inputs, RootInverseGamma.from_interval(*sigma, level))


def data_peaking(show: str, at: float, height: float) -> tuple[int, float]:
    """The count and the sum of squares whose likelihood peaks nearest to a point."""
    family = spread_family(show)
    n = max(round(2 * (family.from_peak(at, height).shape - family.power)), 3)
    return n, n / at ** (1 / family.power)


def with_squares(inputs: Inputs, n: int, squares: float, centre: float, weight: float) -> Inputs:
    """Data for which (n − 1)s² + `weight` × (ȳ − `centre`)² comes to `squares`.

    s alone changes while it can. After that ȳ has to come nearer to the centre.
    """
    ybar = inputs.ybar
    if weight * (ybar - centre) ** 2 > MOST_FROM_YBAR * squares:
        gap = math.sqrt(MOST_FROM_YBAR * squares / weight)
        ybar = tidy_place(centre + math.copysign(gap, ybar - centre), gap / 10)
    sd = math.sqrt(max(squares - weight * (ybar - centre) ** 2, 0) / (n - 1))
    return inputs._replace(n=n, ybar=ybar, s=rounded(sd, sd / n**0.5 / 10))


def problem(setting: Setting, between: Between) -> Inputs:
    shape = between(2, 8, 0)
    rate = between(0.5 * shape * setting.sd**2, 2 * shape * setting.sd**2, -1)
    s = between(0.6 * setting.sd, 1.4 * setting.sd, 1)
    return Inputs(prior_shape=shape, prior_rate=rate, s=s)

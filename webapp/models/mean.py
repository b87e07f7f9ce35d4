"""The mean is unknown and σ is known."""

from collections.abc import Mapping
from typing import Any, ClassVar

from conjugate import Analysis, Flat, Interval, MeanAnalysis, Normal

from .abilities import Believable, Between, Grabbable, Practisable, Setting, Slip
from .base import Term
from .inputs import Inputs
from .rounding import tidy, tidy_place
from .statements import centre, in_words, stated

UNWEIGHTED_MEANS = (
    Slip("That is ȳ. The posterior mean is a weighted mean of ȳ and μ₀.", {"post_mean": "ybar"}),
    Slip(
        "That is μ₀. The posterior mean is a weighted mean of ȳ and μ₀.",
        {"post_mean": "prior_mean"},
    ),
    Slip(
        "That is halfway between μ₀ and ȳ. Their weights are not equal.",
        {"post_mean": "(prior_mean + ybar) / 2"},
    ),
)


def _weighting(diagnosis: str, on_prior: str, on_data: str) -> Slip:
    """A slip in the precision of the prior, or of the data."""
    steps = {
        "post_precision": f"{on_prior} + {on_data}",
        "post_mean": f"(prior_mean * {on_prior} + ybar * {on_data}) / post_precision",
    }
    return Slip(diagnosis, steps)


class Mean(Grabbable, Believable, Practisable):
    name = "mean"
    tab = "Mean μ"
    summary = "the mean is unknown and the sd is known"
    sliders: ClassVar[tuple[str, ...]] = ("prior_mean", "prior_sd", "n", "ybar", "sigma")
    defaults = Inputs(prior_mean=4, prior_sd=0.5, n=10, ybar=0, sigma=1)
    unknowns = MeanAnalysis.parameters
    known = ("sigma",)
    truth = ("true_mean", "sigma")
    beliefs = ("mu",)

    steps = {
        "post_precision": "1 / prior_sd**2 + n / sigma**2",
        "post_mean": "(prior_mean / prior_sd**2 + n * ybar / sigma**2) / post_precision",
        "post_sd": "1 / sqrt(post_precision)",
    }
    reference_steps = {"post_mean": "ybar", "post_sd": "sigma / sqrt(n)"}
    key = "Subscript n means after the data, and a precision τ is one over a variance."
    marginals = {
        "mu": "normal(post_mean, post_sd)",
        "next_y": "normal(post_mean, sqrt(post_sd**2 + sigma**2))",
    }
    next_mean = "normal(post_mean, sqrt(post_sd**2 + sigma**2 / m))"
    asked = {"post_mean": "Posterior mean of μ", "post_sd": "Posterior standard deviation of μ"}
    slips = (
        Slip(
            "That uses standard deviations where variances belong: square σ₀ and σ first.",
            {
                "post_precision": "1 / prior_sd + n / sigma",
                "post_mean": "(prior_mean / prior_sd + n * ybar / sigma) / post_precision",
            },
        ),
        Slip(
            "That leaves out n: the data’s precision is n/σ², not 1/σ².",
            {
                "post_precision": "1 / prior_sd**2 + 1 / sigma**2",
                "post_mean": "(prior_mean / prior_sd**2 + ybar / sigma**2) / post_precision",
            },
        ),
        Slip(
            "The two weights are swapped: μ₀ goes with 1/σ₀², and ȳ with n/σ².",
            {"post_mean": "(ybar / prior_sd**2 + n * prior_mean / sigma**2) / post_precision"},
        ),
        Slip("That is the variance: take its square root.", {"post_sd": "1 / post_precision"}),
    )
    rarer_slips = (
        *UNWEIGHTED_MEANS,
        _weighting(
            "That uses n − 1: the data’s precision is n/σ².",
            "1 / prior_sd**2",
            "(n - 1) / sigma**2",
        ),
        _weighting(
            "That uses √n: the data’s precision is n/σ².", "1 / prior_sd**2", "sqrt(n) / sigma**2"
        ),
        _weighting(
            "That squares n: the data’s precision is n/σ².", "1 / prior_sd**2", "n**2 / sigma**2"
        ),
        _weighting("That uses σ where σ² belongs.", "1 / prior_sd**2", "n / sigma"),
        _weighting("That uses σ₀ where σ₀² belongs.", "1 / prior_sd", "n / sigma**2"),
        _weighting(
            "That weights by 1/sd. The weights are the precisions, 1/σ₀² and n/σ².",
            "1 / prior_sd",
            "sqrt(n) / sigma",
        ),
        Slip(
            "That is σ/√n, which leaves out the prior: add its precision to the data’s.",
            {"post_sd": "sigma / sqrt(n)"},
        ),
        Slip(
            "That adds variances. It is the precisions that add.",
            {"post_sd": "sqrt(prior_sd**2 + sigma**2 / n)"},
        ),
        Slip("That is the precision: the sd is 1 over its root.", {"post_sd": "post_precision"}),
        Slip(
            "That is the root of the precision: the sd is 1 over it.",
            {"post_sd": "sqrt(post_precision)"},
        ),
    )

    def analysis(self, inputs: Inputs) -> MeanAnalysis:
        prior = Flat() if inputs.reference else Normal(mean=inputs.prior_mean, sd=inputs.prior_sd)
        return MeanAnalysis(prior, inputs.sample, sigma=inputs.sigma)

    def prior_statements(self, inputs: Inputs, digits: int = 4) -> list[str]:
        if inputs.reference:
            return ["p(μ) ∝ 1"]
        mean = centre(inputs.prior_mean, inputs.prior_sd)
        return [f"μ ~ N({mean}, {stated(inputs, 'prior_sd', digits)})"]

    def data_statement(self, inputs: Inputs) -> str:
        return stated(inputs, "sigma", 4)

    def terms(self, inputs: Inputs, analysis: Analysis[Any], parameter: str) -> list[Term]:
        if "prior_worth" in inputs.notations:
            return [Term("prior_worth", inputs.n)]
        return [Term("prior_precision", inputs.n / inputs.sigma / inputs.sigma)]

    def prior_peaking(self, inputs: Inputs, show: str, at: float, height: float) -> Inputs:
        sd = Normal.from_peak(at, height).sd
        return inputs._replace(prior_mean=tidy_place(at, sd), prior_sd=tidy(sd))

    def likelihood_peaking(self, inputs: Inputs, show: str, at: float, height: float) -> Inputs:
        error = Normal.from_peak(at, height).sd
        n = max(round((inputs.sigma / error) ** 2), 1)
        return inputs._replace(ybar=tidy_place(at, error), n=n)

    def prior_believing(
        self, inputs: Inputs, intervals: Mapping[str, Interval], level: float
    ) -> Inputs:
        prior = Normal.from_interval(*intervals["mu"], level)
        mean = tidy_place(prior.mean, prior.sd / 10)
        return inputs._replace(prior_mean=mean, prior_sd=tidy(prior.sd, 4))

    def on_scale(self, inputs: Inputs, mean: float, sd: float) -> Inputs:
        return inputs._replace(
            prior_mean=tidy_place(mean, 100 * sd),
            prior_sd=tidy(2 * sd, 1),
            sigma=inputs.sigma if 0.5 < inputs.sigma / sd < 2 else tidy(sd),
        )

    def problem(self, setting: Setting, between: Between) -> Inputs:
        _, _, centre, sd = setting
        return Inputs(
            prior_mean=between(centre - sd, centre + sd, 0),
            prior_sd=between(sd / 4, sd, 0),
            sigma=between(0.7 * sd, 1.4 * sd, 0),
        )

    def stated(self, inputs: Inputs, unit: str) -> str:
        unit = "" if "sigma2" in inputs.notations else unit
        known = f"{in_words(inputs, 'sigma')} {unit}".rstrip()
        return (
            f"{known}. Your prior for their mean μ is "
            f"normal, with mean {inputs.prior_mean:.15g} and {in_words(inputs, 'prior_sd')}."
        )

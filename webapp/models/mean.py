"""The mean is unknown and σ is known."""

from collections.abc import Mapping
from typing import Any

from conjugate import Analysis, Flat, Interval, MeanAnalysis, Normal, Sample
from conjugate.digits import short

from .base import Between, Changes, Column, Model, Setting, Slip, Values, tidy, tidy_place
from .notation import normal


class Mean(Model):
    name = "mean"
    tab = "Mean μ"
    summary = "the mean is unknown and the sd is known"
    defaults = {"prior_mean": 4, "prior_sd": 0.5, "n": 10, "ybar": 0, "sigma": 1}
    parameters = MeanAnalysis.parameters
    known = ("sigma",)
    truth = ("true_mean", "sigma")
    beliefs = ("mu",)

    steps = {
        "post_precision": "1 / prior_sd**2 + n / sigma**2",
        "post_mean": "(prior_mean / prior_sd**2 + n * ybar / sigma**2) / post_precision",
        "post_sd": "1 / sqrt(post_precision)",
    }
    reference_steps = {"post_mean": "ybar", "post_sd": "sigma / sqrt(n)"}
    key = "τ is a precision, 1/σ²; subscript n means after the data."
    marginals = {
        "mu": "normal(post_mean, post_sd)",
        "next_y": "normal(post_mean, sqrt(post_sd**2 + sigma**2))",
    }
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

    def analysis(self, values: Values, reference: bool, sample: Sample) -> MeanAnalysis:
        prior = Flat() if reference else Normal(mean=values["prior_mean"], sd=values["prior_sd"])
        return MeanAnalysis(prior, sample, sigma=values["sigma"])

    def statements(self, values: Values, reference: bool) -> tuple[str, str]:
        prior = f"μ ~ {normal(short(values['prior_mean'], 12), values['prior_sd'])}"
        return "p(μ) ∝ 1" if reference else prior, f"yᵢ ~ {normal('μ', values['sigma'])}"

    def columns(self, analysis: Analysis[Any]) -> list[Column]:
        curves = analysis.prior, analysis.likelihood_of("mu"), analysis.posterior
        prior, data, posterior = (c.precision if isinstance(c, Normal) else 0 for c in curves)
        return [Column("precision", prior, data, posterior)]

    def prior_peaking(self, values: Values, parameter: str, at: float, height: float) -> Changes:
        sd = Normal.from_peak(at, height).sd
        return {"prior_mean": tidy_place(at, sd), "prior_sd": tidy(sd)}

    def likelihood_peaking(
        self, analysis: Analysis[Any], parameter: str, at: float, height: float
    ) -> Changes:
        assert isinstance(analysis, MeanAnalysis)
        error = Normal.from_peak(at, height).sd
        return {"ybar": tidy_place(at, error), "n": max((analysis.sigma / error) ** 2, 1)}

    def prior_believing(self, intervals: Mapping[str, Interval], level: float) -> Changes:
        prior = Normal.from_interval(*intervals["mu"], level)
        return {"prior_mean": tidy_place(prior.mean, prior.sd / 10), "prior_sd": tidy(prior.sd, 4)}

    def on_scale(self, values: Values, mean: float, sd: float) -> Changes:
        prior = {"prior_mean": tidy_place(mean, 100 * sd), "prior_sd": tidy(2 * sd, 1)}
        return prior if 0.5 < values["sigma"] / sd < 2 else prior | {"sigma": tidy(sd)}

    def problem(self, setting: Setting, between: Between) -> tuple[Changes, str]:
        _, unit, centre, sd = setting
        values = {
            "prior_mean": between(centre - sd, centre + sd, 0),
            "prior_sd": between(sd / 4, sd, 0),
            "sigma": between(0.7 * sd, 1.4 * sd, 0),
        }
        return values, (
            f"Their standard deviation is known to be {values['sigma']:g} {unit}. Your prior for "
            f"their mean μ is normal, with mean {values['prior_mean']:g} and standard deviation "
            f"{values['prior_sd']:g}."
        )

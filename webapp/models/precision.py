"""The precision is unknown and μ is known."""

from collections.abc import Mapping
from typing import Any

from conjugate import Analysis, Gamma, Interval, PrecisionAnalysis, Sample
from conjugate.digits import short

from . import spread
from .base import Between, Changes, Column, Model, Setting, Slip, Values, tidy, tidy_place
from .notation import gamma


class Precision(Model):
    name = "precision"
    tab = "Precision τ"
    summary = "the precision is unknown and the mean is known"
    defaults = {"prior_shape": 2, "prior_rate": 1, "n": 10, "ybar": 0, "s": 2, "mu": 0}
    parameters = PrecisionAnalysis.parameters
    known = ("mu",)
    truth = ("mu", "true_sd")
    beliefs = ("sigma",)

    steps = {
        "squares": "(n - 1) * s**2 + n * (ybar - mu)**2",
        "post_shape": "prior_shape + n / 2",
        "post_rate": "prior_rate + squares / 2",
        "precision_mean": "post_shape / post_rate",
    }
    reference_steps = steps | {"post_shape": "n / 2", "post_rate": "squares / 2"}
    key = "S = Σ(yᵢ − μ)²; subscript n means after the data."
    marginals = spread.MARGINALS | {
        "next_y": "student(2 * post_shape, mu, sqrt(post_rate / post_shape))"
    }
    asked = spread.ASKED | {"precision_mean": "Posterior mean of τ"}
    slips = (
        *spread.SLIPS,
        Slip(
            "That takes squares about ȳ. With μ known they are about μ: add n(ȳ − μ)².",
            {"squares": "(n - 1) * s**2"},
        ),
        Slip(
            "That leaves out n: each of the n values adds (ȳ − μ)² to the squares.",
            {"squares": "(n - 1) * s**2 + (ybar - mu)**2"},
        ),
        Slip(
            "That uses the standard deviation where the variance belongs: square s.",
            {"squares": "(n - 1) * s + n * (ybar - mu)**2"},
        ),
    )

    def analysis(self, values: Values, reference: bool, sample: Sample) -> PrecisionAnalysis:
        shape, rate = values["prior_shape"], values["prior_rate"]
        prior = Gamma.reference() if reference else Gamma(shape=shape, rate=rate)
        return PrecisionAnalysis(prior, sample, mu=values["mu"])

    def statements(self, values: Values, reference: bool) -> tuple[str, str]:
        prior = f"τ ~ {gamma(values['prior_shape'], values['prior_rate'])}"
        return "p(τ) ∝ 1/τ" if reference else prior, f"yᵢ ~ N({short(values['mu'], 12)}, σ²)"

    def columns(self, analysis: Analysis[Any]) -> list[Column]:
        assert isinstance(analysis, PrecisionAnalysis)
        return spread.columns(analysis, analysis.sample.squares_about(analysis.mu))

    def prior_peaking(self, values: Values, parameter: str, at: float, height: float) -> Changes:
        return spread.prior_peaking(parameter, at, height)

    def likelihood_peaking(
        self, analysis: Analysis[Any], parameter: str, at: float, height: float
    ) -> Changes:
        assert isinstance(analysis, PrecisionAnalysis)
        n, squares = spread.data_peaking(parameter, at, height)
        return spread.sample_changes(n, squares - n * (analysis.sample.mean - analysis.mu) ** 2)

    def prior_believing(self, intervals: Mapping[str, Interval], level: float) -> Changes:
        return spread.prior_believing(intervals["sigma"], level)

    def on_scale(self, values: Values, mean: float, sd: float) -> Changes:
        prior = {"prior_shape": 1, "prior_rate": tidy(sd * sd, 1)}
        return prior if abs(values["mu"] - mean) < sd else prior | {"mu": tidy_place(mean, 10 * sd)}

    def problem(self, setting: Setting, between: Between) -> tuple[Changes, str]:
        values, prior = spread.problem(setting, between)
        values["mu"] = setting.centre
        return values, f"Their mean is known to be μ = {setting.centre:g} {setting.unit}. {prior}"

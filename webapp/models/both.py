"""The mean and the precision are both unknown."""

import math
from collections.abc import Mapping
from typing import Any

from conjugate import Analysis, Interval, JointAnalysis, NormalGamma, Sample, StudentT
from conjugate.digits import count, short
from conjugate.distribution import log_height
from conjugate.updates import joint_squares

from . import spread
from .base import Between, Changes, Column, Model, Setting, Slip, Values, tidy, tidy_place

_CONFLICT = "prior_n * n / post_n * (ybar - prior_mean)**2"


class Both(Model):
    name = "both"
    tab = "Both"
    summary = "the mean and the precision are both unknown"
    defaults = {
        **{"prior_mean": 4, "prior_n": 4, "prior_shape": 2, "prior_rate": 8},
        **{"n": 10, "ybar": 1, "s": 2},
    }
    parameters = JointAnalysis.parameters
    truth = ("true_mean", "true_sd")
    beliefs = ("mu", "sigma")
    panels = ("joint",)

    steps = {
        "post_n": "prior_n + n",
        "post_mean": "(prior_n * prior_mean + n * ybar) / post_n",
        "post_shape": "prior_shape + n / 2",
        "squares": f"(n - 1) * s**2 + {_CONFLICT}",
        "post_rate": "prior_rate + squares / 2",
    }
    reference_steps = {
        "post_n": "n",
        "post_mean": "ybar",
        "post_shape": "(n - 1) / 2",
        "post_rate": "(n - 1) * s**2 / 2",
    }
    key = (
        "Subscript n means after the data. τ ~ Gamma(aₙ, bₙ), and μ is t with 2aₙ df and scale "
        "√(bₙ/(aₙnₙ)). An integrated likelihood averages over the other parameter’s prior."
    )
    marginals = {
        "mu": "student(2 * post_shape, post_mean, sqrt(post_rate / post_shape / post_n))",
        **spread.MARGINALS,
        "next_y": "student(2 * post_shape, post_mean, "
        "sqrt(post_rate / post_shape * (1 + 1 / post_n)))",
    }
    asked = {"post_mean": "Posterior mean of μ"} | spread.ASKED
    slips = (
        *spread.SLIPS,
        Slip(
            "The two weights are swapped: μ₀ goes with n₀, and ȳ with n.",
            {"post_mean": "(n * prior_mean + prior_n * ybar) / post_n"},
        ),
        Slip(
            "That leaves out n: ȳ stands for n observations, not one.",
            {"post_mean": "(prior_n * prior_mean + ybar) / (prior_n + 1)"},
        ),
        Slip(
            "That uses the standard deviation where the variance belongs: square s.",
            {"squares": f"(n - 1) * s + {_CONFLICT}"},
        ),
        Slip(
            "That leaves out the distance between ȳ and μ₀: add n₀n(ȳ − μ₀)²/(n₀ + n).",
            {"squares": "(n - 1) * s**2"},
        ),
    )

    def _prior(self, values: Values) -> NormalGamma:
        mean, n, shape, rate = (values[f"prior_{k}"] for k in ("mean", "n", "shape", "rate"))
        return NormalGamma(mean=mean, n=n, shape=shape, rate=rate)

    def analysis(self, values: Values, reference: bool, sample: Sample) -> JointAnalysis:
        return JointAnalysis(NormalGamma.reference() if reference else self._prior(values), sample)

    def statements(self, values: Values, reference: bool) -> tuple[str, str]:
        prior = f"μ | σ ~ N({short(values['prior_mean'], 12)}, σ²/{short(values['prior_n'], 4)})"
        return "p(μ, τ) ∝ 1/τ" if reference else prior, "yᵢ ~ N(μ, σ²)"

    def columns(self, analysis: Analysis[Any]) -> list[Column]:
        prior, sample = analysis.prior, analysis.sample
        counts = Column("n", prior.n, sample.n, analysis.posterior.n, count)
        return [counts, *spread.columns(analysis, joint_squares(prior, sample) if sample.n else 0)]

    def prior_peaking(self, values: Values, parameter: str, at: float, height: float) -> Changes:
        if parameter != "mu":
            return spread.prior_peaking(parameter, at, height)
        now = self._prior(values).mu
        n = values["prior_n"] * (height / now.pdf(now.mode)) ** 2
        return {"prior_mean": tidy_place(at, 0.4 / height), "prior_n": tidy(n)}

    def likelihood_peaking(
        self, analysis: Analysis[Any], parameter: str, at: float, height: float
    ) -> Changes:
        prior, sample = analysis.prior, analysis.sample
        if parameter != "mu":
            n, squares = spread.data_peaking(parameter, at, height)
            n += prior.n == 0  # a flat prior on μ uses up one observation
            conflict = joint_squares(prior, Sample(n=n, mean=sample.mean, sd=0))
            return spread.sample_changes(n, squares - conflict)
        for _ in range(4):  # the curve has no inverse in closed form, so close in on it
            if not (curve := analysis.with_data(sample).likelihood_of("mu")) or not curve.proper:
                break
            peak = curve.peaks[0].at
            taller = min(math.log(height) - log_height(curve, peak), 5)
            n = min(max(round(sample.n * math.exp(1.5 * taller)), 2), 10**12)
            sample = Sample(n=n, mean=sample.mean + at - peak, sd=sample.sd)
        return {"ybar": tidy_place(sample.mean, 0.4 / height), "n": sample.n}

    def prior_believing(self, intervals: Mapping[str, Interval], level: float) -> Changes:
        changes = spread.prior_believing(intervals["sigma"], level)
        shape, rate, (low, high) = changes["prior_shape"], changes["prior_rate"], intervals["mu"]
        one = StudentT(df=2 * shape, location=0, scale=math.sqrt(rate / shape))
        ratio = 2 * one.credible_interval(level).high / (high - low)
        centre = tidy_place((low + high) / 2, (high - low) / 100)
        return {"prior_mean": centre, "prior_n": tidy(ratio * ratio, 4)} | changes

    def on_scale(self, values: Values, mean: float, sd: float) -> Changes:
        centre = {"prior_mean": tidy_place(mean, 100 * sd), "prior_n": 0.25}
        return centre | {"prior_shape": 1, "prior_rate": tidy(sd * sd, 1)}

    def problem(self, setting: Setting, between: Between) -> tuple[Changes, str]:
        values, prior = spread.problem(setting, between)
        values["prior_mean"], values["prior_n"] = setting.centre, between(2, 6, 0)
        return values, (
            f"{prior} Given τ, your prior for their mean μ is normal about {setting.centre:g}, "
            f"and worth n₀ = {values['prior_n']:g} observations."
        )

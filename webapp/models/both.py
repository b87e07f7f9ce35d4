"""The mean and the precision are both unknown."""

import math
from collections.abc import Mapping
from typing import Any

from conjugate import Analysis, Interval, JointAnalysis, NormalGamma, Sample, StudentT
from conjugate.digits import count
from conjugate.distribution import log_height
from conjugate.updates import joint_squares

from . import spread
from .abilities import Believable, Between, Grabbable, Practisable, Setting, Slip
from .base import Term
from .inputs import Inputs
from .mean import UNWEIGHTED_MEANS
from .rounding import tidy, tidy_place
from .statements import centre, in_words, stated

_CONFLICT = "prior_n * n / post_n * (ybar - prior_mean)**2"


class Both(Grabbable, Believable, Practisable):
    name = "both"
    tab = "Both"
    summary = "the mean and the precision are both unknown"
    sliders = ("prior_mean", "prior_n", "prior_shape", "prior_rate", "n", "ybar", "s")
    defaults = Inputs(prior_mean=4, prior_n=4, prior_shape=2, prior_rate=8, n=10, ybar=1, s=2)
    unknowns = JointAnalysis.parameters
    truth = ("true_mean", "true_sd")
    beliefs = ("mu", "sigma")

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
    key = "Subscript n means after the data, and S is a sum of squares."
    marginals = {
        "mu": "student(2 * post_shape, post_mean, sqrt(post_rate / post_shape / post_n))",
        **spread.MARGINALS,
        "next_y": "student(2 * post_shape, post_mean, "
        "sqrt(post_rate / post_shape * (1 + 1 / post_n)))",
    }
    next_mean = (
        "student(2 * post_shape, post_mean, sqrt(post_rate / post_shape * (1 / m + 1 / post_n)))"
    )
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
    rarer_slips = (
        *UNWEIGHTED_MEANS,
        *spread.slips_in_squares(_CONFLICT),
        *spread.RARER_SLIPS,
        Slip(
            "That weights ȳ by n − 1. It stands for all n observations.",
            {"post_mean": "(prior_n * prior_mean + (n - 1) * ybar) / (post_n - 1)"},
        ),
        Slip(
            "That leaves out n₀: μ₀ stands for n₀ observations, not one.",
            {"post_mean": "(prior_mean + n * ybar) / (1 + n)"},
        ),
        *(
            Slip(
                "That has the wrong weight on (ȳ − μ₀)². It is n₀n/(n₀ + n).",
                {"squares": f"(n - 1) * s**2 + {weight} * (ybar - prior_mean)**2"},
            )
            for weight in ("1", "n", "prior_n", "n / post_n", "prior_n / post_n")
        ),
        Slip(
            "That measures ȳ from the posterior mean. The distance is from μ₀.",
            {"squares": "(n - 1) * s**2 + prior_n * n / post_n * (ybar - post_mean)**2"},
        ),
        Slip(
            "That uses ns². The squares are (n − 1)s² + n₀n(ȳ − μ₀)²/(n₀ + n).",
            {"squares": "n * s**2"},
        ),
    )

    def _prior(self, inputs: Inputs) -> NormalGamma:
        if inputs.reference:
            return NormalGamma.reference()
        shape, rate = inputs.prior_shape, inputs.prior_rate
        return NormalGamma(mean=inputs.prior_mean, n=inputs.prior_n, shape=shape, rate=rate)

    def analysis(self, inputs: Inputs) -> JointAnalysis:
        return JointAnalysis(self._prior(inputs), inputs.sample)

    def prior_statements(self, inputs: Inputs, digits: int = 4) -> list[str]:
        if inputs.reference:
            return ["p(μ, σ²) ∝ 1/σ²"]
        scale = math.sqrt(inputs.prior_rate / inputs.prior_shape / inputs.prior_n)
        mean = f"μ | σ ~ N({centre(inputs.prior_mean, scale)}, σ²/{count(inputs.prior_n)})"
        return [mean, stated(inputs, "prior_rate", digits, tau="1/σ²")]

    def data_statement(self, inputs: Inputs) -> str:
        return "yᵢ ~ N(μ, σ²)"

    def terms(self, inputs: Inputs, analysis: Analysis[Any], parameter: str) -> list[Term]:
        if parameter == "mu":
            return [Term("prior_n", inputs.n)]
        return spread.terms(inputs, joint_squares(analysis.prior, inputs.sample) if inputs.n else 0)

    def prior_peaking(self, inputs: Inputs, show: str, at: float, height: float) -> Inputs:
        if show != "mu":
            return spread.prior_peaking(inputs, show, at, height)
        now = self._prior(inputs).mu
        n = inputs.prior_n * (height / now.pdf(now.mode)) ** 2
        return inputs._replace(prior_mean=tidy_place(at, 0.4 / height), prior_n=tidy(n))

    def likelihood_peaking(self, inputs: Inputs, show: str, at: float, height: float) -> Inputs:
        prior, sample = self._prior(inputs), inputs.sample
        if show != "mu":
            n, squares = spread.data_peaking(show, at, height)
            if inputs.reference:
                n += 1  # a flat prior on μ uses up one observation
            weight = prior.n * n / (prior.n + n)
            return spread.with_squares(inputs, n, squares, prior.mean, weight)
        for _ in range(4):  # the curve has no inverse in closed form, so close in on it
            curve = JointAnalysis(prior, sample).likelihood_of("mu")
            if not curve or not curve.proper:
                break
            peak = curve.peaks[0].at
            taller = min(math.log(height) - log_height(curve, peak), 5)
            n = min(max(round(sample.n * math.exp(1.5 * taller)), 2), 10**12)
            sample = Sample(n=n, mean=sample.mean + at - peak, sd=sample.sd)
        return inputs._replace(ybar=tidy_place(sample.mean, 0.4 / height), n=sample.n)

    def prior_believing(
        self, inputs: Inputs, intervals: Mapping[str, Interval], level: float
    ) -> Inputs:
        inputs = spread.prior_believing(inputs, intervals["sigma"], level)
        shape, rate, (low, high) = inputs.prior_shape, inputs.prior_rate, intervals["mu"]
        one = StudentT(df=2 * shape, location=0, scale=math.sqrt(rate / shape))
        ratio = 2 * one.credible_interval(level).high / (high - low)
        centre = tidy_place((low + high) / 2, (high - low) / 100)
        return inputs._replace(prior_mean=centre, prior_n=tidy(ratio * ratio, 4))

    def on_scale(self, inputs: Inputs, mean: float, sd: float) -> Inputs:
        return inputs._replace(
            prior_mean=tidy_place(mean, 100 * sd),
            prior_n=0.25,
            prior_shape=1,
            prior_rate=tidy(sd * sd, 1),
        )

    def problem(self, setting: Setting, between: Between) -> Inputs:
        inputs = spread.problem(setting, between)
        return inputs._replace(prior_mean=setting.centre, prior_n=between(2, 6, 0))

    def stated(self, inputs: Inputs, unit: str) -> str:
        given = "τ" if "τ" in (prior := in_words(inputs, "prior_rate")) else "σ"
        return (
            f"Your prior for their {prior}. Given {given}, your prior for their mean μ is normal "
            f"about {inputs.prior_mean:.15g}, and worth n₀ = {inputs.prior_n:.15g} observations."
        )

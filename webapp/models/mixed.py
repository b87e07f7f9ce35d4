"""The mean model, with a second normal in its prior."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from conjugate import Analysis, Interval, MeanAnalysis, Normal, NormalMixture
from conjugate.digits import short

from .base import Term
from .inputs import MIX, Inputs
from .mean import Mean
from .rounding import tidy, tidy_place

HEDGE_WEIGHT, HEDGE_WIDTH = 0.1, 10
_EACH_PART = {
    **Mean.steps,
    "post_mix_precision": "1 / mix_sd**2 + n / sigma**2",
    "post_mix_mean": "(mix_mean / mix_sd**2 + n * ybar / sigma**2) / post_mix_precision",
    "post_mix_sd": "1 / sqrt(post_mix_precision)",
}


def _call(first_sd: str, second_sd: str) -> str:
    first, second = f"post_mean, {first_sd}", f"post_mix_mean, {second_sd}"
    return f"mixture(1 - post_mix_weight, {first}, post_mix_weight, {second})"


def hedged(inputs: Inputs) -> Inputs:
    """At least as wide as one observation's noise, and chosen with no look at ȳ."""
    sd = tidy(max(HEDGE_WIDTH * inputs.prior_sd, inputs.sigma), 2)
    hedge = inputs._replace(mix_weight=HEDGE_WEIGHT, mix_mean=inputs.prior_mean, mix_sd=sd)
    return hedge.within_limits()


def with_second_hump(inputs: Inputs) -> Inputs:
    sd = inputs.prior_sd
    mean = tidy_place(inputs.prior_mean - 5 * sd, 10 * sd)
    return inputs._replace(mix_weight=0.5, mix_mean=mean, mix_sd=tidy(sd)).within_limits()


def unmixed(inputs: Inputs) -> Inputs:
    return inputs.with_named(dict.fromkeys(MIX))


@lru_cache(maxsize=8)  # two groups often share it
def _prior(mean: float, sd: float, weight: float, mix_mean: float, mix_sd: float) -> NormalMixture:
    parts = Normal(mean=mean, sd=sd), Normal(mean=mix_mean, sd=mix_sd)
    return NormalMixture(parts=parts, weights=(1 - weight, weight))


class MixedMean(Mean):
    sliders = ("prior_mean", "prior_sd", *MIX, "n", "ybar", "sigma")
    steps = _EACH_PART | {
        "first_spread": "prior_sd**2 + sigma**2 / n",
        "second_spread": "mix_sd**2 + sigma**2 / n",
        "log_fit": "(ybar - mix_mean)**2 / second_spread - (ybar - prior_mean)**2 / first_spread"
        " + log(second_spread / first_spread)",
        "post_mix_weight": "mix_weight / (mix_weight + (1 - mix_weight) * exp(log_fit / 2))",
    }
    key = (
        "Subscript 1 marks the second part, whose weight is w. Each part is updated alone. v is "
        "the variance that a part predicts for ȳ, and exp(L/2) is how many times better the "
        "first part predicted it."
    )
    marginals = {
        "mu": _call("post_sd", "post_mix_sd"),
        "next_y": _call("sqrt(post_sd**2 + sigma**2)", "sqrt(post_mix_sd**2 + sigma**2)"),
    }
    next_mean = _call("sqrt(post_sd**2 + sigma**2 / m)", "sqrt(post_mix_sd**2 + sigma**2 / m)")
    settled_steps = _EACH_PART | {"post_mix_weight": "mix_weight"}

    def steps_for(self, inputs: Inputs) -> Mapping[str, str]:
        return self.steps if inputs.n and inputs.mix_weight not in (0, 1) else self.settled_steps

    def analysis(self, inputs: Inputs) -> MeanAnalysis:
        prior = _prior(
            inputs.prior_mean, inputs.prior_sd, inputs.mix_weight, inputs.mix_mean, inputs.mix_sd
        )
        return MeanAnalysis(prior, inputs.sample, sigma=inputs.sigma)

    def prior_statements(self, inputs: Inputs, digits: int = 4) -> list[str]:
        weight, mean, sd = inputs.named(MIX).values()
        first, second = (
            super(MixedMean, self).prior_statements(part, digits)[0].removeprefix("μ ~ ")
            for part in (inputs, inputs._replace(prior_mean=mean, prior_sd=sd))
        )
        return [f"μ ~ {short(1 - weight, digits)} {first} + {short(weight, digits)} {second}"]

    def terms(self, inputs: Inputs, analysis: Analysis[Any], parameter: str) -> list[Term]:
        return [Term("mix_weight")]

    def with_prior(self, inputs: Inputs, belief: Any) -> Inputs:
        first, second = belief.parts
        inputs = inputs._replace(prior_mean=first.mean, prior_sd=first.sd)
        return inputs._replace(mix_weight=belief.weights[1], mix_mean=second.mean, mix_sd=second.sd)

    def prior_peaking(self, inputs: Inputs, show: str, at: float, height: float) -> Inputs:
        return inputs

    def prior_believing(
        self, inputs: Inputs, intervals: Mapping[str, Interval], level: float
    ) -> Inputs:
        return super().prior_believing(unmixed(inputs), intervals, level)

    def on_scale(self, inputs: Inputs, mean: float, sd: float) -> Inputs:
        return hedged(super().on_scale(inputs, mean, sd))

"""The posterior, written as the prior is."""

from typing import Any

from conjugate import Analysis
from conjugate.digits import rounded

from .base import Model
from .inputs import Inputs
from .notations import Notation

DIGITS = 4


def posterior_statement(
    model: Model, inputs: Inputs, analysis: Analysis[Any], digits: int = DIGITS
) -> str:
    digits = max(digits, DIGITS)
    written = model.with_prior(inputs, analysis.posterior)
    if "mu" in model.unknowns:
        width = analysis.posterior_of("mu").peaks[0].width
        for name, mean in written.named({"prior_mean", "mix_mean"} & {*model.sliders}).items():
            mean = 0 if abs(mean) < 1e-13 * width else rounded(mean, width, least=digits)
            written = written.with_named({name: mean})
    return prior_statement(model, written, digits)


def notation_of_prior(model: Model, inputs: Inputs) -> Notation:
    return inputs.notation_of("prior_sd" if "prior_sd" in model.sliders else "prior_rate")


def prior_statement(model: Model, inputs: Inputs, digits: int = DIGITS) -> str:
    """With a word on its numbers, where they could be taken for others."""
    text = " and ".join(model.prior_statements(inputs, digits))
    gloss = "" if inputs.reference else notation_of_prior(model, inputs).gloss
    return f"{text}, by {gloss}" if gloss else text

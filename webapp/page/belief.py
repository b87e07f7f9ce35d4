"""What a stated belief gives, and what a gamma prior means for σ."""

import math

from conjugate.digits import percent, short

from ..link.believing import believed_prior
from ..models.inputs import MIX, PRIOR_NAMES
from ..models.rounding import tidy
from .html import paragraphs, settings_text
from .scene import Scene


def belief_result(scene: Scene) -> str:
    state = scene.state
    inputs = believed_prior(state)
    if isinstance(inputs, str):
        return f'<p role="alert">{inputs}</p>'
    prior = inputs.named(name for name in state.sliders if name in PRIOR_NAMES and name not in MIX)
    return paragraphs(f"That gives {settings_text(prior)}.", prior_on_sigma(scene))


def prior_on_sigma(scene: Scene) -> str:
    state = scene.state
    if "sigma" not in state.model.unknowns or state.inputs.reference:
        return ""
    prior = scene.question.prior_of("sigma")
    mark = tidy(state.noise or 1, 2)
    share = f"{percent(prior.tail(mark, upper=True), 2)} on σ&nbsp;&gt;&nbsp;{short(mark)}"
    interval = prior.credible_interval(0.95)
    if interval.high == math.inf:
        return f"In σ’s units, the present prior puts {share}."
    return f"In σ’s units, the present prior puts 95% on {interval}, and {share}."

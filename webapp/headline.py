"""The one sentence above the plot."""

from conjugate.digits import level_percent
from conjugate.quantities import QUANTITIES

from .scene import Scene
from .text import IMPROPER, mean_text, sd_text


def headline(scene: Scene) -> str:
    state, posterior = scene.state, scene.posterior
    lead = "Posterior" if scene.step is None else f"Posterior after {scene.step}:"
    lead = f'<b class="posterior">{lead}</b>'
    if scene.hidden:
        return f"{lead} mean <b>?</b>, sd <b>?</b> <span>Where will it be, and how wide?</span>"
    if not posterior.proper:
        return IMPROPER
    mean, sd = mean_text(posterior), sd_text(posterior)
    low, high = state.credible.of(posterior).ends()
    symbol, level = QUANTITIES[state.parameter].symbol, level_percent(state.credible.level)
    return (
        f"{lead} mean <b>{mean}</b>, sd <b>{sd}</b>. <span>{level} probability that {symbol} is "
        f"between <b>{low}</b> and <b>{high}</b>{' (HDI)' * state.credible.hdi}.</span>"
    )

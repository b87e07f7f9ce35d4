"""The next observation, which the main plot shows, and how many observations would be enough."""

from conjugate import MeanAnalysis, Normal, Sample
from conjugate.digits import figures, located, short
from conjugate.quantities import QUANTITIES
from plots.figure import Figure, Viewport
from plots.widths import width_figure

from ...link.state import State
from ...wording import HIDDEN, IMPROPER, MISSING, NO_LEAST_N, sd_text, variance_text
from ..html import paragraphs, range_words, unit_of
from ..scene import Answer, Scene


def _least_n(state: State, answer: Answer) -> int | None:
    if state.target_sd is None or not isinstance(answer.analysis, MeanAnalysis):
        return None
    return answer.analysis.least_n(state.target_sd) if answer.analysis.has_worth else None


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    state, answer = scene.state, scene.answer
    if not answer or not (answer.posterior.proper or isinstance(answer.analysis, MeanAnalysis)):
        return None
    like = Sample(n=2, mean=state.inputs.ybar, sd=state.inputs.s or 0)
    needed = _least_n(state, answer)
    return width_figure(answer.analysis, like, state.parameter, state.credible, viewport, needed)


def html(scene: Scene) -> str:
    if not scene.proper_answer:
        return paragraphs(IMPROPER if scene.answer else HIDDEN)
    state, analysis = scene.state, scene.proper_answer.analysis
    next_y, symbol = analysis.posterior_of("next_y"), QUANTITIES[state.parameter].symbol
    digits = state.digits
    ends = range_words(state.credible.of(next_y), "{} to {}", digits)
    sd = f"Its sd {MISSING}" if next_y.sd is None else f"Its sd is <b>{sd_text(next_y, digits)}</b>"
    family, unit = next_y.text(digits), f" {unit_of(state, 'next_y')}".rstrip()
    if "prior_variance" in state.sliders and isinstance(next_y, Normal):
        mean = located(next_y.mean, next_y.sd / 10, digits)
        family = f"N({mean}, {variance_text(next_y, digits)}), by mean and variance"
    lead = (
        f'<b class="next" data-term="next">Next y</b> ~ {family}. {sd}, and its '
        f"{state.credible.title} is {ends}{unit}."
    )
    alike = "" if isinstance(analysis, MeanAnalysis) else " with the same ȳ and s"
    why = (
        f"More data{alike} shrink {symbol}’s interval to nothing. "
        "The next y’s interval stays wide: each y has its own noise σ."
    )
    if "se" in state.sliders:
        why = "Here y is another such estimate, not one individual, and keeps its standard error."
    return f"<div>{paragraphs(lead, why)}</div>"


def parts(scene: Scene) -> dict[str, str]:
    state, answer = scene.state, scene.answer
    needed = _least_n(state, answer) if answer else None
    if answer and state.target_sd is not None and not answer.analysis.has_worth:
        return {"least-n": NO_LEAST_N}
    if needed is None or not answer:
        return {"least-n": ""}
    if needed > 1e13:
        return {"least-n": f"That takes about <b>{figures(float(needed))}</b> observations."}
    if needed == 0:
        return {"least-n": "The prior’s sd is that small already."}
    more, unit = (
        needed - state.inputs.n,
        "such estimate" if "se" in state.sliders else "observation",
    )
    since = f", which is {short(more, 14)} more" if more > 0 else ", and you have enough"
    count = f"<b>{short(needed, 14)}</b> {unit}{'' if needed == 1 else 's'}"
    return {"least-n": f"That takes {count} in all{since if state.inputs.n else ''}."}

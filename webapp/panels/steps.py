"""The data one observation at a time."""

from conjugate.digits import located, short
from conjugate.quantities import QUANTITIES
from plots.figure import Figure, Viewport
from plots.narrowing import narrowing_figure

from ..scene import Scene
from ..text import HIDDEN, paragraphs


def _truth(scene: Scene) -> float | None:
    state = scene.state
    if state.source != "simulated":
        return None
    mean, sd = (state.numbers[name] for name in state.model.truth)
    family = QUANTITIES[state.parameter].spread_family
    return float(sd ** (-2 * family.power)) if family else mean


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    state = scene.state
    if scene.hidden or not scene.stream.n:
        return None
    step, truth = scene.step or 0, _truth(scene)
    return narrowing_figure(
        state.analysis, state.parameter, state.credible, scene.stream, step, truth, viewport
    )


def html(scene: Scene) -> str:
    total, step, newest = scene.stream.n, scene.step or 0, scene.analysis.sample
    if not total:
        return paragraphs("There are no data to step through. Raise n.")
    if step == 0:
        now = f"No data yet: the posterior is the prior. Press Next for the first of {total}."
    else:
        spread = scene.state.noise
        if newest.n == 1:
            now = f"Observation {step} of {total} is <b>{located(newest.mean, spread / 10)}</b>."
        else:
            mean = located(newest.mean, spread / 10)
            now = (
                f"Observations {step - newest.n + 1} to {step} of {total} have mean <b>{mean}</b>."
            )
        if step > newest.n:
            now += f" Its prior is the posterior after {short(step - newest.n, 13)}."
    done = "This is exactly the answer from all the data at once." if step == total else ""
    made_up = ""
    if not scene.data and scene.state.source != "simulated":
        made_up = "These values are made up, to have exactly the summary on the sliders."
    return f"<div>{paragraphs(now, done, HIDDEN * scene.hidden, made_up)}</div>"

"""The data one observation at a time."""

from conjugate.digits import located, short
from conjugate.quantities import QUANTITIES
from plots.figure import Figure, Viewport
from plots.narrowing import narrowing_figure

from ...link.sources import truth_of
from ...link.state import State
from ...wording import HIDDEN
from ..html import paragraphs
from ..scene import Progress, Scene


def _truth(state: State) -> float | None:
    if not state.simulated:
        return None
    mean, sd = truth_of(state)
    family = QUANTITIES[state.parameter].spread_family
    return float(sd ** (-2 * family.power)) if family else mean


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    state = scene.state
    if not scene.answer or not scene.progress or not scene.progress.stream.n:
        return None
    analysis, (stream, seen, _) = scene.answer.analysis, scene.progress
    return narrowing_figure(
        analysis, state.parameter, state.credible, stream, seen, _truth(state), viewport
    )


def html(scene: Scene) -> str:
    assert scene.progress
    stream, seen, _ = scene.progress
    if not stream.n:
        return paragraphs("There are no data to step through. Raise n.")
    sentences = [_newest(scene, scene.progress)]
    if not scene.answer:
        sentences.append(HIDDEN)
    elif seen == stream.n:
        sentences.append("This is exactly the answer from all the data at once.")
    if not scene.column and not scene.state.simulated:
        sentences.append("These values are made up, to have exactly the summary on the sliders.")
    return f"<div>{paragraphs(*sentences)}</div>"


def _newest(scene: Scene, progress: Progress) -> str:
    stream, seen, newest = progress
    if not seen:
        return f"No data yet: the posterior is the prior. Press Next for the first of {stream.n}."
    earlier, mean = seen - newest.n, located(newest.mean, scene.state.noise / 10)
    if newest.n == 1:
        arrived = f"Observation {seen} of {stream.n} is <b>{mean}</b>."
    else:
        arrived = f"Observations {earlier + 1} to {seen} of {stream.n} have mean <b>{mean}</b>."
    if earlier and scene.answer:
        return f"{arrived} Its prior is the posterior after {short(earlier, 13)}."
    return arrived

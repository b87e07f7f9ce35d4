"""The raw data, where they came from, and a prior on their scale."""

from html import escape

from plots.figure import Figure, Viewport
from plots.predictive import Histogram, data_figure

from ...data.datasets import DATASETS
from ...link.sources import stream_of
from ...link.suggestions import offer, seconds_sigma
from ...models.inputs import PRIOR_NAMES
from ...wording import data_line
from ..html import button, edit, paragraphs, settings_text
from ..scene import Scene


def offered(scene: Scene) -> bool:
    return bool(scene.column) or scene.state.simulated


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    next_y = scene.answer.analysis.posterior_of("next_y") if scene.answer else None
    if scene.column and scene.column.detail:
        stream, histogram = scene.column.detail
        scenario = scene.state.scenario
        title = scenario.with_unit(scenario.variable or scene.column.variable, "next_y")
        return data_figure(next_y, histogram, stream.values, title, viewport)
    if scene.state.simulated and scene.state.inputs.n:
        values = stream_of(scene.state).values
        return data_figure(next_y, Histogram.of(values), values, "simulated y", viewport)
    return None


def html(scene: Scene) -> str:
    state, column = scene.state, scene.column
    facts = data_line(state.inputs.sample, column.missing if column else 0)
    origin = "<b>Simulated</b>"
    if column:
        origin = f"<b>{escape(column.name)}</b>, {escape(column.variable)}"
    credit = DATASETS[state.source].credit if state.source in DATASETS else ""
    return f"<div>{paragraphs(origin, facts, credit)}{offer_html(scene)}</div>"


def offer_html(scene: Scene) -> str:
    model, inputs, offered_inputs = scene.state.model, scene.state.inputs, offer(scene.state)
    if not offered_inputs:
        return ""
    present = inputs.named(inputs.keys_for(model.sliders))
    settings = {
        name: value
        for name, value in offered_inputs.named(present).items()
        if value != present[name] or (name in PRIOR_NAMES and not inputs.reference)
    }
    weak = "" if inputs.reference else ", with a weak prior"
    listed = [settings_text(settings)] if settings else []
    if sigma := seconds_sigma(scene.state, offered_inputs):
        listed.append(f"{settings_text({'sigma': sigma})} for the second group")
    use = button("Use these", edit("use_offer"), "primary")
    return (
        f'<div class="offer"><p>The settings are far off the scale of these data. '
        f"On their scale{weak}: {', and '.join(listed)}.</p>{use}</div>"
    )

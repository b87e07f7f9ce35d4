"""The raw data, where they came from, and a prior on their scale."""

from html import escape

from plots.figure import Figure, Viewport
from plots.predictive import Histogram, data_figure

from ..changes import allowed, using
from ..datasets import DATASETS
from ..scene import Scene
from ..text import button, data_line, paragraphs, settings_text

OFF_SCALE = {"mean": 1e-4, "spread": 0.005}  # a mean that merely disagrees is on the scale


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    analysis, data = None if scene.hidden else scene.state.analysis, scene.data
    if data and data.detail:
        stream, histogram = data.detail
        return data_figure(analysis, histogram, stream.values, data.column, viewport)
    if scene.state.source == "simulated" and (values := scene.stream.values).size:
        return data_figure(analysis, Histogram.of(values), values, "simulated y", viewport)
    return None


def html(scene: Scene) -> str:
    state, data = scene.state, scene.data
    facts = data_line(state.sample, data.missing if data else 0)
    origin = f"<b>{escape(data.name)}</b>, {escape(data.column)}" if data else "<b>Simulated</b>"
    credit = DATASETS[state.source].credit if state.source in DATASETS else ""
    return f"<div>{paragraphs(origin, facts, credit)}{offer(scene)}</div>"


def source_line(scene: Scene) -> str:
    source, data = scene.state.source, scene.data
    if data:
        return f"from <b>{escape(data.name)}</b>"
    if source:
        return "<b>simulated</b>" if source == "simulated" else "from a file’s summary"
    return "from the sliders"


def back_to_file(scene: Scene) -> str:
    if not scene.loaded or scene.data is scene.loaded:
        return ""
    return button(f"Use {escape(scene.loaded.name)}", using(scene.loaded.sample), "link")


def offer(scene: Scene) -> str:
    """Shown when real data meet a prior, or a known value, that was meant for other data."""
    state, sample = scene.state, scene.state.sample
    if state.source in (None, "simulated") or not sample.n:
        return ""
    sd = sample.sd or abs(sample.mean) / 10 or 1
    changes = state.model.on_scale(state.numbers, sample.mean, min(max(sd, 1e-29), 1e29))
    if not any(s.tail < OFF_SCALE[s.statistic] for s in state.analysis.surprises()):
        known = {name: changes[name] for name in state.model.known if name in changes and sample.sd}
        changes = changes if known and not state.reference else known
    if all(state.numbers[name] == value for name, value in changes.items()):
        return ""
    weak = "" if state.reference else ", with a weak prior"
    use = button("Use these", allowed(changes), "primary")
    return (
        f'<div class="offer"><p>The settings are far off the scale of these data. '
        f"On their scale{weak}: {settings_text(changes)}.</p>{use}</div>"
    )

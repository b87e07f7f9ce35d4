"""The next observation beside the parameter: one interval shrinks away and the other does not."""

import math

from conjugate import Sample
from conjugate.digits import figures
from conjugate.quantities import QUANTITIES
from plots.figure import Figure, Viewport
from plots.predictive import predictive_figure

from ..scene import Scene
from ..text import HIDDEN, IMPROPER, paragraphs, table

GROWTH = (100, 10_000)


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    if scene.hidden or not scene.posterior.proper:
        return None
    return predictive_figure(scene.state.analysis, scene.state.credible, viewport)


def html(scene: Scene) -> str:
    if scene.hidden or not scene.posterior.proper:
        return paragraphs(HIDDEN if scene.hidden else IMPROPER)
    state, analysis = scene.state, scene.state.analysis
    sample, symbol = analysis.sample, QUANTITIES[state.parameter].symbol
    futures = [analysis, *(analysis.with_data(_repeated(sample, k)) for k in GROWTH if sample.n)]

    def widths(quantity: str) -> list[str]:
        intervals = (state.credible.of(future.posterior_of(quantity)) for future in futures)
        return [figures(high - low if high < math.inf else high) for low, high in intervals]

    titles = [f"{state.credible} width", *(f"{k:,} × the data" for k in GROWTH if sample.n)]
    rows = [("posterior", symbol, widths(state.parameter)), ("next", "Next y", widths("next_y"))]
    interval = state.credible.of(analysis.posterior_of("next_y")).ends()
    return "<div>{}{}{}</div>".format(
        paragraphs(
            f"{state.credible} for the next y: <b>{interval[0]}</b> to <b>{interval[1]}</b>."
        ),
        table(titles, rows),
        paragraphs(f"More data pin {symbol} down, but each new y keeps its own noise σ."),
    )


def _repeated(sample: Sample, times: int) -> Sample:
    """The same values, so many times over."""
    squares = (sample.squares if sample.sd else 0) * times
    return Sample.from_squares(sample.n * times, sample.mean, squares)

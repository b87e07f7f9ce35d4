"""The tabs under the plot. Only the open one is computed."""

from collections.abc import Callable
from typing import NamedTuple

from plots.figure import Figure, Viewport

from ..scene import Scene
from . import ask, data, joint, predict, steps, summary, working


class Panel(NamedTuple):
    title: str
    html: Callable[[Scene], str]
    figure: Callable[[Scene, Viewport], Figure | None] = lambda scene, viewport: None


PANELS = {
    "summary": Panel("Summary", summary.html),
    "working": Panel("Working", working.html),
    "ask": Panel("Ask", ask.html),
    "predict": Panel("Predict", predict.html, predict.figure),
    "steps": Panel("One at a time", steps.html, steps.figure),
    "joint": Panel("Joint", joint.html, joint.figure),
    "data": Panel("Data", data.html, data.figure),
}

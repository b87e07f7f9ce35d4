"""The tabs under the plot. Only the open one is computed.

A tab's own controls, if it has any, are in templates/panels/, under its name.
"""

from collections.abc import Callable
from typing import NamedTuple

from plots.figure import Figure, Viewport

from ..scene import Scene
from . import ask, compare, data, joint, predict, steps, summary, working


class Panel(NamedTuple):
    name: str
    """Links store it, so it never changes."""
    title: str
    html: Callable[[Scene], str]
    figure: Callable[[Scene, Viewport], Figure | None] = lambda scene, viewport: None
    offered: Callable[[Scene], bool] = lambda scene: True
    to_copy: Callable[[Scene], dict[str, str]] = lambda scene: {}
    parts: Callable[[Scene], dict[str, str]] = lambda scene: {}
    """For its own controls."""
    one_group: bool = False
    """Whether it takes only the first of two groups, and so must say so."""
    draws_values: bool = False
    """Whether a drag needs a file's values, and not only its summary."""


PANELS = {
    panel.name: panel
    for panel in (
        Panel("summary", "Summary", summary.html),
        Panel("working", "Working", working.html, to_copy=working.to_copy),
        Panel("ask", "Ask", ask.html, parts=ask.parts),
        Panel(
            "predict", "Predict", predict.html, predict.figure, parts=predict.parts, one_group=True
        ),
        Panel("compare", "Compare", compare.html, compare.figure, parts=compare.parts),
        Panel(
            "steps", "One at a time", steps.html, steps.figure, one_group=True, draws_values=True
        ),
        Panel("joint", "Joint", joint.html, joint.figure, joint.offered, one_group=True),
        Panel(
            "data", "Data", data.html, data.figure, data.offered, one_group=True, draws_values=True
        ),
    )
}


def offered_panels(scene: Scene) -> list[str]:
    return [name for name, panel in PANELS.items() if panel.offered(scene)]


def open_panel(scene: Scene) -> Panel:
    wanted = PANELS.get(scene.state.panel or "")
    return wanted if wanted and wanted.offered(scene) else PANELS["summary"]

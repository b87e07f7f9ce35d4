"""What the page says of two groups."""

from html import escape

from plots.difference import FIRST_IS_ABOVE, Asked, difference_figure
from plots.events import probability_text
from plots.figure import Figure, Viewport

from ..link.keys import SECOND
from ..link.state import State
from .html import button, edit
from .pins import drawn_pins
from .scene import Answer, Scene


def group_labels(state: State) -> tuple[str, str]:
    first, second = map(escape, state.group_names)
    return f'<b class="posterior">{first}</b>', f'<b class="second">{second}</b>'


def whose_sliders(state: State) -> dict[str, str]:
    """The compact view has no headings, so each slider names its group as the plot does."""
    if state.embed is None or not state.second:
        return {}
    first, second = map(escape, state.group_names)
    parts: dict[str, str] = {}
    for name in state.second_sliders:
        parts |= {f"whose-{name}": f"{first}: ", f"whose-{SECOND}.{name}": f"{second}: "}
    return parts


def first_is_above(state: State, answer: Answer) -> str:
    chance = probability_text(answer.of("difference"), FIRST_IS_ABOVE, state.digits)
    return f"P({' &gt; '.join(group_labels(state))}) = <b>{chance}</b>, for their means."


def first_group_only(state: State) -> str:
    """For the top of a tab that takes one group."""
    if not state.second:
        return ""
    swap = "" if state.simulated else button("Swap the groups", edit("swap_groups"), "link")
    return f'<p class="one-group">This is about {group_labels(state)[0]} alone. {swap}</p>'


def difference_plot(
    scene: Scene, answer: Answer, viewport: Viewport, asked: Asked | None = None
) -> Figure:
    state = scene.state
    return difference_figure(
        answer.of("difference"),
        state.credible,
        viewport,
        state.group_names,
        drawn_pins(scene),
        asked,
    )

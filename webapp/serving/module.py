"""The compact view as a Shiny module, for anyone's app."""

from collections.abc import Callable
from typing import Any

from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, reactive, ui
from shiny.types import SilentException

from conjugate import Analysis, Comparison, InputError

from ..link.address import open_address
from ..link.sharing import frame_height
from ..link.writing import write_address
from ..page.document import self_contained
from ..page.reply import Reply, reply_in_stages
from ..page.request import PageRequest, read_request
from ..page.scene import Scene
from ..page.stages import Stages
from ..page.static_files import STATIC_FILES
from .bridge import render_page

OnShow = Analysis[Any] | Comparison


@module.ui
def lab_ui(link: str = "", *, full_app: str | None = None) -> Tag:
    """`link` is what follows the "?" in one of the app's links. Its `embed` names the sliders.

    With `full_app`, the address of a Conjugate Lab, the view links to it.
    """
    state, complaints = open_address(link.rpartition("?")[2])
    if complaints:
        raise InputError("link", f"cannot be used: {' '.join(complaints)}")
    if state.embed is None:
        state = state._replace(embed=",".join(state.all_sliders))
    transport = {"transport.js": STATIC_FILES["shiny-parent.js"]}
    # In a frame, so that neither the app's styles nor ours disturb the other's.
    return ui.tags.iframe(
        srcdoc=self_contained(write_address(state), transport, site=full_app),
        title="Conjugate Lab",
        style=f"width: 100%; height: {frame_height(state)}px; flex: none; border: 0",
        data_input=module.resolve_id("request"),
        data_message=module.resolve_id("page"),
    )


@module.server
def lab_server(input: Inputs, output: Outputs, session: Session) -> Callable[[], OnShow]:
    """Returns the current analysis, or two groups' `Comparison`, as a reactive.

    It changes when a slider is let go, so a slow output of yours never holds up a drag.
    """
    at_rest: reactive.Value[OnShow | None] = reactive.value(None)

    @reactive.calc
    def request() -> PageRequest:
        return read_request(input.request())

    @reactive.calc
    def scene() -> Scene:
        return Scene.of(request().edited_state())

    @render_page
    def page() -> Stages[Reply]:
        answer = scene().answer
        analysis = (answer.beliefs.both or answer.analysis) if answer else None
        with reactive.isolate():
            if not request().dragging and analysis != at_rest():
                at_rest.set(analysis)
        return reply_in_stages(request(), scene())

    @reactive.calc
    def analysis() -> OnShow:
        current = at_rest()
        if current is None:  # not drawn yet, or hidden
            raise SilentException
        return current

    return analysis

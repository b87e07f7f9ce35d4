"""Conjugate Lab. Run it with `conjugate-lab`, `shiny run app.py`, or any host of Shiny apps."""

from shiny import App, Inputs, reactive

from webapp.link.state import State
from webapp.page.reply import Reply, reply_in_stages
from webapp.page.request import PageRequest, read_request
from webapp.page.scene import Scene
from webapp.page.stages import Stages
from webapp.serving.bridge import Visit, lab_page, render_page
from webapp.serving.hall import prepare_for_a_hall


def app_ui(visit: Visit):  # type: ignore[no-untyped-def]  # Shiny's page type is private
    # To add your own: lab_page(visit, ui.input_numeric(...), ui.output_text(...))
    return lab_page(visit)


def server(input: Inputs) -> None:
    @reactive.calc
    def request() -> PageRequest:
        """The page's one input: its last state, and the edits made since."""
        return read_request(input.request())

    @reactive.calc
    def state() -> State:
        return request().edited_state()

    @reactive.calc
    def scene() -> Scene:
        """The analysis. `scene().answer` holds the posterior, unless that is hidden."""
        return Scene.of(state())

    @render_page
    def page() -> Stages[Reply]:
        return reply_in_stages(request(), scene())


app = App(app_ui, server)
prepare_for_a_hall(app)

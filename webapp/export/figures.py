"""A scene's figure as a file."""

import io
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from conjugate import InputError
from plots.figure import Figure, Viewport, Window
from plots.letters import fonts_for, words_in
from plots.pages import PAGES, pages_of
from plots.paper import PAPERS
from plots.svg_file import to_svg_file

from ..fields import Choice, Number
from ..link.keys import TITLE
from ..link.state import State
from ..models import MODELS
from ..page.figures import figure_of, held_window, main_figure
from ..page.request import Held
from ..page.scene import Scene

FIGURE_TYPES = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}
PNG_WIDTH = 2000
PLAIN_NAME = "y"


class Wanted(NamedTuple):
    size: str = "paper"
    plot: str = "main"
    """Or "panel", or "pages" for the main plot built up in three."""
    page: int | None = None
    """One of those. Without it a PDF has them all, and a picture the last."""
    title: str = ""

    @classmethod
    def read(cls, given: Mapping[str, str]) -> Wanted:
        page = given.get("page")
        return cls(
            Choice("size", "", PAPERS).read(given.get("size", "paper")),
            Choice("plot", "", ("main", "panel", "pages")).read(given.get("plot", "main")),
            int(Number("page", "", 1, PAGES, whole=True).read(page)) if page else None,
            " ".join(TITLE.read(given.get("title", "")).split()),
        )


def _figures(state: State, wanted: Wanted, held: Mapping[str, Held]) -> list[Figure]:
    scene = Scene.of(state._replace(hint=False))
    plot = "panel" if wanted.plot == "panel" else "main"
    if wanted.plot == "pages" and scene.future:
        scene = Scene.of(scene.state._replace(panel=None))
    viewport = PAPERS[wanted.size].under(wanted.title)
    window = held_window(scene, plot, held.get(plot))
    figure = figure_of(scene, plot, viewport._replace(held=window))
    if not figure:
        raise InputError("plot", "is empty: the open tab has no figure")
    pages = _pages(scene, figure, viewport) if wanted.plot == "pages" else [figure]
    pages = [pages[wanted.page - 1]] if wanted.page and len(pages) > 1 else pages
    return [replace(page, title=wanted.title) for page in pages]


def _pages(scene: Scene, figure: Figure, viewport: Viewport) -> list[Figure]:
    if not scene.answer:
        raise InputError("last page", "is the posterior, which is hidden: press Reveal first")
    if not scene.state.second or scene.progress:
        return pages_of(figure)
    # Two groups show their likelihoods only until their posteriors come.
    before = Scene.of(scene.state._replace(hide=True, guess=None))
    one, other = figure.axes.window, main_figure(before, viewport).axes.window
    window = Window(
        min(one.left, other.left), max(one.right, other.right), 0, max(one.top, other.top)
    )
    still = viewport._replace(held=window, locked=True, scenario=scene.state.scenario)
    return [*pages_of(main_figure(before, still))[:-1], main_figure(scene, still)]


def plain_svg(state: State, wanted: Wanted, held: Mapping[str, Held]) -> str:
    """For where there is no plotnine."""
    return to_svg_file(_figures(state, wanted, held)[-1], PAPERS[wanted.size])


def _printable(state: State) -> State:
    """Without any name that has letters which no font here has."""

    def kept(text: str) -> str:
        return text if fonts_for(text) else ""

    pins = tuple(pin and pin._replace(name=kept(pin.name)) for pin in state.pins)
    state = state._replace(
        name=kept(state.name), variable=kept(state.variable), unit=kept(state.unit)
    )
    file = state.file
    if file and file.variable != kept(file.variable):
        state = state._replace(file=replace(file, variable=PLAIN_NAME))
    return state._replace(pins=pins, b=state.b and state.b._replace(name=kept(state.b.name)))


def figure_file(state: State, kind: str, wanted: Wanted, held: Mapping[str, Held]) -> bytes:
    """Slow, and not thread-safe: the server runs it in a worker process."""
    import matplotlib
    from plotnine import save_as_pdf_pages

    matplotlib.use("agg")
    if kind != "svg":  # SVG can leave letters to its viewer's fonts
        if not fonts_for(wanted.title):
            raise InputError("title", "has letters that no font here can print; SVG can hold them")
        state = _printable(state)
    paper, figures, file = PAPERS[wanted.size], _figures(state, wanted, held), io.BytesIO()
    settings: Any = {
        "pdf.fonttype": 42,  # embedded as publishers ask
        "svg.fonttype": "path" if fonts_for(words_in(figures[-1])) else "none",
    }
    with matplotlib.rc_context(settings), warnings.catch_warnings(action="ignore"):
        if kind == "pdf" and len(figures) > 1:
            save_as_pdf_pages(map(paper.draw, figures), file, verbose=False, bbox_inches=None)  # type: ignore[arg-type]
        else:
            dpi = round(PNG_WIDTH / paper.inches[0])
            paper.draw(figures[-1]).save(file, format=kind, dpi=dpi, verbose=False)
    return file.getvalue()


def warm_up() -> None:
    """Most of a first figure's time goes on imports and fonts."""
    figure_file(State(MODELS["mean"], MODELS["mean"].defaults), "svg", Wanted(), {})

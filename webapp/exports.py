"""Files to hand in: the figure, the numbers, and scripts that reproduce them."""

import io
import warnings

from conjugate import InputError
from plots.paper import SIZES

from .fields import write_number
from .lessons.formulas import operands
from .lessons.working import as_latex, steps_and_inputs
from .report import as_csv
from .request import Request
from .scene import Scene
from .state import State, read_state
from .templating import TEMPLATES
from .text import HIDDEN
from .view import figure_of, subject_of

FIGURE_TYPES = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}
TEXT_TYPES = {"csv": "text/csv", "py": "text/x-python", "R": "text/plain", "tex": "text/plain"}
PNG_WIDTH = 2000


def figure_file(request: Request, kind: str, size: str = "paper", plot: str = "main") -> bytes:
    """Slow, and not thread-safe: the server runs it in a worker process."""
    import matplotlib

    matplotlib.use("agg")
    scene, paper = Scene(read_state(request.link), request.data), SIZES[size]
    held = request.viewport(plot, subject_of(scene, plot)).held
    if not (figure := figure_of(scene, plot, paper.viewport._replace(held=held))):
        raise InputError("plot", "is empty: the open tab has no figure")
    file = io.BytesIO()
    # Type 42 embeds fonts as publishers ask. A column's name may hold letters that the font lacks.
    with matplotlib.rc_context({"pdf.fonttype": 42}), warnings.catch_warnings(action="ignore"):
        dpi = round(PNG_WIDTH / paper.inches[0])
        paper.draw(figure).save(file, format=kind, dpi=dpi, verbose=False)
    return file.getvalue()


def text_file(request: Request, kind: str) -> str:
    scene = Scene(read_state(request.link), request.data)
    state = scene.state
    if scene.hidden and kind != "tex":
        raise InputError("export", f"is not available. {HIDDEN}")
    if kind == "csv":
        return as_csv(state, scene.data.missing if scene.data else 0)
    if not state.analysis.posterior.proper:
        raise InputError("posterior", "is improper, so there is nothing to work out")
    return as_latex(state, scene.hidden) if kind == "tex" else script(state, kind)


def script(state: State, language: str) -> str:
    """It holds numbers and our own formulas only: no text of the user's."""
    steps, inputs = steps_and_inputs(state)
    marginals = state.model.marginals
    used = {
        name for formula in (*steps.values(), *marginals.values()) for name in operands(formula)
    }
    return TEMPLATES.get_template(f"script.{language}.txt").render(
        summary=state.model.summary + ", with the reference prior" * state.reference,
        inputs={name: write_number(value) for name, value in inputs.items() if name in used},
        steps=steps,
        marginals=marginals,
        families={call.partition("(")[0] for call in marginals.values()},
        credible=state.credible,
    )

"""A scene's numbers as CSV, or as a script."""

from conjugate import InputError

from ..link.state import State
from ..page.scene import Scene
from ..wording import HIDDEN
from .report import as_csv, missing_in
from .scripts import is_proper, script

TEXT_TYPES = {"csv": "text/csv", "py": "text/x-python", "R": "text/plain"}


def text_file(state: State, kind: str) -> str:
    scene = Scene.of(state)
    if not scene.answer:
        raise InputError("export", f"is not available. {HIDDEN}")
    if kind == "csv":
        return as_csv(state, missing_in(scene.column))
    if not is_proper(state):
        raise InputError("posterior", "is improper, so there is nothing to work out")
    return script(state, kind)

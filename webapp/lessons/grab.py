"""A point dragged on the plot becomes changes to the inputs."""

from conjugate import Normal
from conjugate.quantities import QUANTITIES
from plots.figure import Window

from ..changes import allowed
from ..fields import write_number
from ..models.base import tidy, tidy_place
from ..request import Grab
from ..state import Link, State

LOWEST, NEAREST_ZERO = 0.01, 0.002  # shares of the window


def grabbed(state: State, grab: Grab, window: Window) -> Link:
    """An empty value removes its key."""
    role, across, up, _ = grab
    at = window.left + min(max(across, 0), 1) * window.width
    height = min(max(up, LOWEST), 1) * window.top
    parameter, model = state.parameter, state.model
    if QUANTITIES[parameter].spread_family:
        at = max(at, NEAREST_ZERO * window.width)
    if role == "prior":
        return allowed(model.prior_peaking(state.numbers, parameter, at, height))
    if role == "likelihood":
        changes = model.likelihood_peaking(state.analysis, parameter, at, height)
        return allowed(changes) | {"source": ""}
    place = write_number(tidy_place(at, window.width / 3))
    if role == "guess":
        return {"guess": place, "guess_sd": write_number(tidy(Normal.from_peak(at, height).sd))}
    return {"threshold": place}

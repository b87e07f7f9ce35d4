"""The words of Ask's sentence."""

from conjugate.quantities import FUTURE

from ..keys import ABOUT, BESIDE_THE_AXIS, SIDE
from ..state import State
from ..suggestions import with_threshold, with_upper
from .plot import clear_guess
from .view import show


def ask_about(state: State, quantity: str) -> State:
    """μ and the values to come share a scale, so one's threshold serves for another."""
    quantity = ABOUT.read(quantity)
    if (
        quantity not in (*FUTURE, *state.model.unknowns, state.compared)
        or quantity == state.asked_about
    ):
        return state
    if quantity in BESIDE_THE_AXIS:
        side = "above" if state.side == "exactly" else state.side
        asked = state._replace(about=quantity, side=side)
        if not state.hide:
            asked = clear_guess(asked)._replace(
                show=None if "mu" in state.model.unknowns else state.show
            )
    else:
        asked = show(state._replace(about=None), quantity)
    shares_scale = {quantity, state.asked_about} <= {"mu", *FUTURE}
    threshold = state.threshold if shares_scale else None
    return asked._replace(threshold=threshold, suggested=state.suggested and shares_scale)


def ask_whether(state: State, relation: str) -> State:
    if relation == state.relation or not state.asking or (relation == "exactly" and state.about):
        return state
    if relation == "between":
        return with_upper(with_threshold(state))._replace(side="above")
    return state._replace(side=SIDE.read(relation), upper=None)


def toggle_classical(state: State) -> State:
    return state._replace(classical=not state.classical)

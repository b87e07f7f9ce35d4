"""What is done on the plot: dragging its points, pinning and guessing."""

from conjugate import Normal
from conjugate.quantities import QUANTITIES

from ...fields import Number
from ...models.abilities import Grabbable
from ...models.inputs import SLIDERS
from ...models.rounding import tidy, tidy_place
from ..keys import GUESS, GUESS_SD, PIN_NUMBER, THRESHOLD
from ..settling import state_of
from ..state import State
from ..writing import write_briefly
from .boxes import with_inputs
from .comparing import with_pin

LOWEST, NEAREST_ZERO = 0.01, 0.002  # shares of the window
SHARE = Number("share", "", -1e9, 1e9)
EDGE = Number("edge", "", -1e280, 1e280)
SIDE = Number("side", "", 1e-280, 1e280)


def grab(state: State, role: str, across: str, up: str, left: str, width: str, top: str) -> State:
    """A point is dragged to `across` and `up`, as shares of the window that was on show."""
    span = SIDE.read(width)
    at = EDGE.read(left) + min(max(SHARE.read(across), 0), 1) * span
    height = min(max(SHARE.read(up), LOWEST), 1) * SIDE.read(top)
    model, inputs, show = state.model, state.inputs, state.parameter
    if QUANTITIES[state.asked_about if role.endswith("rule") else show].spread_family:
        at = max(at, NEAREST_ZERO * span)
    place = tidy_place(at, span / 3)
    if role == "rule":
        return state._replace(threshold=THRESHOLD.nearest(place), suggested=False)
    if role == "upper-rule":
        upper = None if state.upper is None else THRESHOLD.nearest(place)
        return state._replace(upper=upper, suggested=False)
    if role == "guess":
        sd = GUESS_SD.nearest(tidy(Normal.from_peak(at, height).sd))
        return state._replace(guess=GUESS.nearest(place), guess_sd=sd) if state.hide else state
    if not isinstance(model, Grabbable) or (role == "prior" and inputs.reference):
        return state
    peaking = model.prior_peaking if role == "prior" else model.likelihood_peaking
    if "se" in inputs.notations and role == "likelihood":
        se = SLIDERS["se"].nearest(tidy(Normal.from_peak(at, height).sd))
        moved = inputs._replace(ybar=tidy_place(at, se), sigma=se)
    else:
        moved = peaking(inputs, show, at, height)
    return with_inputs(state._replace(hint=False), moved.within_limits().tidied_since(inputs))


def can_grab(state: State) -> bool:
    """Not if the compact view leaves out a slider that it would move unseen."""
    return isinstance(state.model, Grabbable) and state.sliders_shown == state.all_sliders


def fit(state: State) -> State:
    """The state stays; the reply to this edit fits the axes and the sliders afresh."""
    return state


def can_pin(state: State) -> bool:
    return None in state.pins and not state.hide and not state.stepping


def pin(state: State) -> State:
    """With two groups it is their difference that is kept, and Compare draws that."""
    if not can_pin(state):
        return state
    model, inputs = state.model, state.inputs
    own = model.defaults.with_named(inputs.named(model.sliders))._replace(prior=inputs.prior)
    pinned = State(model, own)
    if state.second and state.b:
        pinned = state_of(
            write_briefly(pinned._replace(b=state.b._replace(name="", source=None, values=None)))
        )
        state = state._replace(panel="compare", compare=None)
    return state if pinned in state.pins else with_pin(state, state.pins.index(None), pinned)


def unpin(state: State, number: str) -> State:
    return with_pin(state, int(PIN_NUMBER.read(number)) - 1, None)


def hide(state: State) -> State:
    """Before any observation there is nothing to guess, so the question is about them all."""
    step = state.inputs.n if state.stepping and not state.step else state.step
    return clear_guess(state)._replace(hide=True, step=step)


def reveal(state: State) -> State:
    return state._replace(hide=False)


def clear_guess(state: State) -> State:
    return state._replace(guess=None, guess_sd=None)

"""Other ways to set the prior, and to write it."""

from ...arithmetic import snapped
from ...fields import Choice
from ...models import MIXTURES, Inputs
from ...models.inputs import PRIOR_NAMES
from ...models.mixed import hedged, unmixed, with_second_hump
from ...models.notations import NOTATIONS
from ..believing import believed_prior
from ..sources import as_estimate, as_observations
from ..state import State
from ..suggestions import offer, with_belief, with_known_from, with_present_belief
from .boxes import with_inputs
from .data import new_sample
from .view import show

NOTATION = Choice("notation", "Notation", NOTATIONS)


def toggle_reference(state: State) -> State:
    prior = "conjugate" if state.inputs.reference else "reference"
    return state._replace(inputs=state.inputs._replace(prior=prior))


def add_hedge(state: State) -> State:
    return _mixed(state, hedged(state.inputs))


def add_hump(state: State) -> State:
    return _mixed(state, with_second_hump(state.inputs))


def _mixed(state: State, inputs: Inputs) -> State:
    if state.model.name not in MIXTURES:
        return state
    return state._replace(inputs=inputs._replace(prior="conjugate"))


def remove_second_part(state: State) -> State:
    return state._replace(inputs=unmixed(state.inputs))


def toggle_belief(state: State) -> State:
    """Only ends that were typed wait for the next time."""
    if not state.belief:
        return with_present_belief(state)
    blank = state._replace(belief=False, belief_mu_low=None, belief_mu_high=None)
    blank = blank._replace(belief_sigma_low=None, belief_sigma_high=None)
    is_untouched = with_belief(with_present_belief(blank)) == state
    return blank if is_untouched else state._replace(belief=False)


def use_belief(state: State) -> State:
    inputs = believed_prior(state)
    return state if isinstance(inputs, str) else state._replace(inputs=inputs, belief=False)


def can_use_posterior(state: State) -> bool:
    """Only the one on show, which must be of all the data. Two groups have no one posterior."""
    is_partial = state.stepping and state.step < state.inputs.n
    return bool(state.inputs.n) and not (state.hide or is_partial or state.second)


def use_posterior(state: State) -> State:
    """The data go, so that they do not count twice."""
    posterior = state.model.analysis(state.inputs).posterior
    if not (can_use_posterior(state) and posterior.proper):
        return state
    inputs = state.model.with_prior(state.inputs, posterior)._replace(n=0)
    prior = inputs.named(name for name in state.model.sliders if name in PRIOR_NAMES)
    inputs = inputs.with_named({name: snapped(value) for name, value in prior.items()})
    if inputs != inputs.within_limits():
        return state
    pins = tuple(_updated(state, pin) if pin and pin.follow else pin for pin in state.pins)
    state = new_sample(state) if state.simulated else state  # or it would draw the same again
    return with_inputs(state._replace(source=None, step=0, spare_n=None, pins=pins), inputs)


def _updated(state: State, pin: State) -> State:
    """Whoever follows the data has seen these too."""
    posterior = pin.model.analysis(state.as_pinned(pin).inputs).posterior
    return (
        pin._replace(inputs=pin.model.with_prior(pin.inputs, posterior).within_limits())
        if posterior.proper
        else pin
    )


def choose_notation(state: State, name: str) -> State:
    """The numbers change, and the belief does not."""
    notation = NOTATIONS[NOTATION.read(name)]
    if notation.of not in state.model.sliders or notation is state.inputs.notation_of(notation.of):
        return state
    if notation.name == "se" and state.source:
        return state
    if notation.of == "sigma":
        state = as_observations(state)
    if notation.name == "se":
        estimate = as_estimate(state)
        return with_inputs(state._replace(spare_n=estimate.spare_n), estimate.inputs)
    state = state._replace(inputs=state.inputs.in_notation(notation))
    if notation.statement.startswith("σ²") and state.parameter == "precision" and not state.asking:
        return show(state, "variance")
    return state


def use_offer(state: State) -> State:
    return with_known_from(state, inputs) if (inputs := offer(state)) else state

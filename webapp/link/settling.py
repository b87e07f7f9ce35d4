"""Fill in all that follows from what a link or an edit gave."""

from ..models import model_for
from .parsing import Link, parse_state
from .sources import following_source
from .state import State
from .suggestions import with_belief, with_threshold


def in_form(state: State) -> State:
    """An edit may have given the prior a second part, or taken that or a group away."""
    model = model_for(state.model.name, state.inputs)
    if model is not state.model:
        state = state._replace(model=model)
    if "se" in state.inputs.notations and state.b and state.b.inputs.n > 1 and state.second:
        estimate = state.b._replace(inputs=state.second.inputs, spare_n=state.b.inputs.n)
        state = state._replace(b=estimate._replace(source=None, values=None))
    if state.about == "difference" and state.compared != "difference":
        state = state._replace(about=None, threshold=None, suggested=False)
    return state


def settled(state: State) -> State:
    state = with_belief(with_threshold(following_source(in_form(state))))
    if state.embed is not None and state.stepping:  # the compact view has no way to step on
        state = state._replace(panel=None)
    if any(pin and pin.source for pin in state.pins):
        pins = (pin and following_source(pin)._replace(source=None) for pin in state.pins)
        return state._replace(pins=tuple(pins))
    return state


def state_of(link: Link) -> State:
    """The state that a link shows, with no word of its problems."""
    return settled(parse_state(link, {}))

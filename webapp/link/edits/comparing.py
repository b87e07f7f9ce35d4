"""A second group, pins that follow the data, and what Compare draws."""

from ...models.rounding import tidy_place
from ..keys import COMPARE, MOST_PINS, PIN_NUMBER, SWEEP
from ..sources import with_s_as_shown
from ..state import Group, Remembered, State


def add_group(state: State) -> State:
    """It starts as the first, but a little apart, so that both can be seen."""
    if state.b or not state.can_compare:
        return state
    inputs = state.inputs
    apart = 2 * state.rough_error
    inputs = inputs._replace(ybar=tidy_place(inputs.ybar - apart, 10 * apart)).within_limits()
    return with_group(state, Group(inputs))


def with_group(state: State, group: Group) -> State:
    asked = state._replace(about="difference", threshold=None, upper=None, side="above")
    return asked._replace(b=group, panel="compare", compare=None, show=None, suggested=False)


def remove_group(state: State) -> State:
    return state._replace(b=None, group="") if state.b else state


def swap_groups(state: State) -> State:
    """The tabs that take one group take the first. Only the first can be simulated."""
    if not state.second or state.simulated:
        return state
    first, other = state.group_names
    named = state._replace(group=first, b=state.b and state.b._replace(name=other))
    # The other models will get these data, and have each group's σ or own prior waiting.
    models = tuple(
        left if left.own_data else Remembered(_with_pins_swapped(left.state))
        for left in state.kept.models
    )
    swapped = _with_pins_swapped(named)._replace(kept=state.kept._replace(models=models))
    return with_s_as_shown(swapped._replace(step=0, spare_s=None, guess=None, guess_sd=None))


def _with_pins_swapped(state: State) -> State:
    if not state.second:
        return state
    return _swapped(state)._replace(pins=tuple(pin and _swapped(pin) for pin in state.pins))


def _swapped(state: State) -> State:
    second = state.second
    if not (second and state.b):
        return state
    first = Group(
        state.inputs, state.group, state.b.own_prior, state.source, state.values, state.spare_n
    )
    state = state._replace(model=second.model, inputs=second.inputs, group=second.group, b=first)
    return state._replace(source=second.source, values=second.values, spare_n=second.spare_n)


def toggle_own_prior(state: State) -> State:
    second = state.second
    if not (second and state.b):
        return state
    own = second.inputs._replace(prior="conjugate")
    return state._replace(b=state.b._replace(inputs=own, own_prior=not state.b.own_prior))


def toggle_following(state: State, number: str) -> State:
    """One that stops following keeps the data as they are now."""
    slot = int(PIN_NUMBER.read(number)) - 1
    if not (pin := state.pins[slot]) or (pin.follow and state.hide):
        return state
    if pin.follow:
        return with_pin(state, slot, state.as_pinned(pin)._replace(follow=False))
    return with_pin(state, slot, pin._replace(follow=True))


def with_pin(state: State, slot: int, pinned: State | None) -> State:
    return state._replace(
        pins=tuple(pinned if k == slot else state.pins[k] for k in range(MOST_PINS))
    )


def choose_comparison(state: State, kind: str) -> State:
    if state.compared == "difference" and state.threshold is None:
        state = state._replace(
            about="difference", side="above" if state.side == "exactly" else state.side
        )
    return state._replace(compare=COMPARE.read(kind))


def choose_sweep(state: State, name: str) -> State:
    return state._replace(sweep=SWEEP.read(name))

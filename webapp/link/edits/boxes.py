"""A number set by hand: typed, dragged or stepped with an arrow key."""

from functools import cache
from typing import Any

from conjugate import InputError

from ...data.simulation import MOST_DRAWS
from ...fields import write_number
from ...models import Inputs
from ..keys import ANSWER_KEYS, BELIEF_KEYS, GROUP, KEYS, NAME, PINS, SECOND
from ..parsing import TOO_MANY_DRAWS
from ..settling import state_of
from ..sliders import next_value
from ..sources import as_entered, with_s_as_shown
from ..state import Refusal, State
from ..stories import (
    IN_DOUBT,
    OURS,
    PROSE,
    as_typed,
    is_ours,
    repeated_in,
    to_edit,
    with_numbers_fixed,
    with_sure_numbers_tied,
)
from .comparing import with_pin

OPTIONAL = ("guess", "guess_sd", "target_sd")
PLACES = ("prior_mean", "mu", "ybar")
FAR_OFF = 3  # sds of one observation
WORDS = ("variable", "unit", "goal", "group")
SETTINGS = ("threshold", "upper", "m", "level", "digits", "seed", "step")
OTHER_NUMBERS = (*OPTIONAL, *BELIEF_KEYS, *SETTINGS)


def enter(state: State, key: str, text: str) -> State:
    """Text that cannot be used changes nothing, and stays in its box with the reason."""
    state = cancel(state, key)
    try:
        return _with_text(state, key, text)
    except InputError as error:
        refusal = Refusal(key, text, error.problem)
        if error.problem.startswith(IN_DOUBT):
            tied = with_sure_numbers_tied(text, state, unsure=repeated_in(text))
            refusal = refusal._replace(tied=tied, earlier=getattr(state, key))
            state = _with_text(state, key, with_numbers_fixed(text))
        refusals = (*state.scratch.refusals, refusal)
        return state._replace(scratch=state.scratch._replace(refusals=refusals))


def cancel(state: State, key: str) -> State:
    if not state.scratch.refusals:
        return state
    if doubt := doubts_of(state).get(key):
        earlier: dict[str, Any] = {key: doubt.earlier}
        state = state._replace(**earlier)
    others = tuple(refusal for refusal in state.scratch.refusals if refusal.key != key)
    return state._replace(scratch=state.scratch._replace(refusals=others))


def doubts_of(state: State) -> dict[str, Refusal]:
    """The prose that waits to be told whether its numbers follow the sliders."""
    return {one.key: one for one in state.scratch.refusals if one.tied and one.key in PROSE}


def drag(state: State, key: str, text: str) -> State:
    """Unlike typing, it leaves the sliders' ranges alone, and our story too."""
    after = enter(state, key, text)
    return after if after.story == state.story else after.with_scenario_of(state)


def nudge(state: State, key: str, direction: str) -> State:
    if key not in state.all_sliders:
        return state
    value = next_value(state, key, 1 if direction == "up" else -1)
    if key == "n" and state.simulated:
        value = min(value, MOST_DRAWS)
    return drag(state, key, write_number(value))


def _with_text(state: State, key: str, text: str) -> State:
    prefix, _, inner = key.rpartition(".")
    if key == f"{SECOND}.{GROUP.name}":
        return state._replace(
            b=state.b and state.b._replace(name=GROUP.read(" ".join(text.split())))
        )
    if inner == NAME.name:
        return _with_name(state, prefix, NAME.read(" ".join(text.split())))
    if prefix == SECOND and inner in state.second_sliders and state.b and state.second:
        second = _with_text(state.second, inner, text)
        values = second.values if second.source else None
        group = state.b._replace(inputs=second.inputs, spare_n=second.spare_n)
        return state._replace(b=group._replace(source=second.source, values=values))
    if key in PROSE:
        text = " ".join(text.split())
        if text == to_edit(getattr(state, key), state):
            return state
        marked: dict[str, Any] = {key: KEYS[key].read(as_typed(key, KEYS[key].read(text), state))}
        return state._replace(**marked)
    if key in WORDS:
        return state._replace(**{key: KEYS[key].read(" ".join(text.split()))})
    if key not in (*state.sliders, *OTHER_NUMBERS, *ANSWER_KEYS):
        return state  # its box has left the page meanwhile
    blank = key in OPTIONAL and not text.strip()
    value: Any = None if blank else KEYS[key].read(text)
    if key in state.sliders:
        if key == "n" and state.simulated:  # the draws settle the rest, in any notation
            if value > MOST_DRAWS:
                raise InputError(key, TOO_MANY_DRAWS)
            return with_inputs(state, state.inputs._replace(n=value))
        inputs = state.inputs.with_written({key: value})
        is_new_estimate = key == "ybar" and "se" in inputs.notations
        state = with_inputs(state, inputs._replace(n=1) if is_new_estimate else inputs)
        return _without_outgrown_story(state) if key in PLACES else state
    if key in ANSWER_KEYS:
        attempt = state.attempt and state.attempt._replace(**{key: value})._replace(check=False)
        return state._replace(attempt=attempt)
    if key == "upper" and state.upper is None:
        return state
    if key in ("threshold", "upper"):
        return state._replace(**{key: value})._replace(suggested=False)
    return state._replace(**{key: value})


def _without_outgrown_story(state: State) -> State:
    """An exercise about weights, typed over our story about sleep, must not come out in hours."""
    if not is_ours(state.story):
        return state
    told = _example(state.story.removeprefix(OURS))
    places = [name for name in PLACES if name in state.model.sliders]
    now, then = state.inputs.named(places), told.inputs.named(places)
    if any(abs(now[name] - then[name]) <= FAR_OFF * told.noise for name in places):
        return state
    state = state._replace(story="")
    return state._replace(variable="", unit="") if state.scenario == told.scenario else state


@cache
def _example(name: str) -> State:
    return state_of({"example": name})


def _with_name(state: State, prefix: str, name: str) -> State:
    if prefix in PINS:
        pin = state.pins[PINS.index(prefix)]
        return with_pin(state, PINS.index(prefix), pin and pin._replace(name=name))
    return state._replace(name=name)


def with_inputs(state: State, inputs: Inputs) -> State:
    """Setting n, ȳ or s by hand leaves the data that they came from. A simulation takes any n."""
    old, state = state.inputs, state._replace(inputs=inputs)
    if state.spare_n and "se" not in inputs.notations and (inputs.n, inputs.s) != (old.n, old.s):
        state = state._replace(spare_n=None)  # they are no longer assumed from an estimate
    if (inputs.ybar, inputs.s) == (old.ybar, old.s) and (inputs.n == old.n or state.simulated):
        return state
    return as_entered(with_s_as_shown(state._replace(source=None)))

"""Where the data come from."""

from ...data.simulation import MOST_DRAWS
from ..keys import DATASET
from ..settling import state_of
from ..sources import as_observations, with_data_of, with_s_as_shown
from ..state import Group, State
from .comparing import remove_group, with_group
from .models import carrying_data, close_practice, sharing_data
from .scenario import named_after


def use_file(state: State) -> State:
    state = _afresh(return_to_file(state))
    return with_group(state, state.b) if state.b else state


def return_to_file(state: State) -> State:
    if not state.file:
        return state
    heading = state.file.variable
    sample, groups, state = state.file.sample, state.file.groups, as_observations(state)
    inputs, state = state.inputs.with_sample(sample), named_after(state, heading)
    if not groups:
        # One that was typed beside one's own data stays, as when their file is read again.
        is_typed = state.b and not state.b.source and state.has_own_data
        state = state if is_typed else remove_group(state)
    else:
        second = (state.b or Group(inputs))._replace(name=groups.second, source="file", values=None)
        second = second._replace(inputs=second.inputs.with_sample(groups.second_sample))
        state = state._replace(group=groups.first, b=second)
    return _from_source(state._replace(inputs=inputs), "file")


def use_dataset(state: State, name: str) -> State:
    name = DATASET.read(name)
    state = remove_group(state).with_scenario_of(state_of({"example": name}))
    return _afresh(_from_source(state, name))


def _from_source(state: State, source: str) -> State:
    return sharing_data(state)._replace(source=source, step=0, spare_s=None)


def _afresh(state: State) -> State:
    """New data are shown first, and end the questions that were asked of the old."""
    return close_practice(state)._replace(
        panel="data", guess=None, guess_sd=None, threshold=None, suggested=False
    )


def toggle_simulation(state: State) -> State:
    """Turning it off brings back the data from before."""
    if not state.simulated:
        state = as_observations(state)
        before = with_data_of(State(state.model, state.inputs), state)
        state = _from_source(state, "simulated")
        inputs = state.inputs._replace(n=min(state.inputs.n, MOST_DRAWS))
        return state._replace(inputs=inputs, kept=state.kept._replace(before_simulating=before))
    if not state.kept.before_simulating:
        return with_s_as_shown(state._replace(source=None))
    returned = carrying_data(state, state.kept.before_simulating)
    truth = returned.inputs._replace(true_mean=state.inputs.true_mean, true_sd=state.inputs.true_sd)
    kept = state.kept._replace(before_simulating=None)
    return returned._replace(inputs=truth, seed=state.seed, kept=kept)


def new_sample(state: State) -> State:
    return state._replace(seed=(state.seed + 1) % 2**32)

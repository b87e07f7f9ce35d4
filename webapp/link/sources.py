"""The observations behind a state's n, ȳ and s."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from conjugate.stream import Stream

from ..arithmetic import snapped
from ..data import simulation
from ..data.column import Column
from ..data.datasets import DATASETS
from ..models import Inputs
from ..models.notations import NOTATIONS
from .state import State


def column_in_use(state: State) -> Column | None:
    """The real values, if we have them."""
    if state.source in DATASETS:
        return DATASETS[state.source].column
    if state.source == "values" and state.values:
        return _listed(state.values)
    return file_column(state)


def file_column(state: State) -> Column | None:
    """The file, or its second group, if the data on show came from that."""
    if not state.file or not state.has_own_data:
        return None
    ours = state.inputs.sample
    for column in filter(None, (state.file, state.file.swapped)):
        its = column.sample
        # An s that has been written as s² may differ in its last digits.
        is_same_sd = math.isclose(ours.sd or 0, its.sd or 0, rel_tol=1e-13)
        if is_same_sd and (ours.n, ours.mean) == (its.n, its.mean):
            return column
    return None


@lru_cache(maxsize=64)
def _listed(values: str) -> Column:
    return Column.of(np.array(values.split(","), float), "the link’s values", "y")


def as_estimate(state: State) -> State:
    """The observations as one estimate with its standard error, if that is within the limits."""
    inputs = state.inputs.in_notation(NOTATIONS["se"])
    estimate = inputs._replace(n=min(inputs.n, 1), s=None, sigma=inputs.named(["se"])["se"])
    if estimate != estimate.within_limits():
        return state
    return state._replace(inputs=estimate, spare_n=inputs.n if inputs.n > 1 else None)


def as_observations(state: State) -> State:
    """An estimate with its standard error goes back to being n observations."""
    if "se" not in state.inputs.notations:
        return state
    second = state.b and state.b._replace(
        inputs=_spread_over(state.b.inputs, state.b.spare_n), spare_n=None
    )
    return state._replace(inputs=_spread_over(state.inputs, state.spare_n), spare_n=None, b=second)


def _spread_over(estimate: Inputs, n: int | None) -> Inputs:
    inputs = estimate._replace(
        n=(n or 1) * estimate.n, sigma=snapped(estimate.sigma * math.sqrt(n or 1))
    )
    return inputs.within_limits().in_notation(NOTATIONS["sigma"])


def truth_of(state: State) -> tuple[float, float]:
    """The mean and sd that simulated data are drawn from."""
    mean, sd = state.inputs.named(state.model.truth).values()
    return mean, sd


def stream_of(state: State) -> Stream:
    """The values in order: real, simulated, or else made up to match the sliders."""
    column = column_in_use(state)
    if column and column.detail:
        return column.detail[0]
    if state.simulated:
        n = min(state.inputs.n, simulation.MOST_DRAWS)  # a pulled peak may ask for more
        return simulation.simulated(state.seed, n, *truth_of(state))
    return simulation.matching(replace(state.inputs.sample, sd=state.noise), state.seed)


def following_source(state: State) -> State:
    """Listed, built-in and simulated data settle n, ȳ and s."""
    if not (state.source or state.values):
        return state
    state = as_observations(state)
    if (state.source == "values") != bool(state.values):
        state = state._replace(
            values=None, source=None if state.source == "values" else state.source
        )
    inputs = state.inputs
    if state.source != "file" and (column := column_in_use(state)):
        return state._replace(inputs=inputs.with_sample(column.sample))
    if not state.simulated:
        return state
    start = zip(state.model.truth, (inputs.ybar, inputs.s or 1), strict=True)
    missing = {name: value for name, value in start if getattr(inputs, name) is None}
    if missing:
        state = state._replace(inputs=inputs.with_named(missing).within_limits())
    return state._replace(inputs=state.inputs.with_sample(stream_of(state).up_to(inputs.n)))


def with_data_of(state: State, other: State) -> State:
    """The other's data, as they are. A second group is left to the caller."""
    given = other.inputs
    inputs = state.inputs._replace(
        n=given.n, ybar=given.ybar, s=given.s, true_mean=given.true_mean, true_sd=given.true_sd
    )
    return state._replace(
        inputs=inputs,
        source=other.source,
        values=other.values,
        seed=other.seed,
        step=other.step,
        spare_s=other.spare_s,
        entered=other.entered,
    )


def with_default_data(state: State) -> State:
    return with_data_of(state, State(state.model, state.model.defaults, step=state.step))


def as_entered(state: State) -> State:
    """These data are the user's, even if they happen to be the model's defaults."""
    inputs, defaults = state.inputs, state.model.defaults
    alike = (inputs.n, inputs.ybar, inputs.s) == (defaults.n, defaults.ybar, defaults.s)
    return state if alike == state.entered else state._replace(entered=alike)


def with_s_as_shown(state: State) -> State:
    """An s that comes from no data counts only where its slider shows. Elsewhere it waits."""
    inputs = state.inputs
    if "s" in state.model.sliders:
        s = state.spare_s if inputs.s is None else inputs.s
        return state._replace(inputs=inputs._replace(s=s), spare_s=None)
    if inputs.s is None or state.source:
        return state
    return state._replace(inputs=inputs._replace(s=None), spare_s=inputs.s)

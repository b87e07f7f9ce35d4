"""What a state says about any quantity, with one group or two."""

from conjugate import Comparison, Distribution

from .state import State


def comparison_of(state: State) -> Comparison | None:
    second = state.second
    return second and Comparison(
        state.model.analysis(state.inputs), second.model.analysis(second.inputs)
    )


def prior_of(state: State, quantity: str) -> Distribution:
    if quantity == "difference" and (both := comparison_of(state)):
        return both.prior_difference
    return state.model.analysis(state.inputs).prior_of(quantity, state.m)


def posterior_of(state: State, quantity: str) -> Distribution:
    if quantity == "difference" and (both := comparison_of(state)):
        return both.difference
    return state.model.analysis(state.inputs).posterior_of(quantity, state.m)

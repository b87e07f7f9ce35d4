"""What a state says about any quantity, with one group or two."""

from typing import Any, NamedTuple

from conjugate import Analysis, Comparison, Distribution

from .state import State


class Beliefs(NamedTuple):
    """The difference is of both groups. Every other quantity is the first group's."""

    analysis: Analysis[Any]
    both: Comparison | None
    m: int
    """How many values "next_mean" is the mean of."""

    @classmethod
    def of(cls, state: State) -> Beliefs:
        first, second = state.model.analysis(state.inputs), state.second
        both = Comparison(first, second.model.analysis(second.inputs)) if second else None
        return cls(first, both, state.m)

    def prior_of(self, quantity: str) -> Distribution:
        if self.both and quantity == "difference":
            return self.both.prior_difference
        return self.analysis.prior_of(quantity, self.m)

    def posterior_of(self, quantity: str) -> Distribution:
        if self.both and quantity == "difference":
            return self.both.difference
        return self.analysis.posterior_of(quantity, self.m)

"""What the app needs to draw a model. Panels ask these questions, never the model's name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from conjugate import Analysis

from .inputs import PRIOR_NAMES, Inputs


class Term(NamedTuple):
    """A column of the Summary: one of the prior's inputs, and what the posterior has for it."""

    key: str
    from_data: float | None = None
    """What the data add to it, if they do add."""


class Model(ABC):
    name: ClassVar[str]
    tab: ClassVar[str]
    summary: ClassVar[str]
    sliders: ClassVar[tuple[str, ...]]
    """The `Inputs` that it reads."""
    defaults: ClassVar[Inputs]
    """For those that a link leaves out. Stored links rely on these."""
    unknowns: ClassVar[tuple[str, ...]]
    """The quantities that can be on the axis."""
    known: ClassVar[tuple[str, ...]] = ()
    truth: ClassVar[tuple[str, str]]
    """The inputs that hold the mean and sd of simulated data."""

    steps: ClassVar[Mapping[str, str]]
    """The update as it is written on the board, in syntax common to Python and R."""
    reference_steps: ClassVar[Mapping[str, str]]
    key: ClassVar[str]
    """What the symbols in the steps mean."""
    marginals: ClassVar[Mapping[str, str]]
    """Each quantity's posterior, as a call to a function of the exported scripts."""
    next_mean: ClassVar[str]
    """Likewise for the mean of `m` more observations."""

    @abstractmethod
    def analysis(self, inputs: Inputs) -> Analysis[Any]: ...

    @abstractmethod
    def prior_statements(self, inputs: Inputs, digits: int = 4) -> list[str]:
        """In symbols, and in the chosen notation."""

    @abstractmethod
    def data_statement(self, inputs: Inputs) -> str: ...

    @abstractmethod
    def terms(self, inputs: Inputs, analysis: Analysis[Any], parameter: str) -> list[Term]: ...

    def steps_for(self, inputs: Inputs) -> Mapping[str, str]:
        return self.reference_steps if inputs.reference else self.steps

    def with_prior(self, inputs: Inputs, belief: Any) -> Inputs:
        """The belief's `mean` is `prior_mean`, and so on."""
        names = [name for name in self.sliders if name in PRIOR_NAMES]
        values = {name: getattr(belief, name.removeprefix("prior_")) for name in names}
        return inputs._replace(prior="conjugate", **values)

    def on_scale(self, inputs: Inputs, mean: float, sd: float) -> Inputs:
        """With a weak prior, and known values, that suit data of this mean and sd."""
        return inputs

"""What the app needs to know about a model. Panels ask these questions, never the model's name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, NamedTuple

from conjugate import Analysis, Interval, Sample
from conjugate.digits import magnitude, short

Values = Mapping[str, float]
Changes = dict[str, float]
Between = Callable[[float, float, int], float]
"""Draws a number between two others, rounded to so many decimals."""


class Column(NamedTuple):
    """One parameter of the update, as the Summary shows it."""

    title: str
    prior: float
    from_data: float
    posterior: float
    text: Callable[[float], str] = partial(short, digits=5)


class Slip(NamedTuple):
    """A common mistake: what to say, and the steps it does differently."""

    diagnosis: str
    steps: Mapping[str, str]


class Setting(NamedTuple):
    """What a practice problem measures."""

    things: str
    unit: str
    centre: float
    sd: float


class Model(ABC):
    name: ClassVar[str]
    tab: ClassVar[str]
    summary: ClassVar[str]
    defaults: ClassVar[Values]
    """Every input, and its value when a link leaves it out. Stored links rely on these."""
    parameters: ClassVar[tuple[str, ...]]
    known: ClassVar[tuple[str, ...]] = ()
    truth: ClassVar[tuple[str, str]]
    """The inputs that hold the mean and sd of simulated data."""
    beliefs: ClassVar[tuple[str, ...]]
    """The quantities whose intervals set the prior."""
    panels: ClassVar[tuple[str, ...]] = ()
    """Panels that only this model has."""

    steps: ClassVar[Mapping[str, str]]
    """The update as it is written on the board, in syntax common to Python and R."""
    reference_steps: ClassVar[Mapping[str, str]]
    key: ClassVar[str]
    """What the symbols in the steps mean."""
    marginals: ClassVar[Mapping[str, str]]
    """Each quantity's posterior, as a call to a function of the exported scripts."""
    asked: ClassVar[Mapping[str, str]]
    """The steps that a practice problem asks for, and their labels."""
    slips: ClassVar[tuple[Slip, ...]]

    @abstractmethod
    def analysis(self, values: Values, reference: bool, sample: Sample) -> Analysis[Any]: ...

    @abstractmethod
    def statements(self, values: Values, reference: bool) -> tuple[str, str]:
        """The prior and the data's distribution, in symbols."""

    @abstractmethod
    def columns(self, analysis: Analysis[Any]) -> list[Column]: ...

    @abstractmethod
    def prior_peaking(self, values: Values, parameter: str, at: float, height: float) -> Changes:
        """The inputs that put the prior's peak at a point."""

    @abstractmethod
    def likelihood_peaking(
        self, analysis: Analysis[Any], parameter: str, at: float, height: float
    ) -> Changes: ...

    @abstractmethod
    def prior_believing(self, intervals: Mapping[str, Interval], level: float) -> Changes: ...

    @abstractmethod
    def on_scale(self, values: Values, mean: float, sd: float) -> Changes:
        """A weak prior, and known values, that suit data with this mean and sd."""

    @abstractmethod
    def problem(self, setting: Setting, between: Between) -> tuple[Changes, str]:
        """Inputs for a practice problem, and the sentences that state its prior and known value."""


def tidy(value: float, figures: int = 3) -> float:
    return float(f"{value:.{figures}g}")


def tidy_place(value: float, spread: float) -> float:
    """Rounded at the third figure of `spread`."""
    return round(value, 2 - magnitude(spread)) + 0.0

"""What a model may add once it draws. The page offers each only where the model has it."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

from conjugate import Interval

from .base import Model
from .inputs import Inputs

Between = Callable[[float, float, int], float]
"""Draws a number between two others, rounded to so many decimals."""


class Grabbable(Model):
    """Its curves can be dragged by their peaks. Each method puts one peak at a point."""

    @abstractmethod
    def prior_peaking(self, inputs: Inputs, show: str, at: float, height: float) -> Inputs: ...

    @abstractmethod
    def likelihood_peaking(self, inputs: Inputs, show: str, at: float, height: float) -> Inputs: ...


class Believable(Model):
    """Its prior can be set from intervals."""

    beliefs: ClassVar[tuple[str, ...]]
    """The quantities whose intervals set the prior."""

    @abstractmethod
    def prior_believing(
        self, inputs: Inputs, intervals: Mapping[str, Interval], level: float
    ) -> Inputs: ...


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

    @property
    def opening(self) -> str:
        return f"{self.things}, in {self.unit}."


class Practisable(Model):
    """It has practice problems."""

    asked: ClassVar[Mapping[str, str]]
    """The steps that a problem asks for, and their labels."""
    slips: ClassVar[tuple[Slip, ...]]
    """Each problem is drawn so that these stand apart. To change them changes every problem."""
    rarer_slips: ClassVar[tuple[Slip, ...]] = ()
    """These are named too, but have no say in the draw. Add new ones here."""

    @abstractmethod
    def problem(self, setting: Setting, between: Between) -> Inputs:
        """A problem's prior and known value."""

    @abstractmethod
    def stated(self, inputs: Inputs, unit: str) -> str:
        """The sentences that give those, in the inputs' notation."""

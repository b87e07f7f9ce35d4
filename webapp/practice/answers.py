"""What a problem asks for."""

from typing import NamedTuple

from ..models import Inputs

SLACK = 0.005  # for rounding along the way
SLACK_IN_SPREADS = 0.04
LETTERS = "ABCD"
Slips = tuple[tuple[float, str], ...]
"""What each gives, and its diagnosis."""


class Answer(NamedTuple):
    label: str
    right: float
    slips: Slips
    rarer_slips: Slips = ()
    """These may lie as near as they like to the right answer."""
    spread: float | None = None
    """What an error is to be judged against, if that is not the answer's own size."""
    how: str = ""
    """For the worked solution, where the update alone does not show it."""
    is_a_count: bool = False
    """Of observations, or of their halves."""

    @property
    def every_slip(self) -> Slips:
        return self.slips + self.rarer_slips

    def slack(self, value: float) -> float:
        return SLACK * abs(value) if self.spread is None else SLACK_IN_SPREADS * self.spread


class Selection(NamedTuple):
    """A question with one right option."""

    label: str
    options: tuple[tuple[str, str], ...]
    """Each with its diagnosis. The right one has none."""
    how: str = ""

    @property
    def right(self) -> str:
        return LETTERS[[diagnosis for _, diagnosis in self.options].index("")]


class Problem(NamedTuple):
    inputs: Inputs
    story: str
    answers: tuple[Answer | Selection, ...]

"""What a problem asks for."""

from typing import NamedTuple

from ..models import Inputs

SLACK = 0.005  # for rounding along the way
SLACK_IN_SPREADS = 0.04
LETTERS = "ABCD"
Slips = tuple[tuple[float, str], ...]
"""What each gives, and its diagnosis."""


class Subject(NamedTuple):
    """What a question is about, so that the explorer can show it."""

    quantity: str
    level: float | None = None
    threshold: float | None = None
    side: str = "above"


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
    given: str = ""
    """The distribution that `how` starts from. Several answers may share it."""
    carried: float | None = None
    """What comes of going on from a posterior that was rounded to three figures."""
    subject: Subject | None = None

    @property
    def is_a_probability(self) -> bool:
        return self.subject is not None and self.subject.threshold is not None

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

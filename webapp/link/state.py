"""Everything that the page knows, as one value that never changes. An edit makes another."""

import math
from typing import NamedTuple

from conjugate import Interval
from plots.update import Credible

from ..data.column import Column
from ..models import Inputs, Model, model_for
from ..models.inputs import PRIOR_NAMES
from .keys import MOST_PINS, SECOND


class Attempt(NamedTuple):
    """A practice problem, with the answers that were given to it."""

    practice: str
    """Its model."""
    problem: int = 1
    answer1: str = ""
    answer2: str = ""
    answer3: str = ""
    check: bool = False
    solution: bool = False

    @property
    def answers(self) -> tuple[str, ...]:
        return self.answer1, self.answer2, self.answer3


class Group(NamedTuple):
    """A second group."""

    inputs: Inputs
    name: str = ""
    own_prior: bool = False
    """If not, only the data in `inputs` count."""


class Remembered(NamedTuple):
    """A model as it was left."""

    state: "State"
    own_data: bool = False
    """Whether its link gave it data apart from the page's."""


class Kept(NamedTuple):
    """What the link holds that is not on show."""

    models: tuple[Remembered, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    """The latest first."""
    slides: tuple["State", ...] = ()
    before_simulating: "State | None" = None


class Refusal(NamedTuple):
    """Text that was entered in a box and could not be used."""

    key: str
    text: str
    problem: str


class Scratch(NamedTuple):
    """What this tab remembers, and no link does."""

    refusals: tuple[Refusal, ...] = ()
    removed_slide: "State | None" = None


class State(NamedTuple):
    """docs/links.md gives the meaning of each field that is a link's key."""

    model: Model
    inputs: Inputs

    # The data belong to the page, with n, ȳ, s and the truth in `inputs`.
    source: str | None = None
    values: str | None = None
    seed: int = 1
    step: int = 0
    spare_s: float | None = None
    entered: bool = False
    """Set only for data that equal the model's defaults, yet were entered on purpose."""
    file: Column | None = None
    """The file that this tab holds, whether or not it is in use."""

    b: Group | None = None
    name: str = ""
    """Of the first group, of a pin, or of the person whose prior is on the sliders."""

    # Each model has its own.
    show: str | None = None
    pins: tuple["State | None", ...] = (None,) * MOST_PINS
    follow: bool = False
    """Whether a pin takes the page's data in place of its own."""
    compare: str | None = None
    sweep: str | None = None
    threshold: float | None = None
    suggested: bool = False
    """Whether we chose the threshold, and so may choose again."""
    upper: float | None = None
    side: str = "above"
    about: str | None = None
    """One of `BESIDE_THE_AXIS`, or None for the quantity on the axis."""
    m: int = 10
    classical: bool = False
    target_sd: float | None = None
    spare_n: int | None = None
    """The n that a standard error was made from."""
    guess: float | None = None
    guess_sd: float | None = None
    belief: bool = False
    belief_level: float = 0.95
    belief_mu_low: float | None = None
    belief_mu_high: float | None = None
    belief_sigma_low: float | None = None
    belief_sigma_high: float | None = None

    # These stay as they are when the model is switched.
    level: float = 0.95
    interval: str = "equal-tailed"
    panel: str | None = None
    hide: bool = False
    present: bool = False
    slide: int | None = None
    title: str = ""
    embed: str | None = None
    attempt: Attempt | None = None
    """The practice problem, if Practice is open."""
    kept: Kept = Kept()
    scratch: Scratch = Scratch()

    @property
    def parameter(self) -> str:
        """The quantity on the main plot's axis."""
        return self.show or self.model.unknowns[0]

    @property
    def credible(self) -> Credible:
        return Credible(self.level, hdi=self.interval == "hdi")

    @property
    def simulated(self) -> bool:
        return self.source == "simulated"

    @property
    def stepping(self) -> bool:
        """Whether `step` applies."""
        return self.panel == "steps"

    @property
    def asking(self) -> bool:
        """Whether `threshold` applies."""
        return self.panel == "ask"

    @property
    def needs_threshold(self) -> bool:
        return self.asking or (self.panel == "compare" and self.compare == "probability")

    @property
    def can_compare(self) -> bool:
        return "mu" in self.model.unknowns

    @property
    def second(self) -> "State | None":
        """The second group as a state of its own, if there is one and this model can use it."""
        if not (self.b and self.can_compare):
            return None
        own, name, own_prior = self.b
        inputs = own if own_prior else self.inputs.with_data_of(own)
        inputs = inputs._replace(notations=self.inputs.notations, true_mean=None, true_sd=None)
        if "se" in inputs.notations:
            inputs = inputs._replace(n=min(inputs.n, 1), sigma=inputs.named(["se"])["se"])
        return State(model_for(self.model.name, inputs), inputs, name=name)

    @property
    def group_names(self) -> tuple[str, str]:
        return self.name or "First", (self.b and self.b.name) or "Second"

    @property
    def compared(self) -> str:
        """The quantity that Compare is about."""
        return "difference" if self.b and self.can_compare else self.parameter

    def as_pinned(self, pin: "State") -> "State":
        """The pin with the data that it now has."""
        if not pin.follow:
            return pin
        return pin._replace(inputs=pin.inputs.with_data_of(self.inputs), b=self.b)

    @property
    def asked_about(self) -> str:
        return self.about or self.parameter

    @property
    def relation(self) -> str:
        """above, below, between or exactly."""
        return self.side if self.upper is None else "between"

    @property
    def event(self) -> Interval:
        """What Ask asks the probability of. Its two ends may have been typed in either order."""
        assert self.threshold is not None
        c = self.threshold
        ends = {"above": math.inf, "below": -math.inf, "exactly": c}
        return Interval(*sorted((c, ends[self.side] if self.upper is None else self.upper)))

    @property
    def sliders(self) -> tuple[str, ...]:
        """The inputs in play, in their notations."""
        own = self.model.sliders
        return self.inputs.keys_for((*own, *self.model.truth) if self.simulated else own)

    @property
    def second_sliders(self) -> tuple[str, ...]:
        """Without their prefix."""
        second = self.second
        if not (second and self.b):
            return ()
        has_prior = self.b.own_prior and not second.inputs.reference
        return tuple(name for name in second.sliders if has_prior or name not in PRIOR_NAMES)

    @property
    def all_sliders(self) -> tuple[str, ...]:
        return (*self.sliders, *(f"{SECOND}.{name}" for name in self.second_sliders))

    @property
    def sliders_shown(self) -> tuple[str, ...]:
        """The compact view shows only those that it names."""
        if self.embed is None:
            return self.all_sliders
        named = self.inputs.keys_for(tuple(self.embed.split(",")))
        return tuple(name for name in self.all_sliders if name in named)

    @property
    def noise(self) -> float:
        """The sd of one observation, as far as the inputs tell it; 0 if they do not."""
        if self.inputs.n > 1 and self.inputs.s:
            return self.inputs.s
        return self.inputs.sigma if "sigma" in self.model.known else 0

    def on_show(self) -> "State":
        """Only the part that makes the picture."""
        return self._replace(file=None, kept=Kept(), scratch=Scratch())

    def with_page_of(self, other: "State") -> "State":
        """This model and these data, on the other's page."""
        return self._replace(
            file=other.file,
            level=other.level,
            interval=other.interval,
            panel=other.panel,
            hide=other.hide,
            present=other.present,
            slide=other.slide,
            title=other.title,
            embed=other.embed,
            attempt=other.attempt,
            kept=other.kept,
            scratch=other.scratch,
        )

"""Everything that the page knows, as one value that never changes. An edit makes another."""

import math
from functools import lru_cache
from typing import NamedTuple

from conjugate import Interval
from conjugate.quantities import FUTURE
from plots.scenario import Scenario
from plots.update import Credible

from ..data.column import Column
from ..maths.noise import noise, rough_error
from ..models import Inputs, Model, model_for
from ..models.inputs import PRIOR_NAMES
from ..practice.answers import Problem
from ..practice.problems import draw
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
    topic: str | None = None
    record: str = ""
    """How this model's problems have gone: see practice/tally.py."""

    @property
    def answers(self) -> tuple[str, ...]:
        return self.answer1, self.answer2, self.answer3

    @property
    def drawn(self) -> Problem:
        return draw(self.practice, self.problem, self.topic)

    @property
    def key(self) -> str:
        """Its name in `record`."""
        return f"{self.topic or ''}{self.problem}"


class Group(NamedTuple):
    """A second group."""

    inputs: Inputs
    name: str = ""
    own_prior: bool = False
    """If not, only the data in `inputs` count."""
    source: str | None = None
    values: str | None = None
    spare_n: int | None = None


class Remembered(NamedTuple):
    """A model as it was left."""

    state: State
    own_data: bool = False
    """Whether its link gave it data apart from the page's."""


class Kept(NamedTuple):
    """What the link holds that is not on show."""

    models: tuple[Remembered, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    """The latest first."""
    slides: tuple[State, ...] = ()
    before_simulating: State | None = None
    before_learning: State | None = None


class Refusal(NamedTuple):
    """Text that was entered in a box and could not be used."""

    key: str
    text: str
    problem: str
    tied: str = ""
    """For prose whose numbers are in doubt: as it would be if they followed their sliders."""
    earlier: str = ""
    """What such prose replaced. It is in use meanwhile, or a reload would lose it."""


class Change(NamedTuple):
    """Enough to undo one change to the slides."""

    what: str
    place: int
    before: State


class Scratch(NamedTuple):
    """What this tab remembers, and no link does."""

    refusals: tuple[Refusal, ...] = ()
    changes: tuple[Change, ...] = ()
    """To the slides, the latest last."""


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
    group: str = ""
    """The first group's name."""

    # Each model has its own.
    show: str | None = None
    pins: tuple[State | None, ...] = (None,) * MOST_PINS
    name: str = ""
    """Of whoever holds this prior."""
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
    """The n behind an estimate: the one that it was made from, or that another model assumes."""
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
    digits: int = 3
    """The fewest significant figures in an answer."""
    panel: str | None = None
    hide: bool = False
    present: bool = False
    slide: int | None = None
    spare_slide: int | None = None
    """The place in the deck that is not open."""
    learn: bool = False
    no_sidebar: bool = False
    variable: str = ""
    unit: str = ""
    story: str = ""
    editing: bool = False
    hint: bool = False
    # A slide's own, which count only while presenting.
    title: str = ""
    note: str = ""
    goal: str = ""
    lesson: str = ""
    only: str | None = None
    up_to: str | None = None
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
    def scenario(self) -> Scenario:
        return Scenario(self.variable, self.unit)

    @property
    def last_curve(self) -> str | None:
        """On a slide that has not come to the posterior yet."""
        return self.up_to if self.present else None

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
    def has_own_data(self) -> bool:
        return self.source in ("file", "values")

    @property
    def assumes_n(self) -> bool:
        """Whether n and s only stand in for an estimate's standard error."""
        return self.spare_n == self.inputs.n and "se" not in self.inputs.notations

    @property
    def second(self) -> State | None:
        """The second group as a state of its own, if there is one and this model can use it."""
        if not (self.b and self.can_compare):
            return None
        return _as_state(self.b, self.model.name, self.inputs)

    @property
    def group_names(self) -> tuple[str, str]:
        return self.group or "First", (self.b and self.b.name) or "Second"

    @property
    def compared(self) -> str:
        """The quantity that Compare is about."""
        return "difference" if self.b and self.can_compare else self.parameter

    def as_pinned(self, pin: State) -> State:
        """The pin with the data that it now has."""
        if not pin.follow:
            return pin
        second = self.b and self.b._replace(own_prior=False)
        if second and pin.b and pin.b.own_prior:
            second = second._replace(
                inputs=pin.b.inputs.with_data_of(second.inputs), own_prior=True
            )
        return pin._replace(inputs=pin.inputs.with_data_of(self.inputs), b=second)

    @property
    def asked_about(self) -> str:
        return self.about or self.parameter

    @property
    def asks_of_the_future(self) -> bool:
        """Then there is no Bayes factor, which weighs hypotheses and not outcomes."""
        return self.about in FUTURE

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
        """The compact view, or a slide, may show only those that it names."""
        listed = self.only if self.embed is None and self.present else self.embed
        if listed is None:
            return self.all_sliders
        named = self.inputs.keys_for(tuple(listed.split(",")))
        return tuple(name for name in self.all_sliders if name in named)

    @property
    def noise(self) -> float:
        return noise(self.model, self.inputs)

    @property
    def rough_error(self) -> float:
        return rough_error(self.model, self.inputs)

    def on_show(self) -> State:
        """Only the part that makes the picture."""
        return self._replace(file=None, kept=Kept(), scratch=Scratch())

    def unlabelled(self) -> State:
        """Without what a slide added to the picture."""
        return self._replace(title="", note="", goal="", lesson="", only=None, up_to=None)

    def off_stage(self) -> State:
        """With no place in any deck, and nothing half done."""
        state = self._replace(present=False, slide=None, spare_slide=None, learn=False)
        return state._replace(no_sidebar=False, editing=False, hint=False)

    def with_scenario_of(self, other: State) -> State:
        return self._replace(variable=other.variable, unit=other.unit, story=other.story)

    def with_page_of(self, other: State) -> State:
        """This model and these data, on the other's page."""
        return self._replace(
            file=other.file,
            level=other.level,
            interval=other.interval,
            digits=other.digits,
            panel=other.panel,
            hide=other.hide,
            present=other.present,
            slide=other.slide,
            spare_slide=other.spare_slide,
            learn=other.learn,
            no_sidebar=other.no_sidebar,
            variable=other.variable,
            unit=other.unit,
            story=other.story,
            editing=other.editing,
            hint=other.hint,
            title=other.title,
            note=other.note,
            goal=other.goal,
            lesson=other.lesson,
            only=other.only,
            up_to=other.up_to,
            embed=other.embed,
            attempt=other.attempt,
            kept=other.kept,
            scratch=other.scratch,
        )


@lru_cache(maxsize=16)  # one picture asks dozens of times
def _as_state(group: Group, model: str, first: Inputs) -> State:
    own, name, own_prior, source, values, spare_n = group
    inputs = own if own_prior else first.with_data_of(own)
    inputs = inputs._replace(notations=first.notations, true_mean=None, true_sd=None)
    if "se" in inputs.notations:
        inputs = inputs._replace(n=min(inputs.n, 1), sigma=inputs.named(["se"])["se"])
    return State(model_for(model, inputs), inputs, source, values, group=name, spare_n=spare_n)

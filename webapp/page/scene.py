"""A state, analysed. Hiding is decided here alone: a hidden scene has no `answer` to give."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from conjugate import Analysis, Distribution, Sample
from conjugate.quantities import QUANTITIES
from conjugate.stream import Stream
from plots.bands import span_of
from plots.figure import Window
from plots.framing import with_room_for
from plots.sweeping import Sweep
from plots.update import Credible, Update

from ..data.column import Column
from ..link.analyses import Beliefs
from ..link.sources import column_in_use, stream_of
from ..link.state import State
from ..link.sweeps import sweep_of
from ..models.base import Term


class Question:
    """What an analysis says without its posterior."""

    def __init__(self, state: State, beliefs: Beliefs, curves: Update) -> None:
        analysis, both = beliefs.analysis, beliefs.both
        self.prior, self.prior_of = analysis.prior, beliefs.prior_of
        self.second: Question | None = None
        if both and (second := state.second):
            self.second = Question(
                second._replace(show=state.show, hide=state.hide),
                Beliefs(both.second, None, state.m),
                Update.of(both.second, state.parameter),
            )
        self.prior_worth = analysis.prior_worth if analysis.has_worth else None
        self.surprises = analysis.surprises
        self.terms: Callable[[], list[Term]] = partial(
            state.model.terms, state.inputs, analysis, state.parameter
        )
        # Under the reference prior, what the data say alone is the posterior.
        is_secret = state.hide and state.inputs.reference
        self.data_alone: Callable[[], Distribution | None] = (
            (lambda: None) if is_secret else partial(analysis.data_alone, state.parameter)
        )
        self.curves = curves._replace(posterior=None)


class Answer(NamedTuple):
    beliefs: Beliefs
    """Of all the data, even while they are taken one at a time."""
    posterior: Distribution
    """Of the quantity on the axis, after the observations so far."""
    curves: Update
    state: State

    @property
    def analysis(self) -> Analysis[Any]:
        return self.beliefs.analysis

    @property
    def second(self) -> Analysis[Any] | None:
        return self.beliefs.both.second if self.beliefs.both else None

    def of(self, quantity: str) -> Distribution:
        """The posterior of anything that can be asked about."""
        return self.beliefs.posterior_of(quantity)

    def sweep(self, held: tuple[float, float] | None) -> Sweep | None:
        return sweep_of(self.state, held)


class Pinned(NamedTuple):
    """What a pin says of the quantity that is compared."""

    prior: Distribution
    posterior: Distribution | None
    """None if it would give the hidden one away."""
    analysis: Analysis[Any] | None


class Progress(NamedTuple):
    """How far One at a time has come."""

    stream: Stream
    seen: int
    newest: Sample
    """What the last step added."""


@dataclass(frozen=True)
class Scene:
    state: State
    question: Question
    answer: Answer | None
    column: Column | None
    """The real values behind n, ȳ and s, if we have them."""
    progress: Progress | None
    pins: dict[int, Pinned]
    """Those that have that quantity, by their place in `state.pins`."""
    with_room: Callable[[Window], Window] | None = None
    """While hidden: widens a window for the right guess, in steps too coarse to give it away."""

    @classmethod
    def of(cls, state: State) -> Scene:
        parameter, beliefs = state.parameter, Beliefs.of(state)
        whole = so_far = beliefs.analysis
        progress = None
        if state.stepping:
            stream = stream_of(state)
            so_far = whole.with_data(stream.up_to(state.step))
            progress = Progress(stream, seen := so_far.sample.n, stream.newest(seen))
        posterior, pins = so_far.posterior_of(parameter), _pinned(state, progress)
        if state.hide:
            # The prior stays the first one: a later one would be a posterior by another name.
            question = Question(
                state, beliefs._replace(analysis=so_far), Update.of(so_far, parameter)
            )
            both = beliefs.both
            secrets = posterior, whole.posterior_of(parameter), both.difference if both else None
            for slot, (before, after, _) in pins.items():
                follows = getattr(state.pins[slot], "follow", False)
                if follows or any(_look_alike(after, secret) for secret in secrets):
                    pins[slot] = Pinned(before, None, None)
            positive = bool(QUANTITIES[parameter].spread_family)
            with_room = partial(with_room_for, posterior, positive) if posterior.proper else None
            return cls(state, question, None, column_in_use(state), progress, pins, with_room)
        curves = Update.of(_newest_step(whole, progress) if progress else whole, parameter)
        question = Question(state, beliefs, curves)
        answer = Answer(beliefs, posterior, curves, state)
        return cls(state, question, answer, column_in_use(state), progress, pins)

    @property
    def future(self) -> str | None:
        """What is on the main plot's axis, if that is not a parameter. A guess keeps its own."""
        state = self.state
        if not self.proper_answer or state.guess is not None:
            return None
        if state.asking and state.about:
            return state.about if self.proper_answer.of(state.about).proper else None
        return "next_y" if state.panel == "predict" else None

    @property
    def proper_answer(self) -> Answer | None:
        return self.answer if self.answer and self.answer.posterior.proper else None


def _look_alike(one: Distribution | None, other: Distribution | None) -> bool:
    """A normal may also be written as a mixture, so equality would miss some."""
    if not (one and other and one.proper and other.proper):
        return one == other
    ours, theirs = span_of(Credible().of(one)), span_of(Credible().of(other))
    near = min(ours.high - ours.low, theirs.high - theirs.low) * 1e-6
    return all(a == b or abs(a - b) < near for a, b in zip(ours, theirs, strict=True))


def _newest_step(whole: Analysis[Any], progress: Progress) -> Analysis[Any]:
    """The newest observation, with the posterior before it as its prior."""
    stream, seen, newest = progress
    return whole.with_data(stream.up_to(seen - 1)).then(newest)


def _pinned(state: State, progress: Progress | None) -> dict[int, Pinned]:
    """One at a time takes the first group alone, and a pin that follows keeps in step."""
    found, quantity = {}, state.parameter if progress else state.compared
    for slot, pin in enumerate(state.pins):
        if not pin:
            continue
        pin = state.as_pinned(pin)
        beliefs = Beliefs.of(pin)
        if progress and pin.follow:
            so_far = beliefs.analysis.with_data(progress.stream.up_to(progress.seen))
            beliefs = beliefs._replace(analysis=so_far)
        if quantity != "difference" or beliefs.both:
            before, after = beliefs.prior_of(quantity), beliefs.posterior_of(quantity)
            found[slot] = Pinned(before, after, beliefs.analysis)
    return found

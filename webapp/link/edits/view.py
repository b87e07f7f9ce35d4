"""What is on show."""

from ..address import open_address
from ..keys import INTERVAL, PANEL, SHOW
from ..state import State
from .models import close_practice
from .practice import revisited


def show(state: State, quantity: str) -> State:
    """A threshold or a guess means nothing on another axis."""
    quantity = SHOW.read(quantity)
    if quantity not in state.model.unknowns or (quantity, None) == (state.parameter, state.about):
        return state
    state = state._replace(threshold=None, suggested=False, about=None)
    return state._replace(show=quantity, guess=None, guess_sd=None)


def open_panel(state: State, name: str) -> State:
    """While presenting, pressing the open tab closes it."""
    name = PANEL.read(name)
    opened = state._replace(panel=None if state.present and name == state.panel else name)
    if opened.stepping and not state.stepping and (state.hide or state.guess is not None):
        return opened._replace(step=state.inputs.n)  # the question is about all the data
    return opened


def choose_interval(state: State, kind: str) -> State:
    return state._replace(interval=INTERVAL.read(kind))


def return_to(state: State, query: str) -> State:
    """The browser's Back button undoes a view, but never the slides or answers since."""
    earlier, _ = open_address(query)
    latest = {a.practice: a for a in close_practice(state).kept.attempts}
    latest |= {a.practice: a for a in earlier.kept.attempts if a.practice not in latest}
    if earlier.attempt and (since := latest.pop(earlier.attempt.practice, None)):
        earlier = earlier._replace(attempt=revisited(earlier.attempt, since))
    return earlier._replace(
        file=state.file,
        kept=earlier.kept._replace(slides=state.kept.slides, attempts=tuple(latest.values())),
        scratch=state.scratch._replace(refusals=()),
    )

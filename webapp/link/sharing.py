"""The links that are handed to other people."""

import re

from ..models.inputs import SLIDERS
from .state import Attempt, Kept, Remembered, State
from .writing import write_address, write_kept

FRAME_HEIGHTS = tuple(370 + 70 * count for count in range(len(SLIDERS) + 1))
"""The pixels that the compact view needs, by its number of sliders."""


def frame_height(state: State) -> int:
    return FRAME_HEIGHTS[sum(map(state.inputs.uses, state.sliders_shown))]


def file_name(state: State) -> str:
    """For a download, without its ending."""
    return "-".join(re.findall(r"[^\W_]+", state.variable.lower())) or "conjugate-lab"


def _unanswered(state: State) -> State:
    attempt = state.attempt and Attempt(
        state.attempt.practice, state.attempt.problem, topic=state.attempt.topic
    )
    return state._replace(guess=None, guess_sd=None, attempt=attempt, editing=False)


def for_the_room(state: State) -> str:
    """Just this picture, short enough for a QR code."""
    picture = _unanswered(state.on_show())
    return write_address(picture.off_stage().unlabelled()._replace(embed=None))


def for_a_friend(state: State) -> str:
    """Everything but one's own guesses and answers."""
    if state.present and state.learn:
        return f"present=1&learn=1&slide={state.slide or 1}"
    if state.present:
        return for_the_room(state)
    models = (Remembered(_unanswered(left), own_data) for left, own_data in state.kept.models)
    kept = Kept(tuple(models), slides=state.kept.slides)
    return write_address(_unanswered(state)._replace(kept=kept))


def for_the_slides(state: State) -> str:
    return f"present=1&slide=1&{write_kept(Kept(slides=state.kept.slides))}"

"""Every change to the state. The page names an edit; it is applied here, in order, to the state as
it then stands. Each is a function of the state and of text from the page, and returns a state.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..settling import in_form, settled
from ..sources import stream_of
from ..state import State
from ..suggestions import without_stale_threshold
from ..writing import write_state
from . import (
    asking,
    boxes,
    comparing,
    data,
    mending,
    models,
    plot,
    practice,
    prior,
    scenario,
    slides,
    steps,
    view,
)


class Edit(NamedTuple):
    name: str
    arguments: tuple[str, ...] = ()


def _by_name(*functions: Callable[..., State]) -> dict[str, Callable[..., State]]:
    return {function.__name__: function for function in functions}


LEAPS = _by_name(
    *(models.switch_model, models.open_example, prior.use_belief, prior.use_offer),
    *(prior.use_posterior, prior.add_hedge, prior.add_hump, prior.remove_second_part),
    *(comparing.add_group, comparing.remove_group, comparing.swap_groups),
    comparing.toggle_own_prior,
    *(data.use_file, data.return_to_file, data.use_dataset, data.toggle_simulation),
    *(slides.forward, slides.back, slides.show_slide, slides.start_again, slides.learn),
    slides.go_on,
    *(practice.practise, practice.next_problem, practice.explore_problem),
    *(practice.previous_problem, practice.choose_topic),
)
"""These overwrite several things at once, so the browser's Back button undoes each."""

EDITS = LEAPS | _by_name(
    *(boxes.enter, boxes.cancel, boxes.drag, boxes.nudge, plot.grab, plot.fit),
    *(plot.pin, plot.unpin, plot.hide, plot.reveal, plot.clear_guess),
    *(prior.toggle_reference, prior.toggle_belief, prior.choose_notation, data.new_sample),
    *(comparing.toggle_following, comparing.choose_comparison, comparing.choose_sweep),
    *(asking.ask_about, asking.ask_whether, asking.toggle_classical),
    *(view.show, view.open_panel, view.choose_interval, view.return_to),
    *(steps.step_on, steps.step_back, steps.play_on, steps.rewind),
    *(slides.present, slides.stop_presenting, slides.toggle_sidebar, slides.toggle_slider),
    slides.choose_last_curve,
    *(
        mending.add_slide,
        mending.update_slide,
        mending.add_values,
        mending.rename_slide,
        mending.move_slide,
    ),
    mending.choose_slides_start,
    *(mending.remove_slide, mending.undo_change, practice.check, practice.show_solution),
    *(scenario.toggle_editing, scenario.toggle_values, scenario.keep_numbers, scenario.tie_numbers),
)


def edited(state: State, edits: Iterable[Edit], dragging: bool = False) -> State:
    for name, arguments in edits:
        before, state = state, in_form(EDITS[name](state, *arguments))
        if not dragging:
            state = without_stale_threshold(state)
        state = settled(state)
        if name in LEAPS and state != before:
            state = _with_only_the_story_refused(before, state)
        else:
            state = _without_outdated_refusals(before, state)
        if name not in LEAPS and name != "return_to":
            state = _without_outdated_guess(before, state)
    return state


def _with_only_the_story_refused(before: State, state: State) -> State:
    """A refused number was meant for the last state. A story still being written is not lost."""
    is_being_written = state.editing and state.story == before.story
    standing = tuple(r for r in state.scratch.refusals if r.key == "story" and is_being_written)
    return state._replace(scratch=state.scratch._replace(refusals=standing))


def _without_outdated_refusals(before: State, state: State) -> State:
    """Refused text leaves its box when the box gets a value in some other way."""
    if not state.scratch.refusals:
        return state
    old, new = write_state(before), write_state(state)
    standing = tuple(
        one
        for one in state.scratch.refusals
        if one not in before.scratch.refusals or old.get(one.key) == new.get(one.key)
    )
    return state._replace(scratch=state.scratch._replace(refusals=standing))


def _without_outdated_guess(before: State, state: State) -> State:
    """A guess at the posterior after some observations is no guess at the one after others."""
    if state.guess is None or _part_seen(before) == _part_seen(state):
        return state
    return plot.clear_guess(state)


def _part_seen(state: State) -> int | None:
    """None for all the data."""
    if not state.stepping or state.step >= state.inputs.n:
        return None
    return stream_of(state).up_to(state.step).n

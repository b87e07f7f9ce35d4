"""Going through a deck: the lecture's examples, the guided tour, or the lecturer's own."""

from ..examples import LECTURE_SLIDES
from ..keys import ONLY, SLIDE, UP_TO
from ..learn import LEARN_SLIDES
from ..parsing import parse_state
from ..state import State
from .models import close_practice, sharing_data, switch_model

LECTURE = tuple(parse_state(link, {}) for link in LECTURE_SLIDES)
LEARN = tuple(parse_state(link, {}) for link in LEARN_SLIDES)
OF_A_SLIDE = ("note", "goal", "lesson")


def deck(state: State) -> tuple[State, ...]:
    return LEARN if state.learn else state.kept.slides or LECTURE


def _in_deck(state: State, learn: bool) -> State:
    """Each deck keeps its own place."""
    if state.learn == learn:
        return state
    return state.unlabelled()._replace(
        learn=learn, slide=state.spare_slide, spare_slide=state.slide
    )


def present(state: State) -> State:
    return _in_deck(state, learn=False)._replace(present=True, editing=False)


def learn(state: State) -> State:
    """What was on screen waits for the end of the tour."""
    state = close_practice(state)
    if not (state.learn and state.present):
        home = state.on_show().off_stage()._replace(hint=state.hint)
        state = state._replace(kept=state.kept._replace(before_learning=home))
    state = _in_deck(state, learn=True)
    return _at(state, min(state.slide or 1, len(LEARN)))


def stop_presenting(state: State) -> State:
    if not (state.learn and state.present):
        # Their boxes are out of reach from now on.
        others = tuple(one for one in state.scratch.refusals if one.key not in OF_A_SLIDE)
        return state._replace(present=False, scratch=state.scratch._replace(refusals=others))
    home = state.kept.before_learning or state.unlabelled()
    place = None if state.slide == len(LEARN) else state.slide
    return home._replace(
        present=False,
        slide=state.spare_slide,
        spare_slide=place,
        learn=False,
        file=state.file,
        kept=state.kept._replace(before_learning=None),
        scratch=state.scratch,
    )


def choose_last_curve(state: State, role: str) -> State:
    return state._replace(up_to=None if role == "posterior" else UP_TO.read(role))


def toggle_sidebar(state: State) -> State:
    return state._replace(no_sidebar=not state.no_sidebar)


def toggle_slider(state: State, name: str) -> State:
    """Whether this slide shows it."""
    shown = {*state.sliders_shown} ^ {ONLY.read(name)}
    kept = [name for name in state.all_sliders if name in shown]
    return state._replace(only=None if len(kept) == len(state.all_sliders) else ",".join(kept))


def forward(state: State) -> State:
    if not state.present:
        return state
    return state._replace(hide=False) if state.hide else _at(state, (state.slide or 0) + 1)


def go_on(state: State, number: str) -> State:
    """From that slide's goal. A second press, before a late reply, must not skip the next."""
    if number != str(state.slide or 0):
        return state
    return stop_presenting(state) if (state.slide or 0) >= len(deck(state)) else forward(state)


def back(state: State) -> State:
    if not state.present or not state.slide:
        return state
    number = min(state.slide, len(deck(state)))
    if deck(state)[number - 1].hide and not state.hide:
        return state._replace(hide=True)
    if number == 1:
        return state
    earlier = _at(state, number - 1)
    return earlier if earlier.goal else earlier._replace(hide=False)


def start_again(state: State) -> State:
    return _at(state, state.slide) if state.present and state.slide else state


def show_slide(state: State, number: str, title: str) -> State:
    found = find_slide(state, number, title)
    return state if found is None else _at(_in_deck(state, learn=False), found + 1)


def _at(state: State, number: int) -> State:
    if number > len(deck(state)):
        return state
    slide = deck(state)[number - 1]
    kept = (state if state.learn else sharing_data(switch_model(state, slide.model.name))).kept
    slide = slide._replace(learn=state.learn, spare_slide=state.spare_slide)
    slide = slide._replace(
        present=True, slide=number, no_sidebar=state.no_sidebar and not state.learn
    )
    return slide._replace(file=state.file, kept=kept, scratch=state.scratch)


def find_slide(state: State, number: str, title: str) -> int | None:
    """The list that was pressed may be out of date, so the title has to agree too."""
    wanted = int(SLIDE.read(number)) - 1
    for what, place, before in state.scratch.changes[-1:]:
        if what == "Renamed" and place == wanted < len(state.kept.slides) and before.title == title:
            return wanted
    titled = [k for k, slide in enumerate(state.kept.slides) if slide.title == title]
    return min(titled, key=lambda k: abs(k - wanted), default=None)

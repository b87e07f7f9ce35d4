"""Changes to the lecturer's own slides. Each can be undone."""

from ..keys import LONGEST_LINK, MOST_SLIDES, MOST_UNDONE, TITLE
from ..settling import settled
from ..state import Change, State
from ..writing import write_address, write_briefly
from .scenario import toggle_values
from .slides import OF_A_SLIDE, find_slide

ROOM_TO_SPARE = 5000  # characters, for one more slide and for the picture to change


def is_full(state: State) -> bool:
    too_long = len(write_address(state)) > LONGEST_LINK - ROOM_TO_SPARE
    return too_long or len(state.kept.slides) >= MOST_SLIDES


def is_held_up(state: State) -> bool:
    """A slide would take the earlier text of a box that was refused, which may be another's."""
    return any(one.key in OF_A_SLIDE for one in state.scratch.refusals)


def _as_slide(state: State, title: str, hide: bool) -> State:
    slide = state.on_show().off_stage()._replace(title=title, hide=hide)
    return slide._replace(guess=None, guess_sd=None) if hide else slide


def slide_on_show(state: State) -> State | None:
    if state.learn or not state.slide or state.slide > len(state.kept.slides):
        return None
    return state.kept.slides[state.slide - 1]


def is_in_the_deck(state: State) -> bool:
    """Whether the picture on screen is one of the slides, as it stands."""

    def picture(one: State) -> dict[str, str]:
        """It is the same one, whether or not the link holds a file's values."""
        one = with_its_values(state, one) if one.source == "file" else one
        return write_briefly(_as_slide(one, "", hide=True))

    likely = filter(None, [slide_on_show(state), *state.kept.slides[-1:]])
    return picture(state) in [picture(settled(slide)) for slide in likely]


def add_slide(state: State, title: str, first: str) -> State:
    """`first` is "hidden" or "shown"."""
    slides = state.kept.slides
    title = title.strip()[: TITLE.longest] or f"Slide {len(slides) + 1}"
    slide = _as_slide(state, title, first == "hidden")
    if is_full(state) or is_held_up(state):
        return state
    return _with_slides(state, [*slides, slide], Change("Added", len(slides), slide))


def update_slide(state: State, number: str, title: str) -> State:
    """It takes what is on screen, and keeps its title and whether it starts hidden."""
    if (k := find_slide(state, number, title)) is None or is_held_up(state):
        return state
    old = state.kept.slides[k]
    updated = _replacing(state, k, _as_slide(state, old.title, old.hide), "Updated")
    if len(write_address(updated)) > LONGEST_LINK:
        return state
    return updated._replace(learn=False, slide=k + 1, title=old.title)


def starts_hidden(slide: State) -> bool:
    return slide.hide


def choose_slides_start(state: State, number: str, title: str, first: str) -> State:
    """No toggle, or a second press before a late reply would undo the first."""
    if (k := find_slide(state, number, title)) is None:
        return state
    old = state.kept.slides[k]
    return _replacing(state, k, _as_slide(old, old.title, first == "hidden"), "Updated")


def with_its_values(state: State, slide: State) -> State:
    """The slide with the file's own values in it, if they are at hand and few enough."""
    return toggle_values(slide._replace(file=state.file))._replace(file=None)


def add_values(state: State, numbers: str) -> State:
    """To these slides, which are listed between commas, for as long as the link has room."""
    for k, slide in enumerate(state.kept.slides):
        if str(k + 1) in numbers.split(",") and slide.source == "file":
            updated = _replacing(state, k, with_its_values(state, slide), "Updated")
            if len(write_address(updated)) > LONGEST_LINK:
                break
            state = updated
    return state


def rename_slide(state: State, number: str, title: str, new: str) -> State:
    if (k := find_slide(state, number, title)) is None:
        return state
    new = new.strip()[: TITLE.longest] or f"Slide {k + 1}"
    return _replacing(state, k, state.kept.slides[k]._replace(title=new), "Renamed")


def _replacing(state: State, k: int, slide: State, what: str) -> State:
    slides = list(state.kept.slides)
    before, slides[k] = slides[k], slide
    if write_briefly(before) == write_briefly(slide):
        return state
    return _with_slides(state, slides, Change(what, k, before))


def move_slide(state: State, number: str, title: str, way: str) -> State:
    k, step = find_slide(state, number, title), -1 if way == "up" else 1
    if k is None or not 0 <= k + step < len(state.kept.slides):
        return state
    return _swapping(
        state, min(k, k + step), Change("Moved", min(k, k + step), state.kept.slides[k])
    )


def _swapping(state: State, k: int, change: Change | None) -> State:
    slides = list(state.kept.slides)
    slides[k : k + 2] = slides[k : k + 2][::-1]
    if not state.learn and state.slide in (k + 1, k + 2):
        state = state._replace(slide=2 * k + 3 - state.slide)
    return _with_slides(state, slides, change)


def remove_slide(state: State, number: str, title: str) -> State:
    k = find_slide(state, number, title)
    return state if k is None else _removing(state, k, Change("Removed", k, state.kept.slides[k]))


def _removing(state: State, k: int, change: Change | None) -> State:
    if not state.learn and state.slide and state.slide > k:
        state = (
            state._replace(slide=None, title="")
            if state.slide == k + 1
            else state._replace(slide=state.slide - 1)
        )
    return _with_slides(state, [*state.kept.slides[:k], *state.kept.slides[k + 1 :]], change)


def undo_change(state: State) -> State:
    if not state.scratch.changes:
        return state
    *earlier, (what, k, before) = state.scratch.changes
    state, slides = (
        state._replace(scratch=state.scratch._replace(changes=tuple(earlier))),
        list(state.kept.slides),
    )
    if what == "Moved":
        return _swapping(state, k, None)
    if what == "Added":
        return _removing(state, k, None)
    if what == "Removed" and not state.learn and state.slide and state.slide > k:
        state = state._replace(slide=state.slide + 1)
    slides[k : k if what == "Removed" else k + 1] = [before]
    return _with_slides(state, slides[:MOST_SLIDES], None)


def _with_slides(state: State, slides: list[State], change: Change | None) -> State:
    changes = (*state.scratch.changes, change)[-MOST_UNDONE:] if change else state.scratch.changes
    if not state.kept.slides and not state.learn:  # its place was among the lecture's examples
        state = state._replace(slide=None)
    state = state._replace(
        kept=state.kept._replace(slides=tuple(slides)),
        scratch=state.scratch._replace(changes=changes),
    )
    own = slide_on_show(state)
    return state._replace(title=own.title) if own and state.title else state

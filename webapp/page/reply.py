"""All that the page shows for a scene. This ends the server's work on a move."""

import logging
from typing import Any, NotRequired, TypedDict

from conjugate import InputError
from conjugate.digits import rounded, was_worked_out
from plots.figure import Viewport
from plots.svg import to_svg

from ..fields import write_number
from ..link.edits import LEAPS
from ..link.examples import example_shown
from ..link.sharing import file_name, for_a_friend, for_the_room, for_the_slides
from ..link.sliders import Slider, sliders
from ..link.state import State
from ..link.stories import PROSE, to_edit
from ..link.writing import write_kept, write_scratch, write_state
from .explorer import explorer_flags, explorer_parts, tab_parts
from .figures import figure_of, held_window, holding
from .panels import open_panel
from .practice import practice_flags, practice_parts
from .request import Held, PageRequest
from .scene import Scene
from .slides import slide_flags, slide_parts, unsaved_note, values_note
from .stages import Stages, all_at_once
from .story import off_scale_note

RESCALING = {"toggle_reference", "choose_notation", "stop_presenting"}
log = logging.getLogger("conjugate_lab")


class WrittenState(TypedDict):
    """The page sends this back as it is. `link` also fills the boxes."""

    link: dict[str, str]
    scratch: str
    kept: NotRequired[str]


class Reply(TypedDict):
    clock: int
    state: WrittenState
    refused: dict[str, tuple[str, str]]
    """For each box whose text could not be used: that text, and why."""
    parts: dict[str, str]
    """HTML, by its place in the document."""
    flags: list[str]
    """These show, press and disable the controls."""
    held: dict[str, Held]
    example: str
    rounded: dict[str, str]
    """For boxes whose numbers were worked out from data, and run to 17 digits."""
    sliders: NotRequired[dict[str, Slider]]
    rescale: NotRequired[bool]
    steps: NotRequired[tuple[int, int]]
    """The observations seen, and all of them."""
    texts: NotRequired[dict[str, str]]
    """For boxes whose text is not what the link holds."""
    to_copy: NotRequired[dict[str, str]]
    """Ready beforehand, as Safari allows copying only in the instant of a press."""


def reply_for(request: PageRequest, scene: Scene) -> Reply:
    return all_at_once(reply_in_stages(request, scene))


def reply_in_stages(request: PageRequest, scene: Scene) -> Stages[Reply]:
    state, done = scene.state, {edit.name for edit in request.edits}
    parts = practice_parts(state, state.attempt) if state.attempt else explorer_parts(scene)
    yield
    link = write_state(state)
    reply = Reply(
        clock=request.clock,
        state=WrittenState(link=link, scratch=write_scratch(state.scratch)),
        refused={one.key: (one.text, one.problem) for one in state.scratch.refusals},
        parts=parts,
        flags=practice_flags(state.attempt) if state.attempt else explorer_flags(scene),
        held={},
        example=example_shown(link),
        rounded=_rounded(state),
    )
    leapt = "return_to" in done or not done.isdisjoint(LEAPS)
    refit = "fit" in done or (leapt and state.inputs != request.before.inputs)
    if not state.attempt:
        yield from _add_plots(reply, request._replace(held={}) if refit else request, scene)
    if not (state.attempt or request.tab_unseen):
        yield
        reply["parts"] |= tab_parts(scene)
    if "grab" in done or not request.dragging:
        reply["sliders"] = sliders(state)
    if not request.dragging:
        typed = {edit.arguments[0] for edit in request.edits if edit.name == "enter"}
        reply["rescale"] = refit or bool(done & RESCALING) or bool(typed & {*state.all_sliders})
        _add_the_rest(reply, scene)
    return reply


def _rounded(state: State) -> dict[str, str]:
    texts = {}
    for prefix, group in (("", state), ("b.", state.second)):
        if not group:
            continue
        for key, value in group.inputs.named(group.inputs.keys_for(("ybar", "s"))).items():
            if value and (group.source or was_worked_out(value)):
                finest = group.rough_error / 1000 if key in ("ybar", "s") else 0
                texts[prefix + key] = write_number(rounded(value, finest, 6))
    return texts


def _add_plots(reply: Reply, request: PageRequest, scene: Scene) -> Stages[None]:
    last = request.edits[-1].name if request.edits else ""
    released = last in ("drag", "grab") and not request.dragging
    if request.tab_unseen and "panel" in request.held:  # it stays as it is
        reply["held"]["panel"] = request.held["panel"]
        reply["flags"].append("panel-plot")
    for plot in ("main",) if request.tab_unseen else ("main", "panel"):
        yield
        locked = request.dragging and last == "grab" and plot == "main"
        window = held_window(scene, plot, request.held.get(plot))
        viewport = Viewport(*request.sizes[plot], window, request.dragging, released, locked)
        figure = figure_of(scene, plot, viewport)
        yield
        reply["parts"][f"{plot}-plot"] = to_svg(figure) if figure else ""
        if figure:
            # Each frame of a drag gives way from the window that the drag began in. Several are in
            # flight at once, and if each started from an earlier one's, their axes would flicker.
            kept = window if window and request.dragging else figure.axes.window
            reply["held"][plot] = holding(scene, plot, kept)
            reply["flags"].append(f"{plot}-plot")
    if scene.progress:
        reply["steps"] = scene.progress.seen, scene.progress.stream.n


def _add_the_rest(reply: Reply, scene: Scene) -> None:
    """What no drag changes."""
    state = scene.state
    reply["state"]["kept"] = write_kept(state.kept)
    reply["to_copy"] = {"link": for_a_friend(state), "room": for_the_room(state)}
    reply["parts"]["off-scale"] = off_scale_note(state)  # so that no slider jumps in a drag
    reply["texts"] = {key: to_edit(getattr(state, key), state) for key in PROSE}
    reply["to_copy"] |= {"file": file_name(state), "link-note": _left_out(scene)}
    reply["to_copy"] |= open_panel(scene).to_copy(scene)
    if state.present:
        reply["parts"] |= slide_parts(state)
        reply["flags"] += slide_flags(state)
        reply["to_copy"]["slides"] = for_the_slides(state)
        reply["to_copy"]["slides-note"] = f"{unsaved_note(state)} {values_note(state)}".strip()


def _left_out(scene: Scene) -> str:
    """What Share's link does not hold, and the user might think it did."""
    state, notes = scene.state, []
    if state.present and state.kept.slides and not state.learn:
        notes.append("It is for this picture alone; Slides has the link to them all.")
    if state.source == "file" and scene.column:
        notes.append("It holds your data’s summary, and not their values.")
    if state.source == "values" and state.file:
        notes.append("It holds your values, as would any slide that you add now.")
    if state.scratch.refusals:
        notes.append("A box whose text was refused has its earlier value there.")
    return " ".join(notes)


def failure(sent: Any, error: Exception) -> dict[str, Any]:
    """The reply to a request that raised `error`."""
    clock = sent.get("clock") if isinstance(sent, dict) else None
    if isinstance(error, InputError):
        return {"clock": clock, "error": f"This cannot be shown: {error}."}
    log.error("A reply failed", exc_info=error)
    return {"clock": clock, "error": "This cannot be shown. Please report it, with the link."}

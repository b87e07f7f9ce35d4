"""The slide count, and the list in the Slides dialog."""

from html import escape

from ..link.edits.mending import (
    is_full,
    is_held_up,
    is_in_the_deck,
    slide_on_show,
    starts_hidden,
    with_its_values,
)
from ..link.edits.slides import deck
from ..link.keys import TITLE
from ..link.state import State
from .html import button, edit
from .panels import PANELS


def slide_parts(state: State) -> dict[str, str]:
    total = len(deck(state))
    counted = "1 slide" if total == 1 else f"{total} slides"
    slides, last = state.kept.slides, ""
    for what, _, slide in state.scratch.changes[-1:]:
        last = f"{what} “{escape(slide.title)}”. " + button("Undo", edit("undo_change"), "link")
    unsaved = unsaved_note(state)
    if unsaved and (own := slide_on_show(state)):
        unsaved += " " + button(
            f"Update slide {state.slide}", edit("update_slide", state.slide, own.title)
        )
    if numbers := _without_values(state):
        unsaved += f" {values_note(state)}"
        if any(with_its_values(state, slides[number - 1]).values for number in numbers):
            unsaved += " " + button("Put them in", edit("add_values", ",".join(map(str, numbers))))
    return {
        "slide-count": f"{state.slide}/{total}" if state.slide else counted,
        "slide-list": "".join(_item(k, slide, len(slides)) for k, slide in enumerate(slides, 1)),
        "slide-change": last,
        "slide-unsaved": unsaved.strip(),
    }


def unsaved_note(state: State) -> str:
    if not state.kept.slides or is_in_the_deck(state):
        return ""
    if slide_on_show(state):
        return f"What you changed on slide {state.slide} is not in the slides’ link."
    return "What is on screen is not in the slides’ link until you add it."


def _without_values(state: State) -> list[int]:
    return [
        number
        for number, slide in enumerate(state.kept.slides, 1)
        if slide.source == "file" and slide.panel and PANELS[slide.panel].draws_values
    ]


def values_note(state: State) -> str:
    if not (numbers := _without_values(state)):
        return ""
    *others, last = map(str, numbers)
    which = f"Slides {', '.join(others)} and {last} draw" if others else f"Slide {last} draws"
    return f"{which} your file’s values, which the link leaves out."


def _item(number: int, slide: State, total: int) -> str:
    name = escape(slide.title or f"Slide {number}")

    def action(label: str, *words: str, more: str = "") -> str:
        named = f'{label}<span class="unseen"> {name}</span>'
        return button(named, edit(words[0], number, slide.title, *words[1:]) + more, "link")

    renames = edit("rename_slide", number, slide.title).replace("data-edit", "data-takes-text")
    title = (
        f'<input type="text" value="{name}" {renames} aria-label="Name of slide {number}" '
        f'maxlength="{TITLE.longest}" autocomplete="off" data-shiny-no-bind-input>'
    )
    label, first = ("Unhide", "shown") if starts_hidden(slide) else ("Hide first", "hidden")
    actions = [
        action("Show", "show_slide", more=' data-act="close"'),
        action("Update", "update_slide"),
        action(label, "choose_slides_start", first),
        action("Up", "move_slide", "up", more=" disabled" if number == 1 else ""),
        action("Down", "move_slide", "down", more=" disabled" if number == total else ""),
        action("Remove", "remove_slide"),
    ]
    return f'<li>{title}<span class="links">{"".join(actions)}</span></li>'


def slide_flags(state: State) -> list[str]:
    flags = [f"offers-{name}" for name in state.all_sliders]
    flags += ["slide-held-up"] if is_held_up(state) else []
    if not state.kept.slides:
        return [*flags, "no-slides"]
    return [*flags, "slides-full"] if is_full(state) else flags

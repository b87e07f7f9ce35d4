"""What the page sends with each move, checked."""

from collections.abc import Mapping
from functools import cache, lru_cache
from inspect import signature
from typing import Any, NamedTuple

from conjugate import InputError
from conjugate.errors import finite
from plots.figure import Window
from plots.windows import can_be_drawn

from ..data.column import Column
from ..link.edits import EDITS, Edit, edited
from ..link.keys import KEYS, LONGEST_LINK, MOST_PINS
from ..link.parsing import kept_in, scratch_in
from ..link.settling import state_of
from ..link.state import State

Sizes = Mapping[str, tuple[float, float]]
"""Each plot's width and height, in text heights."""

ON_A_LAPTOP: Sizes = {"main": (63.0, 24.0), "panel": (38.0, 13.0)}
ON_A_PHONE: Sizes = {"main": (28.0, 18.0), "panel": (27.0, 15.0)}
MOST_EDITS = 12
MOST_KEYS = len(KEYS) * (1 + MOST_PINS)


class Held(NamedTuple):
    """A plot's window, and what it was showing."""

    subject: str
    answered: bool
    window: Window


class PageRequest(NamedTuple):
    before: State
    """The last state that the page was told of."""
    edits: tuple[Edit, ...] = ()
    """All that the user has done since."""
    clock: int = 0
    dragging: bool = False
    """A frame of a drag comes without `State.kept`, and gets only what a drag can change."""
    sizes: Sizes = ON_A_LAPTOP
    held: Mapping[str, Held] = {}
    tab_unseen: bool = False
    """On a phone, a drag mostly has the tab out of sight. It is then left until the drag ends."""

    def edited_state(self) -> State:
        return edited(self.before, self.edits, self.dragging)


def read_request(sent: Any) -> PageRequest:
    try:
        sizes, held = sent.get("sizes", {}), sent.get("held", {})
        return PageRequest(
            _state(sent["state"], sent.get("file")),
            _edits(sent.get("edits", ())),
            int(sent.get("clock", 0)),
            bool(sent.get("dragging")),
            read_sizes(sizes),
            {plot: _held(*held[plot]) for plot in ON_A_LAPTOP if plot in held},
            bool(sent.get("tab_unseen")),
        )
    except AttributeError, LookupError, OverflowError, TypeError, ValueError:
        raise InputError("request", "is not one that this page sends; reload the page") from None


def _state(sent: Any, file: Any) -> State:
    link, kept, scratch = sent["link"], sent.get("kept", ""), sent.get("scratch", "")
    if not all(isinstance(text, str) for text in (*link.values(), kept, scratch)):
        raise TypeError
    if len(kept) + len(scratch) > 2 * LONGEST_LINK or len(link) > MOST_KEYS:
        raise ValueError
    return state_of(link)._replace(
        file=Column.from_json(file) if file else None,
        kept=kept_in(kept),
        scratch=scratch_in(scratch),
    )


def _edits(sent: Any) -> tuple[Edit, ...]:
    """Reading their text takes time, so the page sends long ones singly."""
    if len(sent) > MOST_EDITS:
        raise ValueError
    edits = tuple(_edit(*edit) for edit in sent)
    if (
        len(edits) > 1
        and sum(len(text) for edit in edits for text in edit.arguments) > LONGEST_LINK
    ):
        raise ValueError
    return edits


def _edit(name: str, *arguments: str) -> Edit:
    _check_count(name, len(arguments))
    if not all(isinstance(text, str) for text in arguments):
        raise TypeError
    return Edit(name, arguments)


@cache
def _check_count(name: str, count: int) -> None:
    signature(EDITS[name]).bind("the state", *range(count))


def read_sizes(sent: Any) -> Sizes:
    return {plot: _size(*sent.get(plot, usual)) for plot, usual in ON_A_LAPTOP.items()}


@lru_cache(maxsize=512, typed=True)  # a drag sends the same at every step
def _size(width: float, height: float) -> tuple[float, float]:
    return min(max(finite("width", width), 10), 300), min(max(finite("height", height), 8), 200)


def _held(subject: str, answered: bool, edges: Any) -> Held:
    window = Window(*(finite("window", edge) for edge in edges))
    if not (can_be_drawn(*window[:2]) and can_be_drawn(*window[2:])):
        raise ValueError
    return Held(str(subject), bool(answered), window)

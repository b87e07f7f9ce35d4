"""The story, what it is about, and the values that go with it in a link."""

import re
from typing import Any

from ...data.column import Column
from ...fields import write_number
from ..examples import EXAMPLES
from ..keys import MOST_VALUES, UNIT, VARIABLE
from ..sources import file_column
from ..state import State
from ..stories import is_ours, with_numbers_fixed
from .boxes import doubts_of, enter

IN_BRACKETS = re.compile(r"(.+?) ?[(\[（]([^()\[\]]+)[)\]）]")
# A column such as height_cm. Single letters are left alone: group_a and x_m are as likely.
UNITS = {
    unit.lower(): unit
    for unit in [
        "mm",
        "cm",
        "km",
        "mg",
        "kg",
        "ml",
        "ms",
        "min",
        "hours",
        "days",
        "years",
        "mmHg",
        "bpm",
    ]
}


def toggle_editing(state: State) -> State:
    """It stays open while it has something to say of the text."""
    is_refused = any(one.key in ("story", "variable", "unit") for one in state.scratch.refusals)
    return state._replace(editing=is_refused or not state.editing)


def keep_numbers(state: State, key: str) -> State:
    """For a text whose numbers equal a slider's only by chance."""
    doubt = doubts_of(state).get(key)
    return _retold(state, key, with_numbers_fixed(doubt.text)) if doubt else state


def tie_numbers(state: State, key: str) -> State:
    """One that is on several sliders, or is in the text twice, is still asked about."""
    doubt = doubts_of(state).get(key)
    return _retold(state, key, doubt.tied) if doubt else state


def _retold(state: State, key: str, text: str) -> State:
    state = enter(state, key, text)
    return toggle_editing(state) if key == "story" else state


def named_after(state: State, heading: str) -> State:
    """A column's heading says what is measured, unless the user's own story has said so."""
    inherited = [(one.link.get("variable"), one.link.get("unit", "")) for one in EXAMPLES.values()]
    if (
        state.story
        and not is_ours(state.story)
        and state.variable
        and state.scenario not in inherited
    ):
        return state
    words = heading.replace("_", " ").split() if heading != "y" else []
    variable, unit = " ".join(words), ""
    if found := IN_BRACKETS.fullmatch(variable):
        variable, unit = found[1], found[2]
    elif len(words) > 1 and words[-1].lower() in UNITS:
        variable, unit = " ".join(words[:-1]).removesuffix(" in"), UNITS[words[-1].lower()]
    return state._replace(
        variable=variable[: VARIABLE.longest].strip(),
        unit=unit if len(unit) <= UNIT.longest else "",
        story="" if is_ours(state.story) else state.story,
    )


def can_share_values(state: State) -> bool:
    """Whether the data on show are a small file's, in the link or not."""
    columns = [file_column(state), _seconds_column(state)]
    return bool(columns[0]) and all(c.sample.n <= MOST_VALUES for c in columns if c)


def _seconds_column(state: State) -> Column | None:
    return state.second and file_column(state.second._replace(file=state.file))


def toggle_values(state: State) -> State:
    """Puts a small file's own values in the link, or takes them out."""
    if not can_share_values(state):
        return state

    def source_of(column: Column | None) -> dict[str, Any]:
        if state.source == "values" or not (column and column.detail):
            return {"source": "file", "values": None}
        values = column.detail[0].values.tolist()
        return {"source": "values", "values": ",".join(map(write_number, values))}

    second = state.b
    if second and (column := _seconds_column(state)):
        second = second._replace(**source_of(column))
    return state._replace(b=second, **source_of(file_column(state)))

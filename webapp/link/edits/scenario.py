"""The story, what it is about, and the values that go with it in a link."""

import re
from collections.abc import Callable
from typing import Any

from ...data.column import Column
from ...fields import write_number
from ..examples import EXAMPLES
from ..keys import MOST_VALUES, UNIT, VARIABLE
from ..sources import file_column
from ..state import State
from ..stories import IN_DOUBT, is_ours, repeated_in, with_numbers_fixed, with_sure_numbers_tied
from .boxes import enter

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
    return _retold(state, key, with_numbers_fixed)


def tie_numbers(state: State, key: str) -> State:
    """One that is on several sliders, or is in the text twice, is still asked about."""
    return _retold(state, key, lambda text: with_sure_numbers_tied(text, state, repeated_in(text)))


def _retold(state: State, key: str, mend: Callable[[str], str]) -> State:
    if not (text := texts_in_doubt(state).get(key)):
        return state
    state = enter(state, key, mend(text))
    return toggle_editing(state) if key == "story" else state


def texts_in_doubt(state: State) -> dict[str, str]:
    return {key: text for key, text, why in state.scratch.refusals if why.startswith(IN_DOUBT)}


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

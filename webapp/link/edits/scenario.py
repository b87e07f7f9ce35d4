"""The story, what it is about, and the values that go with it in a link."""

import re

from ...data.column import Column
from ...fields import write_number
from ..examples import EXAMPLES
from ..keys import MOST_VALUES, UNIT, VARIABLE
from ..sources import column_in_use
from ..state import State
from ..stories import is_ours

IN_BRACKETS = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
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


def shareable_values(file: Column | None) -> str | None:
    if not (file and file.detail and file.sample.n <= MOST_VALUES):
        return None
    return ",".join(map(write_number, file.detail[0].values.tolist()))


def can_share_values(state: State) -> bool:
    """Whether the data on show are a small file's, in the link or not."""
    if not state.file or state.file.sample.n > MOST_VALUES:
        return False
    if state.source == "values":  # in a drag, the file comes without its values
        return not state.file.detail or state.values == shareable_values(state.file)
    return column_in_use(state) is state.file


def toggle_values(state: State) -> State:
    """Puts a small file's own values in the link, or takes them out."""
    if not (values := shareable_values(state.file)):
        return state
    if state.values == values:
        return state._replace(source="file", values=None)
    return state._replace(source="values", values=values) if can_share_values(state) else state

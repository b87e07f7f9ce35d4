"""A sweep of one prior input, for the reports."""

from typing import Any

from conjugate import Distribution
from conjugate.asking import Chance
from conjugate.digits import located, short
from plots.events import claim, probability_text

from ..link.state import State
from ..link.sweeps import kind_drawn, sweep_of, swept_input, swept_quantity
from ..wording import asked_symbol, symbol_of
from .answers import plain

STEPS = 12


def _swept(state: State) -> dict[float, Distribution]:
    is_drawn = state.panel == "compare" and kind_drawn(state) != "difference"
    sweep = sweep_of(state) if is_drawn else None
    if not sweep:
        return {}
    values = {sweep.now, *(float(f"{sweep.value(x):.12g}") for x in sweep.places(STEPS))}
    posteriors = {value: sweep.posterior_for(value) for value in sorted(values)}
    return posteriors if all(d.proper for d in posteriors.values()) else {}


def sweep_json(state: State) -> dict[str, Any]:
    points = []
    for value, posterior in _swept(state).items():
        point = {"value": value, "median": plain(posterior.median)}
        point["interval"] = plain(state.credible.of(posterior))
        if kind_drawn(state) == "probability":
            point["probability"] = Chance.of(posterior, state.event).probability
        points.append(point)
    found = {"input": swept_input(state), "quantity": swept_quantity(state), "points": points}
    return {"sensitivity": found} if points else {}


def sweep_rows(state: State) -> list[list[str]]:
    posteriors, name = _swept(state), swept_input(state)
    if not (posteriors and name):
        return []
    symbol = asked_symbol(swept_quantity(state), state.m)
    if state.second and swept_quantity(state) != "difference":
        symbol = f"{state.group_names[0]}’s {symbol}"
    event = state.event if kind_drawn(state) == "probability" else None
    rows = [[symbol_of(name), f"median of {symbol}", state.credible.title]]
    rows[0] += [f"P({claim(symbol, event)})"] if event else []
    for value, d in posteriors.items():
        rows.append([short(value), located(d.median, d.peaks[0].width), str(state.credible.of(d))])
        rows[-1] += [probability_text(d, event)] if event else []
    return rows

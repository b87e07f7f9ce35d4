"""Each slider's range, chosen to suit the values, and where its thumb stands."""

import math
from typing import NamedTuple

from conjugate.digits import magnitude
from plots.axes import round_steps

from .parameters import PARAMETERS, SMALLEST
from .simulation import MOST_DRAWS
from .state import State

DECADES_EACH_WAY = 1.5


class Slider(NamedTuple):
    """On a log slider these are log₁₀(value); on a count slider, log₁₀(1 + value)."""

    low: float
    high: float
    at: float
    resolution: float = 0


def inputs_of(state: State) -> list[str]:
    truth = state.model.truth if state.source == "simulated" else ()
    return [name for name in PARAMETERS if name in state.model.defaults or name in truth]


def sliders(state: State) -> dict[str, Slider]:
    values = {name: state.numbers[name] for name in inputs_of(state)}
    in_use = {k: v for k, v in values.items() if state.uses(k)}
    places = [value for name, value in in_use.items() if PARAMETERS[name].slider == "linear"]
    spreads = [in_use[name] for name in ("prior_sd", "sigma", "s") if in_use.get(name)]
    reach = max(2 * (max(places) - min(places)), 4 * min(spreads or [1]), abs(places[0]) * 1e-11)
    reach = next(round_steps(max(reach, 1e-30)))
    centre = round((max(places) + min(places)) / reach) * reach / 2
    found = {}
    for name, value in values.items():
        field = PARAMETERS[name]
        if field.slider == "linear":
            low, high = field.nearest(centre - reach), field.nearest(centre + reach)
            found[name] = Slider(low, high, value, float(f"1e{magnitude(reach / 250)}"))
        elif field.slider == "count":
            most = MOST_DRAWS if state.source == "simulated" else field.high
            top = min(10 ** max(magnitude(2 * value + 1) + 1, 3), most)
            found[name] = Slider(0, math.log10(1 + top), math.log10(1 + value))
        else:
            at = math.log10(value or min(spreads or [1]) / 30)
            middle = round(at) if value else at + DECADES_EACH_WAY
            ends = (
                field.nearest(10 ** (middle + k * DECADES_EACH_WAY)) or SMALLEST for k in (-1, 1)
            )
            low, high = map(math.log10, ends)
            found[name] = Slider(low, high, at)
    return found

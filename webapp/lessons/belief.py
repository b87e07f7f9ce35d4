"""Set the prior from an interval, and say what a gamma prior means for σ."""

import math

from conjugate import InputError, Interval
from conjugate.digits import percent, short
from conjugate.quantities import QUANTITIES

from ..changes import allowed
from ..models.base import tidy, tidy_place
from ..parameters import PARAMETERS
from ..state import State
from ..text import button, paragraphs, settings_text


def starting_belief(state: State) -> dict[str, float]:
    """Round intervals on the data's scale, for boxes that have not been filled in."""
    sd, mean = min(max(state.noise or 1, 1e-28), 1e28), state.numbers["ybar"] * (1 - 1e-15)
    sd = max(sd, abs(mean) * 1e-12)
    suggested = {
        "mu": [tidy_place(mean + k * sd, 100 * sd) for k in (-1, 1)],
        "sigma": [tidy(sd * k, 1) for k in (0.5, 1.5)],
    }
    values = {"belief_level": 0.95}
    for quantity in state.model.beliefs:
        values[f"belief_{quantity}_low"], values[f"belief_{quantity}_high"] = suggested[quantity]
    return {name: value for name, value in values.items() if name not in state.numbers}


def belief_result(state: State) -> str:
    intervals = {}
    for name in state.model.beliefs:
        low, high = (state.numbers[f"belief_{name}_{end}"] for end in ("low", "high"))
        if high <= low:
            return _refusal(f"The upper end for {QUANTITIES[name].symbol} must be above the lower.")
        intervals[name] = Interval(low, high)
    try:
        changes = state.model.prior_believing(intervals, state.numbers["belief_level"])
    except InputError:
        changes = {}
    if not changes or any(PARAMETERS[name].nearest(v) != v for name, v in changes.items()):
        return _refusal("That interval is too narrow or too wide for a prior within the limits.")
    use = button("Use this prior", allowed(changes) | {"prior": "", "belief": ""}, "primary")
    return (
        paragraphs(f"That gives {settings_text(changes)}.")
        + use
        + paragraphs(prior_on_sigma(state))
    )


def _refusal(sentence: str) -> str:
    return f'<p role="alert">{sentence}</p>'


def prior_on_sigma(state: State) -> str:
    if "sigma" not in state.model.parameters or state.reference:
        return ""
    prior = state.analysis.prior_of("sigma")
    mark = tidy(state.noise or 1, 2)
    share = f"{percent(prior.tail(mark, upper=True), 2)} on σ&nbsp;&gt;&nbsp;{short(mark)}"
    interval = prior.credible_interval(0.95)
    if interval.high == math.inf:
        return f"In σ’s units, the present prior puts {share}."
    return f"In σ’s units, the present prior puts 95% on {interval}, and {share}."

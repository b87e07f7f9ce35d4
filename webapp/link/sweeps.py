"""One input of the prior, taken over its slider's range."""

import math

from conjugate import Distribution, InputError
from plots.sweeping import Sweep

from ..models.inputs import PRIOR_NAMES, SLIDERS
from ..models.mixed import MixedMean
from .analyses import Beliefs
from .sliders import sliders
from .state import State

TELLING = ("mix_weight", "prior_sd", "prior_n", "prior_shape")


def sweepable(state: State) -> list[str]:
    return [] if state.inputs.reference else [k for k in state.sliders if k in PRIOR_NAMES]


def swept_input(state: State) -> str | None:
    """Unless one has been chosen, it is the one that says how strong the prior is."""
    names = TELLING if state.parameter == "mu" else TELLING[-1:]
    offered = sweepable(state)
    return next((k for k in (state.sweep, *state.inputs.keys_for(names)) if k in offered), None)


def whose_prior(state: State) -> str:
    """Only the first group's is swept."""
    return f"{state.group_names[0]}: " if state.second and state.b and state.b.own_prior else ""


def kind_drawn(state: State) -> str:
    """What Compare draws: the choice, if this state can give it."""
    if state.compare in (None, "difference") and state.compared == "difference":
        return "difference"
    has_probability = state.compare == "probability" and state.relation != "exactly"
    return "probability" if has_probability else "interval"


def swept_quantity(state: State) -> str:
    return state.asked_about if kind_drawn(state) == "probability" else state.compared


def sweep_of(state: State, held: tuple[float, float] | None = None) -> Sweep | None:
    """`held` is the range on show, which stays for as long as it has the present value in it."""
    if not (name := swept_input(state)):
        return None
    field, now = SLIDERS[name], state.inputs.named([name])[name]
    quantity, is_log = swept_quantity(state), field.slider == "log"

    def posterior_for(value: float) -> Distribution:
        inputs = state.inputs.with_written({name: field.nearest(value)})
        if quantity != "difference":  # a second group has no say in it
            return state.model.analysis(inputs).posterior_of(quantity, state.m)
        return Beliefs.of(state._replace(inputs=inputs)).posterior_of(quantity)

    def allowed(place: float) -> float:
        value = field.nearest(10 ** min(place, 300) if is_log else place)
        try:
            state.inputs.with_written({name: value})
        except InputError:
            return now
        return value

    is_held = held and held[0] <= (math.log10(now) if is_log else now) <= held[1]
    low, high = map(allowed, held if held and is_held else sliders(state)[name][:2])
    if not low < high:
        return None
    groups = [group for group in (state, state.second) if group]
    may_jump = any(isinstance(group.model, MixedMean) for group in groups)
    telling = _near_the_data(groups) if name in ("prior_mean", "mix_mean") else []
    tails = name in ("prior_shape", "prior_df")
    return Sweep(
        whose_prior(state) + field.label,
        low,
        high,
        now,
        is_log,
        posterior_for,
        may_jump,
        telling,
        tails,
    )


def _near_the_data(groups: list[State]) -> list[float]:
    """A narrow part of the prior takes over only while its mean is close to a group's ȳ."""
    return [g.inputs.ybar + k * g.rough_error for g in groups for k in (-1.5, 1.5)]

"""Values that we propose: a threshold, a belief to start from, and a prior on the data's scale."""

import math
from typing import Any

from conjugate.analysis import Surprise
from conjugate.digits import rounded
from conjugate.distribution import Peak

from ..fields import write_number
from ..models import Inputs
from ..models.abilities import Believable
from ..models.inputs import PRIOR_NAMES, USUAL
from ..models.rounding import tidy, tidy_place
from .examples import EXAMPLES
from .keys import BELIEF_KEYS, BESIDE_THE_AXIS, UPPER
from .state import State

OFF_SCALE = {"mean": 1e-4, "spread": 0.005}  # a mean that merely disagrees is on the scale
NEAR, VAGUE = 4, 1000  # peak widths


def landmarks(state: State) -> list[Peak]:
    """The likelihood's peak, then the prior's: places that give no posterior away."""
    analysis = state.model.analysis(state.inputs)
    curves = analysis.likelihood_of(state.parameter), analysis.prior_curve(state.parameter)
    return [curve.peaks[0] for curve in curves if curve and curve.peaks] or [Peak(1.0, 1.0)]


def _asked_landmarks(state: State) -> list[Peak]:
    if not state.about:
        return landmarks(state)
    if state.about == "difference":
        return [Peak(0.0, state.rough_error)]
    prior = state.model.analysis(state.inputs).prior_of(state.about, state.m)
    before = list(prior.peaks[:1]) if prior.proper else []
    if not state.inputs.n:
        return before or [Peak(0.0, 1.0)]
    count = state.m if state.about == "next_mean" else 1
    width = (state.noise or 1) * (1 / count + 1 / state.inputs.n) ** 0.5
    return [Peak(state.inputs.ybar, width), *before]


def with_threshold(state: State) -> State:
    if state.threshold is not None or not state.needs_threshold:
        return state
    at, width = _asked_landmarks(state)[0]
    if state.asked_about not in ("mu", *BESIDE_THE_AXIS):
        at = at or width
    state = state._replace(threshold=rounded(at, 10 * width, least=2), suggested=True)
    return state if state.upper is None else with_upper(state)


def with_upper(state: State) -> State:
    assert state.threshold is not None
    _, width = _asked_landmarks(state)[0]
    return state._replace(upper=UPPER.nearest(rounded(state.threshold + 2 * width, width, least=2)))


def without_stale_threshold(state: State) -> State:
    """Our own threshold goes once the curves have left it behind. A user's stays."""
    if state.threshold is None or not state.suggested:
        return state
    peaks = _asked_landmarks(state)
    reach = NEAR * peaks[0].width
    if min(p.at for p in peaks) - reach <= state.threshold <= max(p.at for p in peaks) + reach:
        return state
    return state._replace(threshold=None, suggested=False)


def with_present_belief(state: State) -> State:
    """Opens Set from a belief at what the prior now says: a belief must not come from the data."""
    state, analysis = state._replace(belief=True), state.model.analysis(state.inputs)
    for name in state.model.beliefs if isinstance(state.model, Believable) else ():
        prior = analysis.prior_of(name)
        if not prior.proper or getattr(state, f"belief_{name}_low") is not None:
            continue
        low, high = prior.credible_interval(state.belief_level)
        if high - low < VAGUE * prior.peaks[0].width:
            for key, end in ((f"belief_{name}_low", low), (f"belief_{name}_high", high)):
                value: Any = BELIEF_KEYS[key].nearest(rounded(end, high - low))
                state = state._replace(**{key: value})
    return state


def with_belief(state: State) -> State:
    """Round intervals on the data's scale, for boxes that have not been filled in."""
    model = state.model
    if not state.belief or not isinstance(model, Believable):
        return state
    mean = state.inputs.ybar * (1 - 1e-15)
    sd = max(min(max(state.noise or 1, 1e-28), 1e28), abs(mean) * 1e-12)
    if "mu" in model.beliefs:
        state = state._replace(
            belief_mu_low=_or(state.belief_mu_low, tidy_place(mean - sd, 100 * sd)),
            belief_mu_high=_or(state.belief_mu_high, tidy_place(mean + sd, 100 * sd)),
        )
    if "sigma" in model.beliefs:
        state = state._replace(
            belief_sigma_low=_or(state.belief_sigma_low, tidy(0.5 * sd, 1)),
            belief_sigma_high=_or(state.belief_sigma_high, tidy(1.5 * sd, 1)),
        )
    return state


def _or(given: float | None, suggested: float) -> float:
    return suggested if given is None else given


def _sharing_the_prior(state: State) -> State | None:
    second = state.second
    return second if second and second.inputs.n and state.b and not state.b.own_prior else None


def on_the_scale(state: State, sd: float) -> Inputs:
    """A weak prior. One that two groups share lies between them, and reaches both."""
    sd = min(max(sd, 1e-29), 1e29)
    if not (second := _sharing_the_prior(state)):
        return state.model.on_scale(state.inputs, state.inputs.ybar, sd).within_limits()
    half_gap = (second.inputs.ybar - state.inputs.ybar) / 2
    inputs = state.model.on_scale(state.inputs, state.inputs.ybar + half_gap, sd)
    wider = math.hypot(1, half_gap / sd)
    if "prior_sd" in state.model.sliders:
        return inputs._replace(prior_sd=tidy(inputs.prior_sd * wider, 1)).within_limits()
    return inputs._replace(prior_n=tidy(inputs.prior_n / wider / wider, 1)).within_limits()


def seconds_sigma(state: State, inputs: Inputs) -> float | None:
    """Its own s, if its known σ is off that scale or if `inputs` change the first group's."""
    if not (state.b and "sigma" in state.model.known):
        return None
    own = state.b.inputs
    if inputs.sigma != state.inputs.sigma:
        return tidy(own.s or inputs.sigma)
    if not (state.b.source and own.s):
        return None
    sigma = state.model.on_scale(own, own.ybar, own.s).sigma
    return sigma if sigma != own.sigma else None


def with_known_from(state: State, inputs: Inputs) -> State:
    """With these inputs, and the second group's σ to match."""
    if state.b and (sigma := seconds_sigma(state, inputs)):
        second = state.b.inputs._replace(sigma=sigma).within_limits()
        state = state._replace(b=state.b._replace(inputs=second))
    return state._replace(inputs=inputs)


def offer(state: State) -> Inputs | None:
    """For real data that meet a prior, or a known value, that was meant for other data."""
    model, inputs, sample = state.model, state.inputs, state.inputs.sample
    if state.source in (None, "simulated") or not sample.n:
        return None
    offered = on_the_scale(state, sample.sd or abs(sample.mean) / 10 or 1)
    far_off = any(one.tail < OFF_SCALE[one.statistic] for one in _surprises(state))
    known_off = bool(sample.sd) and offered.named(model.known) != inputs.named(model.known)
    if far_off and sample.sd and "sigma" in model.known and _has_an_examples_sigma(inputs):
        offered = offered._replace(sigma=tidy(sample.sd)).within_limits()
    if inputs.reference:
        offered = offered.with_named(inputs.named(name for name in PRIOR_NAMES if name in USUAL))
    offered = offered.tidied_since(inputs)
    is_needed = (far_off or known_off) and offered != inputs
    return offered if is_needed or seconds_sigma(state, inputs) else None


def is_left_off_scale(state: State) -> bool:
    """Whether a user's own data have met settings of ours that are nowhere near them."""
    model, inputs = state.model, state.inputs
    if not (state.has_own_data and inputs.n):
        return False
    prior = inputs.named(name for name in model.sliders if name in PRIOR_NAMES)
    if prior != model.defaults.named(prior) and not _is_in_an_example(prior):
        return False
    # A reference prior is surprised by nothing, though the known value beside it may be ours.
    surprises = _surprises(state._replace(inputs=inputs._replace(prior="conjugate")))
    return any(one.tail < OFF_SCALE["mean"] for one in surprises) and bool(offer(state))


def _surprises(state: State) -> list[Surprise]:
    """From each group that this prior is for."""
    groups = filter(None, (state, _sharing_the_prior(state)))
    return [one for group in groups for one in group.model.analysis(group.inputs).surprises()]


def _is_in_an_example(values: dict[str, float]) -> bool:
    link = {name: write_number(value) for name, value in values.items()}
    return any(link.items() <= example.link.items() for example in EXAMPLES.values())


def _has_an_examples_sigma(inputs: Inputs) -> bool:
    """With its μ₀ too, so it was not typed for these data, however near their s it may be."""
    return _is_in_an_example(inputs.named(("prior_mean", "sigma")))

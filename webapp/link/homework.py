"""Whether homework can be set on a state's scenario."""

from .state import State

MOST_N = 1e6


def why_no_homework(state: State) -> str:
    """Empty if it can."""
    inputs = state.inputs
    if inputs.reference:
        return "has the reference prior, and a question needs a proper one: see Other priors"
    if inputs.mix_weight is not None:
        return "has a prior in two parts: remove the second under Other priors"
    if "s" in state.model.sliders and not inputs.s:
        return "has data that do not vary: raise s"
    return "has over a million observations: lower n" if inputs.n > MOST_N else ""

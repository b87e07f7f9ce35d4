"""How far the data may be out, which decides how many digits are worth showing."""

from ..models import Inputs, Model


def noise(model: Model, inputs: Inputs) -> float:
    """The sd of one observation, as far as the inputs tell it; 0 if they do not."""
    if inputs.n > 1 and inputs.s:
        return inputs.s
    return inputs.sigma if "sigma" in model.known else 0


def rough_error(model: Model, inputs: Inputs) -> float:
    """About how far ȳ may be out. It is never 0."""
    return float((noise(model, inputs) or 1) / max(inputs.n, 1) ** 0.5)

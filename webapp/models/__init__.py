"""The models on offer, by the name that links and the command use."""

from .abilities import Practisable
from .base import Model
from .both import Both
from .inputs import Inputs
from .mean import Mean
from .mixed import MixedMean
from .precision import Precision

MODELS: dict[str, Model] = {model.name: model for model in (Mean(), Precision(), Both())}
PRACTISABLE = {name: model for name, model in MODELS.items() if isinstance(model, Practisable)}
MIXTURES: dict[str, Model] = {MixedMean.name: MixedMean()}
"""What a model becomes with a second part in its prior."""


def model_for(name: str, inputs: Inputs) -> Model:
    is_mixed = inputs.mix_weight is not None and not inputs.reference
    return MIXTURES[name] if is_mixed and name in MIXTURES else MODELS[name]


__all__ = ["MIXTURES", "MODELS", "PRACTISABLE", "Inputs", "Model", "model_for"]

"""The models on offer, by the name that links and the command use."""

from .base import Model
from .both import Both
from .mean import Mean
from .precision import Precision

MODELS: dict[str, Model] = {model.name: model for model in (Mean(), Precision(), Both())}

__all__ = ["MODELS", "Model"]

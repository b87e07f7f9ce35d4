"""Exact conjugate updating for normal data.

>>> prior = Normal(mean=80, sd=10)
>>> print(update_mean(prior, [56], sigma=20))
N(75.2, 8.94²)
"""

from .analysis import Analysis
from .distribution import Distribution, Improper, Interval, Summary
from .errors import InputError
from .gamma import Gamma, InverseGamma, RootInverseGamma
from .models import JointAnalysis, MeanAnalysis, PrecisionAnalysis
from .normal import Flat, Normal, StudentT
from .normal_gamma import NormalGamma
from .sample import Sample
from .updates import update_both, update_mean, update_precision

__all__ = [
    "Analysis",
    "Distribution",
    "Flat",
    "Gamma",
    "Improper",
    "InputError",
    "Interval",
    "InverseGamma",
    "JointAnalysis",
    "MeanAnalysis",
    "Normal",
    "NormalGamma",
    "PrecisionAnalysis",
    "RootInverseGamma",
    "Sample",
    "StudentT",
    "Summary",
    "update_both",
    "update_mean",
    "update_precision",
]

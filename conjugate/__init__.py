"""Exact conjugate updating for normal data.

>>> prior = Normal(mean=80, sd=10)
>>> print(update_mean(prior, [56], sigma=20))
N(75.2, 8.94²)
"""

from .analysis import Analysis
from .comparison import Comparison
from .difference import StudentDifference
from .distribution import Distribution, Improper, Interval, Intervals, Summary
from .errors import InputError
from .gamma import Gamma, InverseGamma, RootInverseGamma
from .mixture import NormalMixture
from .models import JointAnalysis, MeanAnalysis, PrecisionAnalysis
from .normal import Flat, Normal, StudentT
from .normal_gamma import NormalGamma
from .sample import Sample
from .updates import update_both, update_mean, update_precision

__all__ = [
    "Analysis",
    "Comparison",
    "Distribution",
    "Flat",
    "Gamma",
    "Improper",
    "InputError",
    "Interval",
    "Intervals",
    "InverseGamma",
    "JointAnalysis",
    "MeanAnalysis",
    "Normal",
    "NormalGamma",
    "NormalMixture",
    "PrecisionAnalysis",
    "RootInverseGamma",
    "Sample",
    "StudentDifference",
    "StudentT",
    "Summary",
    "update_both",
    "update_mean",
    "update_precision",
]

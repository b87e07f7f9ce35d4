"""The one door to special functions: scipy's where it is installed, and our own in a browser.

A `tail` is the probability on one side of a point, and a `cut` is its inverse.
Points of Gamma(a, 1) travel as logarithms: with a = 0.001, half of them are below 1e-300.
"""

from .cuts import normal_cut
from .logs import level_pair, log_gamma_rise, log_gamma_top, log_half_step
from .tails import gamma_fall, normal_tail

try:
    from .with_scipy import (
        beta_tail,
        gamma_tail,
        log_gamma_cut,
        student_cut,
        student_tail,
    )
except ImportError:
    from .cuts import log_gamma_cut, student_cut
    from .tails import beta_tail, gamma_tail, student_tail

__all__ = [
    "beta_tail",
    "gamma_fall",
    "gamma_tail",
    "level_pair",
    "log_gamma_cut",
    "log_gamma_rise",
    "log_gamma_top",
    "log_half_step",
    "normal_cut",
    "normal_tail",
    "student_cut",
    "student_tail",
]

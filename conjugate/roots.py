"""The one root search."""

from collections.abc import Callable

from scipy import optimize


def rising_root(function: Callable[[float], float], near: float, within: float = 1e-14) -> float:
    """Where a rising function of a logarithm crosses 0. The search ends 32 either side."""
    direction = 1 if function(near) < 0 else -1
    inner = near
    for step in (0.125, 0.5, 2, 8, 32):
        outer = near + direction * step
        if function(outer) * direction >= 0:
            return float(optimize.brentq(function, inner, outer, xtol=within))
        inner = outer
    return inner

"""Numbers as a reader should see them: enough digits to act on, and no more."""

import math
from decimal import Decimal
from functools import lru_cache

FLOAT_DIGITS = 17


def magnitude(value: float) -> int:
    """The power of ten of the leading digit."""
    return math.floor(math.log10(abs(value)))


@lru_cache(maxsize=256, typed=True)  # the headline, the table and the plot print the same numbers
def figures(value: float | Decimal, digits: int = 3) -> str:
    """`value` to so many significant figures, keeping trailing zeros and every whole digit."""
    if value == 0:
        return "0"
    if math.isinf(value):
        return "over 1e308" if value > 0 else "under −1e308"
    if isinstance(value, float) and digits < 13 and abs(value) < 1e308:
        value *= 1 + 1e-15  # halves go up, as they do by hand
    if isinstance(value, float) and "e" not in (text := f"{value:#.{digits}g}"):
        return text.rstrip(".").replace("-", "−")  # most numbers, in half the time
    mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
    exponent = int(power)
    if -6 <= exponent < max(9, digits):
        return f"{value:.{max(digits - 1 - exponent, 0)}f}".replace("-", "−")
    return f"{mantissa}e{exponent}".replace("-", "−")


@lru_cache(maxsize=256, typed=True)
def short(value: float | Decimal, digits: int = 6) -> str:
    """As `figures`, less the zeros that add nothing: for inputs, counts and ticks."""
    mantissa, e, exponent = figures(value, digits).partition("e")
    if "." in mantissa:
        mantissa = mantissa.rstrip("0").rstrip(".")
    return mantissa + e + exponent


def digits_to_resolve(value: float, spread: float, least: int = 3) -> int:
    """The significant figures of `value` that reach the second figure of `spread`."""
    if not (0 < abs(value) < math.inf and 0 < spread < math.inf):
        return least
    if abs(value) <= 10 * spread and least >= 3:  # most are settled with no logarithm
        return least
    digits = magnitude(value) - magnitude(spread) + 2
    return least if digits <= least else min(digits, FLOAT_DIGITS)


@lru_cache(maxsize=64)
def located(value: float, spread: float, least: int = 3) -> str:
    """A position, printed finely enough to tell it from one a fraction of `spread` away."""
    return figures(value, digits_to_resolve(value, spread, least))


def count(value: float) -> str:
    """A shape or a number of observations: 1000.5 keeps its half."""
    return short(value, digits_to_resolve(value, 0.01, least=4))


def rounded(value: float, spread: float, least: int = 3) -> float:
    """The number that `located` prints."""
    return float(f"{value:.{digits_to_resolve(value, spread, least)}g}")


def was_worked_out(value: float) -> bool:
    """Whether it has more digits than anyone would type."""
    return float(f"{value:.14g}") != value


def settled(value: float, digits: int) -> float:
    """Less the rounding error, far below the `digits` to be printed, that could tip a half."""
    return float(f"{value:.{digits + 8}g}")


def percent(share: float, digits: int = 3) -> str:
    """A probability that is never rounded to certainty or to nothing."""
    if share < 1e-6:
        return "under 0.0001%"
    if share > 1 - 1e-6:
        return "over 99.9999%"
    return figures(100 * share, digits_to_resolve(100 * share, 100 * (1 - share), digits)) + "%"


def level_percent(level: float) -> str:
    return short(100 * level, 14) + "%"


def from_log(logarithm: float, digits: int = 3) -> str:
    """exp(`logarithm`), even where a float cannot hold it."""
    if abs(logarithm) < 700:
        return figures(math.exp(logarithm), digits)
    power = logarithm / math.log(10)
    if not abs(power) < 1e9:
        return "over 1e999999999" if power > 0 else "under 1e−999999999"
    return f"{10 ** (power % 1):.2f}e{math.floor(power)}".replace("-", "−")

"""The library's one error type, and the checks that raise it."""

import math
from numbers import Real

import numpy as np


class InputError(ValueError):
    """An argument cannot be used. `argument` names it and `problem` says why."""

    def __init__(self, argument: str, problem: str) -> None:
        super().__init__(argument, problem)
        self.argument = argument
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.argument} {self.problem}"


def is_number_type(kind: type) -> bool:
    """Python counts True as a number, and numpy a duration."""
    return issubclass(kind, Real) and not issubclass(kind, bool | np.timedelta64)


def finite(argument: str, value: object) -> float:
    """As a Python float. Compute with that: a numpy float32 makes a whole formula float32."""
    if type(value) is not float:
        if type(value) is not int and not is_number_type(type(value)):  # which is slow to say
            raise InputError(argument, f"must be a number, not {value!r}")
        try:
            value = float(value)  # type: ignore[arg-type]
        except OverflowError:
            raise InputError(argument, "is too large") from None
    if not math.isfinite(value):
        raise InputError(argument, f"must be finite, not {value}")
    return value


def positive(argument: str, value: object) -> float:
    if type(value) is float and 0 < value < math.inf:  # the usual case, a hundred times a frame
        return value
    if (number := finite(argument, value)) <= 0:
        raise InputError(argument, f"must be greater than 0, not {number:g}")
    return number


def not_negative(argument: str, value: object) -> float:
    if type(value) is float and 0 <= value < math.inf:
        return value
    if (number := finite(argument, value)) < 0:
        raise InputError(argument, f"must be 0 or more, not {number:g}")
    return number


def probability(argument: str, value: object) -> float:
    if not 0 < (number := finite(argument, value)) < 1:
        raise InputError(argument, f"must be between 0 and 1, as in 0.95, not {number:g}")
    return number


def instance(argument: str, value: object, *kinds: type) -> None:
    if not isinstance(value, kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise InputError(argument, f"must be a {wanted}, not a {type(value).__name__}")

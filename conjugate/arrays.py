"""A caller's numbers as an array of floats. numpy alone would take True for 1, and "2" for 2."""

from collections.abc import Iterator, ValuesView
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError, is_number_type

Array = NDArray[np.float64]


def floats(argument: str, given: Any) -> Array:
    """From a number, a list, an array, a pandas column or a generator. The shape is kept."""
    if isinstance(given, Iterator | ValuesView):
        given = list(given)
    if hasattr(given, "mask") and np.ma.is_masked(given):  # np.ma is slow to import
        raise InputError(argument, "must have none missing, but some are masked")
    try:
        # As objects, a list's items keep their own types.
        array = np.asarray(given, dtype=object if isinstance(given, list | tuple) else None)
    except ValueError:
        raise InputError(argument, "must be numbers, not rows of unequal length") from None
    if array.dtype.kind not in "iuf":
        for kind in dict.fromkeys(map(type, array.flat)):
            if not (is_number_type(kind) or kind is Decimal):
                _check_items(argument, array, kind)
    try:
        return array.astype(float, copy=False)
    except OverflowError, ValueError:
        raise InputError(argument, "must be numbers that a float can hold") from None


def _check_items(argument: str, array: NDArray[Any], kind: type) -> None:
    """Items of this kind are refused, unless each is an array of one number."""
    for item in array.flat:
        wrapped = isinstance(item, np.ndarray) and not item.ndim and item.dtype.kind in "iuf"
        if type(item) is kind and not wrapped:
            found = f"{item!r:.40} is a {kind.__name__}"
            raise InputError(argument, f"must be numbers, with none missing, but {found}")

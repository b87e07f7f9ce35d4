"""Turn a file or pasted text into one column of numbers. docs/data.md gives the rules."""

from .limits import MAX_BYTES
from .records import DECIMALS, ENCODINGS, SEPARATORS, Choices, Problem, Remedy

__all__ = ["DECIMALS", "ENCODINGS", "MAX_BYTES", "SEPARATORS", "Choices", "Problem", "Remedy"]

"""The reader's choices as text: from the command's flags, or from the dialog."""

from collections.abc import Mapping, Sequence

from conjugate import InputError

from ..fields import Choice, Number
from .reading import DECIMALS, SEPARATORS, Choices

DECIMAL = Choice("decimal", "Decimal mark", DECIMALS)
SEPARATOR = Choice("separator", "Separator", SEPARATORS)
HEADER = Number("header", "Names in row", 0, 1e6, whole=True)
ROW = Number("rows", "Row", 1, 1e9, whole=True)
MOST_REPEATS = 20

Given = Mapping[str, Sequence[str]]
"""Each choice's texts. Where only one is wanted, the last counts."""


def choices_from(given: Given) -> Choices:
    def one(name: str) -> str | None:
        return (given.get(name) or [""])[-1] or None

    def several(name: str) -> tuple[str, ...]:
        return tuple(text for text in given.get(name) or () if text.strip())

    decimal, separator, header = (one(field.name) for field in (DECIMAL, SEPARATOR, HEADER))
    for name in ("where", "fill"):
        if len(several(name)) > MOST_REPEATS:
            raise InputError(name, f"can be given at most {MOST_REPEATS} times")
    return Choices(
        sheet=one("sheet"),
        column=one("column"),
        decimal=DECIMAL.read(decimal) if decimal else None,
        separator=SEPARATOR.read(separator) if separator else None,
        encoding=one("encoding"),
        header=int(HEADER.read(header)) if header else None,
        rows=one("rows"),
        where=several("where"),
        fill=several("fill"),
        minus=one("minus"),
        counts=one("counts"),
        missing=several("missing"),
        taken=tuple(int(ROW.read(text)) for text in several("taken")),
        dropped=tuple(int(ROW.read(text)) for text in several("dropped")),
    )

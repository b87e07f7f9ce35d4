"""What the reader is told, and what it says when it cannot go on."""

from collections.abc import Sequence
from typing import NamedTuple

DECIMALS = {"point": "Point (1.5)", "comma": "Comma (1,5)"}
SEPARATORS = {
    "comma": "Comma",
    "semicolon": "Semicolon",
    "tab": "Tab",
    "space": "Spaces",
    "pipe": "Vertical bar",
    "none": "None (one value a line)",
}
ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "cp1252": "Western European",
    "mac_roman": "Western European (Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8_r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
"""Those that the dialog lists. The command takes any that Python knows."""

Cell = str | float  # a float was stored as a number, so no decimal mark applies to it
Row = tuple[Cell, ...]


class Choices(NamedTuple):
    """How to read the content. None means work it out. All but the last two are also flags."""

    sheet: str | None = None
    column: str | None = None  # a name, or a 1-based position if no column has that name
    decimal: str | None = None  # a key of DECIMALS
    separator: str | None = None  # a key of SEPARATORS
    encoding: str | None = None
    header: int | None = None  # the 1-based row that holds the names; 0 for none
    rows: str | None = None  # such as "2:11,14:"
    where: tuple[str, ...] = ()  # each is COLUMN=VALUE
    fill: tuple[str, ...] = ()  # columns whose labels each hold for the empty cells under them
    minus: str | None = None
    counts: str | None = None  # a column, or "none"
    missing: tuple[str, ...] = ()  # further cell texts to count as missing
    taken: tuple[int, ...] = ()  # rows that the user has ticked
    dropped: tuple[int, ...] = ()  # and unticked


class Remedy(NamedTuple):
    """One way to settle a problem."""

    label: str
    choice: str
    value: str


class Problem(NamedTuple):
    """Why there are no values."""

    message: str
    choice: str | None  # the field of Choices that settles it
    answers: tuple[Remedy, ...] = ()
    rows: tuple[int, ...] = ()  # those that it is about


class Refusal(Exception):
    """Carries a Problem out to `read`."""

    def __init__(self, message: str, *ways: str | Remedy, rows: Sequence[int] = ()) -> None:
        """`ways` are the answers or, where there are too many to offer, the name of the choice."""
        super().__init__(message)
        answers = tuple(way for way in ways if isinstance(way, Remedy))
        choice = answers[0].choice if answers else next(map(str, ways), None)
        self.problem = Problem(" ".join(message.split()), choice, answers, tuple(rows))

    @classmethod
    def of(cls, problem: Problem) -> Refusal:
        refusal = cls(problem.message)
        refusal.problem = problem
        return refusal


def quote(cell: Cell) -> str:
    text = str(cell)
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def listing(names: Sequence[str]) -> str:
    more = f" and {len(names) - 12} more" if len(names) > 12 else ""
    return ", ".join(map(quote, names[:12])) + more


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

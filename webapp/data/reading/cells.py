"""What one cell says: a number, a missing mark or neither."""

import re
import unicodedata

from .records import Cell

NA_MARKS = frozenset({"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "#null!"})
MISSING_MARKS = NA_MARKS | {"", ".", "..", "...", "…", "-", "--", "–", "—", "?", "none", "missing"}
SYMBOLS = "%$€£¥₹"
PLAIN = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")

# A quiz's "6 / 10" counts as one too.
WITH_UNIT = re.compile(
    r"([-+−]?\d[\d.,]*+)[ \u00a0\u202f]?(°?[^\W\d][^\d ]{0,14}[23]?|°|(?<= )/ \d++)"
)

_SPELLINGS = str.maketrans("−–‐‑\u00a0\u202f\u2009’·", "----   '.", "\u200b\u200e\u200f\ufeff")
_SPELLINGS |= {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
_SYMBOL = re.compile(rf" ?[{SYMBOLS}] ?")
_FAULTY_VALUE = re.compile(
    r"[<>~≈(]? ?[-+−]?(?:[\d.,]*\d|[lIO][.,]?\d)[\d.,;:/_ -]*[^\W\d]?[\d.,*)?]*"  # 1.7o, <5
    r"|(?:\S+ )?-?\d+[.,]\d+ ?\S*"  # about 1.7, 1.7 cm
    r"|#[A-Z/0]+[!?]|-?[Ii]nf|TRUE|FALSE|True|False"
)


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<mark>[{thousands} '])\d{{3}}(?:(?P=mark)\d{{3}})*"
    fraction = rf"[{decimal}]\d+"
    return re.compile(
        rf"[+-]?(?:(?:{grouped}|\d+)(?:{fraction}|\.(?!\d))?|{fraction})(?:[eE][+-]?\d+)?"
    )


GRAMMARS = {"point": _grammar(".", ","), "comma": _grammar(",", ".")}
_TO_PLAIN = {"point": str.maketrans("", "", ", '"), "comma": str.maketrans(",", ".", ". '")}


def tidy(text: str) -> str:
    """Drop what spreadsheets put around a number, and spell its signs and spaces in ASCII."""
    if not text.isascii():
        text = text.translate(_SPELLINGS)
    return _SYMBOL.sub("", text, 1).removeprefix('="').strip("'\" ")


def to_number(tidied: str, decimal: str) -> float | None:
    if GRAMMARS[decimal].fullmatch(tidied):
        return float(tidied.translate(_TO_PLAIN[decimal]))
    return None


def decimals_that_fit(tidied: str) -> list[str]:
    return [decimal for decimal, grammar in GRAMMARS.items() if grammar.fullmatch(tidied)]


def is_number(cell: Cell) -> bool:
    return isinstance(cell, float) or bool(PLAIN.fullmatch(cell) or decimals_that_fit(tidy(cell)))


def is_word(cell: Cell) -> bool:
    return not is_number(cell) and str(cell).casefold() not in MISSING_MARKS


def is_name(cell: Cell) -> bool:
    """Whether a cell is a word, and not one that looks like a value gone wrong."""
    return is_word(cell) and not (len(text := str(cell)) < 30 and _FAULTY_VALUE.fullmatch(text))


def as_text(cell: Cell) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(cell.split())


def fold(cell: Cell) -> str:
    """A name without the differences that nobody means: case, spacing and Unicode form."""
    return unicodedata.normalize("NFKC", as_text(cell)).casefold()


def plain_value(cell: Cell) -> float | None:
    """For a rule's rough look, before the decimal mark is known."""
    if isinstance(cell, float):
        return cell
    fits = decimals_that_fit(tidied := tidy(cell))
    return to_number(tidied, fits[0]) if fits else None

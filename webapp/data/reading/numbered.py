"""Columns that are named by numbers: years, doses, or a count across."""

import re

from .cells import as_text, fold, is_number, plain_value
from .grid import Grid
from .records import Choices, Refusal, Remedy, Row, quote
from .rows import cell_at

YEAR = re.compile(r"(18|19|20)\d\d(\.0)?")
WHOLE = re.compile(r"\d{1,9}(\.0)?")
FAR = 10  # values that differ from a year by this factor are not of its kind


def numbers_are_names(
    grid: Grid, rows: list[Row], at: int, choices: Choices, under_names: bool
) -> bool:
    """Whether those in the first of `rows` are. Where they could as well be data, it asks."""
    row, below, wanted = rows[0], rows[1:], fold(choices.column or "")
    columns = [j for j, cell in enumerate(row) if is_number(cell)]
    texts = [as_text(row[j]) for j in columns]
    under = [plain_value(cell_at(other, j)) for other in below for j in columns[:20]]
    values = [value for value in under if value is not None]
    if not (texts and values):
        return False
    if len(row) > 1 and wanted in texts and not _is_a_position(wanted, row):
        return True
    numbers = _whole_and_in_order(texts)
    if not numbers or (under_names and len(numbers) == 1):
        return False
    has_labels = 0 not in columns
    counts_across = numbers[0] < 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if counts_across and row[0] == "" and all(other[0] != "" for other in below):
        return True
    if all(map(YEAR.fullmatch, texts)):
        is_far = all(not 2000 / FAR < value < 2000 * FAR for value in values)
        has_no_gap = abs(numbers[-1] - numbers[0]) < len(numbers)
        is_calendar = len(numbers) > 2 and (has_labels or has_no_gap)
        if (is_far and len(row) > 1) or (is_calendar and not under_names):
            return True
        in_doubt = is_far or (has_labels and not all(1800 <= value < 2100 for value in values))
    else:
        has_decimals = sum(value % 1 > 0 for value in values) > 0.7 * len(values)
        in_doubt = has_labels and len(numbers) > 1 and (has_decimals or counts_across)
    reads_across = has_labels and wanted and wanted in (fold(other[0]) for other in rows)
    if in_doubt and not (under_names or reads_across):
        raise _name_or_value(texts[0], grid.place(at))
    return False


def _is_a_position(column: str, row: Row) -> bool:
    return column.isdecimal() and len(column) < 9 and int(column) <= len(row)


def _whole_and_in_order(texts: list[str]) -> list[int]:
    """As numbers, if they rise or fall with no repeat. If not, none."""
    if not all(map(WHOLE.fullmatch, texts)):
        return []
    numbers = [int(float(text)) for text in texts]
    rising = sorted(set(numbers))
    return numbers if numbers in (rising, rising[::-1]) else []


def _name_or_value(text: str, place: int) -> Refusal:
    return Refusal(
        f"{quote(text)} in row {place} could be a column's name or a value.",
        Remedy("It is a value", "header", "0"),
        Remedy("It is a name", "header", str(place)),
        rows=[place],
    )

"""Find the totals and notes under a table."""

import re

from .cells import fold, is_name, is_number, is_word
from .records import Grid, Row
from .rows import filled, has_numbers, is_remark, sample

TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|median|overall)"
    r"( \(.*\)| of .*| all .*)?[.:]?",
    re.I,
)
STATISTIC = re.compile(
    r"(n|count|min(imum)?|max(imum)?|s\.?d|st(d|andard)?\.? ?(dev\w*)?|var(iance)?)[.:]?", re.I
)


def find_end(grid: Grid, numeric: set[int], start: int) -> int:
    """The index of the first total or note below the body."""
    rows, end = grid.rows, len(grid.rows)
    body = rows[start:]
    remarks_are_data = bool(body) and is_remark(body[0])
    for i in range(len(rows) - 1, start, -1):
        row, cells = rows[i], filled(rows[i])
        label = str(cells[0])
        if is_remark(row) and not remarks_are_data:
            end = i
        elif TOTAL.fullmatch(label) and len(cells) > 1:
            if any(label in other for other in sample(rows[start:i])):
                break  # a category, such as a rating of "average"
            end = i
        elif STATISTIC.fullmatch(label) and len(cells) > 1:
            # Max, Min and N are also people and places, so they need a gap or a total.
            above_total = end == i + 1 < len(rows) and TOTAL.fullmatch(str(filled(rows[end])[0]))
            if grid.follows_gap(i) or (above_total and fold(label) not in ("max", "min", "n")):
                end = i
        elif is_sentence(row, body[0], grid.separator) or (len(cells) == 1 and is_name(label)):
            text = " ".join(map(str, cells))
            is_set_apart = grid.follows_gap(i) and (" " in text or len(body[0]) > 1)
            if is_set_apart or ": " in text or len(text.split()) > 3:
                end = i
        elif has_numbers(row, numeric):
            break
    return end


def is_sentence(row: Row, typical: Row, separator: str | None) -> bool:
    """Whether a row is prose that the separator happened to cut up."""
    if separator != "space" and not (separator == "comma" and " " in str(row[0])):
        return False
    if is_number(typical[0]):
        return is_name(row[0]) and (sum(map(is_word, row)) > 1 or len(row) != len(typical))
    return len(row) > len(typical) and sum(map(is_word, row)) > sum(map(is_word, typical)) + 1


def possible_total(rows: list[Row]) -> int | None:
    """The index of a row within the body that is labelled like a total."""
    labels = {cell for row in rows if len(row) > 1 for cell in row[:2] if isinstance(cell, str)}
    totals = {label for label in labels if TOTAL.fullmatch(label.partition(" ")[0])}
    return next((i for i, row in enumerate(rows) if totals & {*row[:2]}), None) if totals else None

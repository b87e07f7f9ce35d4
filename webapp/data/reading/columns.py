"""Which column holds the data."""

import re
from collections import Counter
from itertools import pairwise

from .cells import fold, plain_value
from .grid import Grid
from .layout import columns_differ
from .records import Choices, Refusal, Remedy, listing, quote
from .rows import cell_at
from .table import Table, find_name

ALL_COLUMNS, NO_COUNTS = "all columns", "none"
MOST_CLASSES = 40
# 1, 2, 3 beside whole numbers could be students and their marks, or marks and their counts.
# Only the names can tell. Where they do not, the reader asks.
INDEX_NAME = re.compile(
    r"(.*[ _.])?(id|no|nr|index|obs)\.?|#|i|t|row|case|subject|student|patient|trial|day|week|year"
)
COUNT_NAME = re.compile(r"f|n|[fn]_?i|fr[eé][qc].*|counts?|tally|(number|no\.?) of .*|häufigkeit")
ID_NAME = re.compile(
    r"(.*[ _.])?id|bib|participant"
    r"|(student|candidate|patient|roll|id)[ _.]?(id|#|number|no\.?)"
)
TIME = re.compile(r"\d+(:[0-5]\d){1,2}([.,]\d+)?")
CLASS = re.compile(
    r"(?!\d{4}-\d\d\b|\d++-\d++-\d)"  # a date, or a season such as 2019-20
    r"(?:[(\[]?\d[\d.,]* ?[,;] ?\d"
    r"|[(\[£$€]?\d[\d.,]*+ ?(?:[^\W\d]{1,3} ?)??(?:[-–—−](?![^\W\d])|[<≤⩽]|(?:up )?to[ \d])).*"
)
# As in 61/80, 9.8 ± 0.1 or 5:56.
WRITTEN_UP = re.compile(r"\d[\d.,]* ?((/|out of) ?\d+|(±|\+/?-).*|(:[0-5]\d)+)")
WELL_ROW = re.compile(r"[A-P]|\[\d+,\]")


def no_numbers(grid: Grid) -> Refusal:
    times = (cell for row in grid.sample for cell in row if TIME.fullmatch(str(cell)))
    if time := next(times, None):
        return Refusal(f"{quote(time)} is a time. Write each as one number, such as its seconds.")
    return Refusal("No numbers were found.")


def offered(table: Table) -> list[str]:
    names = [table.columns[j] for j in table.numeric]
    # Numbers set out in a block, as in a textbook, may be one sample.
    is_block = len(names) == len(table.columns) > 1 and len(table.names) < 2
    # So may a plate's wells or a matrix, whose columns are only numbered.
    is_numbered = len(names) > 2 and all(
        name.strip("[,]") == str(k) for k, name in enumerate(names, 1)
    )
    if is_numbered and table.numeric == [*range(1, len(table.columns))]:
        is_block = all(WELL_ROW.fullmatch(str(row[0])) for row in table.data.sample)
    return [*names, ALL_COLUMNS] if is_block else names


def measured(table: Table) -> list[str]:
    """The columns of numbers that do not just count the rows."""
    return [table.columns[j] for j in table.numeric if not _is_index(table, j)]


def likely_series(table: Table) -> list[str]:
    """The rows' labels, if the table is wider than it is long."""
    return table.series if len(table.series) < len(table.numeric) else []


def facing_the_column(table: Table, wanted: str | None) -> Table:
    """Flattened or turned, if what is wanted is all the cells, or a row."""
    if wanted is None or fold(wanted) in map(fold, table.columns):
        return table
    if fold(wanted) == ALL_COLUMNS and ALL_COLUMNS in offered(table):
        return table.flattened(without_labels=table.numeric[0] > 0)
    return table.turned() if fold(wanted) in map(fold, table.series) else table


def named_column(table: Table, wanted: str, choice: str) -> int:
    if (j := find_name(wanted, table.columns)) is not None:
        return j
    known = offered(table) if choice != "where" and table.numeric else table.columns
    message = f"There is no column {quote(wanted)}; there are {listing(known)}."
    if table.body.separator and not wanted.isascii() and not "".join(known).isascii():
        raise Refusal(f"{message} If those look garbled, name the file's encoding.", "encoding")
    raise Refusal(message, choice)


def name_and_rest(table: Table, text: str) -> tuple[str, str]:
    """The two sides of COLUMN=REST. A column's own name may have = in it."""
    whole = [name for name in table.columns if f"{text}=".startswith(f"{name}=")]
    name = max(whole, key=len, default=text.partition("=")[0])
    return name.strip(), text[len(name) + 1 :].strip()


def pick_column(table: Table, choices: Choices) -> int:
    if choices.column is not None and (table.numeric or table.names):
        is_all = fold(choices.column) == ALL_COLUMNS and table.body.noun == "item"
        return 0 if is_all else named_column(table, choices.column, "column")
    if len(table.columns) == 1:
        return 0
    if not table.numeric:
        raise no_numbers(table.body)
    spoken_for = [choices.minus, choices.counts, *(w.partition("=")[0] for w in choices.where)]
    taken = {find_name(name, table.columns) for name in spoken_for if name}
    free = [j for j in table.numeric if j not in taken]
    data = [j for j in free if not _is_index(table, j) or choices.counts not in (None, NO_COUNTS)]
    if len(data) == 1 and not any(could_be_counted(table, j, data[0]) for j in free):
        _check_for_classes(table, data[0])
        return data[0]
    names = offered(table)
    message = f"Several columns hold numbers: {listing(names)}."
    if len(names) == 1:
        message = f"The only numbers, in {quote(names[0])}, just count the rows or name them."
    elif series := likely_series(table):
        message += f" Or the data may run across a row: {listing(series)}."
    numbers = [row[table.numeric[0] :] for row in table.data.sample]
    if ALL_COLUMNS in names[3:] and not columns_differ(numbers):
        message = f"Choose one of the {len(names) - 1} columns of numbers, or all of them."
        raise Refusal(message, Remedy("They are one sample", "column", ALL_COLUMNS))
    raise Refusal(message, "column")


def _check_for_classes(table: Table, j: int) -> None:
    name, cells = table.columns[j], [str(row[0]) for row in table.data.head(4)]
    classes = list(filter(CLASS.fullmatch, cells))
    are_counted = len(set(classes)) > 1
    if are_counted and not COUNT_NAME.fullmatch(fold(name)):
        starts = [int(re.findall(r"\d{1,20}", cell)[0]) for cell in classes]
        are_counted = len(starts) > 2 and all(a < b for a, b in pairwise(starts))
        are_counted &= all(count >= 0 and count % 1 == 0 for count in _numbers(table, j))
    if are_counted:
        raise Refusal(
            f"{quote(name)} may count the values in classes such as {quote(classes[1])}. "
            "If so, write each class as its midpoint.",
            Remedy("No, these are the measurements", "column", name),
        )


def check_for_counts(table: Table, j: int) -> None:
    """A frequency table looks like any other, and would give each value once."""
    for k in table.numeric[:20]:
        name = table.columns[k]
        # Counts rise and fall. What only rises is more likely a second measurement.
        counts = _numbers(table, k)
        is_a_scale = k == j + 1 and (
            _numbers(table, j)[:1] in ([0], [1]) or counts != sorted(counts)
        )
        is_candidate = is_a_scale or COUNT_NAME.fullmatch(fold(name))
        if is_candidate and could_be_counted(table, j, k):
            raise Refusal(
                f"{quote(name)} may say how many times each value of "
                f"{quote(table.columns[j])} was seen.",
                Remedy("It does", "counts", name),
                Remedy("Each row is one value", "counts", NO_COUNTS),
            )


def _numbers(table: Table, j: int) -> list[float]:
    cells = (plain_value(cell_at(row, j)) for row in table.data.sample[:100])
    return [number for number in cells if number is not None]


def _is_index(table: Table, j: int) -> bool:
    """It goes up by one, and comes first or is named as one. An ID need only never repeat."""
    numbers = _numbers(table, j)[:10]
    is_distinct = len({number for number in numbers if number % 1 == 0}) == len(numbers) > 2
    if is_distinct and ID_NAME.fullmatch(fold(table.columns[j])):
        return True
    is_named = bool(INDEX_NAME.fullmatch(fold(table.columns[j])))
    if is_named and len(table.columns[j]) > 1 and _has_values_as_text(table):
        return True
    is_running = all(b == a + 1 and a % 1 == 0 for a, b in pairwise(numbers))
    return is_running and (len(numbers) > 1 if is_named else j == 0 and len(numbers) > 2)


def _has_values_as_text(table: Table) -> bool:
    """Then a lone column of years or weeks is not the one that is meant."""
    rows = table.data.sample[:10] if len(table.numeric) == 1 else []
    found = Counter(
        k for row in rows for k, cell in enumerate(row) if WRITTEN_UP.fullmatch(str(cell))
    )
    return max(found.values(), default=0) > len(rows) / 2


def _is_tally(table: Table, j: int, k: int) -> bool:
    """Whether column j lists each value once, in order, beside whole numbers in column k."""
    values, counts = _numbers(table, j), _numbers(table, k)
    if j == k or len(set(values)) != len(values) or min(len(values), len(counts)) < 2:
        return False
    orders = sorted(values), sorted(values, reverse=True)
    in_order = values in orders or counts == sorted(counts, reverse=True)
    return in_order and all(count >= 0 and count % 1 == 0 for count in counts)


def could_be_counted(table: Table, j: int, k: int) -> bool:
    if COUNT_NAME.fullmatch(name := fold(table.columns[k])):
        return (len(name) > 1 or len(table.data) > 2) and _is_tally(table, j, k)
    is_short = len(table.data) <= MOST_CLASSES and len(table.columns) == len(table.numeric)
    is_anonymous = not INDEX_NAME.fullmatch(fold(table.columns[j]))
    steps = [round(b - a, 9) for a, b in pairwise(_numbers(table, j))]
    is_a_scale = j == 0 and len(steps) > 1 and len(set(steps)) == 1
    return is_short and is_anonymous and is_a_scale and _is_tally(table, j, k)

"""Find the names: the row above the numbers that names the most columns."""

import re
from collections import Counter
from statistics import mode

from .cells import as_text, fold, is_name, is_number, is_word, plain_value
from .grid import CELL_END, Grid
from .records import Choices, Refusal, Remedy, Row, quote
from .rows import cell_at, filled, has_numbers, is_remark, numeric_columns, reach

SEARCH_ROWS = 60
UNIT_OR_RULE = re.compile(r"[(\[]\D.*[)\]]|:?-+:?")
YEAR = re.compile(r"(18|19|20)\d\d(\.0)?")
FAR = 10  # values that differ from a year by this factor are not of its kind


def find_header(
    grid: Grid, choices: Choices, without_names: bool = False
) -> tuple[int | None, int]:
    """The index of the names, if there are any, and of the first row of data."""
    rows, numeric = grid.head(SEARCH_ROWS), numeric_columns(grid.sample) or _with_digits(grid)
    numeric -= _to_the_side(grid.sample, numeric)
    data = [row for row in rows if has_numbers(row, numeric)] or [("?",)]
    width, marks = mode(map(reach, data)), set(map(fold, choices.missing))
    first = next((i for i in range(len(rows)) if _is_data(grid, rows, i, numeric)), len(rows) - 1)
    titles = [i for i in range(first) if _opens_without_names(rows[i], marks, numeric)]
    if without_names:
        return None, max(titles, default=-1) + 1
    named = {}
    for i, row in enumerate(rows[:first]):
        names = over_columns(row, grid, data, choices, ask=False)
        columns = {j for j, cell in enumerate(names) if is_name(cell) and fold(cell) not in marks}
        is_lone_title = width > 1 and len(filled(names)) == 1 and " " in str(names[0])
        if columns & numeric and not is_lone_title:
            fits = grid.separator != "space" or len(names) == width
            named[i] = sum(j < width for j in columns) if fits else 0
    most = [i for i in named if named[i] == max(named.values())]
    asked = [i for i in named if choices.column and fold(choices.column) in _words(rows[i])]
    sure = [i for i in asked if i in most] or asked
    sure = sure or [i for i in most if not _is_title(grid, rows, i)]
    if rows and _numbers_are_names(grid, rows[first:], first, choices, under_names=bool(sure)):
        return first, first + 1
    if not most:
        return None, max(titles, default=-1) + 1
    at = sure[0] if sure else most[-1]
    return at, after_header(grid, at)


def after_header(grid: Grid, at: int) -> int:
    """Units, rules and a survey's further headings are part of the header."""
    rows = grid.between(at + 1).head(10)
    typical = next((row for row in rows if any(map(is_number, row))), ())
    with_digits = [j for j, cell in enumerate(typical) if re.match(r"\W?\d", str(cell))]
    for count, row in enumerate(rows):
        cells = [str(cell_at(row, j)) for j in with_digits]
        words = [cell for cell in cells if is_name(cell) and not re.match(r"\W?\d", cell)]
        unlabelled = words and row[0] in ("", "-") and typical[0] != ""
        is_lone = len(row) > len(words) == len(cells) == 1
        headed = len(words) > 1 or (is_lone and _is_heading(words[0]))
        is_missing = filled(row) == ["-"] and not any(map(is_name, typical[:1]))
        ruled = not is_missing and all(UNIT_OR_RULE.fullmatch(str(c)) for c in filled(row))
        if any(map(is_number, row)) or not (headed or unlabelled or ruled):
            return at + 1 + count
    return at + 1


def _is_heading(word: str) -> bool:
    """Unlike "absent" and "About 170", which stand for values."""
    return not (word[0].islower() or re.search(r"\b\d", word))


def _to_the_side(rows: list[Row], numeric: set[int]) -> set[int]:
    """Shorter columns beyond an empty one, where people work out a mean."""
    lengths = Counter(j for row in rows for j, cell in enumerate(row) if cell != "")
    main = max(numeric, key=lengths.__getitem__, default=0)
    gaps = [-1, *(j for j in range(max(lengths, default=0) + 2) if not lengths[j])]
    left, right = max(j for j in gaps if j < main), min(j for j in gaps if j >= main)
    return {j for j in numeric if not left < j < right and lengths[j] < lengths[main] - 1}


def _with_digits(grid: Grid) -> set[int]:
    """For a table whose numbers all carry a unit."""
    return {j for row in grid.sample for j, cell in enumerate(row) if str(cell)[:1].isdigit()}


def _words(row: Row) -> list[str]:
    return [fold(cell) for cell in row if is_word(cell)]


def _is_data(grid: Grid, rows: list[Row], i: int, numeric: set[int]) -> bool:
    """Not a line such as "Year, 2020" above the table, nor names with a number among them."""
    row, below = rows[i], rows[i + 1 : i + 10]
    over = [cell for j, cell in enumerate(row) if j in numeric and cell != ""]
    if not any(is_number(cell) or re.match(r"\d[\d.,]* ?\D*$", str(cell)) for cell in over):
        return False
    if is_remark(row):
        return all(map(is_remark, below)) and not str(row[0]).startswith("#")
    if sum(map(is_name, over)) > len(over) / 2 or (is_name(row[0]) and 0 in numeric):
        return False
    for k, other in enumerate(below, i + 1):
        if is_word(row[0]) and len(filled(other)) > 1 and all(map(is_word, filled(other))):
            is_short = (i < 2 and k < 4) or (
                k < 6 and len(rows) > 2 * k and len(filled(rows[0])) < 2
            )
            return not (reach(other) > reach(row) or (is_short and grid.follows_gap(k)))
    return True


def _is_title(grid: Grid, rows: list[Row], i: int) -> bool:
    """It is set apart, or is a phrase, or has a space after its commas as the data have not."""
    row, spaced = rows[i], f"{CELL_END} "
    is_phrase = len(filled(row)) == 1 and " " in str(filled(row)[0])
    is_prose = spaced in grid.raw(i) and spaced not in grid.raw(len(rows) - 1)
    return is_phrase or is_prose or is_remark(row) or grid.follows_gap(i + 1)


def _opens_without_names(row: Row, marks: set[str], numeric: set[int]) -> bool:
    is_phrase = " " in str(filled(row)[0]) or has_numbers(row, numeric)
    is_phrase |= len(row) <= min(numeric, default=0)  # it stops short of the numbers
    return is_remark(row) or (is_phrase and is_name(filled(row)[0]) and fold(row[0]) not in marks)


def _numbers_are_names(
    grid: Grid, rows: list[Row], at: int, choices: Choices, under_names: bool
) -> bool:
    """Years, doses or a count across. Where they could as well be data, it asks."""
    row, below, wanted = rows[0], rows[1:], fold(choices.column or "")
    columns = [j for j, cell in enumerate(row) if is_number(cell)]
    texts = [as_text(row[j]) for j in columns]
    under = [plain_value(cell_at(other, j)) for other in below for j in columns[:20]]
    if not (values := [value for value in under if value is not None]) or not texts:
        return False
    is_position = wanted.isdecimal() and len(wanted) < 9 and int(wanted) <= len(row)
    if len(row) > 1 and wanted in texts and not is_position:
        return True
    if not all(re.fullmatch(r"\d{1,9}(\.0)?", text) for text in texts):
        return False
    numbers, labelled = [int(float(text)) for text in texts], 0 not in columns
    in_order = numbers in (sorted(set(numbers)), sorted(set(numbers), reverse=True))
    if not in_order or (under_names and len(numbers) == 1):
        return False
    counts_across = numbers[0] < 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if counts_across and row[0] == "" and all(other[0] != "" for other in below):
        return True
    if all(map(YEAR.fullmatch, texts)):
        is_far = all(not 2000 / FAR < value < 2000 * FAR for value in values)
        is_calendar = len(numbers) > 2 and (labelled or abs(numbers[-1] - numbers[0]) < len(texts))
        if (is_far and len(row) > 1) or (is_calendar and not under_names):
            return True
        in_doubt = is_far or (labelled and not all(1800 <= value < 2100 for value in values))
    else:
        has_decimals = sum(value % 1 > 0 for value in values) > 0.7 * len(values)
        in_doubt = labelled and len(numbers) > 1 and (has_decimals or counts_across)
    reads_across = labelled and wanted and wanted in (fold(other[0]) for other in rows)
    if in_doubt and not (under_names or reads_across):
        place = grid.place(at)
        raise Refusal(
            f"{quote(texts[0])} in row {place} could be a column's name or a value.",
            Remedy("It is a value", "header", "0"),
            Remedy("It is a name", "header", str(place)),
            rows=[place],
        )
    return False


def over_columns(names: Row, grid: Grid, body: list[Row], choices: Choices, ask: bool) -> Row:
    """NumPy opens a header with #, and R gives its row names no name."""
    if not body or grid.separator is None:
        return names
    extra = len(names) - mode(map(reach, body))
    if extra == 1 and names[0] == "#":
        return names[1:]
    labels = [row[0] for row in body]
    if extra != -1 or len(set(labels)) < len(labels):
        return names
    is_label = labels[:2] in (["1", "2"], ["0", "1"]) or all(map(is_word, labels))
    if not (grid.is_quoted or is_label):
        return names
    has_points = any("." in str(cell) and is_number(cell) for row in body for cell in row)
    if ask and grid.separator == "comma" and not (grid.is_quoted or has_points or choices.decimal):
        raise Refusal(
            "The rows have one cell more than the names. Either R wrote row names, or decimal "
            "commas have split the numbers and the file must be saved with semicolons.",
            Remedy("They are row names", "decimal", "point"),
        )
    is_split = grid.separator == "comma" and choices.decimal == "comma" and not grid.is_quoted
    return names if is_split else ("", *names)

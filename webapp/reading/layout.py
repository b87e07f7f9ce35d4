"""Find the table in a grid: its header, its body and the rows around it."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from statistics import mode

from .cells import as_text, fold, is_near_number, is_number, is_word
from .records import Choices, Grid, Refusal, Row, counted, quote
from .table import Table, cell_at, reach, sample

HEADER_SEARCH = 60
REMARK = re.compile(
    r"#(?![A-Z/]+[0!?]*$)|\*+ ?[^\W\d]|//|(sources?|notes?)\b|[^\W\d][^:]*:( |$)", re.I
)
TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|median|overall)"
    r"( \(.*\)| of .*| all .*)?[.:]?",
    re.I,
)
STATISTIC = re.compile(
    r"(n|count|min(imum)?|max(imum)?|s\.?d|st(d|andard)?\.? ?(dev\w*)?|var\w*)[.:]?", re.I
)


def find_table(grid: Grid, choices: Choices) -> Table:
    if grid.names is not None:
        return Table(grid.names, grid.rows, grid.places, None, [])
    if grid.is_code:
        return as_list(Table((), grid.rows, grid.places, 0, []), grid)
    numeric = numeric_columns(grid.rows)
    if choices.header is None:
        at, start = find_header(grid, numeric, choices)
    elif choices.header == 0:
        at, start = None, 0
    else:
        at = bisect_left(grid.places, choices.header)
        if at == len(grid.rows) or grid.places[at] != choices.header:
            raise Refusal(f"Row {choices.header} is empty, so it holds no names.", "header")
        start = at + 1
    end = find_end(grid, numeric, start)
    names = () if at is None else aligned(grid.rows[at], grid, sample(grid.rows[start:end]))
    place = 0 if at is None else grid.places[at]
    notes = surroundings(grid, at, start, end)
    table = Table(names, grid.rows[start:end], grid.places[start:end], place, notes)
    if is_list(table, grid.separator, choices):
        return as_list(table, grid)
    if grid.separator and names:
        check_widths(table, grid.separator)
    return table


def numeric_columns(rows: list[Row]) -> set[int]:
    """Columns in which numbers outweigh the words that come between them."""
    numbers: Counter[int] = Counter()
    words: Counter[int] = Counter()
    for row in sample(rows):
        if not is_remark(row) and any(map(is_number, row)):
            numbers.update(j for j, cell in enumerate(row) if is_number(cell))
            words.update(j for j, cell in enumerate(row) if is_word(cell) and numbers[j])
    return {j for j in numbers if numbers[j] >= words[j]}


def is_remark(row: Row) -> bool:
    return bool(REMARK.match(str(next(cell for cell in row if cell != ""))[:200]))


def has_numbers(row: Row, numeric: set[int]) -> bool:
    return any(j in numeric and is_number(cell) for j, cell in enumerate(row))


def find_header(grid: Grid, numeric: set[int], choices: Choices) -> tuple[int | None, int]:
    """The index of the header, if there is one, and of the first row of the body."""
    rows = grid.rows[:HEADER_SEARCH]
    marks = set(map(fold, choices.missing))
    width = mode([reach(row) for row in rows if has_numbers(row, numeric)] or [1])
    ranks: dict[int, tuple[bool, bool, int, int, bool]] = {}
    first = len(rows)
    for i, row in enumerate(rows):
        names = aligned(row, grid, [r for r in rows[i + 1 :] if has_numbers(r, numeric)])
        over = [cell for j, cell in enumerate(names) if j in numeric and fold(cell) not in marks]
        named = sum(is_word(cell) and not is_near_number(cell) for cell in over)
        if has_numbers(row, numeric):
            if has_number_names(row, rows[i + 1 :]):
                named = len(over) - over.count("")
            elif not named and not is_preamble(rows, i, numeric):
                first = i
                break
        if len(rows) > i + 1 and named > (len(numeric) / 2 if is_number_heavy(over) else 0):
            asked = choices.column is not None and fold(choices.column) in map(
                fold, filter(is_word, row)
            )
            fits = grid.separator != "space" or len(names) == width
            ranks[i] = (
                asked,
                fits and not is_remark(row),
                named,
                min(reach(names), width),
                names is row,
            )
        elif named and has_numbers(row, numeric) and not is_preamble(rows, i, numeric):
            if len(rows) > i + 1 and not ranks and is_word(row[0]) and named > 1:
                return i, i + 1
            first = i
            break
    if not ranks:
        titles = (i for i in range(first) if not is_title(rows[i], numeric, marks))
        return None, next(titles, first)
    best = max(ranks.values())
    at = max(i for i in ranks if ranks[i] == best)
    # Of two rows that fit equally the lower may be faulty data, which must be reported.
    while width > 1 and ranks.get(at - 1) == best and grid.places[at - 1] == grid.places[at] - 1:
        at -= 1
    below = [str(cell) for cell in rows[at + 1] if cell != ""]
    has_units = all(re.fullmatch(r"[(\[]\D.*[)\]]|-+|:?-{3,}:?", cell) for cell in below)
    return at, at + 1 + (has_units and below != ["-"])


def is_number_heavy(cells: list[str | float]) -> bool:
    return any(map(is_number, cells))


def is_title(row: Row, numeric: set[int], marks: set[str]) -> bool:
    words = [c for c in row if is_word(c) and not is_near_number(c) and fold(c) not in marks]
    return is_remark(row) or (bool(words) and " " in " ".join(map(str, words)))


def is_preamble(rows: list[Row], i: int, numeric: set[int]) -> bool:
    """Whether a row with a number in it is a line such as "Year, 2020" above a wider header."""
    if not is_word(rows[i][0]):
        return False
    return any(
        (is_remark(rows[i]) and not is_remark(row))
        or (reach(row) > reach(rows[i]) and all(map(is_word, filter(None, row))))
        for row in rows[i + 1 : i + 10]
    )


def has_number_names(row: Row, below: list[Row]) -> bool:
    """Whether the numbers in a row are names: years, or 0, 1, 2 beside an empty corner."""
    numbers = {j: as_text(cell) for j, cell in enumerate(row) if is_number(cell)}
    if (
        not below
        or len(row) == 1
        or not all(t.isdecimal() and len(t) < 5 for t in numbers.values())
    ):
        return False
    labels = list(map(int, numbers.values()))
    if row[0] == "" and labels == list(range(len(row) - 1)):
        return all(other[0] != "" for other in below)
    under = (as_text(cell_at(other, j)) for other in below[:5] for j in numbers)
    return (
        all(1800 <= label <= 2100 for label in labels)
        and len(set(labels)) == len(labels)
        and (len(labels) > 2 or not any(re.fullmatch(r"[12]\d{3}", text) for text in under))
        and labels in (sorted(labels), sorted(labels, reverse=True))
    )


def aligned(names: Row, grid: Grid, body: list[Row]) -> Row:
    """R leaves the column of row names out of the header."""
    if not body or grid.separator is None or mode(map(reach, body)) != len(names) + 1:
        return names
    firsts = [str(row[0]) for row in body]
    is_counter = firsts[:3] in (["1", "2", "3"], ["0", "1", "2"], ["1", "2"])
    is_spaced = grid.separator in ("space", "tab") and (is_counter or all(map(is_word, firsts)))
    return (
        ("", *names) if (grid.is_quoted or is_spaced) and len(set(firsts)) == len(firsts) else names
    )


def is_total(row: Row, pattern: re.Pattern[str] = TOTAL) -> bool:
    label = next((cell for cell in row if cell != ""), "")
    return isinstance(label, str) and bool(pattern.fullmatch(label))


def find_end(grid: Grid, numeric: set[int], start: int) -> int:
    """The index of the first total or note below the body."""
    rows, end = grid.rows, len(grid.rows)
    colons_are_data = start < end and is_remark(rows[start])
    for i in range(len(rows) - 1, start, -1):
        row = rows[i]
        filled = [cell for cell in row if cell != ""]
        after_gap = grid.places[i] > grid.places[i - 1] + 1
        is_summary = (
            is_total(row)
            or any(isinstance(c, str) and TOTAL.fullmatch(c) for c in row)
            and not is_number(row[0])
        )
        if (is_remark(row) and not colons_are_data) or (is_summary and len(filled) > 1):
            end = i
        elif is_total(row, STATISTIC):
            # Max and Min are also people, so they count only beside a total or below a gap.
            if after_gap or (
                end == i + 1 < len(rows)
                and is_total(rows[end])
                and fold(filled[0]) not in ("max", "min")
            ):
                end = i
        elif is_number(filled[0]) or (
            has_numbers(row, numeric) and not is_sentence(row, rows[start], grid)
        ):
            break
        elif is_word(filled[0]) and (len(filled) == 1 or is_sentence(row, rows[start], grid)):
            words = len(" ".join(map(str, filled)).split())
            if words > 3 or (after_gap and (words > 1 or row[0] == "" or 0 not in numeric)):
                end = i
    return end


def is_sentence(row: Row, typical: Row, grid: Grid) -> bool:
    """Whether a row is prose that the separator happened to cut up."""
    is_cut = grid.separator == "space" or (grid.separator == "comma" and " " in str(row[0]))
    opens_oddly = is_word(row[0]) and is_number(typical[0]) and not is_near_number(row[0])
    return is_cut and sum(map(is_word, row)) > 1 and (len(row) != len(typical) or opens_oddly)


def surroundings(grid: Grid, at: int | None, start: int, end: int) -> list[str]:
    """A note on each part of the grid that is not data."""
    notes = []
    if above := start if at is None else at:
        notes.append(f"Left out {counted(above, 'row')} above the table.")
    if at is not None:
        names = [cell for cell in grid.rows[at] if cell != ""]
        held = f"name, {quote(as_text(names[0]))}" if len(names) == 1 else "names"
        notes.append(f"Row {grid.places[at]} holds the column {held}.")
        if start > at + 1:
            notes.append(f"Left out row {grid.places[at + 1]}, which belongs to the header.")
    if end > start and (empty := grid.places[end - 1] - grid.places[start] - (end - 1 - start)):
        notes.append(f"Skipped {counted(empty, 'empty row')}.")
    if total := next((i for i in range(start, end) if is_total(grid.rows[i])), None):
        notes.append(f"Counted row {grid.places[total]} as data, though it may be a total.")
    if below := len(grid.rows) - end:
        label = next(cell for cell in grid.rows[end] if cell != "")
        notes.append(
            f"Left out {counted(below, 'row')} of notes or totals below the table, "
            f"from {quote(label)} in row {grid.places[end]}."
        )
    return notes


def is_list(table: Table, separator: str | None, choices: Choices) -> bool:
    """Whether the cells are one run of numbers, written across the page."""
    if reach(table.names) > 1 or (choices.column or "").isdecimal():
        return False
    if len(table.rows) == 1:
        return reach(table.rows[0]) > 1
    if separator not in ("comma", "space", "semicolon"):
        return False
    widths = set(map(len, table.rows))
    runs_on = all(row[-1] == "" for row in table.rows[:-1]) and len(widths) > 1
    is_numbered = [row[0] for row in table.rows[:3]] == ["1", "2", "3"]
    return runs_on or (len(widths) > 1 and max(widths) > 2 and not is_numbered)


def as_list(table: Table, grid: Grid) -> Table:
    flat = table.flattened()
    if not grid.is_code and not table.names and len(flat.rows) > 1:
        label = flat.rows[0][0]
        if is_word(label) and not is_near_number(label):
            flat.notes.append(f"Took {quote(label)} in row {flat.places[0]} as the name.")
            return replace(flat, names=(label,), rows=flat.rows[1:], places=flat.places[1:])
    return flat


def check_widths(table: Table, separator: str) -> None:
    """Cells beyond the header, or too few between spaces, may sit under the wrong names."""
    width = len(table.names)
    for row, place in zip(table.rows, table.places, strict=True):
        if (len(row) > width and reach(row) > width) or (separator == "space" and len(row) < width):
            raise Refusal(
                f"Row {place} has {counted(reach(row), 'cell')}, but row {table.header} "
                f"has {counted(width, 'name')}.",
                "separator",
            )

"""The rows and columns of a reading that the dialog shows."""

from typing import NamedTuple

from .reading.cells import as_text
from .reading.grid import Grid, positions
from .reading.reader import Reading
from .reading.records import Row
from .reading.rows import cell_at, filled
from .reading.selection import IN_NEITHER, IS_A_NOTE, IS_MISSING, Selection

AT_EACH_END, UNFOLDED, ALL_UP_TO = 4, 150, 13
MOST_OF_A_KIND, MOST_COLUMNS, LONGEST_CELL = 5, 40, 30


class Heading(NamedTuple):
    name: str
    role: str
    """column, versus, minus or counts if it is in use, and otherwise number or word."""


class Line(NamedTuple):
    place: int
    cells: list[str]
    reason: str = ""
    """Why it is left out."""
    fixed: bool = False
    """Pressing it would change nothing."""
    asked: bool = False
    skipped: int = 0
    """The rows before it that are not shown."""
    lone_cell: int | None = None
    """The one that `reason` is about, if the other group's cell in this row counts."""


class Excerpt(NamedTuple):
    titles: list[Line]
    header: int | None
    headings: list[Heading]
    lines: list[Line]
    noun: str
    can_unfold: bool


def excerpt_of(reading: Reading, unfolded: bool) -> Excerpt | None:
    table, asked = reading.table, reading.problem.rows if reading.problem else ()
    if not table or not reading.selection:
        return _as_it_stands(reading.grid, asked) if reading.grid else None
    roles = dict.fromkeys(table.numeric, "number") | {j: r for r, j in reading.in_use.items()}
    selections = filter(None, (reading.selection, reading.beside))
    rows = sorted({i for one in selections for i in _rows_to_show(one, asked, unfolded)})
    cells = [table.body.row(i) for i in rows]
    is_blank = [cell_at(table.names, j) == "" and j not in roles for j in range(len(table.columns))]
    shown = [j for j, blank in enumerate(is_blank) if not blank or _has_any(cells, j)]
    shown = sorted({*shown[:MOST_COLUMNS], *reading.in_use.values()})
    titles, lines = [], []
    for i in range(len(table.above or ()))[-2 * AT_EACH_END :]:
        assert table.above
        place, row = table.above.place(i), table.above.row(i)
        if not table.header or place < table.header:
            titles.append(Line(place, _prose(row), "above the table", fixed=True))
        elif place > table.header:
            lines.append(Line(place, _texts(row, shown), "part of the header", fixed=True))
    for before, i, row in zip([-1, *rows], rows, cells, strict=False):
        place, (reason, alone) = table.body.place(i), _why_left_out(reading, i, row)
        fixed = alone is None and reason in (IS_MISSING, IN_NEITHER, "no count")
        lone_cell = None if alone is None else shown.index(alone)
        texts = _prose(row) if reason == IS_A_NOTE else _texts(row, shown)
        lines.append(Line(place, texts, reason, fixed, place in asked, i - before - 1, lone_cell))
    headings = [Heading(table.columns[j], roles.get(j, "word")) for j in shown]
    header = table.header if table.body.noun == "row" else None
    return Excerpt(titles[-3:], header, headings, lines, table.body.noun, not unfolded)


def _why_left_out(reading: Reading, i: int, row: Row) -> tuple[str, int | None]:
    """With the column, where only one of two groups leaves out what stands in this row."""
    assert reading.selection
    first = reading.selection.reason(i)
    if not reading.beside:
        return first, None
    second = reading.beside.reason(i)
    if bool(first) == bool(second):
        return second if first == IS_MISSING else first, None
    j = (
        reading.in_use.get("counts", reading.in_use["column"])
        if first
        else reading.in_use["versus"]
    )
    return ("", None) if cell_at(row, j) == "" else (first or second, j)


def _rows_to_show(selection: Selection, asked: tuple[int, ...], unfolded: bool) -> list[int]:
    """The head and the tail, what is asked about, and the rows that are left out one by one."""
    body, ends = selection.body, UNFOLDED if unfolded else AT_EACH_END
    if len(body) <= max(ALL_UP_TO, 2 * ends + 1):
        return list(range(len(body)))
    rows = {*range(ends), *range(len(body) - ends, len(body)), *selection.taken}
    rows |= {*selection.dropped, *map(body.index, asked[:UNFOLDED])}
    for code, reason in enumerate(selection.reasons[1:], 1):
        found = positions(selection.codes == code)
        # The missing values are counted beside the table, and need not break it up.
        if unfolded or (found.size <= MOST_OF_A_KIND and reason != IS_MISSING):
            rows |= set(found[:UNFOLDED].tolist())
    rows |= set(positions(selection.in_use)[-2:].tolist())
    return sorted(rows | {i + 1 for i in rows if i + 2 in rows})  # a lone row is not worth hiding


def _as_it_stands(grid: Grid, asked: tuple[int, ...]) -> Excerpt:
    """Its first rows, while it is not known where the table starts."""
    rows = grid.head(ALL_UP_TO)
    shown = list(range(min(max(map(len, rows)), MOST_COLUMNS)))
    lines = [
        Line(grid.place(i), _texts(row, shown), fixed=True, asked=grid.place(i) in asked)
        for i, row in enumerate(rows)
    ]
    headings = [Heading(f"column {j + 1}", "word") for j in shown]
    return Excerpt([], None, headings, lines, "row", False)


def _has_any(rows: list[Row], j: int) -> bool:
    return any(cell_at(row, j) != "" for row in rows)


def _prose(row: Row) -> list[str]:
    """One cell, across the table."""
    return [" ".join(map(as_text, filled(row)))[: 4 * LONGEST_CELL]]


def _texts(row: Row, columns: list[int]) -> list[str]:
    cells = (cell_at(row, j) for j in columns)
    texts = (f"{cell:.15g}" if isinstance(cell, float) else as_text(cell) for cell in cells)
    return [text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…" for text in texts]

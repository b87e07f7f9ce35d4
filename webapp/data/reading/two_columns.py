"""Two groups that stand side by side, as in columns=drug,placebo.

With counts=boys,girls, each says how often the first column's values were seen. A column may have
rows of its own, as in placebo[2:7], since a mean under the shorter one is beside the other's data.
"""

import re
from typing import NamedTuple

import numpy as np

from .cells import fold
from .columns import NO_COUNTS, could_be_counted
from .grid import Grid, positions
from .reader import Reading, read
from .records import Problem, Refusal, Remedy, listing, quote
from .selection import IS_MISSING
from .table import IN_BRACKETS, Table

COLUMNS, COUNTS = "columns", "counts"
OWN_ROWS = re.compile(r"\[([\d ]*:[\d: ]*)\]")
ROWS_LABEL = re.compile(r'(?<=\d) \(".*?"\)')


class Pair(NamedTuple):
    kind: str
    halves: list[str]

    def __str__(self) -> str:
        return f"{self.kind}={','.join(self.halves)}"

    def name(self, k: int) -> str:
        return OWN_ROWS.sub("", self.halves[k])

    def rows(self, k: int) -> str | None:
        return found[1].replace(" ", ",") if (found := OWN_ROWS.search(self.halves[k])) else None

    def with_rows(self, k: int, rows: str) -> Pair:
        own = f"{self.name(k)}[{rows.replace(',', ' ')}]"
        return Pair(self.kind, [*self.halves[:k], own, *self.halves[k + 1 :]])


def is_by_columns(table: Table, by: str) -> bool:
    kind = fold(by.partition("=")[0])
    return kind in (COLUMNS, COUNTS) and kind not in map(fold, table.columns)


def as_offered(by: str) -> str:
    """Without what later answers added to it."""
    return f"{COLUMNS}={OWN_ROWS.sub('', by.partition('=')[2])}"


def names_in(table: Table, text: str) -> list[str]:
    """All that either half of a pair's `text` could be."""
    endings = ["", *(f"[{rows}]" for rows in OWN_ROWS.findall(text)[:2])]
    return [name + ending for name in (*table.columns, *table.series) for ending in endings]


def side_by_side(
    whole: Reading, grid: Grid, pair: Pair
) -> tuple[tuple[str, str], Reading, Reading]:
    """`whole` comes to show the rows and columns of both, or of the one that has a problem."""
    first, second = (_one_of(whole, grid, pair, k) for k in (0, 1))
    table, role = whole.table, COUNTS if pair.kind == COUNTS else "column"
    assert table
    assert first.selection
    assert second.selection
    if first.selection.body.noun != second.selection.body.noun:
        raise Refusal(f"Of {listing(pair.halves)}, one is a row and one is a column.", "by")
    j, k = first.in_use[role], second.in_use[role]
    if j == k:
        raise Refusal(f"{listing(pair.halves)} are one and the same column.", "by")
    whole.in_use, whole.selection = first.in_use | {"versus": k}, first.selection
    whole.beside = second.selection
    if pair.kind == COLUMNS:
        if whole.choices.counts is None:
            _check_for_counts(table, j, k, pair)
        first.variable = f"y {_shared_unit(table, j, k)}".strip()
    return (table.columns[j].rstrip(":"), table.columns[k].rstrip(":")), first, second


def _one_of(whole: Reading, grid: Grid, pair: Pair, k: int) -> Reading:
    choices = whole.choices._replace(column=pair.name(k), rows=pair.rows(k) or whole.choices.rows)
    if pair.kind == COUNTS:
        choices = choices._replace(column="1", counts=pair.name(k))
    reading = read(grid, choices)
    whole.table, whole.selection, whole.in_use = reading.table, reading.selection, reading.in_use
    if reading.problem:
        raise Refusal.of(_for_it_alone(reading.problem, pair, k))
    reading.missing -= _blanks_at_the_end(reading)
    return reading


def _for_it_alone(problem: Problem, pair: Pair, k: int) -> Problem:
    """With answers that leave the other column's rows as they are."""
    if not problem.rows:
        return problem
    answers = tuple(
        Remedy(one.label, "by", str(pair.with_rows(k, one.value))) if one.choice == "rows" else one
        for one in problem.answers
    )
    message = ROWS_LABEL.sub("", problem.message, 1)  # its first cell is the other column's
    return problem._replace(message=f"In {quote(pair.name(k))}: {message}", answers=answers)


def _check_for_counts(table: Table, j: int, k: int, pair: Pair) -> None:
    if could_be_counted(table, 0, j) and could_be_counted(table, 0, k):
        raise Refusal(
            f"They may say how many times each value of {quote(table.columns[0])} was seen.",
            Remedy("They do", "by", str(pair._replace(kind=COUNTS))),
            Remedy("Each cell is one value", "counts", NO_COUNTS),
        )


def _shared_unit(table: Table, j: int, k: int) -> str:
    """Brackets that differ within the names, as for two doses, need not be units."""
    headings = [table.with_unit(j), table.with_unit(k)]
    one, other = ((IN_BRACKETS.findall(heading) or [""])[-1] for heading in headings)
    if one != other and not {*headings} & {*table.columns}:
        raise Refusal(f"{listing(headings)} are in different units. Save them in the same one.")
    return one if one == other else ""


def _blanks_at_the_end(reading: Reading) -> int:
    """Under the shorter column, where nothing is missing."""
    selection = reading.selection
    if not selection or IS_MISSING not in selection.reasons or "counts" in reading.in_use:
        return 0
    is_blank = ~selection.body.has_cell(reading.in_use["column"])
    is_blank &= selection.codes == selection.reasons.index(IS_MISSING)
    return int(np.count_nonzero(is_blank[positions(selection.in_use)[-1] :]))

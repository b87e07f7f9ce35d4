"""Two groups that stand side by side, as in columns=drug,placebo.

A column may have rows of its own, as in placebo[2:7], since a mean under the shorter one shares
its row with the other's data.
"""

import re

import numpy as np

from .cells import fold
from .grid import Grid, positions
from .reader import Reading, read
from .records import Problem, Refusal, listing, quote
from .selection import IS_MISSING
from .table import Table

COLUMNS = "columns"
OWN_ROWS = re.compile(r"\[([\d ]*:[\d: ]*)\]")


def is_by_columns(table: Table, by: str) -> bool:
    return fold(by.partition("=")[0]) == COLUMNS and COLUMNS not in map(fold, table.columns)


def names_in(table: Table, pair: str) -> list[str]:
    """All that either half of `pair` could be."""
    endings = ["", *(f"[{rows}]" for rows in OWN_ROWS.findall(pair)[:2])]
    return [name + ending for name in (*table.columns, *table.series) for ending in endings]


def side_by_side(whole: Reading, grid: Grid, pair: list[str]) -> tuple[Reading, Reading]:
    """`whole` comes to show the rows and columns of both, or of the one that has a problem."""
    first, second = (_one_of(whole, grid, pair, k) for k in (0, 1))
    assert first.selection
    assert second.selection
    if first.selection.body.noun != second.selection.body.noun:
        raise Refusal(f"Of {listing(pair)}, one is a row and one is a column.", "by")
    if first.used.column == second.used.column:
        raise Refusal(f"{listing(pair)} are one and the same column.", "by")
    whole.in_use = first.in_use | {"versus": second.in_use["column"]}
    second.selection.codes[first.selection.in_use] = 0
    return first, second


def _one_of(whole: Reading, grid: Grid, pair: list[str], k: int) -> Reading:
    name, rows = OWN_ROWS.sub("", pair[k]), OWN_ROWS.search(pair[k])
    own_rows = rows[1].replace(" ", ",") if rows else whole.choices.rows
    reading = read(grid, whole.choices._replace(column=name, rows=own_rows))
    whole.table, whole.selection, whole.in_use = reading.table, reading.selection, reading.in_use
    if reading.problem:
        raise Refusal.of(_for_it_alone(reading.problem, pair, k))
    reading.variable = "y"
    reading.missing -= _blanks_at_the_end(reading)
    return reading


def _for_it_alone(problem: Problem, pair: list[str], k: int) -> Problem:
    """With answers that leave the other column's rows as they are."""
    name = OWN_ROWS.sub("", pair[k])

    def with_rows(rows: str) -> str:
        own = f"{name}[{rows.replace(',', ' ')}]"
        return f"{COLUMNS}={','.join([*pair[:k], own, *pair[k + 1 :]])}"

    answers = tuple(
        one._replace(choice="by", value=with_rows(one.value)) if one.choice == "rows" else one
        for one in problem.answers
    )
    message = f"In {quote(name)}: {problem.message}" if problem.rows else problem.message
    return problem._replace(message=message, answers=answers)


def _blanks_at_the_end(reading: Reading) -> int:
    """Under the shorter column, where nothing is missing."""
    selection = reading.selection
    if not selection or IS_MISSING not in selection.reasons or "counts" in reading.in_use:
        return 0
    is_blank = ~selection.body.has_cell(reading.in_use["column"])
    is_blank &= selection.codes == selection.reasons.index(IS_MISSING)
    return int(np.count_nonzero(is_blank[positions(selection.in_use)[-1] :]))

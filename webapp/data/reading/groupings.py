"""The ways in which a long table's rows might fall into groups, with none named by the user."""

import math
from collections.abc import Iterator

import numpy as np

from conjugate.distribution import Array

from .cells import fold
from .grid import CELL_END, Grid, Indices, positions, unpacked
from .groups import MOST_LEVELS, bare
from .looks import Looks
from .matching import decimals
from .rows import cell_at
from .summaries import MOST_CLOSING

MOST_ROWS = 1000  # a longer table is searched only if a row at one end looks like a summary
MOST_PER_GROUP = 8  # summaries
LEAST_IN_A_GROUP = 3


def groupings(looks: Looks, numbers: Array) -> Iterator[list[Indices]]:
    """The rows of each group: by each column with a few levels, and by the first two at once."""
    grid, crossed = looks.grid, []
    suspects = _suspects(looks, numbers) if len(grid) > MOST_ROWS else None
    for k, cells in looks.cells.items():
        levels = {cell for cell, count in cells.items() if cell != "" and count >= LEAST_IN_A_GROUP}
        if len(levels) < 2 or sum(cells[level] for level in levels) < cells.total() / 2:
            continue
        if suspects is None or any(cell_at(grid.row(i), k) in levels for i in suspects):
            crossed.append(codes := _codes(grid, k))
            yield _rows_by_code(codes, numbers)
    if len(crossed) > 1:
        first, second = crossed[:2]
        yield _rows_by_code(
            np.where(first * second, first * (MOST_LEVELS + 1) + second, 0), numbers
        )


def _suspects(looks: Looks, numbers: Array) -> list[int]:
    """Rows at either end that are labelled, start oddly, or have more decimals than most."""
    grid = looks.grid
    some = numbers[MOST_CLOSING:][: MOST_ROWS // 10]
    usual = max(map(decimals, some[np.isfinite(some)].tolist()), default=0)
    return [
        i
        for i in (0, *range(len(grid) - MOST_PER_GROUP, len(grid)))
        if any(mark.is_label or mark.column == 0 for mark in looks.marks(i))
        or (math.isfinite(numbers[i]) and decimals(float(numbers[i])) > usual)
    ]


def _codes(grid: Grid, k: int) -> Indices:
    """For each row, the number of its level in column k, or 0 if it has none."""
    levels, blocks = {"": 0}, []
    for block in grid.column(k):
        cells, code_of = block.split(CELL_END), {}
        for cell in dict.fromkeys(cells):
            level = bare(fold(unpacked(cell)))
            if len(levels) <= MOST_LEVELS:
                levels.setdefault(level, len(levels))
            code_of[cell] = levels.get(level, 0)
        blocks.append(np.fromiter(map(code_of.__getitem__, cells), np.int32))
    return np.concatenate(blocks)


def _rows_by_code(codes: Indices, numbers: Array) -> list[Indices]:
    codes = codes * np.isfinite(numbers)
    large = np.flatnonzero(np.bincount(codes) >= LEAST_IN_A_GROUP)
    return [positions(codes == code) for code in large if code]

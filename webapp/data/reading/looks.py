"""What sets a row apart from the others, such as a label where they have a number."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from .cells import fold, is_name, is_number
from .grid import Grid
from .records import Cell
from .rows import cell_at
from .summaries import HINT

MOST_LOOKED_AT = 20  # columns


class Mark(NamedTuple):
    """One way in which a row differs from most."""

    column: int
    what: str
    is_label: bool


class Looks:
    """What stands out in each row, apart from its value."""

    def __init__(self, grid: Grid, j: int) -> None:
        self.grid, self.marks = grid, cache(self._marks)
        others = [k for k in range(min(int(grid.widths.max()), MOST_LOOKED_AT)) if k != j]
        self.cells = {k: Counter(cell_at(row, k) for row in grid.sample) for k in others}
        self.kinds = {k: _kind(k, cells) for k, cells in self.cells.items()}

    def _marks(self, i: int) -> set[Mark]:
        row, marks = self.grid.row(i), set()
        for k, kind in self.kinds.items():
            cell = cell_at(row, k)
            if cell == "" and kind != "empty":
                marks.add(Mark(k, "nothing", False))
            elif not is_name(cell):
                continue
            elif HINT.search(word := fold(cell)) and not (
                word == "average" and self._has_ratings(k)
            ):
                marks.add(Mark(k, word, True))
            elif kind in ("ids", "empty"):
                marks.add(Mark(k, "a word", kind == "ids"))
            elif kind == "names" and self.cells[k][cell] > 1:
                marks.add(Mark(k, "a name again", False))
        return marks

    def _has_ratings(self, k: int) -> bool:
        """Other words come again in the column, as good and poor do."""
        again = [cell for cell, count in self.cells[k].items() if count > 1 and is_name(cell)]
        has_others = not all(HINT.search(fold(cell)) for cell in again)
        return self.kinds[k] == "levels" or (self.kinds[k] == "names" and has_others)


def _kind(k: int, cells: Counter[Cell]) -> str:
    """What at least half of a column's cells are."""
    half = cells.total() / 2
    if cells[""] > half:
        return "empty"
    if sum(count for cell, count in cells.items() if is_number(cell)) >= half:
        return "ids" if k < 2 else "numbers"
    return "names" if sum(count == 1 for count in cells.values()) >= half else "levels"

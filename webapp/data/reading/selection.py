"""Which of a table's rows count, and why each of the others does not."""

from collections.abc import Sequence

import numpy as np

from .grid import Grid, Mask
from .ranges import read_ranges, write_ranges
from .records import Choices, Remedy, counted

IS_MISSING, IS_A_NOTE, IN_NEITHER = "missing", "a note", "in neither group"
MOST_LISTED = 40


class Selection:
    def __init__(self, body: Grid, choices: Choices) -> None:
        self.body = body
        self.ranges = read_ranges(choices.rows)
        self.codes = np.zeros(len(body), np.uint8)
        """Each row's place in `reasons`."""
        self.reasons = [""]
        self.taken, self.dropped = self._indices(choices.taken), self._indices(choices.dropped)
        self.asked_for = np.zeros(len(body), bool)
        for first, last in self.ranges:
            end = None if last is None else body.index(last + 1)
            self.asked_for[body.index(first or 0) : end] = True
        self.leave(~self.asked_for, "not in the rows asked for")
        self.leave(self.dropped, "left out by you")

    def _indices(self, places: Sequence[int]) -> list[int]:
        found = map(self.body.index, places)
        pairs = zip(found, places, strict=True)
        return [i for i, place in pairs if i < len(self.body) and self.body.place(i) == place]

    @property
    def in_use(self) -> Mask:
        mask: Mask = self.codes == 0
        return mask

    @property
    def start_is_given(self) -> bool:
        return self.ranges[0][0] is not None

    @property
    def end_is_given(self) -> bool:
        ends = [last for _, last in self.ranges]
        return all(last is not None and last <= self.body.place(-1) for last in ends)

    def is_an_end(self, i: int) -> bool:
        """Whether the user gave this very row as a first or a last one."""
        return any(self.body.place(i) in ends for ends in self.ranges)

    def leave(
        self, rows: Mask | slice | list[int], reason: str, even_if_taken: bool = False
    ) -> None:
        """A row keeps the first reason that it is given."""
        mask = np.zeros(len(self.body), bool)
        mask[rows] = True
        if not even_if_taken:
            mask[self.taken] = False
        mask &= self.in_use
        if mask.any():
            if reason not in self.reasons:
                self.reasons.append(reason)
            self.codes[mask] = self.reasons.index(reason)

    def reason(self, i: int) -> str:
        return self.reasons[int(self.codes[i])]

    def undecided(self, rows: Sequence[int]) -> list[int]:
        """The places of those among `rows` that still count, though the user has not said so."""
        return [self.body.place(i) for i in rows if not self.codes[i] and i not in self.taken]

    def leaving_out(self, places: Sequence[int], last: int | None = None) -> list[Remedy]:
        """The answer that leaves these rows out, if there is a short one."""
        rows = write_ranges(self.ranges, self.body.place(0), last, places)
        label = f"Leave {'it' if len(places) == 1 else 'them'} out"
        return [Remedy(label, "rows", rows)] if rows and rows.count(",") < MOST_LISTED else []

    def counting(self, places: Sequence[int], last: int | None = None) -> Remedy:
        rows = write_ranges(self.ranges, self.body.place(0), last, ())
        return Remedy(f"{'It is' if len(places) == 1 else 'They are'} data", "rows", rows)

    def notes(self) -> list[str]:
        notes = []
        for code, reason in enumerate(self.reasons):
            if reason not in ("", IS_MISSING):
                mask, noun = self.codes == code, self.body.noun
                count, first = np.count_nonzero(mask), self.body.place(int(mask.argmax()))
                rows = f"{noun} {first}" if count == 1 else counted(int(count), noun)
                notes.append(f"Left out {rows}: {reason}.")
        return notes

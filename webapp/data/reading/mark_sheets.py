"""A mark sheet may open or close with rows that are no pupil's: full marks, or an average."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile

import numpy as np

from conjugate.distribution import Array

from .cells import fold, is_name
from .grid import Grid
from .matching import ORDERED, Statistics
from .records import Row
from .summaries import HINT, MOST_LABELS, STATISTIC

AT_EACH_END, FEWEST_PUPILS = 5, 3
NO_PUPIL = re.compile(
    r"(points possible|(marks |points )?out of|(max(imum|\.)?|full|total) (marks?|points|score)"
    r"|marks available|pass mark|weight(ing)?( \(?%\)?)?):?"
)
OF_THE_CLASS = re.compile(rf"(.* )?{STATISTIC}( score| marks?| dev| \(.*\))?[.:]?")
# Max and Mark are names too, so these count only beside the highest or the lowest value.
HIGHEST = re.compile(r"\b(max(imum)?|highest|out of|possible|points|marks?|perfect|key|hps)\b")
LOWEST = re.compile(r"\b(min(imum)?|lowest)\b")


def not_pupils(data: Grid, j: int, numbers: Array) -> list[int]:
    """The rows at either end that may be such, in a table whose values are in column j."""
    if not j or len(data) <= FEWEST_PUPILS:
        return []
    labels = _labels_at_the_ends(data, j)
    is_named = all(row[0] != "" for row in data.sample[1:-1])
    nameless = {i for i in (0, len(data) - 1) if is_named and data.row(i)[0] == ""}

    def rows_with(found: Callable[[str], object]) -> set[int]:
        return {i for i in labels if any(map(found, labels[i]))}

    plainly = rows_with(NO_PUPIL.fullmatch)
    if 0 in nameless and is_name(data.row(1)[0]):
        plainly.add(0)
    may_open = plainly | rows_with(OF_THE_CLASS.fullmatch)
    plainly.update(takewhile(may_open.__contains__, labels))

    # The others need their values to bear them out. summaries.py sees to closing averages.
    highest, lowest = nameless | rows_with(HIGHEST.search), rows_with(LOWEST.search)
    averages = nameless | {i for i in rows_with(HINT.search) if i < AT_EACH_END}
    if not (worded := highest | lowest | averages):
        return sorted(plainly)
    rest = np.delete(numbers[: len(data)], [*plainly | worded])
    if (rest := rest[np.isfinite(rest)]).size:
        plainly |= {i for i in highest if numbers[i] >= rest.max()}
        plainly |= {i for i in lowest if numbers[i] <= rest.min()}
        statistics = Statistics(rest)
        matches = {i: statistics.match(numbers[i]) for i in averages}
        plainly |= {i for i, match in matches.items() if match and match.name not in ORDERED}
    return sorted(plainly)


def _labels_at_the_ends(data: Grid, j: int) -> dict[int, list[str]]:
    """By row, in order. One that recurs names a group, unless it is the full marks at both ends."""

    def labels_in(row: Row) -> set[str]:
        return {*map(fold, row[:j][:MOST_LABELS])}

    def is_its_own(label: str) -> bool:
        is_twice = seen[label] == 2 < len(data) / 3 and bool(NO_PUPIL.fullmatch(label))
        return seen[label] < 2 or is_twice

    seen = Counter(label for row in data.sample for label in labels_in(row))
    ends = sorted({i % len(data) for i in range(-AT_EACH_END, AT_EACH_END)})
    return {i: [*filter(is_its_own, labels_in(data.row(i)))] for i in ends}

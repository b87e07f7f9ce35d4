"""Rows that sum up one group of a long table, such as "Mean,drug,3.2"."""

import math
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from conjugate.distribution import Array

from .cells import fold, is_name
from .grid import Grid, Indices, positions
from .groupings import MOST_PER_GROUP, MOST_ROWS, groupings
from .looks import Looks
from .matching import ORDERED, Statistics
from .rows import filled
from .summaries import DOUBTFUL, HINT, ITS_PART, MOST_CLOSING, MOST_LABELS, SURE

STANDS_OUT = 0.01  # the chance that an ordinary row does
TOO_EASY = 0.5  # a match as likely as this is no evidence


class GroupSummaries(NamedTuple):
    reasons: dict[int, str]
    """By row. It is empty if the row matches nothing."""
    sure: bool = False


def find_group_summaries(grid: Grid, j: int, numbers: Array) -> GroupSummaries:
    """`numbers` are column j's."""
    numbers = numbers[: len(grid)]
    looks = Looks(grid, j)
    found = [
        summaries
        for groups in groupings(looks, numbers)
        for closing in (True, False)
        if (summaries := _at_one_end(groups, closing, looks, numbers))
    ]
    if between := _between_blocks(grid, numbers):
        found.append(between)
    return max(found, key=_weight, default=GroupSummaries({}))


def _weight(found: GroupSummaries) -> tuple[int, int]:
    """The rows that are explained, and then all the rows."""
    return sum(map(bool, found.reasons.values())), len(found.reasons)


class Run(NamedTuple):
    """The rows at one end of a group, and the statistics of its other rows that they equal."""

    rows: list[int]
    names: list[str]
    """Empty for a row that equals none."""
    chance: float
    """Of the rarest match alone, as small whole numbers all equal one statistic or another."""

    @classmethod
    def of(cls, group: Indices, count: int, numbers: Array, slack: float = 0.5) -> Run:
        others, rows = Statistics(numbers[group[count:]]), group[:count].tolist()
        matches = [others.match(float(numbers[i]), slack) for i in rows]
        names = [match.name if match else "" for match in matches]
        return cls(rows, names, min((m.chance for m in matches if m), default=1))

    @property
    def is_explained(self) -> bool:
        """Each row is another statistic, though one may pass for its neighbour by chance."""
        most_repeats = 1 if len(self.names) > 2 else 0
        return all(self.names) and len(self.names) - len(set(self.names)) <= most_repeats

    @property
    def has_mean_or_total(self) -> bool:
        return "mean" in self.names or "total" in self.names


def _at_one_end(
    groups: list[Indices], closing: bool, looks: Looks, numbers: Array
) -> GroupSummaries | None:
    groups = [group[::-1] if closing else group for group in groups]  # that end first
    runs, sure = _marked_runs(groups, looks, numbers)
    plain = [] if sure else _plain_runs(groups, closing, looks.grid, numbers)
    runs = plain if len(plain) >= len(runs) else runs
    if not runs:
        return None
    reasons = {
        i: name and f"the {name} of its group"
        for run in runs
        for i, name in zip(run.rows, run.names, strict=True)
    }
    reasons |= _of_all_groups(groups, list(reasons), looks, numbers)
    return GroupSummaries(dict(sorted(reasons.items())), sure and all(reasons.values()))


def _marked_runs(groups: list[Indices], looks: Looks, numbers: Array) -> tuple[list[Run], bool]:
    """Rows that stand out from their group, and whether they are surely its summaries."""
    ends = [list(takewhile(looks.marks, group[:MOST_PER_GROUP].tolist())) for group in groups]
    if not any(ends):
        return [], False
    # A mark that observations have too, such as a missing age, says nothing.
    inner = np.concatenate([group[len(end) :] for group, end in zip(groups, ends, strict=True)])
    ordinary = {mark for i in inner[:: 1 + inner.size // 100].tolist() for mark in looks.marks(i)}
    marks = {i: looks.marks(i) - ordinary for end in ends for i in end}
    labels = {i for i in marks if any(mark.is_label for mark in marks[i])}
    runs = []
    for group, end in zip(groups, ends, strict=True):
        end = end[: len(group) - 2]
        odd, labelled = takewhile(marks.get, end), takewhile(labels.__contains__, end)
        if run := _marked_run(group, len(list(odd)), len(list(labelled)), numbers):
            runs.append(run)
    in_runs = {i for run in runs for i in run.rows}
    ordinary = {mark for i in marks.keys() - in_runs for mark in marks[i] if not mark.is_label}
    runs = [run for run in runs if marks[run.rows[0]] - ordinary]
    with_labels = sum(labels.issuperset(run.rows) for run in runs)
    chance = math.prod(run.chance for run in runs)
    if with_labels > 1:
        return runs, with_labels == len(runs) and chance < DOUBTFUL
    chance *= STANDS_OUT ** sum(run.chance < TOO_EASY for run in runs)
    is_usual = len(runs) == len(groups) > 1 or any(run.has_mean_or_total for run in runs)
    in_doubt = chance < DOUBTFUL if with_labels else is_usual and chance < SURE
    return runs if in_doubt else [], False


def _marked_run(group: Indices, odd: int, labelled: int, numbers: Array) -> Run | None:
    """The group's first `odd` rows stand out, and the first `labelled` of them by a label."""
    if not odd:
        return None
    # The observation next to them may lack a cell too, and one of them may not stand out.
    for count in (*range(odd, max(labelled - 1, 0), -1), odd + 1):
        slack = 1 if count == labelled else 0.5  # people cut digits off, as well as round them
        if count < len(group) - 1 and (run := Run.of(group, count, numbers, slack)).is_explained:
            return run
    return Run.of(group, labelled, numbers) if labelled else None


def _plain_runs(groups: list[Indices], closing: bool, grid: Grid, numbers: Array) -> list[Run]:
    """Rows like any other but for their values, and as many in every group."""
    for count in range(min(MOST_PER_GROUP, min(map(len, groups), default=0) - 2), 0, -1):
        tried = (Run.of(group, count, numbers) for group in groups)
        runs = list(takewhile(_is_plain_summary, tried))
        chance = math.prod(run.chance for run in runs)
        if closing and any(grid.follows_gap(run.rows[-1]) for run in runs):
            chance *= STANDS_OUT
        if len(runs) == len(groups) > 1 and chance < DOUBTFUL:
            return runs
    return []


def _is_plain_summary(run: Run) -> bool:
    """Sorted values often end in a tie, which is no maximum."""
    is_usual = run.is_explained and run.has_mean_or_total
    return is_usual and run.chance < TOO_EASY and run.names[-1] not in ORDERED


def _of_all_groups(
    groups: list[Indices], summaries: list[int], looks: Looks, numbers: Array
) -> dict[int, str]:
    """The rows under the last observation, such as a grand mean or the summaries' heading."""
    is_observed = np.zeros(len(numbers), bool)
    for group in groups:
        is_observed[group] = group[0] in summaries  # other "groups" may be the rows sought here
    is_observed[summaries] = False
    rows = positions(is_observed)
    under = [i for i in range(rows[-1] + 1, len(numbers))[:MOST_ROWS] if i not in summaries]
    if len(under) > MOST_CLOSING:
        return {}
    everything, reasons = Statistics(numbers[rows]), {}
    for i in under:
        if match := everything.match(float(numbers[i]), slack=1):
            reasons[i] = f"the {match.name} of all groups"
        elif len(cells := filled(looks.grid.row(i))) == 1 and is_name(cells[0]):
            reasons[i] = ITS_PART
        elif math.isfinite(numbers[i]) and any(mark.is_label for mark in looks.marks(i)):
            reasons[i] = ""
        elif math.isfinite(numbers[i]):
            return {}  # a further group, which has no summary
    return reasons


def _between_blocks(grid: Grid, numbers: Array) -> GroupSummaries | None:
    """Rows that name no group: their label comes back after each block, with its mean or total."""
    if len(grid) > MOST_ROWS or grid.widths.max() > MOST_LABELS:
        return None
    labels = [fold(filled(row)[0]) for row in grid.head(MOST_ROWS)]
    rows_with: dict[str, list[int]] = {}
    for i, label in enumerate(labels):
        rows_with.setdefault(label, []).append(i)

    def may_close(i: int) -> bool:
        steps = [b - a for a, b in pairwise(rows_with[labels[i]])]
        return is_name(labels[i]) and (min(steps, default=0) > 3 or bool(HINT.search(labels[i])))

    runs = [list(run) for _, run in groupby(range(len(grid)), may_close)]
    pairs = list(zip(runs[::2], runs[1::2], strict=False))
    matches = [Statistics(numbers[group]).match(numbers[closing[0]]) for group, closing in pairs]
    chances = [match.chance for match in matches if match and match.name in ("mean", "total")]
    if not 1 < len(chances) == len(pairs) or math.prod(chances) > DOUBTFUL:
        return None
    rows = [i for _, closing in pairs for i in closing]
    overall = runs[-1] if len(runs) % 2 and len(runs[-1]) < 3 else []
    return GroupSummaries(dict.fromkeys(rows + overall, ITS_PART))

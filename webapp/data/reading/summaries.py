"""Closing rows that sum up the rows above them, in any language."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from conjugate.distribution import Array

from .cells import fold, is_name, is_number, is_word
from .grid import Grid
from .matching import MOST_SORTED, ORDERED, Match, Statistics
from .records import Row
from .rows import cell_at, filled

MOST_CLOSING, MOST_LABELS = 14, 50
SURE, UNUSUAL, DOUBTFUL = 1e-4, 1e-3, 5e-3  # chances of a coincidence
FEW_LEVELS = 5
ITS_PART = "part of the summary"
# A few whole numbers match their mean too easily to be evidence, so these labels also count.
TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|mean)( \(.*\))?[.:]?")
STATISTIC = (
    r"((sub)?totals?|sum|mean|average|avg|median|overall|s\.?d|std\w*|deviation|variance"
    r"|summe|gesamt|mittelwert|moyenne)"
)
HINT = re.compile(rf"\b{STATISTIC}\b")


class Summaries(NamedTuple):
    start: int
    reasons: list[str]
    """One for each row from `start` on. It is empty if the row matches nothing."""
    sure: bool


def find_summaries(
    grid: Grid, j: int, numbers: Array, others: Callable[[], list[Array]], first: int
) -> Summaries | None:
    """From row `first` on. `numbers` are column j's, and the `others` are read only in a doubt."""
    first = max(len(grid) - MOST_CLOSING, first)
    head, tail = grid.head(grid.sample_size), grid.between(first).head(MOST_CLOSING)
    for start in range(first, len(grid)):
        above, rows = head[:start], tail[start - first :]
        if found := _from_here(grid, j, numbers[: len(grid)], above, rows, others):
            if _has_heading(grid, numbers, start):
                return Summaries(start - 1, [ITS_PART, *found.reasons], found.sure)
            return found
    return None


class Closing(NamedTuple):
    """What is known of some last rows. The three flags are of the first of them."""

    start: int
    labels: list[list[str]]
    matches: list[Match | None]
    reasons: list[str]
    hinted: bool
    """It has a word such as median."""
    out_of_place: bool
    set_apart: bool

    @property
    def unexplained(self) -> int:
        return self.reasons.count("")

    def as_summaries(self, sure: bool) -> Summaries:
        return Summaries(self.start, self.reasons, sure)


def _from_here(
    grid: Grid,
    j: int,
    numbers: Array,
    above: list[Row],
    rows: list[Row],
    others: Callable[[], list[Array]],
) -> Summaries | None:
    """Whether `rows`, which end the table, sum up all those before them."""
    start = len(grid) - len(rows)
    labels = [_new_words(row, j, above) for row in rows]
    if "average" in labels[0] and _is_a_rating(rows, above):
        labels[0].remove("average")
    named = [any(map(TOTAL.fullmatch, words)) for words in labels]
    hinted, out_of_place = any(map(HINT.search, labels[0])), _is_out_of_place(rows[0], j, above)
    set_apart = grid.follows_gap(start) or (rows[0][0] == "" and all(r[0] != "" for r in above))
    if start > MOST_SORTED and not (hinted or out_of_place or set_apart or len(rows) == 1):
        return None
    statistics, values = Statistics(numbers[:start]), numbers[start:].tolist()
    slack = 1 if hinted or out_of_place else 0.5  # people cut digits off, as well as round them
    matches = [
        statistics.match(value, slack, "".join(words))
        for value, words in zip(values, labels, strict=True)
    ]
    reasons = list(map(_reason, values, matches, named, strict=False))
    closing = Closing(start, labels, matches, reasons, hinted, out_of_place, set_apart)
    if named[0]:
        return _by_its_name(closing)
    if closing.unexplained and _is_near_mean_and_sd(values, statistics):
        return closing.as_summaries(sure=False)
    if not (lead := matches[0]):
        return _by_its_looks(closing, values[0], statistics)
    if lead.chance > SURE and start < MOST_SORTED and len(rows[0]) > 1:
        lead = _with_other_columns(lead, start, others())
    return _by_its_value(closing, lead)


def _by_its_name(closing: Closing) -> Summaries | None:
    """The first row says total or mean. With ordinary rows under it, it is only a subtotal."""
    is_a_mean = "mean" in "".join(closing.labels[0])
    if closing.unexplained > (2 if is_a_mean else 0):
        return None
    return closing.as_summaries(sure=not closing.unexplained)


def _by_its_looks(closing: Closing, value: float, above: Statistics) -> Summaries | None:
    """The first row's value is no statistic of those above."""
    if closing.hinted and not closing.unexplained:
        return closing.as_summaries(sure=True)
    # "Average" may still be a rating, as it must be if it lies outside the values above.
    is_level = closing.labels[0] == ["average"] and not _within(value, above.values)
    in_doubt = (closing.hinted and not is_level) or (closing.out_of_place and math.isfinite(value))
    return closing.as_summaries(sure=False) if in_doubt and closing.unexplained < 4 else None


def _with_other_columns(lead: Match, start: int, columns: list[Array]) -> Match:
    """A coincidence is rarer for each further column where the row is the same statistic."""
    for column in columns:
        if (too := Statistics(column[:start]).match(column[start])) and too.name == lead.name:
            lead = lead._replace(chance=lead.chance * too.chance)
    return lead


def _by_its_value(closing: Closing, lead: Match) -> Summaries | None:
    """The first row equals a statistic. The less else marks it out, the rarer that has to be."""
    label, matches = closing.labels[0], [match for match in closing.matches if match]
    later = {match.name: match.chance for match in matches if match.name != lead.name}
    chance = lead.chance * math.prod(later.values())
    if closing.hinted or closing.out_of_place:
        could_be_a_level = label == ["average"] and closing.start < FEW_LEVELS and chance > DOUBTFUL
        return closing.as_summaries(sure=not (closing.unexplained or could_be_a_level))
    names = [match.name for match in matches]
    has_own_label = bool(label) and label not in closing.labels[1:]
    is_usual = (has_own_label and chance < UNUSUAL) or "mean" in names or "total" in names
    is_like_a_summary = is_usual and len(set(names)) == len(names)
    if closing.unexplained:
        in_doubt = is_like_a_summary and chance < (DOUBTFUL if closing.set_apart else SURE)
        return closing.as_summaries(sure=False) if in_doubt and closing.unexplained < 3 else None
    if closing.set_apart and closing.start > 2:
        return closing.as_summaries(sure=chance < (DOUBTFUL if label else SURE))
    is_rare = lead.chance < DOUBTFUL and (lead.is_named or lead.name not in ORDERED)
    if is_like_a_summary and (chance < SURE or is_rare):
        return closing.as_summaries(sure=bool(label) and chance < SURE and lead.chance < DOUBTFUL)
    return None


def _is_a_rating(rows: list[Row], above: list[Row]) -> bool:
    """Whether the first row's "average" is one of its column's levels, seen for the first time."""
    k = next(k for k, cell in enumerate(rows[0]) if fold(cell) == "average")
    levels = {cell_at(row, k) for row in above if is_name(cell_at(row, k))}
    has_its_own_id = k > 0 and rows[0][0] not in ("", *(row[0] for row in above))
    levels_go_on = any(cell_at(row, k) in (*levels, rows[0][k]) for row in rows[1:])
    return bool(levels) and (has_its_own_id or levels_go_on)


def _has_heading(grid: Grid, numbers: Array, i: int) -> bool:
    """A lone word or a rule, but not a value gone wrong."""
    cells = filled(grid.row(i - 1)) if math.isinf(numbers[i - 1]) else []
    return len(cells) == 1 and is_name(cells[0])


def _reason(value: float, match: Match | None, named: bool) -> str:
    if match:
        return f"the {match.name} of the rows above"
    if named:
        return "labelled as a total or mean"
    return "" if math.isfinite(value) else ITS_PART


def _is_near_mean_and_sd(values: list[float], above: Statistics) -> bool:
    """As when they were typed before the data were corrected. The sd must be no likely value."""
    if not (1 < len(values) < 5 and above.values.size > 4 and above.sd):
        return False
    mean, sd = above.mean, above.sd
    is_near = abs(values[0] - mean) < sd / 2 and abs(values[1] - sd) < sd / 3
    return is_near and abs(values[1] - mean) > 4 * sd


def _within(value: float, values: Array) -> bool:
    return bool(values.size and values.min() <= value <= values.max())


def _new_words(row: Row, j: int, above: list[Row]) -> list[str]:
    """A word that rows above have too names a group. One on the right may label a later number."""
    row = row[:MOST_LABELS]
    last = max((k for k, cell in enumerate(row) if is_number(cell)), default=0)
    words = [(k, cell) for k, cell in enumerate(row) if is_name(cell) and not j < k < last]
    return [
        fold(cell)
        for k, cell in words
        if "subtotal" in fold(cell) or all(cell != cell_at(other, k) for other in above)
    ]


def _is_out_of_place(row: Row, j: int, above: list[Row]) -> bool:
    """Whether it opens with a word, in a column where no row above has one."""
    k = next((k for k, cell in enumerate(row[:j]) if cell != ""), j)
    return k < j and is_name(row[k]) and not any(is_word(cell_at(other, k)) for other in above)

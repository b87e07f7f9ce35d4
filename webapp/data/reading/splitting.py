"""Two groups out of a long table, to be compared."""

from typing import NamedTuple

from .cells import fold
from .columns import named_column
from .groups import MOST_SEARCHED, bare, levels_of, real_levels, rows_where
from .reader import Reading
from .records import Refusal, Remedy, counted, listing, quote
from .summaries import HINT
from .table import Table

MOST_TRIED, MOST_OFFERED = 4, 3


class Split(NamedTuple):
    names: tuple[str, str]
    first: Reading
    second: Reading
    notes: list[str]


def split(whole: Reading, by: str) -> Split:
    """`by` is COLUMN, which must have two levels, or COLUMN=FIRST,SECOND."""
    table = whole.table
    if not (table and whole.selection):
        assert whole.problem
        raise Refusal.of(whole.problem)
    is_bare = by in table.columns or "=" not in by
    starts = [name for name in table.columns if by.startswith(f"{name}=")]
    name = by if is_bare else max(starts, key=len, default=by.partition("=")[0])
    j = named_column(table, name.strip(), "by")
    others = [table.columns[k] for k in table.numeric if k != j]
    if whole.choices.column is None and len(others) == 1 < len(table.numeric):  # groups in codes
        whole = whole.again(whole.choices._replace(column=others[0]))
    if whole.problem and "column" not in whole.in_use:
        raise Refusal.of(whole.problem)
    if j in whole.in_use.values():
        raise Refusal(
            f"{quote(table.columns[j])} cannot be both the values and the groups.", "column"
        )
    levels = real_levels(levels_of(table, j, MOST_SEARCHED))
    if not is_bare:
        levels = _named_pair(by[len(name) + 1 :], levels)
    name = table.columns[j]
    readings = {level: _group(whole, table, f"{name}={level}") for level in levels[:MOST_TRIED]}
    if is_bare and 2 < len(levels) <= MOST_TRIED:  # a row of means has a label, and is no group
        levels = [level for level in levels if not readings[level].is_empty]
    if len(levels) != 2:
        raise _not_two(name, levels)
    first, second = (readings[level] for level in levels)
    for reading in (first, second):
        if reading.problem:
            raise Refusal.of(reading.problem)
    if (
        first.selection
        and second.selection
        and (first.selection.in_use & second.selection.in_use).any()
    ):
        raise Refusal(f"{listing(levels)} are one and the same group.", "by")
    left = whole.values.size - first.values.size - second.values.size
    notes = [f"Left out {counted(left, 'value')} in neither group."] if left > 0 else []
    return Split((levels[0], levels[1]), first, second, [*whole.notes, *notes])


def _group(whole: Reading, table: Table, condition: str) -> Reading:
    choices = whole.choices
    if choices.taken:  # a ticked row joins its own group only
        places = table.body.places[rows_where(table, condition)[0]]
        choices = choices._replace(taken=tuple(row for row in choices.taken if row in places))
    return whole.again(choices._replace(where=(*choices.where, condition)))


def _named_pair(text: str, levels: list[str]) -> list[str]:
    """A level may have a comma in it."""
    pairs = [
        [text[:k].strip(), text[k + 1 :].strip()] for k, sign in enumerate(text) if sign == ","
    ]
    known = set(map(bare, levels))
    pairs.sort(key=lambda pair: not known.issuperset(map(bare, pair)))
    if not pairs or bare(pairs[0][0]) == bare(pairs[0][1]):
        raise Refusal(f"Two groups are given as COLUMN=FIRST,SECOND, not {quote(text)}.", "by")
    return pairs[0]


def _not_two(name: str, levels: list[str]) -> Refusal:
    found = f"{quote(name)} has {counted(len(levels), 'group')}, not two: {listing(levels)}."
    if len(levels) < 2:
        return Refusal(found, "by")
    first, *others = sorted(levels, key=lambda level: bool(HINT.search(fold(level))))[
        : MOST_OFFERED + 1
    ]
    return Refusal(
        found, *(Remedy(f"Compare {first} with {o}", "by", f"{name}={first},{o}") for o in others)
    )

"""Rows and cells that the evidence does not settle. Each check asks, and offers the answers."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile
from statistics import mode

import numpy as np

from conjugate.distribution import Array

from .cells import as_text, decimals_that_fit, fold, is_name, is_number, tidy
from .grid import BLOCK, Grid, positions
from .mark_sheets import not_pupils
from .matching import Statistics
from .records import Refusal, Remedy, counted, quote
from .rows import cell_at, filled, reach
from .selection import Selection
from .summaries import HINT, MOST_LABELS, SURE, TOTAL, Summaries
from .table import Table

NINES = (99, 999, 9999, 99999)  # 9 itself is too usual a value
# A survey may also tell "refused" from "don't know", as in −8 and −9, or −88 and −99.
CODES = (*NINES, *(-code for code in (*NINES, 7, 8, 9, 77, 88, 97, 98, 777, 888, 997, 998)))
NO_CODES = "none"
NUMBERED = re.compile(r"group|sample|set|class|batch|table|exercise")
TOTAL_WORDS = [re.compile(end) for end in (b"otal", b"OTAL", b"ean", b"EAN")]  # quick to search for


def check_widths(table: Table, selection: Selection, short_too: bool) -> None:
    """A cell too many, or too few between spaces, would put values under the wrong names."""
    body = table.body
    if body.separator in (None, "tab", "none") or not (table.names or body.separator == "space"):
        return
    width = len(table.names) or mode(map(len, table.data.sample))
    misfits = body.has_cell(width)
    if short_too and body.separator == "space":
        misfits |= body.widths < width
    if (found := positions(misfits & selection.in_use)).size:
        places = body.places[found[:1000]].tolist()
        usual = f"row {table.header} has" if table.names else "most have"
        message = (
            f"Row {places[0]} has {counted(reach(body.row(found[0])), 'cell')}, but {usual} "
            f"{width}, so its values may be in the wrong columns."
        )
        if "±" in body.row(found[0]):
            raise Refusal(f"Row {places[0]} has ± and an uncertainty. Give the values alone.")
        if found.size < len(table.data) / 2:
            raise Refusal(message, *selection.leaving_out(places), rows=places)
        raise Refusal(f"{message} Save the file again, with tabs or semicolons.", rows=places)


def check_other_kinds(data: Grid, j: int, numbers: Array, selection: Selection) -> None:
    """Rows that open the table unlike the rest, and totals within it."""
    if selection.start_is_given:
        return
    rows, opening = data.sample, []
    if j > 0:
        opening = list(takewhile(lambda i: is_name(rows[i][0]), range(min(len(rows) // 2, 10))))
        rest = [row[0] for row in rows[len(opening) :]]
        opening = opening if all(map(is_number, rest)) else []
    if not opening and len(data) < BLOCK:
        match = Statistics(numbers[1 : len(data)]).match(numbers[0])
        opening = [0] if match and match.name == "total" and match.chance < SURE else []
    suspects = {*opening, *_totals(data, j), *not_pupils(data, j, numbers)}
    doubtful = [i for i in sorted(suspects) if np.isfinite(numbers[i])]
    _ask_about(doubtful, "may be a heading or a total, and not data", selection)


def check_number_in_name(table: Table, numbers: Array, selection: Selection) -> None:
    """As in "Group 1 23.9 24.2 24.3", on one line."""
    rest = numbers[1:]
    is_named_list = table.names and table.body.noun == "item" and not selection.start_is_given
    if not (is_named_list and rest.size > 2 and numbers[0] in range(1, 13)):
        return
    is_apart = numbers[0] < 4 and np.isfinite(rest).all() and rest.min() - numbers[0] > np.ptp(rest)
    if is_apart or NUMBERED.fullmatch(fold(table.names[0])):
        _ask_about([0], "may be part of the name, and not data", selection)


def _totals(data: Grid, j: int) -> list[int]:
    start = data.edges[data.firsts[0]]
    found = [
        m.start() for word in TOTAL_WORDS for m in islice(word.finditer(data.text, start), 2000)
    ]
    cells = data.edges.searchsorted(np.array(found, np.int32), "right").astype(np.int32) - 1
    ends = data.firsts[-1] + data.widths[-1]
    rows = set((data.firsts.searchsorted(cells[cells < ends], "right") - 1).tolist())

    def labels(i: int) -> list[str]:
        return [fold(cell) for cell in data.row(i)[: max(j, 2)][:MOST_LABELS]]

    totals = [i for i in rows if any(map(TOTAL.fullmatch, labels(i)))]
    for i in totals:  # an sd may follow a mean
        if i + 1 < len(data) and i + 1 not in rows and any(map(HINT.search, labels(i + 1))):
            totals.append(i + 1)
    return totals


def check_group_summaries(data: Grid, rows: list[int], selection: Selection) -> None:
    _ask_about(rows, "may sum up a group, and not be data", selection, last=data.place(-1))


def check_summaries(data: Grid, found: Summaries, selection: Selection) -> None:
    rows = range(found.start, len(data))
    if places := selection.undecided(rows):
        reason = found.reasons[data.index(places[0]) - found.start]
        evidence = f": it matches {reason}" if reason.startswith("the ") else ""
        _ask_about(rows, f"may be a summary, and not data{evidence}", selection, data.place(-1))


def _ask_about(
    rows: Sequence[int], doubt: str, selection: Selection, last: int | None = None
) -> None:
    """If any of them still counts. The answer covers them all, so that it holds for any group."""
    if not (places := selection.undecided(rows)):
        return
    body = selection.body
    label = as_text(filled(body.row(body.index(places[0])))[0])
    more = f", and {counted(len(places) - 1, 'more ' + body.noun)}," if len(places) > 1 else ""
    everywhere = [body.place(i) for i in rows if i not in selection.taken]
    raise Refusal(
        f"{body.noun.capitalize()} {places[0]} ({quote(label)}){more} {doubt}.",
        *selection.leaving_out(everywhere, last),
        selection.counting(everywhere, last),
        rows=places,
    )


def check_cells(body: Grid, j: int, numbers: Array, decimal: str, selection: Selection) -> None:
    faulty = np.isinf(numbers) & selection.in_use
    if not faulty.any():
        return
    i = int(faulty.argmax())
    cell, place = str(cell_at(body.row(i), j)), body.place(i)
    message = f"{quote(cell)} in {body.noun} {place} is not a number"
    answers = selection.leaving_out([place])
    if len(cell) < 200:
        answers.insert(0, Remedy(f"Count {quote(cell)} as missing", "missing", cell))
    if i < 10 and body.names is None and j and not re.search(r"\b\d", body.raw(i)):
        answers.append(Remedy("Its row holds the names", "header", str(place)))
    if (fits := decimals_that_fit(tidy(cell))) and decimal not in fits:
        message += f" with a decimal {decimal}"
    raise Refusal(f"{message}.", *answers, rows=[place])


def check_codes(body: Grid, numbers: Array, selection: Selection) -> None:
    """A row of nines, far from all the other values, usually stands for a missing one."""
    in_use = selection.in_use & np.isfinite(numbers)
    for code in (numbers.min(where=in_use, initial=0), numbers.max(where=in_use, initial=0)):
        if code not in CODES:
            continue
        is_it = in_use & (numbers == code)
        rest = in_use & ~(np.isin(numbers, CODES) & (numbers < 0) if code < 0 else is_it)
        low = numbers.min(where=rest, initial=np.inf)
        high = numbers.max(where=rest, initial=-np.inf)
        gap = low - code if code < 0 else code - high
        is_far = np.count_nonzero(rest) > 3 and gap > max(3 * (high - low), abs(code) / 2)
        places = selection.undecided(positions(is_it)[:100].tolist())
        if places and rest.any() and (is_far or (code < 0 and low >= 0)):
            raise Refusal(
                f"{code:g} in {body.noun} {places[0]} may stand for a missing value.",
                Remedy(f"Count {code:g} as missing", "missing", f"{code:g}"),
                Remedy("It is a value", "missing", NO_CODES),
                rows=places,
            )

"""How a student's problems have gone, as text for the link."""

import re
from typing import NamedTuple

FIRST_TIME, LATER, WRONG, UNMARKED = "first", "later", "wrong", "unmarked"
MOST_COUNTED, MOST_WITH_ANSWERS = 120, 12


class Entry(NamedTuple):
    outcome: str = UNMARKED
    answers: tuple[str, ...] = ()


Record = dict[str, Entry]
"""By topic and number, the latest last."""


def record_in(text: str) -> Record:
    rows = (row.split(";") for row in text.split("|"))
    return {row[0]: Entry(row[1], tuple(row[2:5])) for row in rows if len(row) > 1}


def with_entry(text: str, problem: str, entry: Entry) -> str:
    record = {key: old for key, old in record_in(text).items() if key != problem}
    rows = [*(record | {problem: entry}).items()][-MOST_COUNTED:]
    lines = []
    for age, (key, (outcome, answers)) in enumerate(reversed(rows)):
        kept = [re.sub("[;|]", " ", one) for one in answers] if age < MOST_WITH_ANSWERS else []
        if outcome != UNMARKED or any(kept):
            lines.append(";".join([key, outcome, *kept]).rstrip(";"))
    return "|".join(reversed(lines))


def tally(texts: list[str]) -> str:
    outcomes = [entry.outcome for text in texts for entry in record_in(text).values()]
    first, later, wrong = map(outcomes.count, (FIRST_TIME, LATER, WRONG))
    if not first + later + wrong:
        return ""
    return f"Solved {first + later} of {first + later + wrong}, {first} at the first go."

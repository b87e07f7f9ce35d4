"""Work that can pause, so that a crowded server can take many replies through it in step."""

from collections.abc import Generator

type Stages[Result] = Generator[None, None, Result]
"""A function that has a bare `yield` wherever it may pause, and then returns its result."""


def all_at_once[Result](stages: Stages[Result]) -> Result:
    try:
        while True:
            next(stages)
    except StopIteration as finished:
        result: Result = finished.value
        return result

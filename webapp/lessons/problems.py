"""Practice problems: drawn from a seed, and marked with a diagnosis."""

import contextlib
import itertools
import random
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from conjugate import InputError
from conjugate.digits import figures

from ..fields import read_number
from ..models import MODELS, Model
from ..models.base import Setting, tidy
from .formulas import solve

SETTINGS = (
    Setting("Loaves from a bakery are weighed", "grams", 80, 6),
    Setting("Seedlings are measured after a month", "millimetres", 60, 12),
    Setting("A bus journey is timed on different days", "minutes", 40, 8),
    Setting("Resting pulses are taken from students", "beats a minute", 70, 9),
    Setting("Eggs from one flock are weighed", "grams", 62, 5),
    Setting("Torch batteries are run until flat", "hours", 30, 7),
)
SLACK = 0.005  # for rounding along the way
APART = 4  # slacks between the right answer and any slip, and between slips
MOST_REDRAWS = 2000


class Answer(NamedTuple):
    label: str
    right: float
    slips: tuple[tuple[float, str], ...]


class Problem(NamedTuple):
    inputs: dict[str, float]
    story: str
    answers: tuple[Answer, ...]


class Marked(NamedTuple):
    right: bool
    comment: str


@lru_cache(maxsize=1024)
def draw(model_name: str, seed: int) -> Problem:
    """Redraws until every slip shows in some answer and none can be taken for another."""
    model = MODELS[model_name]
    chance = random.Random(seed).random  # the one method whose stream Python keeps fixed

    def between(low: float, high: float, decimals: int) -> float:
        return round(low + (high - low) * chance(), decimals)

    setting = SETTINGS[(seed - 1) % len(SETTINGS)]
    for _ in range(MOST_REDRAWS):
        inputs, prior = model.problem(setting, between)
        inputs["n"] = between(4, 25, 0)
        inputs["ybar"] = between(
            setting.centre - 2 * setting.sd, setting.centre + 2 * setting.sd, 1
        )
        if answers := _distinct_answers(model, inputs):
            break
    else:
        raise RuntimeError(f"Two of the {model_name} model’s slips always agree")
    data = f"A sample of {inputs['n']:g} has mean {inputs['ybar']:g}"
    if "s" in inputs:
        data += f" and standard deviation {inputs['s']:g} (divisor n − 1)"
    story = f"{setting.things}, in {setting.unit}. The values are normal. {prior} {data}."
    return Problem(inputs, story, answers)


def _distinct_answers(model: Model, inputs: dict[str, float]) -> tuple[Answer, ...]:
    def worked(changed: Mapping[str, str]) -> dict[str, float]:
        return {k: float(v) for k, v in solve({**model.steps, **changed}, inputs).items()}

    right, slipped = worked({}), [(worked(slip.steps), slip) for slip in model.slips]
    answers = []
    for name, label in model.asked.items():
        wrong = [
            (v[name], slip) for v, slip in slipped if name in slip.steps or v[name] != right[name]
        ]
        values = [right[name], *(value for value, _ in wrong)]
        if any(
            abs(a - b) < APART * SLACK * max(a, b) for a, b in itertools.combinations(values, 2)
        ):
            return ()
        answers.append(Answer(label, right[name], tuple((v, slip.diagnosis) for v, slip in wrong)))
    shown = {diagnosis for answer in answers for _, diagnosis in answer.slips}
    return tuple(answers) if len(shown) == len(model.slips) else ()


def _meant(typed: float, values: list[float]) -> list[float]:
    """Those close enough for rounded working or, failing any, those it gives to two figures.

    A value that is exact in three figures, as a shape of 12.5 is, leaves nothing to round.
    """
    close = [value for value in values if abs(typed - value) <= SLACK * abs(value)]
    return close or [v for v in values if v != tidy(v, 3) and typed == tidy(v, 2)]


def _typed_number(text: str) -> float:
    top, slash, bottom = text.partition("/")
    with contextlib.suppress(InputError, ZeroDivisionError):
        if slash:
            return read_number("answer", top) / read_number("answer", bottom)
    return read_number("answer", text)


def mark(answer: Answer, text: str) -> Marked:
    try:
        typed = _typed_number(text)
    except InputError as error:
        return Marked(False, f"This answer {error.problem}.")
    meant = _meant(typed, [answer.right, *(value for value, _ in answer.slips)])
    slips = [diagnosis for value, diagnosis in answer.slips if value in meant]
    if len(meant) > 1:
        return Marked(False, "That is too roughly rounded to tell: give three figures.")
    if answer.right in meant:
        return Marked(True, f"Right: {figures(answer.right, 4)}.")
    if not slips and abs(typed - answer.right) < 4 * SLACK * answer.right:
        return Marked(False, "Close, but not quite. Keep four figures while you work.")
    return Marked(False, slips[0] if slips else "Not right yet. Try again, or see the working.")

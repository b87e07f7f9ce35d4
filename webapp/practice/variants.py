"""Graded homework. A secret number fixes the variants, and no Practice problem is one of them."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from conjugate.digits import digits_to_resolve, magnitude, rounded

from ..maths.noise import rough_error
from ..models import Inputs, Model
from ..models.abilities import Practisable
from ..models.rounding import tidy
from .answers import SLACK_IN_SPREADS, Answer, Problem, Selection
from .parameters import in_another_notation
from .problems import SETTINGS, answers_on, drawing, facts, inputs_for
from .topics import Chance

MOST_VARIANTS = 2000
SLACK_IN_A_COUNT = 0.2  # one observation adds a half to a shape


class OwnScenario(NamedTuple):
    """A lecturer's. Its prior stays, and each variant has other data."""

    inputs: Inputs
    unit: str
    opening: Callable[[Inputs], str]


def variants(
    model: Practisable, count: int, secret: int, topics: Sequence[str], own: OwnScenario | None
) -> Iterator[Problem]:
    for k in range(count):
        chance = random.Random(f"{secret} {k}").random
        setting = SETTINGS[k % len(SETTINGS)]
        if own:
            inputs = _with_other_data(model, own.inputs, chance)
        else:  # Practice's means have one decimal, and these have two
            inputs = inputs_for(model, setting, drawing(chance), (1 + int(9 * chance())) / 100)
        opening = own.opening(inputs) if own else setting.opening
        if "notation" in topics:
            inputs = in_another_notation(model, inputs, chance, 6 if own else 2)
        story = f"{opening} {facts(model, inputs, own.unit if own else setting.unit)}".strip()
        answers = answers_on(model, inputs, topics, chance)
        yield Problem(inputs, story, _fitted(model, inputs, answers))


def _with_other_data(model: Practisable, inputs: Inputs, chance: Chance) -> Inputs:
    """Never the mean on screen, whose answers the lecturer's own link would give."""
    n = round(max(inputs.n, 5) * (0.7 + 0.7 * chance()))
    n = 1 if "se" in inputs.notations else n
    sd = tidy(inputs.s * (0.8 + 0.4 * chance())) if inputs.s and "s" in model.sliders else None
    variant = inputs._replace(n=n, s=sd)
    error = rough_error(model, variant)
    shift = error * (0.5 + 2 * chance()) * (1 if chance() < 0.5 else -1)
    if (inputs.ybar + shift) * inputs.ybar < 0:  # rainfall, say, cannot change its sign
        shift = -shift
    ybar = tidy(rounded(inputs.ybar + shift, error / 10), 15)
    return variant._replace(ybar=ybar).within_limits()


def moved_alike(model: Model, second: Inputs, first: Inputs, variant: Inputs) -> Inputs:
    """A second group's data, changed as the first's were, so that "more" and "less" stay true."""
    n = max(round(second.n * variant.n / max(first.n, 1)), min(second.n, 2))
    sd = tidy(second.s * variant.s / first.s) if second.s and variant.s and first.s else second.s
    ybar = second.ybar + variant.ybar - first.ybar
    if ybar * second.ybar < 0:  # it keeps its sign too
        ybar = second.ybar * variant.ybar / first.ybar if first.ybar else second.ybar
    ybar = rounded(ybar, rough_error(model, variant) / 10)
    return second._replace(n=n, ybar=ybar, s=sd).within_limits()


def _fitted(
    model: Practisable, inputs: Inputs, answers: tuple[Answer | Selection, ...]
) -> tuple[Answer | Selection, ...]:
    """Some must be right in more than three figures.

    So must a mean of 1000.3 that is known to within 0.2, and a shape of 240.5.
    """

    def fitted(answer: Answer) -> Answer:
        if answer.label == model.asked.get("post_mean"):
            return answer._replace(spread=model.analysis(inputs).posterior_of("mu").peaks[0].width)
        if answer.is_a_count and answer.slack(answer.right) > SLACK_IN_A_COUNT:
            return answer._replace(spread=SLACK_IN_A_COUNT / SLACK_IN_SPREADS)
        return answer

    return tuple(fitted(one) if isinstance(one, Answer) else one for one in answers)


def figures_wanted(answer: Answer) -> int:
    return digits_to_resolve(answer.right, answer.spread or 0)


def tolerance(answer: Answer, value: float) -> float:
    """For rounding along the way, and at the end."""
    last_place = 10.0 ** (magnitude(value) + 1 - figures_wanted(answer)) if value else 0
    return max(answer.slack(value), 0.501 * last_place)

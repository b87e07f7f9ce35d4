"""The update line by line, with digits that a calculator reproduces."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any

from conjugate import Analysis
from conjugate.digits import digits_to_resolve, figures, short, was_worked_out

from ..models import Inputs, Model
from .formulas import evaluate, operands, solve
from .noise import rough_error
from .steps import steps_and_numbers
from .typesetting import MARKUPS, template

INPUT_DIGITS, RESULT_DIGITS = 6, 4
COUNTS = ("post_shape", "post_n", "post_df", "post_worth")  # 1000.5 is not to be shown as 1001


@lru_cache(maxsize=4)  # the page and its LaTeX both ask, for each group
def _shown_numbers(
    model: Model, given: Inputs, analysis: Analysis[Any], least: int
) -> dict[str, str]:
    """Every input and result as text.

    Where a line redone from the shown digits would end differently, its operands gain a digit.
    """
    steps, inputs = steps_and_numbers(model, given)
    exact = solve(steps, inputs)
    digits = dict.fromkeys(inputs, max(least, INPUT_DIGITS)) | dict.fromkeys(steps, least)
    if "mix_weight" in inputs:  # 1 − w must not be rounded to 0
        weight = inputs["mix_weight"]
        digits["mix_weight"] = digits_to_resolve(weight, (1 - weight) / 100, INPUT_DIGITS)
    resolution = dict.fromkeys(COUNTS, 0.01)
    if "post_mean" in exact:
        width = analysis.posterior_of("mu").peaks[0].width
        resolution |= dict.fromkeys(("post_mean", "post_mix_mean"), width / 10)
    for name in resolution.keys() & exact.keys():
        digits[name] = digits_to_resolve(float(exact[name]), resolution[name], least)
    shown = {name: _cut(value, digits[name]) for name, value in exact.items()}

    def mend(name: str, formula: str) -> bool:
        if _cut(evaluate(formula, shown), digits[name]) == shown[name]:
            return False
        for operand in operands(formula):
            if shown[operand] != exact[operand]:
                digits[operand] += 1
                shown[operand] = _cut(exact[operand], digits[operand])
        return True

    # This ends: with every digit shown, redoing a line is doing it.
    while any(mend(name, formula) for name, formula in reversed(list(steps.items()))):
        pass

    def text(name: str, value: Decimal) -> str:
        """183.95 is 184.0, as a bare 184 would seem not to be the book's answer."""
        is_exact = name in inputs or math.isclose(value, exact[name], rel_tol=1e-14)
        return (short if is_exact else figures)(value, max(len(value.as_tuple().digits), 3))

    return {name: text(name, value) for name, value in shown.items()}


def _cut(value: Decimal, digits: int) -> Decimal:
    """Halves go up, as taught, and a number of ordinary size keeps all its whole digits."""
    whole = value.adjusted() + 1
    return Context(max(digits, whole) if whole <= 9 else digits, ROUND_HALF_UP).plus(value)


def _as_given(value: float, error: float) -> str:
    """With no answer to check the digits against, they go to a thousandth of ȳ's error."""
    digits = digits_to_resolve(value, error / 100, INPUT_DIGITS) if was_worked_out(value) else 15
    return short(value, min(digits, 15))


def _lines(
    model: Model, inputs: Inputs, answer: Analysis[Any] | None, markup_name: str, digits: int
) -> list[tuple[str, ...]]:
    """Each step as its symbol, formula, numbers and result. With no `answer` the result is “?”."""
    markup = MARKUPS[markup_name]
    steps, numbers = steps_and_numbers(model, inputs)
    if answer:
        texts = _shown_numbers(model, inputs, answer, max(digits, RESULT_DIGITS))
    else:
        error = rough_error(model, inputs)
        texts = {name: _as_given(value, error) for name, value in numbers.items()}
    slots = {name: markup.value(name, text, bracket=True) for name, text in texts.items()}
    slots |= {name: markup.symbol(name) for name in steps if name not in slots}
    found = []
    for name, formula in steps.items():
        parts = [markup.symbol(name), template(formula, markup_name, symbolic=True)]
        if not formula.isidentifier():
            parts.append(template(formula, markup_name, symbolic=False) % slots)
        found.append((*parts, markup.value(name, texts.get(name, "?"))))
    return found


def as_mathml(
    model: Model, inputs: Inputs, answer: Analysis[Any] | None, digits: int = RESULT_DIGITS
) -> str:
    """One element to a part, so that a long line can wrap at its equals signs."""
    rows = (
        '</math><math displaystyle="true"><mo form="infix">=</mo>'.join(parts)
        for parts in _lines(model, inputs, answer, "mathml", digits)
    )
    body = "".join(f'<div><math displaystyle="true">{row}</math></div>' for row in rows)
    return f'<div class="maths">{body}</div>'


def as_latex(
    model: Model, inputs: Inputs, answer: Analysis[Any] | None, digits: int = RESULT_DIGITS
) -> str:
    lines = _lines(model, inputs, answer, "latex", digits)
    rows = [f"  {first} &= {' = '.join(rest)}" for first, *rest in lines]
    return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}\n"

"""The update line by line, with digits that a calculator reproduces."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal

from conjugate.digits import digits_to_resolve, short

from ..state import State
from .formulas import NOTATIONS, evaluate, operands, solve, template

INPUT_DIGITS, RESULT_DIGITS = 6, 4


def steps_and_inputs(state: State) -> tuple[Mapping[str, str], dict[str, float]]:
    model = state.model
    steps = model.reference_steps if state.reference else model.steps
    inputs = {name: state.numbers[name] for name in model.defaults}
    if "s" in inputs and inputs["n"] < 2:
        inputs["s"] = 0  # there is no spread among fewer than two values
    return steps, inputs


def shown_numbers(state: State) -> dict[str, str]:
    """Every input and result as text.

    Where a line redone from the shown digits would end differently, its operands gain a digit.
    """
    steps, inputs = steps_and_inputs(state)
    exact = solve(steps, inputs)
    digits = dict.fromkeys(inputs, INPUT_DIGITS) | dict.fromkeys(steps, RESULT_DIGITS)
    resolution = {"post_shape": 0.01, "post_n": 0.01}  # 1000.5 is not to be shown as 1001
    if "post_mean" in exact:
        resolution["post_mean"] = state.analysis.posterior_of("mu").peaks[0].width / 10
    for name in resolution.keys() & exact.keys():
        digits[name] = digits_to_resolve(float(exact[name]), resolution[name], RESULT_DIGITS)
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
    return {
        name: short(value, max(len(value.as_tuple().digits), 3)) for name, value in shown.items()
    }


def _cut(value: Decimal, digits: int) -> Decimal:
    """Halves go up, as taught, and a number of ordinary size keeps all its whole digits."""
    whole = value.adjusted() + 1
    return Context(max(digits, whole * (whole <= 9)), ROUND_HALF_UP).plus(value)


def lines(state: State, notation_name: str, hidden: bool = False) -> list[tuple[str, ...]]:
    """Each step as its symbol, formula, numbers and result. Hidden, it stops at the inputs."""
    notation, (steps, inputs) = NOTATIONS[notation_name], steps_and_inputs(state)
    texts = {name: short(v, 15) for name, v in inputs.items()} if hidden else shown_numbers(state)
    slots = {name: notation.value(name, text, bracket=True) for name, text in texts.items()}
    if hidden:
        slots |= {name: notation.symbol(name) for name in steps}
    found = []
    for name, formula in steps.items():
        parts = [notation.symbol(name), template(formula, notation_name, symbolic=True)]
        if not formula.isidentifier():
            parts.append(template(formula, notation_name, symbolic=False) % slots)
        found.append((*parts, notation.value(name, texts.get(name, "?"))))
    return found


def as_mathml(state: State, hidden: bool = False) -> str:
    """One element to a part, so that a long line can wrap at its equals signs."""
    rows = (
        '</math><math displaystyle="true"><mo form="infix">=</mo>'.join(parts)
        for parts in lines(state, "mathml", hidden)
    )
    body = "".join(f'<div><math displaystyle="true">{row}</math></div>' for row in rows)
    return f'<div class="maths">{body}</div>'


def as_latex(state: State, hidden: bool = False) -> str:
    rows = [f"  {first} &= {' = '.join(rest)}" for first, *rest in lines(state, "latex", hidden)]
    return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}\n"

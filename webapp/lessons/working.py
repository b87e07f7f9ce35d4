"""The update line by line, with digits that a calculator reproduces."""

from collections.abc import Mapping

from conjugate.digits import FLOAT_DIGITS, digits_to_resolve, short

from ..state import State
from .formulas import NOTATIONS, evaluate, operands, solve, template

INPUT_DIGITS, RESULT_DIGITS = 6, 4
TIE = 1e-13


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
    for name in ("post_shape", "post_n"):  # 1000.5 should not be shown as 1000
        digits[name] = digits_to_resolve(exact.get(name, 0), 0.1, INPUT_DIGITS)
    if "post_mean" in exact:
        width = state.analysis.posterior_of("mu").peaks[0].width
        digits["post_mean"] = digits_to_resolve(exact["post_mean"], width / 10, RESULT_DIGITS)

    def text(name: str, value: float) -> str:
        return short(value, digits[name])

    texts = {name: text(name, value) for name, value in exact.items()}
    shown = {name: float(t.replace("−", "-")) for name, t in texts.items()}

    def lengthen(names: list[str]) -> bool:
        names = [name for name in names if digits[name] < FLOAT_DIGITS]
        for name in names:
            digits[name] += 1
            texts[name] = text(name, exact[name])
            shown[name] = float(texts[name].replace("−", "-"))
        return bool(names)

    def mend(name: str, formula: str) -> bool:
        redone = evaluate(formula, shown)
        nudges = (1 - TIE, 1 + TIE) if digits[name] < 12 else (1,)
        if all(text(name, redone * nudge) == texts[name] for nudge in nudges):
            return False
        cut = [operand for operand in operands(formula) if shown[operand] != exact[operand]]
        return lengthen(cut) or lengthen([name])  # with nothing cut, it is a tie in the rounding

    while any(mend(name, formula) for name, formula in reversed(list(steps.items()))):
        pass
    return texts


def lines(state: State, notation_name: str, hidden: bool = False) -> list[tuple[str, ...]]:
    """Each step as its symbol, formula, numbers and result. Hidden, it stops at the inputs."""
    notation, (steps, _) = NOTATIONS[notation_name], steps_and_inputs(state)
    texts = shown_numbers(state)
    if hidden:  # even the number of digits could be a hint
        texts = {name: short(value, 15) for name, value in steps_and_inputs(state)[1].items()}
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

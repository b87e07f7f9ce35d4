"""A model's steps, evaluated."""

from collections.abc import Mapping
from decimal import MAX_EMAX, Context, Decimal, DivisionByZero, InvalidOperation, localcontext

from ..models.notations import compiled
from .typesetting import SYMBOLS

_FUNCTIONS = {"__builtins__": {}, "sqrt": Decimal.sqrt, "exp": Decimal.exp, "log": Decimal.ln}
# Overflow is not trapped, since exp may be infinite.
_CALCULATOR = Context(Emax=MAX_EMAX, traps=[InvalidOperation, DivisionByZero])


def evaluate(formula: str, values: Mapping[str, Decimal]) -> Decimal:
    """In decimal, as a calculator works."""
    with localcontext(_CALCULATOR):
        return Decimal(eval(compiled(formula), _FUNCTIONS, values))


def solve(steps: Mapping[str, str], inputs: Mapping[str, float]) -> dict[str, Decimal]:
    values = {name: Decimal(repr(value)) for name, value in inputs.items()}
    for name, formula in steps.items():
        values[name] = evaluate(formula, values)
    return values


def operands(formula: str) -> list[str]:
    return [name for name in compiled(formula).co_names if name in SYMBOLS]

"""A typed number, which may be simple arithmetic: sqrt(120), 1/3, 32.7^2."""

import ast
import math
import operator
import re
from collections.abc import Callable

LONGEST = 100  # characters, which also bounds the depth and the work
NUMBER = re.compile(r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
SIGNS = {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "²": "**2"}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "ln": math.log,
}
OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}


def snapped(value: float, within: float = 1e-14) -> float:
    """Without the rounding error that makes √120 squared 119.99999999999999."""
    round_value = float(f"{value:.12g}")
    return round_value if abs(round_value - value) <= within * abs(value) else value


def calculate(text: str) -> float:
    """Raises SyntaxError if it is not arithmetic, and ArithmeticError or ValueError if it has no
    value. Python only parses it; nothing is run.
    """
    text = text.strip().lower().removeprefix("=")
    if len(text) > LONGEST or not re.fullmatch(r"[a-z0-9 .,()*/+\-−–×·÷^²√]+", text):
        raise SyntaxError
    text = re.sub(r"x(?= ?10\^)", "*", text)
    if re.search(r"\d[.,]\d*[.,]|\d[a-df-z]", text):  # Python has its own readings of 0x1 and 1j
        raise SyntaxError
    text = re.sub(rf"√ ?({NUMBER.pattern})", r"sqrt(\1)", text).replace("√", "sqrt")
    text = NUMBER.sub(lambda number: f" {float(number[0].replace(',', '.'))!r} ", text)
    value = _value(ast.parse(text.translate(str.maketrans(SIGNS)).strip(), mode="eval").body)
    if not math.isfinite(value):
        raise OverflowError
    return snapped(value)


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(float() | int() as value):
            return float(value)
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return -_value(operand) if isinstance(sign, ast.USub) else _value(operand)
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_value(argument))
    raise SyntaxError

"""How each role looks, on the page and in print. No two lines differ by colour alone."""

from typing import NamedTuple


class Style(NamedTuple):
    colour: str
    on_dark: str
    width: float
    dashes: tuple[int, ...] = ()
    """Lengths of ink and gap, in line widths."""
    bold: bool = True


STYLES = {
    "prior": Style("#1a68ad", "#74b6f2", 2.6, (1, 2)),
    "likelihood": Style("#bb3a14", "#ff9670", 2.4, (4, 3)),
    "posterior": Style("#4a1a7d", "#cda9ff", 3.4),
    "next": Style("#0b6e5f", "#5fd4bd", 2.8, (6, 2, 1, 2)),
    "guess": Style("#855c00", "#f0c355", 2.6, (6, 2, 1, 2, 1, 2)),
    "ghost": Style("#686874", "#a7a7b5", 1.3, bold=False),
    "second": Style("#0b6e5f", "#5fd4bd", 3.2, (4, 1)),
    "second-likelihood": Style("#0b6e5f", "#5fd4bd", 2.0, (8, 5)),
    "first-pin": Style("#55555f", "#bdbdc9", 1.7, bold=False),
    "second-pin": Style("#8a5200", "#f0b455", 1.7, (8, 3), bold=False),
    "third-pin": Style("#2f6f1f", "#9ad884", 1.7, (2, 2), bold=False),
    "fourth-pin": Style("#a82a6e", "#f79ccb", 1.7, (8, 2, 2, 2), bold=False),
    "rule": Style("#26232e", "#e9e7ef", 1.3, (4, 3), bold=False),
}
STYLES["upper-rule"] = STYLES["rule"]
PIN_STYLES = ("first-pin", "second-pin", "third-pin", "fourth-pin")

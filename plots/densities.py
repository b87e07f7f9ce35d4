"""Curves over one quantity: the figure that the others are variations of."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conjugate import Interval
from conjugate.digits import located
from conjugate.distribution import Array, Peak, Shape

from .figure import Axes, Dots, Handle, Label, Line, Mark, Window
from .labels import interval_bar, label_lines
from .style import STYLES
from .tracing import shade, trace


class Curve(NamedTuple):
    role: str
    shape: Shape
    name: str = ""
    shaded: Interval | None = None
    bar: tuple[Interval, str] | None = None
    handle: bool = False
    opacity: float = 1.0


def curve_marks(
    curves: Sequence[Curve], axes: Axes, fixed: Sequence[Label] = (), avoid: Sequence[Line] = ()
) -> list[Mark]:
    """The first curve gets the best place for its label."""
    window = axes.window
    areas: list[Mark] = []
    extras: list[Mark] = []
    named: list[tuple[Line, str]] = []
    row = 0
    for curve in curves:
        line = trace(curve.role, curve.shape, window, curve.opacity)
        name, peaks = curve.name, curve.shape.peaks
        in_view = bool(peaks) and window.left <= peaks[0].at <= window.right
        if name and peaks and _out_of_sight(peaks[0], window):
            name = f"← {name}" if peaks[0].at < window.left else f"{name} →"
        top = float(line.y.max())
        if name and in_view and top > window.top:
            name += " ↑"
        if name or curve.opacity == 1:
            named.append((line, name))
        else:
            areas.append(line)
        if curve.shaded:
            areas.append(shade(line, *curve.shaded))
        if curve.bar:
            extras.append(interval_bar(curve.role, row, *curve.bar, axes))
            row += 1
        if curve.handle and in_view and curve.shape.proper and top <= window.top:
            extras.append(Handle(curve.role, peaks[0].at, top))
    # Solid lines go underneath, so that a dashed one still shows where the two coincide.
    lines = sorted((line for line, _ in reversed(named)), key=lambda m: bool(STYLES[m.role].dashes))
    return [
        *areas,
        *lines,
        *label_lines([*named, *((line, "") for line in avoid)], axes, fixed),
        *fixed,
        *extras,
    ]


def _out_of_sight(peak: Peak, window: Window) -> bool:
    return not window.left - 2 * peak.width <= peak.at <= window.right + 2 * peak.width


def dots_on_axis(values: Array, axes: Axes) -> Dots:
    return Dots("likelihood", values, np.full(values.size, 0.3 * axes.window.top / axes.height))


def describe(curves: Sequence[Curve]) -> str:
    """The curves in words, for those who cannot see them."""
    sentences = []
    for curve in curves:
        if curve.name and curve.shape.peaks:
            sentences.append(f"{curve.name} peaks at {located(*curve.shape.peaks[0])}.")
        elif curve.name:
            sentences.append(f"{curve.name} has no peak.")
        if curve.bar and math.isfinite(curve.bar[0].high):
            sentences.append(f"Its {curve.bar[1]} interval is {curve.bar[0]}.")
    return " ".join(sentences)

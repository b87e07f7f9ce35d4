"""Curves over one quantity: the figure that the others are variations of."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, cast

import numpy as np

from conjugate import NormalMixture
from conjugate.digits import located
from conjugate.distribution import Array, Peak, Region, Shape

from .bars import interval_bars
from .figure import Axes, Dots, Handle, Line, Mark, Viewport, Window
from .labels import Name, name_rule, place_names
from .outlines import Graph
from .style import STYLES
from .tracing import shade, trace

ROOM_FOR_THE_HINT = 21  # text heights


class Curve(NamedTuple):
    role: str
    shape: Shape
    name: str = ""
    shaded: Region | None = None
    bar: tuple[Region, str] | None = None
    handle: bool = False
    opacity: float = 1.0
    style: str = ""
    hint: bool = False
    """Whether to say that its handle, if that is in view, can be dragged."""
    bar_text: str = ""
    """In place of the bare level, which under an event's shading would pass for that area."""
    term: str = ""
    """The glossary's key for it, where that is not its role."""


def curve_marks(
    curves: Sequence[Curve],
    axes: Axes,
    avoid: Sequence[Line] = (),
    rule: tuple[list[Handle], str] | None = None,
) -> list[Mark]:
    """The first curve gets the best place for its name. `rule` is a question's handles and text."""
    window = axes.window
    beneath: list[Mark] = []
    bars: list[Mark] = []
    lines, names, handles, rows = [], [], [], count()
    unnamed = [Graph(line, axes) for line in avoid]
    for curve in curves:
        line, graph = _traced(curve.role, curve.shape, axes, curve.opacity, curve.style)
        name, peaks = curve.name, curve.shape.peaks
        in_view = bool(peaks) and window.left <= peaks[0].at <= window.right
        if name and peaks and _out_of_sight(peaks[0], window):
            name = f"← {name}" if peaks[0].at < window.left else f"{name} →"
        top = graph.top / axes.height * window.top
        if name and in_view and top > window.top:
            name += " ↑"
        if curve.handle and in_view and curve.shape.proper and top <= window.top:
            handles.append(Handle(curve.role, peaks[0].at, top))
            if curve.hint:
                name += " (drag the ring)" if axes.width > ROOM_FOR_THE_HINT else " (drag it)"
        if name:
            lines.append(line)
            names.append(Name(curve.role, name, graph, curve.style, curve.term))
        else:
            beneath.append(line)
            unnamed.append(graph)
        if curve.shaded:
            beneath += [shade(line, *piece) for piece in curve.shaded.pieces]
        if curve.bar:
            region, level = curve.bar
            bars += interval_bars(curve.role, next(rows), region, curve.bar_text or level, axes)
    fixed = []
    if rule:
        (*firsts, last), text = rule
        outlines = [name.outline for name in names] + unnamed[: len(avoid) if firsts else 0]
        label = name_rule(last, text, outlines, [*firsts, *handles], axes)
        fixed.append(label._replace(role="rule"))
        handles = [*rule[0], *handles]
    labels = place_names(names, axes, unnamed, handles, fixed)
    # Solid lines go underneath, so that a dashed one still shows where the two coincide.
    lines.reverse()
    lines.sort(key=lambda line: bool(STYLES[line.style or line.role].dashes))
    return [*beneath, *lines, *labels, *fixed, *bars, *handles]


def _trace(role: str, shape: Shape, axes: Axes, opacity: float, style: str) -> tuple[Line, Graph]:
    line = trace(role, shape, axes.window, opacity, style)
    return line, Graph(line, axes)


# A drag leaves the prior or the likelihood as it is, and mostly the axes too.
_traced: Callable[..., tuple[Line, Graph]] = cast(Any, lru_cache(maxsize=256)(_trace))


def _out_of_sight(peak: Peak, window: Window) -> bool:
    return not window.left - 2 * peak.width <= peak.at <= window.right + 2 * peak.width


def dots_on_axis(values: Array, axes: Axes) -> Dots:
    return Dots("likelihood", values, np.full(values.size, 0.3 * axes.window.top / axes.height))


def describe(lead: str, curves: Sequence[Curve], viewport: Viewport) -> str:
    """The curves in words, for those who cannot see them. No one hears the frames of a drag."""
    sentences = [lead]
    for curve in () if viewport.still else curves:
        if curve.name and curve.shape.peaks:
            is_mixture = isinstance(curve.shape, NormalMixture)
            places = [located(*peak) for peak in curve.shape.peaks[: None if is_mixture else 1]]
            sentences.append(f"{curve.name} peaks at {' and '.join(places)}.")
        elif curve.name:
            sentences.append(f"{curve.name} has no peak.")
        if curve.bar and math.isfinite(curve.bar[0].pieces[-1].high):
            sentences.append(f"Its {curve.bar[1]} interval is {curve.bar[0]}.")
    return " ".join(sentences)

"""A figure as an SVG file, without plotnine. It uses no CSS, so any drawing program can open it."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike

from .axes import BAR_ROW, TITLE_ROW, TOP_MARGIN, title_size
from .figure import Area, Axes, Bar, Dots, Figure, Label, Line, Mark
from .letters import writable
from .names import LINE_HEIGHT, SAMPLE, SAMPLE_GAP, text_width
from .paper import Paper
from .style import STYLES

EM = 100  # the drawing's units in one text height
INK, SOFT, EDGE, FAINT = "#26232e", "#5b5968", "#a9a9b4", "#ececf0"
FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"


def to_svg_file(figure: Figure, paper: Paper) -> str:
    """`figure` must have been made for `paper.under` its title."""
    width, height = (side * 72 / paper.font * EM for side in paper.inches)
    axes, place = figure.axes, _Place(figure.axes, width, TITLE_ROW if figure.title else 0)
    size = title_size(figure.title, width / EM)
    title = _text(EM, 1.8 * EM, figure.title, INK, size, ' text-anchor="start"')
    shapes = "".join(_shape(m, place) for m in figure.marks if isinstance(m, Line | Area))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{paper.inches[0]}in" '
        f'height="{paper.inches[1]}in" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'font-family="{FONTS}" text-anchor="middle"><title>{escape(writable(figure.alt))}</title>'
        f'<rect width="{width:.0f}" height="{height:.0f}" fill="white"/>'
        f"{title if figure.title else ''}"
        f'<clipPath id="window"><path d="M{place.left:.0f},{place.top:.0f}H{place.right:.0f}'
        f'V{place.bottom:.0f}H{place.left:.0f}Z"/></clipPath>'
        f'{_frame(axes, place)}<g clip-path="url(#window)">{shapes}</g>'
        f"{''.join(_over(mark, place) for mark in figure.marks)}</svg>"
    )


class _Place:
    """Where the window's points fall in the drawing."""

    def __init__(self, axes: Axes, width: float, above: float) -> None:
        self.window = axes.window
        self.left, self.right = (axes.margin + 0.8) * EM, width - 1.8 * EM
        self.top = (above + TOP_MARGIN) * EM
        self.bottom = self.top + axes.height * EM

    def x(self, x: float) -> float:
        return self.left + (x - self.window.left) / self.window.width * (self.right - self.left)

    def y(self, y: float) -> float:
        return self.top + (self.window.top - y) / self.window.height * (self.bottom - self.top)

    def points(self, xs: ArrayLike, ys: ArrayLike) -> str:
        pairs = zip(np.asarray(xs).tolist(), np.asarray(ys).tolist(), strict=True)
        return " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in pairs)


def _rule(x1: float, x2: float, y: float, colour: str, width: float) -> str:
    return (
        f'<path d="M{x1:.1f},{y:.1f}H{x2:.1f}" stroke="{colour}" stroke-width="{width * EM:.0f}"/>'
    )


def _text(x: float, y: float, text: str, colour: str, size: float, more: str = "") -> str:
    style = f'fill="{colour}" font-size="{size * EM:.0f}"{more}'
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(writable(text))}</text>'


def _on_white(x: float, y: float, text: str, colour: str, size: float, more: str = "") -> str:
    halo = f'{more} stroke="white" stroke-width="{EM // 4}" stroke-linejoin="round"'
    return _text(x, y, text, "white", size, halo) + _text(x, y, text, colour, size, more)


def _frame(axes: Axes, place: _Place) -> str:
    below = place.bottom + (1.15 + BAR_ROW * axes.bar_rows) * EM
    parts = [_rule(place.left, place.right, place.bottom, EDGE, 0.07)]
    for at, text in axes.y_ticks:
        y = place.y(at)
        parts.append(_rule(place.left, place.right, y, FAINT, 0.07))
        parts.append(
            _text(place.left - 0.4 * EM, y + 0.3 * EM, text, SOFT, 0.85, ' text-anchor="end"')
        )
    parts += [_text(place.x(at), below, text, SOFT, 0.85) for at, text in axes.x_ticks]
    parts.append(_text((place.left + place.right) / 2, below + 1.25 * EM, axes.x_title, INK, 0.92))
    parts.append(_text(EM, place.top - 0.6 * EM, axes.y_title, SOFT, 0.85, ' text-anchor="start"'))
    return "".join(parts)


def _shape(mark: Line | Area, place: _Place) -> str:
    points = place.points(mark.x, mark.y)
    if isinstance(mark, Line):
        return _line(points, mark.style or mark.role, mark.opacity)
    return f'<polygon points="{points}" fill="{STYLES[mark.role].colour}" fill-opacity="0.18"/>'


def _line(points: str, style_name: str, opacity: float = 1) -> str:
    style = STYLES[style_name]
    width = style.width * EM / 16
    dashes = " ".join(f"{length * width:.0f}" for length in style.dashes) or "none"
    return (
        f'<polyline points="{points}" fill="none" stroke="{style.colour}" '
        f'stroke-width="{width:.0f}" stroke-dasharray="{dashes}" stroke-linejoin="round" '
        f'stroke-opacity="{opacity:.2f}"/>'
    )


def _label(label: Label, place: _Place) -> str:
    style, lines = STYLES[label.role], label.text.split("\n")
    size, more = (1, ' font-weight="bold"') if style.bold else (0.85, "")
    x, first = place.x(label.x), place.y(label.y) - (0.2 + LINE_HEIGHT * (len(lines) - 1)) * EM
    sample = ""
    if label.sample:
        x -= text_width(label.role, label.text) / 2 * EM
        end, y = x - SAMPLE_GAP * EM, first - 0.3 * EM
        sample = _line(f"{end - SAMPLE * EM:.1f},{y:.1f} {end:.1f},{y:.1f}", label.sample)
        more += ' text-anchor="start"'
    return sample + "".join(
        _on_white(x, first + k * LINE_HEIGHT * EM, line, style.colour, size, more)
        for k, line in enumerate(lines)
    )


def _over(mark: Mark, place: _Place) -> str:
    """The marks that are not cut off at the window's edge. A handle is not printed."""
    style = STYLES[mark.role]
    if isinstance(mark, Label):
        return _label(mark, place)
    if isinstance(mark, Bar):
        y = place.bottom + (0.7 + BAR_ROW * mark.row) * EM
        bar = _rule(place.x(mark.low), place.x(mark.high), y, style.colour, 0.25)
        return bar + _on_white(place.x(mark.text_at), y + 0.3 * EM, mark.text, style.colour, 0.85)
    if isinstance(mark, Dots):
        dot = f'r="{EM // 4}" fill="{style.colour}" fill-opacity="0.65"'
        spots = zip(mark.x.tolist(), mark.y.tolist(), strict=True)
        return "".join(
            f'<circle cx="{place.x(x):.1f}" cy="{place.y(y):.1f}" {dot}/>' for x, y in spots
        )
    return ""

"""A figure as a plotnine `ggplot`, for print."""

from typing import Any, cast

import pandas as pd
import plotnine as p9
from matplotlib.patheffects import withStroke

from .axes import BAR_ROW, title_size
from .figure import Area, Bar, Dots, Figure, Label, Line
from .letters import PRINT_FONT, fonts_for, words_in, writable
from .names import LINE_HEIGHT, SAMPLE, SAMPLE_GAP, size_of, text_width
from .style import STYLES

INK, FAINT = "#26232e", "#ececf0"


def to_ggplot(figure: Figure, inches: tuple[float, float], font: float) -> p9.ggplot:
    axes, window = figure.axes, figure.axes.window
    fonts = fonts_for(words_in(figure)) or [PRINT_FONT, "sans-serif"]
    heading = font * title_size(figure.title, inches[0] * 72 / font)
    em = window.height / axes.height
    bottom = window.bottom - em * (BAR_ROW * axes.bar_rows + 0.3 if axes.bar_rows else 0)
    # A name may stand a little over the window, and plotnine would cut it off there.
    labels = [mark for mark in figure.marks if isinstance(mark, Label)]
    top = max([window.top, *(m.y + em * (size_of(m.role, m.text)[1] + 0.1) for m in labels)])
    plot = p9.ggplot() + p9.geom_hline(yintercept=window.bottom, color=FAINT, size=font / 20)
    for mark in figure.marks:
        style = STYLES[mark.role]
        colour, xy = style.colour, p9.aes("x", "y")
        if isinstance(mark, Line):
            plot += _line(mark.x, mark.y, mark.style or mark.role, font, mark.opacity)
        elif isinstance(mark, Area):
            plot += p9.geom_polygon(xy, _table(mark.x, mark.y), fill=colour, alpha=0.16)
        elif isinstance(mark, Dots):
            plot += p9.geom_point(
                xy, _table(mark.x, mark.y), color=colour, size=font / 7, alpha=0.6
            )
        elif isinstance(mark, Label):
            middle = mark.y + em * (0.5 + LINE_HEIGHT / 2 * mark.text.count("\n"))
            size = font * (1 if style.bold else 0.85)
            if mark.sample:
                across = window.width / axes.width
                start = mark.x - across * text_width(mark.role, mark.text) / 2
                sample = [start - across * (SAMPLE + SAMPLE_GAP), start - across * SAMPLE_GAP]
                first_line = middle + em * LINE_HEIGHT / 2 * mark.text.count("\n")
                plot += _line(sample, [first_line, first_line], mark.sample, font)
                plot += _text(start, middle, mark.text, colour, size, "left")
            else:
                plot += _text(mark.x, middle, mark.text, colour, size)
        elif isinstance(mark, Bar):
            y = window.bottom - em * (0.7 + BAR_ROW * mark.row)
            ends = _table([mark.low, mark.high], [y, y])
            plot += p9.geom_path(xy, ends, color=colour, size=font / 8)
            plot += _text(mark.text_at, y, mark.text, colour, font * 0.85)
    x_at, x_texts = [t.at for t in axes.x_ticks], [t.text for t in axes.x_ticks]
    y_at, y_texts = [t.at for t in axes.y_ticks], [t.text for t in axes.y_ticks]
    if window.bottom == 0:
        y_at, y_texts = [0, *y_at], ["0", *y_texts]
    finished: Any = (
        plot
        + p9.scale_x_continuous(breaks=x_at, labels=x_texts)
        + p9.scale_y_continuous(breaks=y_at, labels=y_texts)
        + p9.coord_cartesian(xlim=window[:2], ylim=(bottom, top), expand=False)
        + p9.labs(x=_literal(writable(axes.x_title)), y=_literal(writable(axes.y_title)))
        + p9.labs(title=_literal(writable(figure.title)) or None)
        + p9.theme_minimal(base_size=font, base_family=PRINT_FONT)
        + p9.theme(
            figure_size=inches,
            text=p9.element_text(color=INK, family=fonts),
            plot_title=p9.element_text(size=heading, ha="left"),
            axis_text=p9.element_text(size=font * 0.85),
            axis_line_x=p9.element_line(color="#a9a9b4", size=font / 20),
            axis_ticks_major_x=p9.element_line(color="#a9a9b4", size=font / 20),
            panel_grid_major_y=p9.element_line(color=FAINT, size=font / 20),
            panel_grid_major_x=p9.element_blank(),
            panel_grid_minor=p9.element_blank(),
            plot_background=p9.element_rect(fill="white", color="white"),
            plot_margin=0.02,
        )
    )
    return cast(p9.ggplot, finished)


def _table(x: Any, y: Any) -> pd.DataFrame:
    return pd.DataFrame({"x": x, "y": y}, dtype=float)


def _line(x: Any, y: Any, style_name: str, font: float, opacity: float = 1) -> Any:
    style = STYLES[style_name]
    dashes: Any = (0, style.dashes) if style.dashes else "solid"
    return p9.geom_path(
        p9.aes("x", "y"),
        _table(x, y),
        color=style.colour,
        size=style.width * font / 32,
        linetype=dashes,
        alpha=opacity,
    )


def _text(x: float, y: float, text: str, colour: str, size: float, align: str = "center") -> Any:
    text = "\n".join(map(writable, text.split("\n")))
    # With a halo, an SVG holds outlines, and could not leave unknown letters to its viewer.
    halo = [withStroke(linewidth=size / 4, foreground="white")] if fonts_for(text) else None
    return p9.annotate(
        "text", x=x, y=y, label=_literal(text), color=colour, size=size, ha=align, path_effects=halo
    )


def _literal(text: str) -> str:
    """matplotlib would read text between dollar signs as maths."""
    return text.replace("$", r"\$")

"""SVG and plotnine put each mark where the figure says, and `plot` obeys its arguments."""

import inspect
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from conjugate import InputError, JointAnalysis, NormalGamma
from plots import plot, plot_sensitivity
from plots.clipping import runs_in_view
from plots.figure import Area, Bar, Dots, Handle, Label, Line, Window
from plots.paper import Paper
from plots.svg import to_svg
from plots.svg_file import to_svg_file
from tests.plots.oracle import MIDGE, MU_0, N_0, RATE, SHAPE, Grid, area_of, assert_follows, midge
from tests.support import figure, marks

ANALYSIS = JointAnalysis(NormalGamma(mean=MU_0, n=N_0, shape=SHAPE, rate=RATE), MIDGE)
every_figure = pytest.mark.parametrize(
    ("panel", "which"),
    [("ask", "main"), *((panel, "panel") for panel in ("predict", "steps", "joint", "data"))],
)


def layers(ggplot, geom):
    return [layer.geom.data for layer in ggplot.layers if type(layer.geom).__name__ == geom]


def _has_sample(mark, geom):
    return geom == "geom_path" and isinstance(mark, Label) and mark.sample


@every_figure
def test_svg(panel, which):
    drawn = figure(midge("both", panel=panel, step=5), which)
    svg, (left, right, bottom, top) = to_svg(drawn), drawn.axes.window

    def found(pattern):
        return np.array(re.findall(pattern, svg), float).ravel()

    def percentages(xs, ys):
        across, down = (np.array(xs) - left) / (right - left), (top - np.array(ys)) / (top - bottom)
        return pytest.approx(100 * np.column_stack([across, down]).ravel(), abs=0.011)

    paths = re.findall(r'data-(?:curve|area)="(\w+)"[^>]* d="M([-\d,M]+)', svg)
    for (role, points), mark in zip(paths, marks(drawn, Line | Area), strict=True):
        assert role == mark.role
        x, y = mark.x, mark.y
        if isinstance(mark, Line) and mark.is_ring:
            runs = runs_in_view(x, y, drawn.axes.window)
            x, y = np.concatenate([(x[run], y[run]) for run in runs], axis=1)
        assert np.array(re.split("[,M]", points), float) / 100 == percentages(x, y)
    for kind, pattern in [
        (Handle, r"left:(\S+?)%;top:(\S+?)%"),
        (Dots, r'cx="(\S+)%" cy="(\S+)%"'),
        (Label, r'class="label \w+" x="(\S+)%" y="(\S+)%" dy="-0.20em"'),
    ]:
        xs, ys = (np.ravel([mark[k] for mark in marks(drawn, kind)]) for k in (1, 2))
        assert found(pattern) == percentages(xs, ys)
    ends = [end for bar in marks(drawn, Bar) for end in (bar.low, bar.high)]
    assert left + found(r'<line x1="(\S+)%" x2="(\S+)%"') / 100 * (right - left) == pytest.approx(
        ends, rel=1e-3
    )
    for at, text in re.findall(r'<text y="(\S+)%"[^>]*>([^<]+)', svg):
        assert top - float(at) / 100 * (top - bottom) == pytest.approx(float(text), rel=1e-3)


@every_figure
def test_an_svg_file_read_by_its_own_ticks(panel, which):
    paper = Paper((6.5, 3.8), 10)
    drawn = figure(midge("both", panel=panel, step=5), which, paper.viewport[:2])
    root = ElementTree.fromstring(to_svg_file(drawn, paper))
    ticks = [text for text in root.findall("{*}text") if text.get("fill") == "#5b5968"][:-1]
    gridlines = [float(re.search(",(.*)H", path.get("d"))[1]) for path in root.findall("{*}path")]
    count = len(drawn.axes.y_ticks)
    to_y = np.polyfit(gridlines[1 : count + 1], [float(tick.text) for tick in ticks[:count]], 1)
    to_x = np.polyfit(
        [float(t.get("x")) for t in ticks[count:]], [t.at for t in drawn.axes.x_ticks], 1
    )
    window = drawn.axes.window
    for shape, mark in zip(root.find("{*}g"), marks(drawn, Line | Area), strict=True):
        x, y = np.array([pair.split(",") for pair in shape.get("points").split()], float).T
        assert np.polyval(to_x, x) == pytest.approx(mark.x, abs=window.width / 1000)
        assert np.polyval(to_y, y) == pytest.approx(mark.y, abs=window.height / 1000)
    texts = {text.text for text in root.findall("{*}text")}
    assert {line for mark in marks(drawn, Label | Bar) for line in mark.text.split("\n")} <= texts


@every_figure
def test_plotnine(panel, which):
    drawn = figure(midge("both", panel=panel, step=5), which)
    ggplot = Paper((6.5, 3.8), 10).draw(drawn)
    for geom, kind in [("geom_path", Line | Bar), ("geom_polygon", Area), ("geom_point", Dots)]:
        expected = [m for m in drawn.marks if isinstance(m, kind) or _has_sample(m, geom)]
        for table, mark in zip(layers(ggplot, geom), expected, strict=True):
            if isinstance(mark, Label):
                assert table.x.max() < mark.x
                assert table.y[0] == table.y[1] > mark.y
            elif isinstance(mark, Bar):
                assert table.x.tolist() == [mark.low, mark.high]
            else:
                assert (table.x.tolist(), table.y.tolist()) == (mark.x.tolist(), mark.y.tolist())
    for axis, ticks in [("x", drawn.axes.x_ticks), ("y", drawn.axes.y_ticks)]:
        scale = ggplot.scales.get_scales(axis)
        assert set(ticks) <= set(zip(scale.breaks, scale.labels, strict=True))


@pytest.mark.parametrize("show", ["sigma", "next_y"])
@pytest.mark.parametrize(("level", "hdi"), [(0.6, False), (0.9, True)])
def test_plot_takes_its_quantity_level_and_kind_of_interval(show, level, hdi):
    ggplot, truth = plot(ANALYSIS, show, level=level, hdi=hdi), Grid("both").of(show)
    (shading,) = layers(ggplot, "geom_polygon")
    assert (shading.x.min(), shading.x.max()) == pytest.approx(truth.interval(level, hdi), rel=2e-3)
    assert_follows(layers(ggplot, "geom_path")[0 if show == "sigma" else 1], truth)


def test_plot_takes_the_contours_level_and_the_size():
    small, large = (plot(ANALYSIS, "joint", level=level, size="slide") for level in (0.6, 0.99))
    assert "60%" in small.labels.x
    assert area_of(layers(large, "geom_polygon")[1]) > 4 * area_of(layers(small, "geom_polygon")[1])
    width, height = large.theme.getp("figure_size")
    assert width / height == pytest.approx(16 / 9, rel=1e-3)


def test_a_ring_loses_only_what_is_out_of_view():
    angles = np.linspace(0, 2 * np.pi, 361)
    x, y = np.cos(angles), np.sin(angles)
    runs = [(x[run], y[run]) for run in runs_in_view(x, y, Window(-0.5, 0.5, -2, 2))]
    assert [np.sign(up[0]) for _, up in runs] == [1, -1]
    assert all(across.min() < -0.5 < 0.5 < across.max() < 0.53 for across, _ in runs)


@pytest.mark.parametrize("size", ["paper", "slide"])
def test_no_name_is_cut_off_at_the_top_of_a_printed_figure(size):
    analysis = JointAnalysis(NormalGamma.reference(), [1.62, 1.75, 1.68, 1.71])
    (panel,) = plot(analysis, "sigma", size=size).draw().axes
    assert any("improper" in text.get_text() for text in panel.texts)
    assert max(text.get_window_extent().y1 for text in panel.texts) <= panel.bbox.y1


@pytest.mark.parametrize("function", [plot, plot_sensitivity])
def test_a_notebook_can_show_a_signature(function):
    assert "level" in inspect.signature(function).parameters


@pytest.mark.parametrize("size", ["paper", (3.3, 2.4)])
@pytest.mark.parametrize("xlim", [(1.7, 1.9), (0, 4)])
def test_a_range_and_a_size_of_ones_own_get_their_ticks_and_labels(xlim, size):
    drawn = plot(ANALYSIS, xlim=xlim, size=size).draw()
    (panel,) = drawn.axes
    assert panel.get_xlim() == pytest.approx(xlim)
    assert len(panel.get_xticks()) >= 3
    assert size == "paper" or tuple(drawn.get_size_inches()) == size
    drawn.draw_without_rendering()
    assert {"Prior", "Posterior"} <= {text.get_text() for text in panel.texts}
    for text in panel.texts:
        box = text.get_window_extent()
        assert panel.bbox.x0 <= box.x0 < box.x1 <= panel.bbox.x1, text


@pytest.mark.parametrize(
    ("show", "name", "value"),
    [
        *[("mu", "xlim", value) for value in [(2, 1), (1,), "ab", (0, np.inf)]],
        *[("sigma", "xlim", (-1, 1)), ("width", "xlim", (1, 9))],
        *[("mu", "size", value) for value in [(1, 1), 5, "poster"]],
    ],
)
def test_a_range_or_a_size_that_cannot_be_drawn_is_refused_by_name(show, name, value):
    with pytest.raises(InputError, match=f"^{name} "):
        plot(ANALYSIS, show, **{name: value})

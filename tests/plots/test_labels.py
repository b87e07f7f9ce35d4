"""No name can be taken for another line's. Distances are measured afresh, in text heights."""

import os
from itertools import combinations, product

import numpy as np
import pytest

from plots.figure import Handle, Label, Line
from plots.names import LINE_HEIGHT, SAMPLE, SAMPLE_GAP, text_width
from tests.support import figure, marks, scene
from webapp.link.examples import EXAMPLES

ROUNDS = int(os.environ.get("ROUNDS", 1))
SIZES = [(25, 11), (28, 18), (70, 28), *([(38, 13), (46, 27), (63, 24)] if ROUNDS > 1 else [])]
TOUCHING = 0.6


def in_ems(axes, x, y):
    left, right, bottom, top = axes.window
    return (x - left) / (right - left) * axes.width, (y - bottom) / (top - bottom) * axes.height


def box_of(mark, axes):
    x, y = in_ems(axes, mark.x, mark.y)
    if isinstance(mark, Handle):
        return x - 0.4, x + 0.4, y - 0.4, y + 0.4
    half, sample = text_width(mark.role, mark.text) / 2, SAMPLE + SAMPLE_GAP if mark.sample else 0
    return x - half - sample, x + half, y, y + LINE_HEIGHT * len(mark.text.splitlines())


def distance(box, line, axes):
    x, y = in_ems(axes, line.x, line.y)
    along = np.linspace(0, x.size - 1, max(20 * x.size, 2000))
    x, y = (np.interp(along, np.arange(v.size), v) for v in (x, y))
    return np.hypot(x - x.clip(*box[:2]), y - y.clip(*box[2:])).min()


def check(drawn):
    axes, lines, labels = drawn.axes, marks(drawn, Line), marks(drawn, Label)
    for label in labels:
        left, right, bottom, top = box = box_of(label, axes)
        assert -0.01 < left < right < axes.width + 0.01, label
        assert -0.01 < bottom < top < axes.height + 0.41, label
        if label.sample:
            named = [line for line in lines if (line.style or line.role) == label.sample]
            assert {line.style or line.role for line in named} == {label.role}
        elif label.role != "rule" or label.text == "truth":
            nearest = min(lines, key=lambda line: distance(box, line, axes))
            assert (nearest.style or nearest.role) == label.role, label
            assert 0 < distance(box, nearest, axes) < TOUCHING, label
    for first, second in combinations([*labels, *marks(drawn, Handle)], 2):
        a, b = box_of(first, axes), box_of(second, axes)
        overlap = min(a[1] - b[0], b[1] - a[0], a[3] - b[2], b[3] - a[2])
        assert isinstance(first, Handle) or overlap < 0.001, (first, second)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_name_touches_its_own_line_or_carries_a_sample_of_it(name):
    for show, size in product(scene(f"example={name}").state.model.unknowns, SIZES):
        link = f"example={name}&about={show}"
        peak, width = scene(link).answer.posterior.peaks[0]
        guess, ask = f"guess={peak}&guess_sd={width}", f"panel=ask&threshold={peak + width / 3:.7g}"
        for more, count in [
            ("", 3),
            (f"hide=1&{guess}", 3),
            (ask, 4),
            ("pin1.n=3", 4),
            ("panel=steps&step=5", 3),
            (f"{guess}&{ask}&pin1.n=3&pin2.n=4&pin3.n=5", 8 if size[1] > 11 else 5),
        ]:
            print(link, more, size)
            check(drawn := figure(f"{link}&{more}", size=size))
            # With two groups, a pin is drawn in Compare.
            assert len(marks(drawn, Label)) >= count - more.count("pin") * (name == "chickens")
        for tab in ("predict", "compare", "joint", "data", "steps&step=5&source=simulated"):
            print(link, tab, size)
            if drawn := figure(f"{link}&panel={tab}", "panel", size):
                check(drawn)


def test_curves_that_stand_apart_need_no_samples():
    assert not any(label.sample for label in marks(figure("example=mean-1"), Label))


def test_a_likelihood_that_lies_on_the_posterior_carries_a_sample():
    pin = "pin1.prior_mean=100&pin1.prior_sd=1&pin1.n=434&pin1.ybar=86.8&pin1.sigma=20.4"
    check(drawn := figure(f"example=kid-iq-mean&panel=ask&threshold=85&{pin}"))
    (label,), (prior,) = marks(drawn, Label, "likelihood"), marks(drawn, Line, "prior")
    assert label.sample == "likelihood"
    assert distance(box_of(label, drawn.axes), prior, drawn.axes) > 1


def test_pins_that_coincide_are_drawn_and_named_in_different_dashes():
    drawn = figure("pin1.n=1000&pin2.n=1001&pin3.n=1002&n=900")
    samples = [label.sample for label in marks(drawn, Label) if "pinned" in label.text]
    assert len(set(samples)) == 3
    assert set(samples) == {line.style for line in marks(drawn, Line, "ghost")}

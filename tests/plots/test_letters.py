"""A column's name in a figure: never boxes, and never malformed XML."""

from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib import font_manager

from plots.figure import Viewport
from plots.svg import to_svg
from tests.support import state
from webapp.data.column import Column
from webapp.export.figures import Wanted, figure_file
from webapp.page.figures import figure_of
from webapp.page.scene import Scene


@pytest.fixture(autouse=True)
def only_matplotlibs_own_fonts(monkeypatch):
    fonts = font_manager.fontManager
    own = [font for font in fonts.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(fonts, "ttflist", own)


def named(variable):
    column = Column.of(np.array([1.0, 2, 2, 4]), "file.csv", variable)
    link = f"source=file&n=4&ybar=2.25&s={column.sample.sd!r}&panel=data"
    return state(link)._replace(file=column)


def exported(variable, kind):
    return figure_file(named(variable), kind, Wanted(plot="panel"), {})


@pytest.mark.parametrize("variable", ["身高", "ऊँचाई"])
def test_letters_that_no_font_has_stay_text_in_svg_and_give_way_to_a_plain_name_in_png(variable):
    assert variable in ElementTree.fromstring(exported(variable, "svg")).itertext()
    assert exported(variable, "png") == exported("y", "png")


def test_letters_that_another_font_has_are_printed_in_it():
    pdf = exported("height ⓐ", "pdf")  # DejaVu Sans has no ringed letters, and STIX has
    assert b"STIX" in pdf
    assert b"LastResort" not in pdf


def test_control_characters_leave_both_svgs_well_formed():
    variable = "a\x00b\x0bc\x1b\uffff<d--"
    ElementTree.fromstring(exported(variable, "svg"))
    live = to_svg(figure_of(Scene.of(named(variable)), "panel", Viewport()))
    assert "a b c  <d--" in ElementTree.fromstring(live).itertext()

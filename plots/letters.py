"""Users' own text in a figure: what may be written, and which fonts can print it."""

import re
import unicodedata
from functools import cache

from .figure import Figure, Label

PRINT_FONT = "DejaVu Sans"  # it comes with matplotlib

_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    """With a space for each control character, and for whatever else XML forbids."""
    return _UNWRITABLE.sub(" ", text)


def words_in(figure: Figure) -> str:
    labels = (mark.text for mark in figure.marks if isinstance(mark, Label))
    return " ".join([figure.title, figure.axes.x_title, figure.axes.y_title, *labels])


def fonts_for(text: str) -> list[str] | None:
    """Families on this machine that have all its letters between them, if there are any."""
    from matplotlib import font_manager

    # Joiners and direction marks are never drawn.
    letters = {ord(letter) for letter in writable(text) if unicodedata.category(letter) != "Cf"}
    installed = {font.name for font in font_manager.fontManager.ttflist}
    families = []
    for family in [PRINT_FONT, *sorted(installed, key=lambda name: ("Sans" not in name, name))]:
        if family == PRINT_FONT or not letters.isdisjoint(_letters_of(family)):
            families.append(family)
            letters -= _letters_of(family)
        if not letters:
            return list(dict.fromkeys(families))
    return None


@cache
def _letters_of(family: str) -> frozenset[int]:
    from matplotlib import font_manager

    if "lastresort" in family.lower().replace(" ", ""):  # it has every letter, as a box
        return frozenset()
    try:
        wanted = font_manager.FontProperties(family=[family])
        path = font_manager.findfont(wanted, fallback_to_default=False)
        return frozenset(font_manager.get_font(path).get_charmap())
    except OSError, RuntimeError, ValueError:  # a damaged font, or one since removed
        return frozenset()

"""Small pieces of HTML that several parts of the page share."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape

from conjugate.digits import short
from conjugate.distribution import Region

from ..link.state import State
from ..wording import symbol_of
from .terms import term_in_title

ROW_TERMS = {"likelihood": "alone", "pin": "ghost"}
LONGEST_IN_TITLE = 14  # characters in one word or number


def edit(name: str, *arguments: object) -> str:
    """The attribute by which a button names an edit in `link/edits`."""
    return f'data-edit="{escape(json.dumps([name, *map(str, arguments)]))}"'


def button(label: str, action: str, kind: str = "") -> str:
    return f'<button type="button" class="{kind}" {action}>{label}</button>'


def menu(name: str, label: str, options: Mapping[str, str], chosen: str) -> str:
    """A list whose choice is the argument of the edit `name`."""
    items = "".join(
        f'<option value="{value}"{" selected" if value == chosen else ""}>{text}</option>'
        for value, text in options.items()
    )
    attributes = f'data-chooses="{name}" aria-label="{label}" data-shiny-no-bind-input'
    return f'<select {attributes} autocomplete="off">{items}</select>'


def settings_text(values: Mapping[str, float]) -> str:
    return ", ".join(f"{symbol_of(name)}&nbsp;=&nbsp;{short(v, 15)}" for name, v in values.items())


def range_words(region: Region, pattern: str, digits: int = 3) -> str:
    pattern = pattern.replace("{}", "<b>{}</b>")
    return ", or ".join([pattern.format(*piece.ends(digits)) for piece in region.pieces])


def paragraphs(*sentences: str) -> str:
    return "".join([f"<p>{sentence}</p>" for sentence in sentences if sentence])


def unbroken(text: str) -> str:
    """Formulas wrap between themselves before they wrap inside."""
    pieces = re.split(r"( and |, by .*)", escape(text))
    return "".join(
        p if k % 2 else f'<span class="whole">{p}</span>' for k, p in enumerate(pieces) if p
    )


def wide(name: str, html: str) -> str:
    """A column that scrolls sideways, by keyboard too, if it cannot wrap any further."""
    return f'<div class="wide" tabindex="0" role="group" aria-label="{name}">{html}</div>'


def unit_of(state: State, quantity: str) -> str:
    return escape(state.scenario.unit_of(quantity))


@lru_cache(maxsize=256)
def _head(*titles: str) -> tuple[str, bool]:
    html = "".join(f'<th scope="col" data-term="{term_in_title(t)}">{t}</th>' for t in titles)
    return html, any(len(word) > LONGEST_IN_TITLE for word in " ".join(titles).split())


def table(
    titles: Sequence[str],
    rows: Iterable[tuple[str, str, Sequence[str]]],
    corner: str = "",
    long: bool = False,
) -> str:
    """Rows are (role, heading, cells). On a narrow screen, a `long` table becomes lists."""
    head, has_long_title = _head(*titles)
    html = ['<table class="long">' if long or has_long_title else "<table>"]
    html.append(f"<thead><tr><td>{corner}</td>{head}</tr></thead><tbody>")
    for role, heading, cells in rows:
        term = ROW_TERMS.get(role, role)
        html.append(f'<tr><th scope="row" class="{role}" data-term="{term}">{heading}</th>')
        for title, cell in zip(titles, cells, strict=True):
            html.append(f'<td data-title="{title}">{cell}</td>')
        html.append("</tr>")
    return "".join(html) + "</tbody></table>"

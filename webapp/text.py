"""Sentences and small pieces of HTML that several panels share."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from urllib.parse import urlencode

from conjugate import Distribution, Sample
from conjugate.digits import figures, located, short

from .parameters import PARAMETERS

MISSING = "does not exist"
HIDDEN = "This would give the posterior away. Press Reveal to see it."
IMPROPER = "The posterior is improper: a reference prior needs more data, or data that vary."
NOISE = 1e-13  # of the spread; a mean this small is zero plus rounding error


def mean_text(distribution: Distribution) -> str:
    if (mean := distribution.mean) is None:
        return MISSING
    spread = distribution.sd or distribution.peaks[0].width
    return located(0 if abs(mean) < NOISE * spread else mean, spread)


def sd_text(distribution: Distribution) -> str:
    return MISSING if distribution.sd is None else figures(distribution.sd)


def data_line(sample: Sample, missing: int) -> str:
    n, mean, sd = sample.n, sample.mean, sample.sd
    facts = [f"n = {n}"]
    if n:
        facts.append(f"ȳ = {located(mean, sd / n**0.5 / 10) if sd else short(mean, 15)}")
    if sd is not None:
        facts.append(f"s = {figures(sd, 4)}")
    return ", ".join(facts) + (f"; {missing} missing" if missing else "")


def symbol_of(name: str) -> str:
    """An input's symbol, which is the last word of its label."""
    return PARAMETERS[name].label.rpartition(" ")[2]


def settings_text(values: Mapping[str, float]) -> str:
    return ", ".join(f"{symbol_of(name)}&nbsp;=&nbsp;{short(v, 15)}" for name, v in values.items())


def paragraphs(*sentences: str) -> str:
    return "".join(f"<p>{sentence}</p>" for sentence in sentences if sentence)


def wide(name: str, html: str) -> str:
    """A column that scrolls sideways, by keyboard too, if its numbers are very long."""
    return f'<div class="wide" tabindex="0" role="group" aria-label="{name}">{html}</div>'


def table(
    titles: Sequence[str], rows: Iterable[tuple[str, str, Sequence[str]]], corner: str = ""
) -> str:
    """Rows are (role, heading, cells)."""
    head = "".join(f'<th scope="col">{title}</th>' for title in titles)
    body = "".join(
        f'<tr><th scope="row" class="{role}">{heading}</th><td>{"</td><td>".join(cells)}</td></tr>'
        for role, heading, cells in rows
    )
    return f"<table><thead><tr><td>{corner}</td>{head}</tr></thead><tbody>{body}</tbody></table>"


def button(label: str, changes: Mapping[str, str], kind: str = "", does: str = "set") -> str:
    """A button that changes the state. An empty value removes its key."""
    query = escape(urlencode(changes))
    return f'<button type="button" class="{kind}" data-{does}="{query}">{label}</button>'

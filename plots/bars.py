"""An interval as a bar under the axis."""

from conjugate.distribution import Interval, Region

from .axes import LETTER
from .figure import Axes, Bar


def interval_bars(role: str, row: int, region: Region, text: str, axes: Axes) -> list[Bar]:
    """One for each piece. The level is that of them all, so it is written once."""
    if len(region.pieces) == 1:
        return [_bar(role, row, region.pieces[0], text, axes)]
    whole = Interval(region.pieces[0].low, region.pieces[-1].high)
    named = _bar(role, row, whole, f"{text} in all", axes)
    bars = [_bar(role, row, piece, "", axes)._replace(text="") for piece in region.pieces]
    return [*bars[:-1], bars[-1]._replace(text_at=named.text_at, text=named.text)]


def _bar(role: str, row: int, interval: Interval, text: str, axes: Axes) -> Bar:
    """A bar cut to the window, with arrows where it runs on and its text on the freer side."""
    window = axes.window
    if interval.low < window.left:
        text = f"← {text}"
    if interval.high > window.right:
        text = f"{text} →"
    low, high = (min(max(end, window.left), window.right) for end in interval)
    reach = (len(text) * LETTER * 0.45 + 0.5) * window.width / axes.width
    if high + 2 * reach <= window.right:
        return Bar(role, row, low, high, high + reach, text)
    if low - 2 * reach >= window.left:
        return Bar(role, row, low, high, low - reach, text)
    return Bar(role, row, low, high, (low + high) / 2, text)

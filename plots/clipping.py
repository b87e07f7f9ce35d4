"""A browser works out every dash of a line, seen or not, so it is given only what is seen."""

import numpy as np

from conjugate.distribution import Array

from .figure import Window


def runs_in_view(x: Array, y: Array, window: Window) -> list[slice]:
    """The stretches of a line that touch the window, each to its first point outside."""
    beyond = np.array([x < window.left, x > window.right, y < window.bottom, y > window.top])
    if not np.count_nonzero(beyond):
        return [slice(None)]
    may_show = np.zeros(x.size + 1, bool)  # unless a piece's ends are beyond one and the same side
    may_show[1:-1] = ~np.logical_or.reduce(beyond[:, 1:] & beyond[:, :-1])
    changes = (may_show[1:] != may_show[:-1]).nonzero()[0].tolist()
    runs = [slice(start, end + 1) for start, end in zip(changes[::2], changes[1::2], strict=True)]
    return runs or [slice(1)]

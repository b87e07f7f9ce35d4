"""The main figure as three pages that build up, with nothing moving between them."""

from dataclasses import replace

from .figure import Figure, Label, Line, Mark

PAGES = 3


def pages_of(figure: Figure) -> list[Figure]:
    """The prior, then the likelihood, then all. Two groups arrive one after the other."""
    has_two = any(mark.role == "second" for mark in figure.marks if isinstance(mark, Line))

    def first_page(mark: Mark) -> int:
        if mark.role == "prior" or (mark.role == "rule" and not isinstance(mark, Label)):
            return 1
        return 2 if mark.role == ("posterior" if has_two else "likelihood") else 3

    early = [
        replace(figure, marks=tuple(m for m in figure.marks if first_page(m) <= page), alt=alt)
        for page, alt in ((1, "The prior."), (2, "The prior and the data."))
    ]
    return [*early, figure]

"""The main figure as three pages that build up, with nothing moving between them."""

from dataclasses import replace

from .figure import Figure, Label, Mark

PAGES = 3


def pages_of(figure: Figure) -> list[Figure]:
    """The prior, then the likelihood, then all."""

    def first_page(mark: Mark) -> int:
        is_text = isinstance(mark, Label)
        if mark.role == "prior" or (mark.role == "rule" and not is_text):
            return 1
        # A second group's likelihood has its name in that group's style.
        return 2 if mark.role == "likelihood" or (mark.role == "second" and is_text) else 3

    early = [
        replace(figure, marks=tuple(m for m in figure.marks if first_page(m) <= page), alt=alt)
        for page, alt in ((1, "The prior."), (2, "The prior and the data."))
    ]
    return [*early, figure]

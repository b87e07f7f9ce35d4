"""Markdown tables, printed a row at a time."""


def heading(*titles: str) -> None:
    print()
    row(*titles)
    row("---", *["---:"] * (len(titles) - 1))


def row(*cells: object) -> None:
    texts = [
        f"{c:.{0 if abs(c) >= 100 else 1 if abs(c) >= 10 else 2}f}"
        if isinstance(c, float)
        else str(c)
        for c in cells
    ]
    print(f"| {' | '.join(texts)} |", flush=True)

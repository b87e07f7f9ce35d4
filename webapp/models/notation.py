"""Distributions as they are written beside the sliders."""

from conjugate.digits import short


def normal(mean: str, sd: float) -> str:
    text = short(sd, 4)
    return f"N({mean}, {f'({text})' if 'e' in text else text}²)"


def gamma(shape: float, rate: float) -> str:
    return f"Gamma({short(shape, 4)}, {short(rate, 4)})"

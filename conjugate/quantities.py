"""The things one can be uncertain about."""

from typing import NamedTuple

from .gamma import Gamma, GammaPower, InverseGamma, RootInverseGamma


class Quantity(NamedTuple):
    symbol: str
    meaning: str
    spread_family: type[GammaPower] | None = None
    """For the three ways to state a spread, which are positive: how a gamma τ reads there."""

    @property
    def title(self) -> str:
        return f"{self.symbol}, {self.meaning}"


QUANTITIES = {
    "mu": Quantity("μ", "the population mean"),
    "precision": Quantity("τ", "the precision 1/σ²", Gamma),
    "variance": Quantity("σ²", "the population variance", InverseGamma),
    "sigma": Quantity("σ", "the population standard deviation", RootInverseGamma),
    "next_y": Quantity("y", "the next observation"),
    "next_mean": Quantity("ȳ", "the mean of the next observations"),
    "difference": Quantity("δ", "the difference of the means"),
}
FUTURE = ("next_y", "next_mean")


def spread_family(quantity: str) -> type[GammaPower]:
    family = QUANTITIES[quantity].spread_family
    assert family, f"{quantity} is not a spread"
    return family

"""Figures of an analysis: described once, drawn as live SVG or with plotnine."""

from .paper import plot, plot_sensitivity

__all__ = ["plot", "plot_sensitivity"]

"""Figures of an analysis: described once, drawn as live SVG or with plotnine."""

from .paper import plot

__all__ = ["plot"]

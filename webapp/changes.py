"""Inputs that we worked out, as the link text that sets them."""

from collections.abc import Mapping

from conjugate import Sample

from .fields import write_number
from .parameters import PARAMETERS


def allowed(changes: Mapping[str, float]) -> dict[str, str]:
    """Each is brought within its limits."""
    return {name: write_number(PARAMETERS[name].nearest(value)) for name, value in changes.items()}


def summary_of(sample: Sample) -> dict[str, float]:
    summary = {"n": sample.n, "ybar": sample.mean, "s": sample.sd or 0}
    return {name: PARAMETERS[name].nearest(value) for name, value in summary.items()}


def using(sample: Sample) -> dict[str, str]:
    """The changes that put a file's summary in place of the sliders'."""
    return allowed(summary_of(sample)) | {"source": "file", "step": ""}

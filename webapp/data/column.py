"""A column of data, cut down to what the page shows, so that any size drags as fast as any other.

The browser keeps it and sends it back with each request.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from conjugate import InputError, Sample
from conjugate.distribution import Array
from conjugate.errors import finite
from conjugate.sample import observations
from conjugate.stream import Stream
from plots.predictive import MOST_BINS, Histogram

from ..models.inputs import LARGEST

KEPT_SINGLY = 500
LONGEST_NAME, LONGEST_LEVEL = 60, 24


Detail = tuple[Stream, Histogram]


class Groups(NamedTuple):
    """A file that was split in two. Its column holds the first group."""

    first: str
    second: str
    second_sample: Sample
    second_missing: int
    second_detail: Detail | None


@dataclass(frozen=True)
class Column:
    name: str
    """Of the file."""
    variable: str
    missing: int
    sample: Sample
    detail: Detail | None
    """Only sent when a panel that draws it is open."""
    groups: Groups | None = None

    @classmethod
    def of(cls, values: Array, name: str, variable: str, missing: int = 0) -> Self:
        stream = Stream.of(within_limits(values), KEPT_SINGLY)
        return cls(name, variable, missing, stream.later[-1], (stream, Histogram.of(values)))

    def beside(self, names: tuple[str, str], values: Array, missing: int) -> Self:
        """With a second group of these values."""
        first, second = (name[:LONGEST_LEVEL] for name in names)
        if first == second:  # they differ only further on
            first, second = (name[-LONGEST_LEVEL:] for name in names)
        other = self.of(values, self.name, self.variable)
        return replace(self, groups=Groups(first, second, other.sample, missing, other.detail))

    @cached_property
    def swapped(self) -> Column | None:
        """With the second group first."""
        if not self.groups:
            return None
        first, second, sample, missing, detail = self.groups
        groups = Groups(second, first, self.sample, self.missing, self.detail)
        return Column(self.name, self.variable, missing, sample, detail, groups)

    def to_json(self) -> dict[str, Any]:
        groups = self.groups
        return {
            "name": self.name[:LONGEST_NAME],
            "column": self.variable[:LONGEST_NAME],
            "missing": self.missing,
            "sample": _flat(self.sample),
            "groups": groups and [*groups[:2], _flat(groups.second_sample), groups.second_missing],
            "detail": _detail_json(self.detail)
            | {"second": groups and _detail_json(groups.second_detail)},
        }

    @classmethod
    def from_json(cls, sent: dict[str, Any]) -> Self:
        sample, more = _sample(sent["sample"]), sent.get("detail") or {}
        name, variable = (str(sent[key])[:LONGEST_NAME] for key in ("name", "column"))
        groups = None
        if sent.get("groups"):
            first, second, flat, missing = sent["groups"]
            first, second = (str(level)[:LONGEST_LEVEL] for level in (first, second))
            other = _sample(flat)
            groups = Groups(first, second, other, int(missing), _detail(more.get("second"), other))
        return cls(name, variable, int(sent["missing"]), sample, _detail(more, sample), groups)


def _detail_json(detail: Detail | None) -> dict[str, Any]:
    assert detail
    stream, histogram = detail
    later = [_flat(sample) for sample in stream.later[:-1]]
    return {"values": stream.values.tolist(), "later": later, "histogram": list(histogram)}


def _detail(sent: dict[str, Any] | None, sample: Sample) -> Detail | None:
    if not sent:
        return None
    values = observations(sent["values"][:KEPT_SINGLY])
    later = (*map(_sample, sent["later"][:100]), sample)
    low, high, counts = sent["histogram"]
    counts = tuple(max(int(count), 0) for count in counts[: MOST_BINS + 1])
    if not (values.size and sum(counts) and finite("low", low) < finite("high", high)):
        raise InputError("data", "are empty")
    return Stream(values, later), Histogram(low, high, counts)


def within_limits(values: Array) -> Array:
    if max(-values.min(), values.max()) > LARGEST / 2:
        raise InputError("values", "must be within ±5e29")
    return values


def _flat(sample: Sample) -> list[float]:
    return [sample.n, sample.mean, sample.sd or 0]


def _sample(flat: list[float]) -> Sample:
    n, mean, sd = flat
    return Sample(n=int(n), mean=mean, sd=sd)

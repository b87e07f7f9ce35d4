"""Data in the order they arrived, for updating one observation at a time."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .distribution import Array
from .sample import Sample, observations


@dataclass(frozen=True, eq=False)
class Stream:
    """The first observations one by one, then summaries of ever longer runs from the start."""

    values: Array
    later: tuple[Sample, ...] = ()

    @classmethod
    def of(cls, values: ArrayLike, singly: int) -> Self:
        """Keep `singly` values, then a summary each time the count has grown by a quarter."""
        y = observations(values)
        whole, later, n = cls(y), [], singly
        while (n := math.ceil(n * 1.25)) < y.size:
            later.append(whole.up_to(n))
        del whole  # its running sums are twice the size of the data
        return cls(y[:singly], (*later, Sample.of(y)))

    @property
    def n(self) -> int:
        return self.later[-1].n if self.later else self.values.size

    @cached_property
    def _sums(self) -> tuple[Array, Array]:
        centred = self.values - self.values[0]
        totals = centred.cumsum()
        return totals, np.square(centred, out=centred).cumsum(out=centred)

    def up_to(self, n: int) -> Sample:
        """The longest known run of at most `n` observations."""
        if self.later and n >= self.later[0].n:
            return self.later[bisect_right(self.later, n, key=lambda sample: sample.n) - 1]
        if (n := min(n, self.values.size)) <= 0:
            return Sample(n=0)
        totals, all_squares = self._sums
        total, squares = totals.item(n - 1), all_squares.item(n - 1)
        return Sample.from_squares(n, self.values.item(0) + total / n, squares - total * total / n)

    def after(self, n: int) -> int:
        """The next count beyond `n` at which the stream can stop."""
        if n < self.values.size:
            return n + 1
        return next((sample.n for sample in self.later if sample.n > n), self.n)

    def newest(self, n: int) -> Sample:
        """What arrived between the stop before `n` and `n`."""
        now = self.up_to(n)
        if now.n <= self.values.size:
            return Sample(n=1, mean=self.values[now.n - 1]) if now.n else now
        before = self.up_to(now.n - 1)
        count, gap = now.n - before.n, now.mean - before.mean
        squares = now.squares - before.squares - gap * gap * now.n * before.n / count
        return Sample.from_squares(count, before.mean + gap * now.n / count, squares)

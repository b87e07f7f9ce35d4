"""What every distribution answers. Intervals are written here once, for all families."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, Protocol, TypeVar, cast

import numpy as np

from .arrays import Array as Array
from .arrays import floats
from .digits import digits_to_resolve, located, settled
from .errors import InputError, probability

Points = TypeVar("Points", float, Array)  # named once, as six signatures share it


class Interval(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return self.text()

    def text(self, digits: int = 3) -> str:
        return " to ".join(self.ends(digits))

    def ends(self, digits: int = 3) -> tuple[str, str]:
        """Both ends as text, with more digits if it takes that to tell them apart."""
        return _printed_ends(self, digits)

    @property
    def pieces(self) -> tuple[Interval, ...]:
        return (self,)


class Intervals(tuple[Interval, ...]):
    """A region with gaps in it, from left to right."""

    def __str__(self) -> str:
        return self.text()

    def text(self, digits: int = 3) -> str:
        return " and ".join(piece.text(digits) for piece in self)

    @property
    def pieces(self) -> tuple[Interval, ...]:
        return self


Region = Interval | Intervals


@lru_cache(maxsize=64)  # the headline, the table and the plot all ask
def _printed_ends(interval: Interval, digits: int) -> tuple[str, str]:
    spread = (interval.high - interval.low) / 4 or math.ulp(interval.low)
    return _printed_end(interval.low, spread, digits), _printed_end(interval.high, spread, digits)


def _printed_end(end: float, spread: float, digits: int) -> str:
    return located(settled(end, digits_to_resolve(end, spread, digits)), spread, digits)


class Summary(NamedTuple):
    """A moment that does not exist is None."""

    mean: float | None
    sd: float | None
    median: float
    equal_tailed: Interval
    hdi: Region


class Peak(NamedTuple):
    """Where a curve is highest, and over what distance it bends there."""

    at: float
    width: float


class Shape(Protocol):
    """Anything that can be drawn over a parameter: a density, or a scaled likelihood."""

    @property
    def proper(self) -> bool:
        """Whether the area is 1. If not, the area is infinite and the height arbitrary."""

    @property
    def peaks(self) -> tuple[Peak, ...]:
        """The highest first."""

    def log_heights(self, x: Array) -> Array: ...


def log_height(shape: Shape, x: float) -> float:
    return at_points("x", shape.log_heights, x)


def at_points(argument: str, function: Callable[[Any], Any], points: Points) -> Points:  # noqa: UP047
    x = floats(argument, points)
    if np.isnan(x).any():
        raise InputError(argument, "must not be missing (nan)")
    with np.errstate(all="ignore"):
        result = np.asarray(function(x))
    return cast(Points, result if x.ndim else float(result))


def _each(function: Callable[[float], float]) -> Callable[[Array], Array]:
    return lambda x: np.reshape([function(v) for v in x.ravel().tolist()], x.shape)


class Distribution:  # not an ABC, for which isinstance is slow
    """A distribution of one number. Methods that take a point also take a list or an array."""

    proper = True
    lowest = -math.inf
    """All the probability lies above this."""

    if TYPE_CHECKING:  # fields in some families, properties in others

        @property
        def mean(self) -> float | None: ...
        @property
        def sd(self) -> float | None: ...

    @property
    @abstractmethod
    def peaks(self) -> tuple[Peak, ...]: ...

    @abstractmethod
    def log_heights(self, x: Array) -> Array:
        """`logpdf` for drawing, with no checks. The caller silences numpy's overflow warnings."""

    @abstractmethod
    def tail(self, x: float, upper: bool) -> float:
        """The probability above or below `x`, accurate however small it is."""

    @abstractmethod
    def cut(self, share: float, upper: bool) -> float:
        """The point with `share` of the probability above or below it."""

    @abstractmethod
    def to_scipy(self) -> Any:
        """The same distribution, frozen in `scipy.stats`."""

    @property
    def mode(self) -> float:
        return self.peaks[0].at

    @property
    def variance(self) -> float | None:
        sd = self.sd
        return None if sd is None else sd * sd

    @property
    def median(self) -> float:
        return self.cut(0.5, upper=False)

    def text(self, digits: int = 3) -> str:
        """As `str` gives it. A belief about a mean can be written to more figures."""
        return str(self)

    def centred(self) -> Distribution:
        """Moved to 0, if it has a location. Widths taken there lose no digits."""
        return self

    def logpdf(self, x: Points) -> Points:
        return at_points("x", self.log_heights, x)

    def pdf(self, x: Points) -> Points:
        return at_points("x", lambda x: np.exp(self.log_heights(x)), x)

    def cdf(self, x: Points) -> Points:
        return at_points("x", _each(lambda x: self.tail(x, upper=False)), x)

    def probability_above(self, x: Points) -> Points:
        return at_points("x", _each(lambda x: self.tail(x, upper=True)), x)

    def quantile(self, p: Points) -> Points:
        def one(p: float) -> float:
            if not 0 <= p <= 1:
                raise InputError("p", f"must be from 0 to 1, not {p:g}")
            return self.cut(min(p, 1 - p), upper=p > 0.5)

        return at_points("p", _each(one), p)

    def credible_interval(self, level: float = 0.95) -> Interval:
        """The equal-tailed interval."""
        share = (1 - probability("level", level)) / 2
        return Interval(self.cut(share, upper=False), self.cut(share, upper=True))

    @abstractmethod
    def hdi(self, level: float = 0.95) -> Region:
        """The highest-density region, which is the shortest."""

    def summary(self, level: float = 0.95) -> Summary:
        return Summary(
            self.mean, self.sd, self.median, self.credible_interval(level), self.hdi(level)
        )


class Symmetric(Distribution):
    """With one peak, at the centre."""

    @property
    def median(self) -> float:
        return self.mode

    def hdi(self, level: float = 0.95) -> Interval:
        return self.credible_interval(level)


def refuse_improper(*_: object, **__: object) -> NoReturn:
    raise InputError("distribution", "is improper, so it gives no probabilities; add data first")


class Improper(Distribution):
    """Stands for a distribution with infinite area. It has no moments and no intervals."""

    proper = False
    mean = sd = None
    log_heights = tail = cut = hdi = to_scipy = refuse_improper

    @property
    def peaks(self) -> NoReturn:
        refuse_improper()

    def __repr__(self) -> str:
        return "Improper()"

    def __str__(self) -> str:
        return "improper"


def exp(x: float) -> float:
    """`math.exp`, with infinity in place of an overflow error."""
    return math.exp(x) if x < 709.78 else math.inf

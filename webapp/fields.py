"""The kinds of named value that a link, a control or a flag can carry, and how each is read."""

import re
import textwrap
from collections.abc import Collection
from typing import Any, Literal, NamedTuple, Protocol

from conjugate import InputError
from conjugate.digits import short

from .arithmetic import NUMBER, calculate, snapped

_PLAIN = re.compile(f"[-+]?{NUMBER.pattern}", NUMBER.flags)
_THOUSANDS = re.compile(r"(?<![\d.,])[-+]?[1-9]\d{0,2},\d{3}(?![\d.,e])")
_COMMA_IN_A_NUMBER = re.compile(r"(?<![\d.])\d+,\d+(?![\d.])|,\d{3}\.")
_RAISED_POINT = re.compile(r"(?<![\d.,])\d+·\d+(?![\d.,^²])")  # as British journals print it
_THOUSANDS_WITH_A_ZERO = re.compile(r"\d,0\d\d")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 30 else text[:29] + '…'}”"


def read_number(name: str, text: str) -> float:
    typed = text.strip().replace("−", "-")
    if not typed:
        raise InputError(name, "is blank: type a number")
    if "," in typed and (found := _THOUSANDS.search(typed)):
        choices = f"{found[0].replace(',', '')} or {found[0].replace(',', '.')}"
        raise InputError(name, f"could be read two ways: write {choices}")
    if "·" in typed and (found := _RAISED_POINT.search(typed)):
        choices = f"{found[0].replace('·', '.')} or {found[0].replace('·', '*')}"
        raise InputError(name, f"could be read two ways: write {choices}")
    try:
        value = float(typed.replace(",", ".")) if _PLAIN.fullmatch(typed) else calculate(typed)
    except SyntaxError:
        raise InputError(name, f"must be a number, not {quoted(text)}") from None
    except ArithmeticError, ValueError:
        raise InputError(name, f"cannot be worked out: {quoted(text)} has no value") from None
    return value + 0.0  # adding 0 turns −0 into 0


def read_share(name: str, text: str) -> float:
    """It may be typed as a percentage."""
    if text.strip().endswith("%"):
        return snapped(read_number(name, text.strip()[:-1]) / 100)
    return read_number(name, text)


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly `value`."""
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


class Number(NamedTuple):
    name: str
    label: str
    low: float
    high: float
    slider: Literal["linear", "log", "count"] | None = None
    whole: bool = False
    smallest: float = 0
    """A size below this, other than 0, would underflow when squared and divided."""
    is_share: bool = False

    def read(self, text: str) -> float:
        value = (read_share if self.is_share else read_number)(self.name, text)
        if value <= 0 < self.low:
            problem = "must be greater than 0"
        elif value < 0 == self.low:
            problem = "must be 0 or more"
        elif not self.low <= value <= self.high:
            problem = f"must be from {short(self.low, 12)} to {short(self.high, 12)}"
        elif 0 < abs(value) < self.smallest:
            problem = f"must be 0, or at least {short(self.smallest)} in size"
        elif self.whole and not value.is_integer():
            problem = "must be a whole number"
        else:
            return int(value) if self.whole else value
        raise InputError(self.name, f"{problem}, not {quoted(text)}")

    @property
    def symbol(self) -> str:
        return self.label.rpartition(" ")[2]

    def nearest(self, value: float) -> float:
        """The allowed value closest to one that we worked out ourselves."""
        value = min(max(value, self.low), self.high) if abs(value) >= self.smallest else 0
        return round(value) if self.whole else value


class Choice(NamedTuple):
    name: str
    label: str
    options: Collection[str]

    def read(self, text: str) -> str:
        word = text.strip().lower()
        if word not in self.options:
            options = textwrap.shorten(", ".join(self.options), 200, placeholder=" …")
            raise InputError(self.name, f"must be one of {options}, not {quoted(text)}")
        return word


class Several(NamedTuple):
    """Any number of the options, between commas."""

    name: str
    options: Collection[str]

    def read(self, text: str) -> str:
        one = Choice(self.name, "", self.options)
        return ",".join(dict.fromkeys(one.read(word) for word in text.split(",") if word.strip()))


class Numbers(NamedTuple):
    """A short list, between commas."""

    each: Number
    most: int

    @property
    def name(self) -> str:
        return self.each.name

    def read(self, text: str) -> str:
        if len(items := text.strip(", ").split(",", self.most)) > self.most:
            raise InputError(self.name, f"must be at most {self.most} numbers")
        if not all(_PLAIN.fullmatch(item.strip().replace("−", "-")) for item in items):
            raise InputError(self.name, f"must be numbers between commas, not {quoted(text)}")
        is_spaced = len(text.split()) > 1
        if (is_spaced and _COMMA_IN_A_NUMBER.search(text)) or _THOUSANDS_WITH_A_ZERO.search(text):
            way = "use decimal points, no thousands marks, and the same spacing after each comma"
            raise InputError(self.name, f"could be read two ways: {way}")
        return ",".join(write_number(self.each.read(item)) for item in items)


class Switch(NamedTuple):
    name: str

    def read(self, text: str) -> bool:
        return Choice(self.name, "", ("1", "0")).read(text) == "1"


class Word(NamedTuple):
    """A choice among options that only a later layer knows."""

    name: str

    def read(self, text: str) -> str:
        return text.strip().lower()[:40]


class Text(NamedTuple):
    name: str
    label: str
    longest: int

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(self.name, f"must be at most {self.longest} characters long")
        return text


class Prose(Text):
    def read(self, text: str) -> str:
        """A number in braces counts as one character, as it is mostly we who put them there."""
        super().read(re.sub(r"\{[\w.,−-]{1,20}\}", "_", text))
        return text


class Field(Protocol):
    @property
    def name(self) -> str: ...
    def read(self, text: str) -> Any: ...

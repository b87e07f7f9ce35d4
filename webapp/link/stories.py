"""A story's numbers. It holds {n} and the like, so that it says whatever the sliders say."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from decimal import Decimal

from conjugate import InputError
from conjugate.digits import digits_to_resolve, short
from conjugate.distribution import Array

from ..models.inputs import OF_THE_SAMPLE, SAMPLE_SPREADS, SLIDERS
from .examples import EXAMPLES
from .state import State

PROSE = ("story", "note", "lesson")
IN_DOUBT = "quotes what a slider says"
OURS = "@"
"""Before an example's name, it stands for that example's story. That keeps a QR code small."""
SLOT = re.compile(r"\{([^{}]{1,30})\}")
# Not part of a word, a time, a date, a range or a percentage. It may have a unit on its end.
NUMBER = re.compile(
    r"\{[^{}]*\}|(?<![\w.,:/–-])[-−]?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{1,20})?"
    r"(?![\d%]|[.,:/–-]\d|(?:st|nd|rd|th)\b)"
)
SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)(?<!Prof\.)(?<!\.[a-z]\.)\s+")


def is_ours(story: str) -> bool:
    return story.startswith(OURS) and story[1:] in EXAMPLES


def as_written(story: str) -> str:
    return EXAMPLES[story[1:]].story if is_ours(story) else story


def _numbers(state: State) -> dict[str, float]:
    """The inputs in play, in the usual notation and in the chosen one."""
    names = filter(state.inputs.uses, (*state.model.sliders, *state.sliders))
    numbers = state.inputs.named(names)
    if second := state.second:
        numbers |= {f"b.{k}": v for k, v in second.inputs.named(state.second_sliders).items()}
    return numbers


def filled(text: str, state: State, digits: int = 4) -> str:
    """A sentence about an input that is not in play is left out."""
    if "{" not in text:
        return text
    numbers, spread = _numbers(state), state.rough_error
    if not state.inputs.n:  # no one has a mean or an sd yet
        numbers = {
            key: value for key, value in numbers.items() if key not in ("ybar", *SAMPLE_SPREADS)
        }

    def value(slot: re.Match[str]) -> str:
        if slot[1] not in numbers:
            return slot[1]
        number, is_place = numbers[slot[1]], SLIDERS[slot[1].removeprefix("b.")].slider == "linear"
        return short(number, digits_to_resolve(number, spread, digits) if is_place else digits)

    def applies(sentence: str) -> bool:
        inputs = (name for name in SLOT.findall(sentence) if name.removeprefix("b.") in SLIDERS)
        return all(name in numbers for name in inputs)

    return " ".join(SLOT.sub(value, one) for one in SENTENCE_END.split(text) if applies(one))


def _without_sentences(text: str, gives_away: Callable[[list[str]], bool]) -> str:
    """Each is judged by its fixed numbers, in braces or not."""

    def fixed_in(sentence: str) -> list[str]:
        found = (number.strip("{}") for number in NUMBER.findall(sentence))
        return [number for number in found if NUMBER.fullmatch(number)]

    return " ".join(one for one in SENTENCE_END.split(text) if not gives_away(fixed_in(one)))


def without_lists_of(values: Array, text: str) -> str:
    """Less each sentence that quotes three of them, or both. "From 1 to 5" is no list."""

    def is_a_list(numbers: list[str]) -> bool:
        quoted = [float(_decimal(number)) for number in numbers]
        return sum(number in values for number in quoted) >= (3 if values.size > 2 else 2)

    return _without_sentences(text, is_a_list)


def without_the_sample(text: str, state: State) -> str:
    """Less each sentence with a fixed number that is its size, mean or spread."""
    of_the_sample = [
        value for name, value in _numbers(state).items() if name.removeprefix("b.") in OF_THE_SAMPLE
    ]

    def quotes_it(numbers: list[str]) -> bool:
        return any(_quotes(one, value) for one in numbers for value in of_the_sample)

    return _without_sentences(text, quotes_it)


def told(state: State) -> str:
    """One of ours that is about real data says when they are no longer those."""
    text = filled(as_written(state.story), state)
    example = EXAMPLES[state.story[1:]] if is_ours(state.story) else None
    if not example or not example.is_real:
        return text
    real = (example.link.get(key) for key in ("n", "ybar"))
    ours = state.inputs.n, state.inputs.ybar
    is_same = (
        state.source == example.link["source"]
        if "source" in example.link
        else (tuple(float(str(number)) for number in real) == ours)
    )
    return text if is_same else f"{text} (These are no longer the real data.)"


def _quoted(number: str, state: State) -> list[str]:
    """The sliders that have this value."""
    numbers = state.inputs.named(filter(state.inputs.uses, state.sliders))
    numbers |= {name: value for name, value in _numbers(state).items() if name.startswith("b.")}
    return [name for name, value in numbers.items() if _quotes(number, value)]


def _slots(names: list[str]) -> str:
    return " or ".join(f"{{{name}}}" for name in names)


def as_typed(key: str, text: str, state: State) -> str:
    """With every number in braces. Only its writer knows whether one is a slider's, so we ask."""
    numbers = [number for number in NUMBER.findall(text) if not number.startswith("{")]
    doubts = {number: names for number in numbers if (names := _quoted(number, state))}
    if doubts:
        listed = ", ".join(f"{number} may be {_slots(names)}" for number, names in doubts.items())
        first, names = next(iter(doubts.items()))
        how = f"{_slots(names[:1])} follows its slider, and {{{first}}} stays"
        raise InputError(key, f"{IN_DOUBT}: {listed}. Choose below, or edit each: {how}")
    return with_numbers_fixed(text)


def with_numbers_fixed(text: str) -> str:
    return NUMBER.sub(lambda found: found[0] if found[0][0] == "{" else f"{{{found[0]}}}", text)


def to_edit(text: str, state: State) -> str:
    """Braces stay only around a number that `as_typed` would ask about."""

    def shown(slot: re.Match[str]) -> str:
        return slot[1] if NUMBER.fullmatch(slot[1]) and not _quoted(slot[1], state) else slot[0]

    return SLOT.sub(shown, as_written(text))


def repeated_in(text: str) -> set[str]:
    """In "8 hours, in room 8" only one of the two is the slider's."""
    return {number for number, times in Counter(NUMBER.findall(text)).items() if times > 1}


def with_sure_numbers_tied(text: str, state: State, unsure: Collection[str] = ()) -> str:
    """A number that is the value of just one slider follows it."""

    def tied(found: re.Match[str]) -> str:
        is_open = not found[0].startswith("{") and found[0] not in unsure
        names = _quoted(found[0], state) if is_open else []
        return f"{{{names[0]}}}" if len(names) == 1 else found[0]

    return NUMBER.sub(tied, text)


def tied_to_sliders(key: str, text: str, state: State) -> str:
    """For a link, whose writer cannot be asked."""
    text = with_sure_numbers_tied(text, state)
    for number in NUMBER.findall(text):
        if not number.startswith("{") and (names := _quoted(number, state)):
            ways = f"write {_slots(names)} to follow the slider, or {{{number}}} to stay"
            raise InputError(key, f"has a number that is on several sliders: for {number} {ways}")
    return text


def _decimal(number: str) -> Decimal:
    return Decimal(number.replace("−", "-").replace(",", ""))


def _quotes(text: str, value: float) -> bool:
    """Exactly, or rounded to three figures or more."""
    _, digits, power = (number := _decimal(text)).as_tuple()
    is_rounding = len(digits) >= 3 and abs(float(number) - value) <= 0.5 * 10.0 ** int(power)
    return float(number) == value or is_rounding

"""A `State` becomes the text that `parsing.py` reads back as that state."""

from functools import lru_cache
from operator import attrgetter
from urllib.parse import urlencode

from ..fields import write_number
from ..models.inputs import MIX
from ..models.notations import BY_KEY
from .keys import ATTEMPT_KEYS, DATA_KEYS, OF_A_REFUSAL, PINS, SECOND, SLIDES, STATE_KEYS
from .parsing import Link
from .state import Attempt, Group, Kept, Scratch, State

_SETTINGS = attrgetter(*STATE_KEYS)
_DEFAULTS = [State._field_defaults[key] for key in STATE_KEYS]


def write_state(state: State) -> dict[str, str]:
    """The part on show, with a value for every box."""
    in_boxes = [*state.sliders]
    if state.simulated:
        in_boxes.append("seed")
    if state.about == "next_mean":
        in_boxes.append("m")
    if state.belief:
        in_boxes.append("belief_level")
    return _written(state, in_boxes)


def write_briefly(state: State) -> dict[str, str]:
    """For nesting in another link: defaults are left out."""
    return _written(state, [])


def _written(state: State, always: list[str]) -> dict[str, str]:
    link = {"model": state.model.name}
    inputs, defaults = state.inputs, state.model.defaults
    keys = inputs.keys_for(("prior", *state.model.sliders, *MIX, "s", "true_mean", "true_sd"))
    for key, value in inputs.named(keys).items():
        if value is not None and (
            key in always or key in BY_KEY or value != getattr(defaults, key)
        ):
            link[key] = _text(value)
    if not inputs.n and "se" in inputs.notations:
        link["n"] = "0"
    link |= _settings(_SETTINGS(state), tuple(always))
    if state.attempt:
        link |= _attempt(state.attempt)
    if state.b:
        link |= _under(SECOND, _second(state, state.b))
    for prefix, pin in zip(PINS, state.pins, strict=True):
        if pin:
            link |= _under(prefix, _written(pin, ["n"]), without=("model",))
    return link


@lru_cache(maxsize=64)  # a drag leaves them as they are
def _settings(values: tuple[str | float, ...], always: tuple[str, ...]) -> Link:
    every = zip(STATE_KEYS, values, _DEFAULTS, strict=True)
    return {key: _text(value) for key, value, usual in every if value != usual or key in always}


def _second(state: State, group: Group) -> dict[str, str]:
    """Every input is written, or it would follow the first group's."""
    second = state.second
    inputs = second.inputs if second else group.inputs
    keys = (*state.second_sliders, *inputs.keys_for(("s",))) if second else ("n", "ybar", "s")
    link = {key: _text(value) for key, value in inputs.named(keys).items() if value is not None}
    if not inputs.n:
        link["n"] = "0"
    if second and group.own_prior and inputs.reference:
        link["prior"] = inputs.prior
    elif second and group.own_prior and state.inputs.mix_weight is not None:
        link.setdefault("mix_weight", "0")
    more = {
        "group": group.name,
        "source": group.source,
        "values": group.values,
        "spare_n": group.spare_n,
    }
    return link | {key: _text(value) for key, value in more.items() if value}


def _attempt(attempt: Attempt) -> dict[str, str]:
    return {key: _text(value) for key in ATTEMPT_KEYS if (value := getattr(attempt, key))}


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else write_number(value)


def _under(prefix: str, link: Link, without: tuple[str, ...] = ()) -> dict[str, str]:
    return {f"{prefix}.{key}": text for key, text in link.items() if key not in without}


@lru_cache(maxsize=32)
def write_kept(kept: Kept) -> str:
    link: dict[str, str] = {}
    for state, own_data in kept.models:
        without = () if own_data else DATA_KEYS
        link |= _under(state.model.name, _written(state, ["n"]), without)
    for attempt in kept.attempts:
        link |= _under(f"practice_{attempt.practice}", _attempt(attempt), without=("practice",))
    for prefix, slide in zip(SLIDES, kept.slides, strict=False):
        link |= _under(prefix, write_briefly(slide))
    if kept.before_simulating:
        link |= _under("before", write_briefly(kept.before_simulating))
    if kept.before_learning:
        link |= _under("home", write_briefly(kept.before_learning))
    return urlencode(link)


@lru_cache(maxsize=32)
def write_scratch(scratch: Scratch) -> str:
    link: dict[str, str] = {}
    for key, *texts in scratch.refusals:
        link |= {f"{part}.{key}": text for part, text in zip(OF_A_REFUSAL, texts, strict=True)}
    for k, (what, place, before) in enumerate(scratch.changes):
        link |= _under(
            f"change{k}", write_briefly(before) | {"what": what, "place": str(place + 1)}
        )
    return urlencode(link)


def write_address(state: State) -> str:
    """All that follows the question mark."""
    return f"{urlencode(write_state(state))}&{write_kept(state.kept)}".rstrip("&")

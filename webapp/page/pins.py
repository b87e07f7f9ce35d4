"""Earlier posteriors, named by how their inputs differ from the present ones."""

from collections import Counter
from functools import lru_cache
from html import escape

from conjugate.digits import FLOAT_DIGITS, short
from plots.style import PIN_STYLES
from plots.update import Pin

from ..link.keys import PINS
from ..link.state import State
from ..wording import symbol_of
from .html import button, edit
from .scene import Scene

MOST_NAMED = 2
LEAST_DIGITS = 4


def pin_names(state: State) -> dict[int, str]:
    """Each name gives the inputs that vary or, if those are many, how it differs from the present.

    Those that the fewest other pins share come first.
    """
    return _names(state.on_show()) if any(state.pins) else {}


@lru_cache(maxsize=8)  # the list, the plot and the tab all ask
def _names(state: State) -> dict[int, str]:
    pins = {slot: state.as_pinned(pin) for slot, pin in enumerate(state.pins) if pin}
    inputs = {slot: _inputs(pin, state) for slot, pin in pins.items()}
    sharing = Counter(item for own in inputs.values() for item in own.items())
    present = _inputs(state, state)
    every = [present, *inputs.values()]
    varying = _varying(every)
    digits = {name: _digits({own[name] for own in every if name in own}) for name in varying}
    names = {}
    for slot, own in inputs.items():
        named = varying if len(varying) <= MOST_NAMED else _varying([own, present])
        parts = [
            "reference prior"
            if name == "prior"
            else f"{_symbol(name)} = {short(value, digits[name])}"
            for name, value in sorted(own.items(), key=sharing.__getitem__)
            if name in named
        ]
        more = ", …" if len(parts) > MOST_NAMED else ""
        listed = ", ".join(parts[:MOST_NAMED]) + more
        names[slot] = pins[slot].name or listed or _by_what_it_lacks(pins[slot], state)
    if len(set(names.values())) < len(names):
        return {slot: f"{name} ({slot + 1})" for slot, name in names.items()}
    return names


def _by_what_it_lacks(pin: State, state: State) -> str:
    if state.second and not pin.second:
        return "first group alone"
    return "this one" if pin.model is state.model else "no second part"


def _symbol(key: str) -> str:
    prefix, _, name = key.rpartition(".")
    return f"second {symbol_of(name)}" if prefix else symbol_of(name)


def _digits(values: set[float]) -> int:
    """The fewest that tell them all apart."""
    for digits in range(LEAST_DIGITS, FLOAT_DIGITS):
        if len({short(value, digits) for value in values}) == len(values):
            return digits
    return FLOAT_DIGITS


def _varying(sets: list[dict[str, float]]) -> set[str]:
    return {name for own in sets for name in own if len({other.get(name) for other in sets}) > 1}


def _inputs(pin: State, state: State) -> dict[str, float]:
    """In the notations on show."""
    inputs = pin.inputs._replace(notations=state.inputs.notations)
    if "se" in inputs.notations:
        inputs = inputs._replace(n=1, sigma=inputs.named(["se"])["se"])
    values = inputs.named(name for name in inputs.keys_for(pin.model.sliders) if inputs.uses(name))
    if second := pin.second:
        values |= {f"b.{k}": v for k, v in second.inputs.named(pin.second_sliders).items()}
    return {"prior": 0} | values if inputs.reference else values


def drawn_pins(scene: Scene) -> list[Pin]:
    """A pin shows its prior too if that differs, and it is a second opinion or Compare is open."""
    state, names, drawn = scene.state, pin_names(scene.state), []
    own = scene.question.prior_of(state.parameter if scene.progress else state.compared)
    for slot, (prior, posterior, _) in scene.pins.items():
        pin = state.pins[slot]
        assert pin
        shows_prior = prior != own and (pin.follow or state.panel == "compare")
        name = names[slot] if pin.name else f"pinned: {names[slot]}"
        drawn.append(Pin(name, PIN_STYLES[slot], posterior, prior if shows_prior else None))
    return [pin.drawable() for pin in drawn]


def pin_button(slot: int, name: str) -> str:
    """With a piece of its line. It opens the pin's menu."""
    line = '<line x2="100%" y1="50%" y2="50%"/>'
    line = f'<svg class="swatch {PIN_STYLES[slot]}" aria-hidden="true">{line}</svg>'
    opens = f'data-act="menu" data-menu="{PINS[slot]}-menu" aria-haspopup="dialog"'
    return button(f"{line}<span>{escape(name)}</span>", opens, "pin opens")


def pin_list(state: State) -> str:
    items = []
    for slot, name in pin_names(state).items():
        label = f'Remove<span class="unseen"> {escape(name)}</span>'
        remove = button(label, edit("unpin", slot + 1), "link")
        items.append(f"<li>{pin_button(slot, name)}{remove}</li>")
    return "".join(items)

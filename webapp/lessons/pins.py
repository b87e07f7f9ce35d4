"""Earlier posteriors, named by how their inputs differ from the present ones."""

from conjugate.digits import short

from ..state import State
from ..text import button, symbol_of

MOST_NAMED = 2


def pin_names(state: State) -> dict[str, str]:
    """Each name gives the inputs that vary: first among the pins, then from the present ones."""
    if not state.pins:
        return {}
    inputs = {key: _inputs(pin) for key, pin in state.pins.items()}
    among_pins = _varying(list(inputs.values()))
    varying = _varying([_inputs(state), *inputs.values()])
    names = {}
    for key, own in inputs.items():
        parts = [
            "reference prior" if name == "prior" else f"{symbol_of(name)} = {short(value, 4)}"
            for name, value in sorted(own.items(), key=lambda item: item[0] not in among_pins)
            if name in varying
        ]
        more = ", …" if len(parts) > MOST_NAMED else ""
        names[key] = ", ".join(parts[:MOST_NAMED]) + more or "this one"
    if len(set(names.values())) < len(names):
        return {key: f"{name} ({key[-1]})" for key, name in names.items()}
    return names


def _varying(sets: list[dict[str, float]]) -> set[str]:
    return {name for own in sets for name in own if len({other.get(name) for other in sets}) > 1}


def _inputs(state: State) -> dict[str, float]:
    values = {name: state.numbers[name] for name in state.model.defaults if state.uses(name)}
    return {"prior": 0} | values if state.reference else values


def pin_list(state: State, names: dict[str, str]) -> str:
    items = []
    for key, name in names.items():
        remove = {k: "" for k in state.link if k.startswith(f"{key}.")}
        label = f'Remove<span class="unseen"> {name}</span>'
        items.append(f"<li><span>{name}</span>{button(label, remove, 'link')}</li>")
    return "".join(items)

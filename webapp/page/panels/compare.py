"""Other people's priors, a second group, and how much the answer owes to the prior."""

from html import escape

from conjugate import Distribution
from conjugate.quantities import QUANTITIES
from plots.events import claim, probability_text
from plots.figure import Figure, Viewport
from plots.sensitivity import sensitivity_figure

from ...link.sweeps import kind_drawn, sweepable, swept_input, swept_quantity, whose_prior
from ...models.inputs import SLIDERS
from ...wording import HIDDEN, IMPROPER, asked_symbol, mean_text
from ..groups import difference_plot, first_is_above
from ..html import menu, paragraphs, table, unit_of
from ..pins import pin_button, pin_names
from ..scene import Scene
from .data import offer_html

LONGEST_NUMBER, LONGEST_NAME = 9, 12  # characters; beyond these the table becomes lists
HOW_TO_PIN = (
    "To set another person’s prior beside this one, press Pin, let the pin follow the data, and "
    "then move the prior."
)


def is_of_one_group(scene: Scene) -> bool:
    return kind_drawn(scene.state) == "probability" and scene.state.about != "difference"


def parts(scene: Scene) -> dict[str, str]:
    state, kind = scene.state, kind_drawn(scene.state)
    kinds = {"difference": "the difference"} if state.compared == "difference" else {}
    kinds["interval"] = f"{QUANTITIES[state.compared].symbol}’s interval"
    if state.relation != "exactly":
        kinds["probability"] = "Ask’s probability"
    swept, inputs = swept_input(state), ""
    if swept and kind != "difference":
        whose = escape(whose_prior(state))
        labels = {name: whose + SLIDERS[name].symbol for name in sweepable(state)}
        inputs = "against " + menu("choose_sweep", "The input to sweep", labels, swept)
    return {
        "compare-kind": menu("choose_comparison", "What to draw", kinds, kind),
        "compare-sweep": inputs,
    }


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    state, answer, kind = scene.state, scene.answer, kind_drawn(scene.state)
    if not answer or not answer.of(state.compared).proper:
        return None
    if kind == "difference":
        return difference_plot(scene, answer, viewport)
    if not (sweep := answer.sweep(viewport.held and viewport.held[:2])):
        return None
    if kind == "interval":
        symbol = state.scenario.with_unit(QUANTITIES[state.compared].symbol, state.compared)
        return sensitivity_figure(sweep, state.credible, symbol, viewport)
    return sensitivity_figure(
        sweep, state.event, asked_symbol(swept_quantity(state), state.m), viewport
    )


def html(scene: Scene) -> str:
    state, answer, kind = scene.state, scene.answer, kind_drawn(scene.state)
    quantity, has_two, digits = state.compared, state.compared == "difference", state.digits
    event = state.event if kind == "probability" and state.asked_about == quantity else None

    def cells(before: Distribution, after: Distribution | None) -> list[str]:
        prior = state.credible.of(before).text(digits) if before.proper else "improper"
        if not after:
            return [prior, "?", "?"]
        if not after.proper:
            return [prior, "", "improper"]
        middle = probability_text(after, event, digits) if event else mean_text(after, digits)
        return [prior, middle, state.credible.of(after).text(digits)]

    symbol = QUANTITIES[quantity].symbol
    middle = escape(f"P({claim(symbol, event)})") if event else f"mean of {symbol}"
    titles = [f"{state.credible} before", middle, f"{state.credible} after"]
    own = escape(state.name) or ("Difference" if has_two else "On the sliders")
    before = scene.question.prior_of(quantity)
    rows = [("posterior", own, cells(before, answer and answer.of(quantity)))]
    for slot, name in pin_names(state).items():
        pin = scene.pins.get(slot)
        texts = cells(pin.prior, pin.posterior) if pin else ["", "", "has one group"]
        rows.append(("pin", pin_button(slot, name), texts))
    notes = []
    if not answer:
        notes.append(HIDDEN)
    elif not answer.of(quantity).proper:
        notes.append(IMPROPER)
    elif has_two:
        notes.append(first_is_above(state, answer))
    if answer and kind != "difference" and not sweepable(state):
        notes.append("The reference prior has no input to sweep.")
    if not has_two and not any(state.pins):
        notes.append(f'<span class="quiet">{HOW_TO_PIN}</span>')
    long = any(len(word) > LONGEST_NUMBER for row in rows for word in " ".join(row[2]).split())
    long = long or any(
        len(word) > LONGEST_NAME for name in pin_names(state).values() for word in name.split()
    )
    numbers = table(titles, rows, unit_of(state, quantity), long)
    return f'<div class="compared">{numbers}{paragraphs(*notes)}{offer_html(scene)}</div>'

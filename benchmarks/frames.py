"""The slowest frames among seeded states that mix every feature, at every scale."""

import random
import statistics
import time
from collections.abc import Iterator
from typing import Any

from webapp.link.keys import PINS
from webapp.link.settling import state_of
from webapp.link.sweeps import sweepable
from webapp.models import MODELS
from webapp.models.inputs import MIX, PRIOR_NAMES, SLIDERS
from webapp.page.panels import PANELS
from webapp.page.reply import Reply, reply_for
from webapp.page.request import read_request
from webapp.page.scene import Scene

from .table import heading, row

STATES, TRIES = 3000, 3
REFRESH_MS = 1000 / 60


def _link(chance: random.Random) -> dict[str, str]:
    model, decades = chance.choice([*MODELS.values()]), chance.choice([1, 1, 3, 12])

    def numbers(names: list[str], prefix: str = "") -> dict[str, str]:
        link = {}
        for field in map(SLIDERS.__getitem__, names):
            size = chance.random() if field.is_share else 10 ** chance.uniform(-decades, decades)
            sign = chance.choice([1, -1]) if field.low < 0 else 1
            link[prefix + field.name] = repr(field.nearest(sign * size + field.whole))
        return link

    names = [*model.sliders, *(MIX if model.name == "mean" and chance.random() < 0.5 else ())]
    link = numbers(names) | {"model": model.name, "show": chance.choice(model.unknowns)}
    link["panel"] = chance.choice([*PANELS, "compare", "compare"])
    pins = {f"{pin}.follow": "1" for pin in PINS}
    for pin in PINS:
        pins |= numbers([name for name in names if name in PRIOR_NAMES], f"{pin}.")
    sometimes = [
        pins,
        numbers(["n", "ybar"], "b."),
        {"interval": "hdi"},
        {"compare": chance.choice(["interval", "probability"])},
        {"level": chance.choice(["0.5", "0.999999"]), "step": "10000"},
        {"about": chance.choice(["next_y", "difference"])},
    ]
    for keys in sometimes:
        link |= keys if chance.random() < 0.4 else {}
    return link


def _answer(sent: dict[str, Any]) -> Reply:
    request = read_request(sent)
    return reply_for(request, Scene.of(request.edited_state()))


def _frames_ms(link: dict[str, str], slider: str, dragging: bool) -> Iterator[float]:
    """As the slider goes up, a step at a time."""
    reply = _answer({"state": {"link": link}})
    for _ in range(TRIES):
        sent = {"state": reply["state"], "held": reply["held"], "dragging": dragging}
        began = time.thread_time()
        reply = _answer(sent | {"edits": [["nudge", slider, "up"]]})
        yield 1000 * (time.thread_time() - began)


def _cases() -> Iterator[tuple[dict[str, str], str]]:
    """Each with a slider. Compare comes a second time, with any input of the prior swept."""
    chance, sweeps = random.Random(0), random.Random(0)
    for _ in range(STATES):
        link = _link(chance)
        state = state_of(link)
        slider = chance.choice(state.all_sliders)
        yield link, slider
        if link["panel"] == "compare":
            yield {"compare": "interval", **link, "sweep": sweeps.choice(sweepable(state))}, slider


def frame_table() -> None:
    titles = "median, ms", "99 in 100", "worst", "times the median", "over one refresh"
    cases = [*_cases()]
    heading(f"{len(cases):,} states", *titles)
    for title, dragging in (("In a drag", True), ("At rest", False)):
        times = sorted(statistics.median(_frames_ms(*case, dragging)) for case in cases)
        usual, worst = statistics.median(times), times[-1]
        over = sum(ms > REFRESH_MS for ms in times)
        row(title, usual, times[len(times) * 99 // 100], worst, worst / usual, over)

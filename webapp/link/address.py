"""Open a whole address, as people write it and mail passes it on, and say what was wrong."""

import math
from typing import Any
from urllib.parse import parse_qsl

from conjugate import InputError

from ..fields import quoted
from ..models import MODELS
from ..models.inputs import DATA, MIX, PRIOR
from ..models.notations import BY_KEY
from .examples import FIRST, LECTURE_SLIDES
from .keys import ATTEMPT_KEYS, ATTEMPTS, KEYS, LONGEST_LINK, PINS, SECOND, SECOND_KEYS, SLIDES
from .learn import LEARN_SLIDES
from .parsing import Link, Problems, nested, parse_attempt, parse_kept, parse_state
from .settling import settled, state_of
from .state import State
from .stories import PROSE, tied_to_sliders
from .writing import write_state

# Added to links by mail and social sites, and no concern of the reader's.
_TRACKERS = ("utm_", "fbclid", "gclid", "mc_", "_hs")


def open_address(query: str) -> tuple[State, list[str]]:
    """What the link holds, and a sentence for each part of it that could not be used."""
    if len(query) > LONGEST_LINK:
        return state_of({}), [f"It is longer than {LONGEST_LINK} characters."]
    pairs = parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True)
    given = {key.strip().lower(): text for key, text in pairs}
    if all(key.startswith(_TRACKERS) for key in given):
        given |= {"example": FIRST, "hint": "1"}
        pairs = []
    link = _slide_to_open_at(given) | given
    problems: Problems = {}
    asked = parse_state(link, problems)
    kept = parse_kept(given, problems)
    if not asked.attempt and any(key in given for key in ATTEMPT_KEYS):
        waiting = parse_attempt(given, asked.model.name, {}, "")
        others = (other for other in kept.attempts if other.practice != waiting.practice)
        kept = kept._replace(attempts=(waiting, *others))
    state = settled(asked)._replace(kept=kept)
    slides = tuple(_tied(slide, {}) for slide in kept.slides)
    state = _tied(state, problems)._replace(kept=kept._replace(slides=slides))
    problems = _overruled(link, asked, state) | problems
    used = write_state(state)
    return state, [
        *(
            f"{quoted(key)} is given twice; the last one is used."
            for key, text in dict(reversed(pairs)).items()
            if text != given[key.strip().lower()]
        ),
        *(
            f"{key} {problem}. Using {used[key]}."
            if key in used.keys() - {*PROSE}
            else f"{key} {problem}."
            for key, problem in problems.items()
        ),
        *(f"{quoted(key)} is not a setting of this app." for key in given if not _is_known(key)),
    ]


def _tied(state: State, problems: Problems) -> State:
    texts: dict[str, Any] = {}
    for key in PROSE:
        try:
            texts[key] = tied_to_sliders(key, getattr(state, key), state)
        except InputError as error:
            problems[key] = error.problem
    return state._replace(**texts)


def _slide_to_open_at(given: Link) -> dict[str, str]:
    """A link that names a slide, and no picture of its own, shows that slide."""
    if "slide" not in given or "model" in given or "example" in given:
        return {}
    number = parse_state({"slide": given["slide"]}, {}).slide
    groups = nested(given)
    slides = [groups[name] for name in SLIDES if name in groups] or LECTURE_SLIDES
    slides = LEARN_SLIDES if given.get("learn") == "1" else slides
    return slides[min(number, len(slides)) - 1] if number else {}


def _overruled(link: Link, asked: State, state: State) -> Problems:
    """Inputs that the link gives and the page does not use."""
    problems = {}
    starts_the_truth = asked.simulated and None in asked.inputs.named(asked.model.truth).values()
    for key in (field.name for field in (*PRIOR, *DATA) if field.name in link.keys() - MIX):
        wanted, used = (one.inputs.named([key])[key] for one in (asked, state))
        if (BY_KEY[key].of if key in BY_KEY else key) not in (*state.model.sliders, "s"):
            problems[key] = f"is not an input of the {state.model.name} model"
        elif wanted is not None and not starts_the_truth and not math.isclose(wanted, used):
            problems[key] = f"is settled by source={state.source}"
    if "se" in link and asked.source:
        problems["se"] = f"cannot be used with source={asked.source}"
    if "values" in link and asked.source not in (None, "values"):
        problems["values"] = f"cannot be used with source={asked.source}"
    for name in (state.embed or "").split(","):
        if name and name not in (*state.all_sliders, *state.model.sliders):
            problems["embed"] = f"names {name}, which is not a slider of this model"
    return problems


def _is_known(key: str) -> bool:
    *prefixes, last = key.split(".")
    if prefixes and (prefixes[0] in (*MODELS, *SLIDES, "before", "home")):
        del prefixes[0]
    if len(prefixes) == 1 and prefixes[0] in ATTEMPTS:
        return last in ATTEMPT_KEYS
    if prefixes[-1:] == [SECOND] and last in SECOND_KEYS:
        del prefixes[-1]
    in_place = not prefixes or (len(prefixes) == 1 and prefixes[0] in PINS)
    return (in_place and last in KEYS) or key.startswith(_TRACKERS)

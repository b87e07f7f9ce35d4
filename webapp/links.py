"""A whole link: one state, the other models' remembered inputs, and a lecturer's slides."""

from urllib.parse import parse_qsl, urlencode

from .examples import LECTURE_SLIDES
from .fields import quoted
from .keys import FIELDS, PINS, SLIDES
from .models import MODELS
from .state import Link, nested, read_state

LONGEST_LINK = 32_000
# Added to links by mail and social sites, and no concern of the reader's.
_TRACKERS = ("utm_", "fbclid", "gclid", "mc_", "_hs")


def write_query(link: Link) -> str:
    return urlencode(link)


def read_query(query: str) -> tuple[Link, list[str]]:
    """What the link holds, and a sentence for each part of it that could not be used."""
    if len(query) > LONGEST_LINK:
        return read_state({}).link, [f"It is longer than {LONGEST_LINK} characters."]
    pairs = parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True)
    given = {key.strip().lower(): text for key, text in pairs}
    complaints = [
        f"{quoted(key)} is given twice; the last one is used."
        for key, text in dict(reversed(pairs)).items()
        if text != given[key.strip().lower()]
    ]
    groups = nested(given)
    opens_at_slide = "slide" in given and not given.keys() & {"model", "example"}
    if opens_at_slide and (slide := read_state(given).numbers.get("slide")):
        slides = [groups[name] for name in SLIDES if name in groups] or LECTURE_SLIDES
        given = slides[min(int(slide), len(slides)) - 1] | given
    link = _checked(given, "", complaints)
    for prefix, inner in groups.items():
        if prefix in MODELS:
            inner = inner | {"model": prefix}
        elif prefix not in SLIDES:
            continue
        checked = _checked(inner, f"{prefix}.", complaints)
        link |= {f"{prefix}.{key}": text for key, text in checked.items()}
    return link, complaints


def _checked(given: Link, prefix: str, complaints: list[str]) -> Link:
    state = read_state(given)
    for key, problem in state.problems.items():
        instead = f" Using {state.link[key]}." if key in state.link else ""
        complaints.append(f"{prefix}{key} {problem}.{instead}")
    for key in given:
        group, dot, rest = key.partition(".")
        deeper = dot and not prefix and (group in MODELS or group in SLIDES)
        known = key in FIELDS or (group in PINS and rest in FIELDS) or deeper
        if not known and not key.startswith(_TRACKERS):
            complaints.append(f"{quoted(prefix + key)} is not a setting of this app.")
    return state.link

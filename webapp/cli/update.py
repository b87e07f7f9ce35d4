"""`conjugate-lab update`: its flags, and what they do."""

import argparse
import json
import re
import sys
from pathlib import Path

from conjugate import InputError, Sample
from conjugate.quantities import FUTURE
from plots.pages import PAGES

from ..data.column import Column
from ..export import report
from ..export.printout import as_text
from ..fields import write_number
from ..link.edits.scenario import named_after
from ..link.keys import BESIDE_THE_AXIS, KEYS, PINS, SECOND
from ..link.parsing import Problems, parse_state
from ..link.settling import settled
from ..link.state import State
from ..link.stories import tied_to_sliders
from ..link.sweeps import sweepable
from ..link.writing import write_address
from ..models import MIXTURES, MODELS, Model
from ..models.inputs import SAMPLE_SPREADS, SLIDERS
from ..models.notations import BY_KEY
from .comparing import add_comparing_flags, pins_in
from .data_flags import READING_FLAGS, add_reading_flags, flag, read_data
lazy from ..export.figures import FIGURE_TYPES, Wanted, figure_file

# With the n from which each is needed.
SUMMARY = {"n": 0, "ybar": 1} | dict.fromkeys(SAMPLE_SPREADS, 2)
NEEDS = {"upper": "threshold", "side": "threshold", "by": "data", "pages": "plot"}
ANOTHER_KEY = rf"(?:(?<=used with )|(?<=^needs ))(?:{'|'.join(KEYS)})$"


def add_flags(parser: argparse.ArgumentParser, model: Model) -> None:
    add = parser.add_argument
    add("--prior", metavar="reference", help="the reference prior, in place of --prior-…")
    usual = (*MIXTURES.get(model.name, model).sliders, "s")
    keys = [key for key in SLIDERS if (BY_KEY[key].of if key in BY_KEY else key) in usual]
    for key in keys:
        label = SLIDERS[key].label
        if key in BY_KEY:
            label += f", in place of {' and '.join(map(flag, BY_KEY[key].usual))}"
        add(flag(key), metavar="X", help=label)
    add("--values", metavar="Y,Y,…", help="the data themselves, in place of --n, --ybar and --s")
    add_reading_flags(parser)
    add_comparing_flags(parser, model, keys)
    add("--level", metavar="P", help="the intervals' probability (default 0.95)")
    add("--interval", metavar="equal-tailed|hdi", help="the interval in the plot and the link")
    add("--show", metavar="|".join(model.unknowns), help="the quantity for --plot and --threshold")
    add("--threshold", metavar="C", help="ask how likely it is that the quantity is above C")
    add("--side", metavar="above|below|exactly", help="where, in relation to C")
    add("--upper", metavar="C", help="ask about lying between the threshold and this")
    beside = BESIDE_THE_AXIS if "mu" in model.unknowns else FUTURE
    quantities = ", ".join((*model.unknowns, *beside))
    add("--about", metavar="QUANTITY", help=f"to ask about: {quantities}")
    add("--m", metavar="M", help="also give the mean of the next M observations")
    if "sigma" in model.known:
        add("--target-sd", metavar="SD", help="find the least n for this posterior sd")
    add("--json", action="store_true", help="print JSON at full precision")
    add("--plot", metavar="FILE", help="write the figure as .pdf, .png or .svg")
    add("--pages", action="store_true", help="build the figure up over three pages")
    add("--title", metavar="TEXT", help="of the figure")
    add("--variable", metavar="TEXT", help="what is measured (default: the column’s name)")
    add("--unit", metavar="TEXT", help="its unit")
    add("--story", metavar="TEXT", help="a few sentences, for the link")
    add("--size", choices=("paper", "slide"), default="paper", help="of the figure")
    add("--link", nargs="?", const="http://127.0.0.1:8000/", metavar="SITE", help="print the link")


def _summary_of(sample: Sample, prefix: str = "") -> dict[str, str]:
    numbers = {"n": sample.n, "ybar": sample.mean, "s": sample.sd or 0}
    return {
        prefix + key: write_number(SLIDERS[key].nearest(value)) for key, value in numbers.items()
    }


def _link_given(args: argparse.Namespace, column: Column | None) -> dict[str, str]:
    given = {key: text for key, text in vars(args).items() if text is not None}
    link = {key: text for key, text in given.items() if key.removeprefix(f"{SECOND}.") in KEYS}
    if "sweep" in link:
        link["sweep"] = link["sweep"].replace("-", "_")
    if column and column.groups:
        first, second, sample, _, _ = column.groups
        for key in (*SUMMARY, "se", "values"):
            if f"{SECOND}.{key}" in link:
                raise InputError(f"{SECOND}.{key}", "cannot be used with --by")
        link |= _summary_of(sample, f"{SECOND}.")
        link = {"group": first, f"{SECOND}.group": second} | link
    return link | pins_in(args, MODELS[args.model])


def _state_given(args: argparse.Namespace, column: Column | None) -> State:
    link = _link_given(args, column)
    has_data = args.data or link.keys() & {"n", "ybar", "se", "values"}
    if "target_sd" in link and not has_data:  # planning needs none
        link["n"] = "0"
    has_summary = link.keys() & {*SUMMARY, "se", "values"}
    from_file = _summary_of(column.sample) if column and not has_summary else {}
    problems: Problems = {}
    state = parse_state(link | from_file, problems)
    for name, problem in problems.items():
        prefix, _, key = name.partition(".")
        if prefix in PINS:
            raise InputError("pin", f"has a {key} that {problem}")
        raise InputError(name, re.sub(ANOTHER_KEY, lambda key: flag(key[0]), problem))
    state = settled(state)
    _check_inputs(args, link, state)
    _check_questions(args, link, state)
    return _with_tab_open(state)


def _check_inputs(args: argparse.Namespace, link: dict[str, str], state: State) -> None:
    """Unlike a link, a command has no defaults: a forgotten flag must not pass for a value."""
    raw = [flag(name) for name in ("data", "values") if getattr(args, name)]
    if len(raw) > 1:
        raise InputError("values", "cannot be used with --data")
    model, inputs = state.model, state.inputs
    if "se" in link and raw:
        raise InputError("se", f"cannot be used with {raw[0]}")
    wanted = inputs.keys_for(model.sliders)
    for name in dict.fromkeys((*wanted, *inputs.keys_for(("s",)))):
        if not inputs.uses(name):
            clash, needed = "--prior reference", False
        elif name in SUMMARY and raw:
            clash, needed = raw[0], False
        else:
            clash, needed = "", name in wanted and inputs.n >= SUMMARY.get(name, 0)
        if clash and name in link:
            raise InputError(name, f"cannot be used with {clash}")
        if needed and name not in link:
            raise InputError(name, f"is needed ({SLIDERS[name].label})")


def _check_questions(args: argparse.Namespace, link: dict[str, str], state: State) -> None:
    """A flag that would do nothing is refused."""
    for name, other in (dict.fromkeys(READING_FLAGS, "data") | NEEDS).items():
        if getattr(args, name, None) and not getattr(args, other):
            raise InputError(name, f"needs {flag(other)}")
    if state.about == "next_mean" and not args.m:
        raise InputError("m", "is needed: the number of new observations")
    if state.upper is not None and state.upper < state.event.high:
        raise InputError("upper", "must not be below --threshold")
    if state.inputs.reference and "mix_weight" in link:
        raise InputError("mix_weight", "cannot be used with --prior reference")
    if state.target_sd is not None and "mix_weight" in state.sliders:
        raise InputError("target_sd", "has no answer for a prior in two parts: the sd depends on ȳ")
    if state.sweep and state.sweep not in sweepable(state):
        names = ", ".join(sweepable(state)) or "it has none"
        raise InputError("sweep", f"must be one of the prior’s inputs: {names}")


def _with_tab_open(state: State) -> State:
    """The one that answers what was asked, for the link and the plot."""
    if state.sweep:
        is_asked = state.threshold is not None and state.relation != "exactly"
        return state._replace(panel="compare", compare="probability" if is_asked else "interval")
    if state.threshold is not None:
        return state._replace(panel="ask")
    if state.target_sd is not None:
        return state._replace(panel="predict")
    return state._replace(panel="compare") if state.second else state


def _write_plot(state: State, path: Path, args: argparse.Namespace) -> None:
    if (kind := path.suffix[1:].lower()) not in FIGURE_TYPES:
        raise InputError("plot", f"must end in .pdf, .png or .svg, not {path.name}")
    is_compared = bool(state.sweep) or (state.about == "difference" and not state.asking)
    plot = "pages" if args.pages else "panel" if is_compared else "main"
    wanted = Wanted(args.size, plot, title=state.title)
    files = {path: wanted}
    if args.pages and kind != "pdf":
        files = {
            path.with_stem(f"{path.stem}-{k}"): wanted._replace(page=k) for k in range(1, PAGES + 1)
        }
    for file, figure in files.items():
        try:
            file.write_bytes(figure_file(state, kind, figure, {}))
        except OSError as error:
            raise InputError("plot", f"{file}: {error.strerror}") from None


def run(args: argparse.Namespace) -> None:
    if not getattr(args, "by", None):
        _state_given(args, None)  # a wrong flag is named before a large file is read
    column, notes = read_data(args) if args.data else (None, [])
    state = _state_given(args, column)
    if column:
        state = state._replace(inputs=state.inputs.with_sample(column.sample), source="file")
        named = named_after(state, column.variable)
        state = state._replace(
            variable=state.variable or named.variable, unit=state.unit or named.unit
        )
    state = state._replace(story=tied_to_sliders("story", state.story, state))
    missing = report.missing_in(column)
    if args.plot:
        _write_plot(state, Path(args.plot), args)
    url = args.link and f"{args.link.partition('?')[0]}?{write_address(state)}"
    if args.json:
        result = report.as_json(state, missing, bool(args.m)) | ({"link": url} if url else {})
        print(json.dumps(result, indent=2))
    else:
        print(url or as_text(state, missing, bool(args.m)))
    for note in notes:
        print(note, file=sys.stderr)

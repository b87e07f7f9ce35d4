"""The flags for a second group, other people's priors, and a sweep."""

import argparse
from collections.abc import Iterable

from conjugate import InputError

from ..link.keys import INPUT_KEYS, PINS, SECOND, SECOND_SLIDERS
from ..link.parsing import link_in
from ..models import Model
from ..models.inputs import MIX, PRIOR_NAMES
from ..models.notations import BY_KEY
from .data_flags import BY, flag


def add_comparing_flags(parser: argparse.ArgumentParser, model: Model, keys: Iterable[str]) -> None:
    """`keys` are the model's inputs, in every notation."""
    add = parser.add_argument
    add("--name", metavar="TEXT", help="of whoever holds this prior")
    add("--pin", metavar="KEY=VALUE&…", action="append", help="another prior for the same data")
    add("--sweep", metavar="INPUT", help="give the answer over a range of this prior input")
    if "mu" not in model.unknowns:
        return
    about = "Any input, as --b-n, gives a second group. What it leaves out is as in the first."
    add = parser.add_argument_group("a second group", about).add_argument
    add("--by", metavar=BY, help="split --data into two groups; columns=A,B takes two columns")
    add("--group", metavar="TEXT", help="the first group’s name; --b-group is the second’s")
    for key in (f"{SECOND}.{name}" for name in ("group", "prior", "values", *keys)):
        is_listed = key in SECOND_SLIDERS and key.partition(".")[2] in ("n", "ybar", "s")
        add(
            flag(key),
            dest=key,
            metavar="X",
            help=SECOND_SLIDERS[key].label if is_listed else argparse.SUPPRESS,
        )


def pins_in(args: argparse.Namespace, model: Model) -> dict[str, str]:
    """As link keys. Each follows the data, and must state its whole prior."""
    if len(args.pin or ()) > len(PINS):
        raise InputError("pin", f"can be given at most {len(PINS)} times")
    link: dict[str, str] = {}
    for prefix, text in zip(PINS, args.pin or (), strict=False):
        given = {key.strip().replace("-", "_"): value for key, value in link_in(text).items()}
        for key in given.keys() - {"name", "prior", *PRIOR_NAMES}:
            whose = "the data are shared" if key in INPUT_KEYS else "it is not an input"
            raise InputError("pin", f"takes a name and a prior, not {key}: {whose}")
        if given.get("prior") != "reference" and (missing := _left_out(given, model)):
            raise InputError("pin", f"needs {' and '.join(missing)}")
        known = {key: getattr(args, key, None) for key in ("sigma", "sigma2", "se")}
        given |= {key: value for key, value in known.items() if value}  # a worth is in terms of σ
        link |= {f"{prefix}.{key}": value for key, value in (given | {"follow": "1"}).items()}
    return link


def _left_out(given: Iterable[str], model: Model) -> list[str]:
    """The prior's inputs that these keys do not give, in any notation."""
    stated = {name for key in given for name in (BY_KEY[key].usual if key in BY_KEY else [key])}
    wanted = [name for name in model.sliders if name in PRIOR_NAMES]
    if stated.intersection(MIX):
        wanted += MIX
    return [name for name in wanted if name not in stated]

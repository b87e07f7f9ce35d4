"""`conjugate-lab problems`: its flags, and what they do."""

import argparse
import secrets
from pathlib import Path

from conjugate import InputError

from ..link.address import open_address
from ..models import PRACTISABLE
from ..practice.topics import TOPICS
lazy from ..export.homework import ON_SCREEN, USUAL_TOPICS, homework, homework_file


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", nargs="?", choices=PRACTISABLE, help="for variants of our stories")
    add("--scenario", metavar="LINK", help="for variants of the scenario in this link")
    add("--count", metavar="N", default="30", help="how many variants (default 30)")
    add("--topics", metavar="A,B", help=f"of {', '.join(TOPICS)} (default: all but notation)")
    add("--secret", metavar="NUMBER", help="to get the same variants again (default: a new one)")
    add(
        "--output",
        metavar="FILE",
        required=True,
        help=".xml for Moodle; .html for sheets and a key",
    )


def run(args: argparse.Namespace) -> None:
    path = Path(args.output)
    files = {
        ".xml": {"quiz.xml": path},
        ".html": {"sheets.html": path, "key.html": path.parent / f"{path.stem}-key.html"},
    }.get(path.suffix.lower())
    if not files:
        raise InputError("output", f"must end in .xml or .html, not {path.name}")
    state, complaints = open_address((args.scenario or "").split("?", 1)[-1])
    if complaints:
        raise InputError("scenario", f"cannot be used: {' '.join(complaints)}")
    if not (args.scenario or args.model):
        raise InputError("scenario", f"or a model is needed: {', '.join(PRACTISABLE)}")
    if args.scenario and args.model not in (None, state.model.name):
        raise InputError("scenario", f"is of the {state.model.name} model, not {args.model}")
    wanted = {
        "about": ON_SCREEN if args.scenario else args.model,
        "count": args.count,
        "topics": args.topics or USUAL_TOPICS,
        # With a fixed default, any student could run this and read the key.
        "secret": args.secret or str(secrets.randbelow(10**10)),
    }
    work = homework(wanted, state)
    for kind, file in files.items():
        try:
            file.write_text(homework_file(kind, work), "utf-8")
        except OSError as error:
            raise InputError("output", f"{file}: {error.strerror}") from None
    names = " and ".join(map(str, files.values()))
    print(f"Wrote {names}. For the same variants again, add --secret {work.secret}.")

"""The `conjugate-lab` command. `update` and `--help` import neither Shiny nor plotnine."""

import argparse
import io
import re
import sys
from pathlib import Path
from typing import Any, NoReturn
lazy from importlib import metadata

from conjugate import InputError

from ..fields import Number
from ..models import MODELS
from . import problems, update
from .data_flags import flag
lazy from ..serving.launch import serve
lazy from ..standalone.site import write_site


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # argparse takes -1e5 for a flag

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"conjugate-lab: {' '.join(message.split())}\n")


def _parser() -> Parser:
    parser = Parser(
        prog="conjugate-lab",
        description="Conjugate normal updating. With no command: serve the app and open it.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="serve the app")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the room")
    serve.add_argument("--port", help="default: the first free one from 8000")
    serve.add_argument("--workers", default="1", help="server processes (default 1)")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    site = commands.add_parser("site", help="write the app so that it needs no server")
    site.add_argument(
        "target",
        nargs="?",
        default="site",
        metavar="FOLDER|FILE.html",
        help="a site for any host (default: site), or one file",
    )
    problems.add_flags(
        commands.add_parser("problems", help="write homework for Moodle, or to print")
    )
    updating = commands.add_parser("update", help="print a posterior")
    models = updating.add_subparsers(dest="model", required=True)
    for model in MODELS.values():
        update.add_flags(models.add_parser(model.name, help=model.summary), model)
    return parser


def _serve(args: argparse.Namespace) -> None:
    ports = Number("port", "", 0, 65535, whole=True)
    port = None if args.port is None else int(ports.read(args.port))
    workers = int(Number("workers", "", 1, 64, whole=True).read(args.workers))
    serve(args.host, port, workers, browser=not args.no_browser)


def _site(target: Path) -> None:
    size = write_site(target)
    print(f"Wrote {target} ({size / 1e6:.1f} MB). Put it on any web host or course page.")


def main(argv: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # on Windows a pipe would have no μ or σ
    parser = _parser()
    args = parser.parse_args(argv)
    try:
        if args.version:
            print(metadata.version("conjugate-lab"))
        elif args.command == "update":
            update.run(args)
        elif args.command == "problems":
            problems.run(args)
        elif args.command == "site":
            _site(Path(args.target))
        else:
            _serve(args if args.command else parser.parse_args(["serve"]))
    except InputError as error:
        named = "the site" if args.command == "site" else flag(error.argument)
        parser.error(f"{named} {error.problem}")

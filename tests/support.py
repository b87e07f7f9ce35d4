"""The page with no browser."""

import json
import re
import subprocess
import sys
from pathlib import Path

from plots.figure import Viewport
from webapp.export.texts import text_file
from webapp.link.address import open_address
from webapp.link.parsing import link_in
from webapp.link.settling import state_of
from webapp.page.figures import figure_of
from webapp.page.reply import reply_for
from webapp.page.request import PageRequest, read_request
from webapp.page.scene import Scene

INPUTS = Path(__file__).parent / "reading/inputs"
USE_DATA = re.compile(r"^Use these [\d,]* ?values$")


def link_of(query):
    return link_in(query) if isinstance(query, str) else query


def state(query):
    return state_of(link_of(query))


def scene(query):
    return Scene.of(state(query))


def answer(request):
    return reply_for(request, Scene.of(request.edited_state()))


def reply_to(query, **more):
    return answer(PageRequest(state(query), **more))


def plain(html):
    return re.sub("<[^>]+>", "", html)


def words(query, part):
    return plain(reply_to(query)["parts"][part])


def figure(query, plot="main", size=(63, 24)):
    return figure_of(scene(query), plot, Viewport(*size))


def marks(figure, kind, role=None):
    return [m for m in figure.marks if isinstance(m, kind) and role in (None, m.role)]


def script_rows(state, language, folder):
    """Runs the exported script, and gives the cells of each line under its heading."""
    (path := folder / f"script.{language}").write_text(text_file(state, language), "ascii")
    program = [sys.executable, "-I"] if language == "py" else ["Rscript"]
    done = subprocess.run([*program, path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return [line.split(",") for line in done.stdout.split()[1:]]


class Tab:
    """Does as the page's scripts do: all that it knows goes to Python and back as JSON."""

    def __init__(self, query="model=mean", file=None):
        opened, self.complaints = open_address(query)
        self.file = file and file.to_json()
        self.reply = json.loads(json.dumps(answer(PageRequest(opened)), allow_nan=False))

    def do(self, *edits, dragging=False):
        """An edit is its words, between spaces or in a tuple."""
        sent = {
            "state": self.reply["state"] | ({"kept": ""} if dragging else {}),
            "edits": [
                edit.split() if isinstance(edit, str) else [*map(str, edit)] for edit in edits
            ],
            "held": self.reply["held"],
            "dragging": dragging,
            "file": self.file,
        }
        reply = json.loads(json.dumps(answer(read_request(sent)), allow_nan=False))
        self.reply = reply | {"state": self.reply["state"] | reply["state"]}
        return self

    def grab(self, role, across, up, dragging=False):
        left, right, _, top = self.window
        return self.do(("grab", role, across, up, left, right - left, top), dragging=dragging)

    @property
    def window(self):
        return self.reply["held"]["main"][2]

    @property
    def link(self):
        return self.reply["state"]["link"] | link_in(self.reply["state"]["kept"])

    def values(self, *keys):
        return tuple(self.link.get(key) for key in keys)

    def words(self, part):
        return plain(self.reply["parts"][part])

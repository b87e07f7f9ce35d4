"""Runs inside Pyodide at build time: use every feature, then pack the modules that were loaded.

Compiled ahead and cut down like this, Python starts in a third of the time.
"""

import gzip
import importlib
import importlib.util
import json
import marshal
import sys
from pathlib import Path
from types import ModuleType

from ..data.reading import ENCODINGS
from ..link.examples import EXAMPLES
from ..page.panels import PANELS
from . import calls

# Loaded only for a workbook, a rare encoding, or an error.
SELDOM_LOADED = (
    *("python_calamine", "datetime", "_strptime", "traceback", "linecache"),
    *(f"encodings.{name}" for name in ("cp437", "utf_8_sig", "utf_16_le", "utf_16_be", "ascii")),
    *(f"encodings.{name}" for name in ENCODINGS),
    *("numpy._core._methods", "numpy._core._exceptions", "numpy._core._internal", "jinja2.debug"),
)
# Pyodide loads these as it starts, for an event loop and for installing packages. We use neither.
IN_PLACE_OF = {
    "asyncio": "get_event_loop = iscoroutine = InvalidStateError = CancelledError = None",
    "pyodide.webloop": "def _initialize_event_loop(): pass",
    "pyodide._package_loader": "import pathlib\n"
    "SITE_PACKAGES = DSO_DIR = pathlib.Path('/')\n"
    "def init_loaded_packages(): pass",
}


def _use_every_feature() -> None:
    queries = [f"example={name}&belief=1&interval=hdi" for name in EXAMPLES]
    queries += [f"model=both&source=simulated&step=5&pin1.n=2&panel={name}" for name in PANELS]
    queries += ["prior_variance=sqrt(4)&values=1,2&panel=ask&about=next_mean&threshold=0&upper=1"]
    queries += ["example=chickens&compare=interval&prior=conjugate", "mix_weight=0.5&panel=working"]
    for query in [*queries, "practice=both&check=1&solution=1&present=1"]:
        state = json.loads(calls.open_link(json.dumps({"query": query, "sizes": {}})))["state"]
        request = {"state": state, "edits": [["nudge", "n", "up"]]}
        _must_work(calls.view(json.dumps(request)))
        for kind in ("svg", "csv", "py", "R"):
            _must_work(calls.export(json.dumps({"request": request, "kind": kind})))
    for kind in ("quiz.xml", "key.html"):
        wanted = {"kind": kind, "about": "both", "count": "1", "secret": "1", "topics": "tail"}
        _must_work(calls.export(json.dumps({"request": request} | wanted)))
    _must_work(calls.qr(json.dumps("https://example.org/")))
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        _must_work(calls.read("{}", "größe;x\n1,5;a\n2,5;b\n".encode(encoding)))
    sheet = b"group,y\na,1.5\nb,2\na,4\nb,3.5\n\nmean,2.75\n"
    for content in (sheet, gzip.compress(sheet)):
        _must_work(calls.read(json.dumps({"where": ["group=a"], "encoding": ["cp1251"]}), content))
    _must_work(calls.read(json.dumps({"by": ["group"]}), sheet))


def _must_work(outcome: str) -> None:
    if "error" in json.loads(outcome):
        raise RuntimeError(outcome)


def _packed_file(module: ModuleType, sources: str) -> tuple[str, bytes] | None:
    spec = getattr(module, "__spec__", None)
    if not spec or not spec.has_location or not spec.origin or spec.name.startswith("asyncio."):
        return None
    inside = spec.origin.removeprefix(f"{sources}/").rpartition(".zip/")[2]
    if inside.endswith(".so"):
        return inside, Path(spec.origin).read_bytes()
    source = IN_PLACE_OF.get(spec.name) or spec.loader.get_source(spec.name) or ""
    code = compile(source, inside, "exec", optimize=2)
    return f"{inside}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def pack(sources: str) -> None:
    """Writes a line of JSON with each file's path and size, then the files end to end."""
    _use_every_feature()
    for name in SELDOM_LOADED:
        importlib.import_module(name)
    packed = (_packed_file(module, sources) for module in list(sys.modules.values()))
    files = dict(sorted(file for file in packed if file))
    templates = Path(sources, "webapp/templates")
    for template in [
        templates / "preview.html",
        templates / "homework.html",
        *sorted(templates.glob("*.txt")),
    ]:
        files[str(template.relative_to(sources))] = template.read_bytes()
    index = [(path, len(content)) for path, content in files.items()]
    whole = json.dumps(index).encode() + b"\n" + b"".join(files.values())
    Path(sources, "modules.bin").write_bytes(whole)

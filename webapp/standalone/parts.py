"""The three things that a browser downloads: the worker's script, Python, and our modules."""

import gzip
import json
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from conjugate import InputError

from .runtime import Runtime

SCRIPTS = Path(__file__).parent / "static"
OURS = ("conjugate", "plots", "webapp")
BORROWED = ("jinja2", "markupsafe", "segno", "charset_normalizer")
"""Each runs as plain Python, so the browser gets the very version that the server has."""


def make_parts(runtime: Runtime) -> dict[str, bytes]:
    """Compressed here, since not every host would do it."""
    parts = {
        "worker": _worker_script(runtime),
        "python": (runtime.pyodide / "pyodide.asm.wasm").read_bytes(),
        "modules": _modules(runtime),
    }
    with ThreadPoolExecutor() as threads:
        packed = threads.map(partial(gzip.compress, compresslevel=9, mtime=0), parts.values())
    return dict(zip(parts, packed, strict=True))


def _worker_script(runtime: Runtime) -> bytes:
    """One plain script, since a worker started from a file on disk can import nothing."""

    def without_export(name: str, export: str, returned: str) -> str:
        code, found, _ = (runtime.pyodide / name).read_text("utf-8").rpartition(export)
        assert found, f"{name} has changed its exports"
        code = code.replace("import.meta.url", '"https://nowhere.invalid/"')
        return f"await (async () => {{{code}\nreturn {returned};}})()"

    engine = without_export("pyodide.asm.mjs", "export default", "_createPyodideModule")
    loader_name = (runtime.pyodide / "pyodide.mjs").read_text("utf-8").rpartition("export{")[2]
    loader = without_export("pyodide.mjs", "export{", loader_name.partition(" as loadPyodide")[0])
    lock = json.loads((runtime.pyodide / "pyodide-lock.json").read_text("utf-8")) | {"packages": {}}
    return (
        f"'use strict'; const pyodideParts = async () => ({{ createPyodideModule: {engine},\n"
        f"loadPyodide: {loader},\nlockFileContents: {json.dumps(lock)} }});\n"
        + (SCRIPTS / "worker.js").read_text("utf-8")
    ).encode()


def _slim_numpy(numpy: Path) -> None:
    """Without what it would load at the start, and we never use."""
    (numpy / "random/__init__.py").write_text("from .mtrand import RandomState\n")
    for docstrings in numpy.glob("_core/_add_newdocs*.py"):
        docstrings.write_text("")
    for lapack in numpy.glob("linalg/_umath_linalg*.so"):
        lapack.unlink()
    (numpy / "linalg/_umath_linalg.py").write_text("")


def _modules(runtime: Runtime) -> bytes:
    """Only the browser's own Python can tell which modules it needs, and compile them."""
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch)
        shutil.copytree(runtime.wheels, sources, dirs_exist_ok=True)
        _slim_numpy(sources / "numpy")
        native = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
        for name in (*OURS, *BORROWED):
            spec = find_spec(name)
            assert spec and spec.origin  # noqa: PT018
            shutil.copytree(Path(spec.origin).parent, sources / name, ignore=native)
        command = [runtime.node, str(SCRIPTS / "compile.mjs"), str(runtime.pyodide), scratch]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise InputError("site", f"could not be compiled: {done.stderr[-2000:]}")
        return (sources / "modules.bin").read_bytes()

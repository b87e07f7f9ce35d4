"""Write the app as a folder for any web host, or as one HTML file."""

import base64
import hashlib
import json
import tempfile
from html import escape
from pathlib import Path
from typing import NamedTuple

from conjugate import InputError

from ..page.document import self_contained
from .licences import licences
from .parts import SCRIPTS, make_parts
from .runtime import fetch_runtime

PIECE = 3 * 2**16  # bytes: the page counts pieces to show its progress
KEEPER, PART_NAMES = "keeper.js", "conjugate-lab-*.bin"


class Build(NamedTuple):
    parts: dict[str, bytes]
    licences: str

    @classmethod
    def make(cls) -> Build:
        runtime = fetch_runtime()
        return cls(make_parts(runtime), licences(runtime))

    def as_folder(self) -> dict[str, bytes]:
        """In the order of writing, so that a page never names a part that is not there yet."""
        names = {
            name: PART_NAMES.replace("*", f"{name}-{_digest(content)}")
            for name, content in self.parts.items()
        }
        listing = {name: {"url": names[name], "size": len(self.parts[name])} for name in names}
        page = _page(listing, f' data-keeper="{KEEPER}"').encode()
        settings = f'const VERSION = "{_digest(page)}";\nconst FILES = {[*names.values()]};\n'
        return {
            **{names[name]: content for name, content in self.parts.items()},
            "licences.txt": self.licences.encode(),
            "index.html": page,
            KEEPER: settings.encode() + (SCRIPTS / KEEPER).read_bytes(),
        }

    def as_one_file(self) -> bytes:
        """The parts come last, so that the page is drawn while they arrive."""
        listing, tail = {}, []
        for name, content in self.parts.items():
            starts = range(0, len(content), PIECE)
            listing[name] = {"pieces": len(starts), "size": len(content)}
            for k, start in enumerate(starts):
                piece = base64.b64encode(content[start : start + PIECE]).decode()
                tail.append(f'<script type="text/plain" id="{name}-{k}">{piece}</script>\n')
        tail.append(f'<pre id="licences" hidden>{escape(self.licences, quote=False)}</pre>\n')
        return _page(listing).replace("</body>", "".join(tail) + "</body>").encode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def _page(listing: object, attributes: str = "") -> str:
    scripts = {name: (SCRIPTS / name).read_bytes() for name in ("transport.js", "python.js")}
    parts = f'<script type="application/json" id="parts"{attributes}>{json.dumps(listing)}</script>'
    start = '<script type="module" async>import "lab/python.js";</script>'
    return self_contained("", scripts, first=parts + start, serverless=True)


def write_site(target: Path) -> int:
    """Returns the bytes written. Nothing is touched until all of them are ready."""
    one_file = target.suffix.lower() in (".html", ".htm")
    if target.exists() and target.is_dir() == one_file:
        raise InputError(
            "site", f"cannot go to {target}, which is {'a folder' if one_file else 'not a folder'}"
        )
    if not one_file and (target / "index.html").exists() and not (target / KEEPER).exists():
        raise InputError("site", f"would replace another index.html in {target}: name a new folder")
    build = Build.make()
    files = {target.name: build.as_one_file()} if one_file else build.as_folder()
    try:
        _write_together(target.parent if one_file else target, files)
    except OSError as error:
        raise InputError("site", f"cannot be written to {target}: {error.strerror}") from None
    if not one_file:
        for outdated in {*target.glob(PART_NAMES)} - {target / name for name in files}:
            outdated.unlink()
    return sum(map(len, files.values()))


def _write_together(folder: Path, files: dict[str, bytes]) -> None:
    existing = next(place for place in (folder, *folder.resolve().parents) if place.exists())
    with tempfile.TemporaryDirectory(dir=existing) as scratch:
        for name, content in files.items():
            Path(scratch, name).write_bytes(content)
        folder.mkdir(parents=True, exist_ok=True)
        for name in files:
            Path(scratch, name).replace(folder / name)

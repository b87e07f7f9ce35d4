"""Scripts and styles: compressed once, and cached for good under a name that follows them."""

import base64
import gzip
import hashlib
import re
from pathlib import Path

import shiny
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from plots.svg import role_css

STATIC = Path(__file__).parent.parent / "static"
SHINY = Path(shiny.__file__).parent / "www" / "shared"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def _stylesheet() -> bytes:
    """One file, with the font inside it, so that the first paint waits for one request."""

    def inline(match: re.Match[str]) -> str:
        font = base64.b64encode((STATIC / match[1]).read_bytes()).decode()
        return f"url(data:font/woff2;base64,{font})"

    css = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("styles/*.css")))
    return (role_css() + re.sub(r"url\((fonts/[\w.-]+)\)", inline, css)).encode()


FILES = {
    **{path.name: path.read_bytes() for path in sorted(STATIC.iterdir()) if path.suffix in TYPES},
    "jquery.js": next(SHINY.glob("jquery/jquery-*.min.js")).read_bytes(),
    "shiny.js": (SHINY / "shiny.min.js").read_bytes(),
    "page.css": _stylesheet(),
}
FOLDER = "assets/" + hashlib.sha256(b"".join(FILES.values())).hexdigest()[:10]
_PACKED = {name: gzip.compress(content, 6) for name, content in FILES.items()}


def respond(request: Request, content: bytes, kind: str, packed: bytes = b"") -> Response:
    response_headers = {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        content = packed or gzip.compress(content, 4)
        response_headers["Content-Encoding"] = "gzip"
    return Response(content, headers=response_headers, media_type=kind)


async def asset(request: Request) -> Response:
    if (name := request.path_params["name"]) not in FILES:
        raise HTTPException(404)
    response = respond(request, FILES[name], TYPES[Path(name).suffix], _PACKED[name])
    current = FOLDER.endswith("/" + request.path_params["version"])
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if current else "no-store"
    return response

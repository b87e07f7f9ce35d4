"""Scripts and styles: compressed once, and cached for good under a name that follows them."""

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..page.static_files import STATIC_FILES

TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
FOLDER = "assets/" + hashlib.sha256(b"".join(STATIC_FILES.values())).hexdigest()[:10]
MOST_OF_SHINYS = 100


class Packed(NamedTuple):
    plain: bytes
    gzipped: bytes
    kind: str

    @classmethod
    def of(cls, name: str, content: bytes) -> Packed:
        return cls(content, gzip.compress(content, 6), TYPES[Path(name).suffix])

    def response(self, scope: Scope, for_good: bool = True) -> Response:
        headers = {
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "max-age=31536000, immutable" if for_good else "no-store",
        }
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            return Response(self.gzipped, 200, headers | {"Content-Encoding": "gzip"}, self.kind)
        return Response(self.plain, 200, headers, self.kind)


_OURS = {name: Packed.of(name, content) for name, content in STATIC_FILES.items()}


async def asset(request: Request) -> Response:
    name, version = request.path_params["name"], request.path_params["version"]
    if name not in _OURS:
        raise HTTPException(404)
    return _OURS[name].response(request.scope, for_good=f"assets/{version}" == FOLDER)


class ShinyAssets:
    """Shiny serves its own afresh and uncompressed. Their addresses hold their versions."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._packed: dict[str, Packed] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        if not self._packed:  # Shiny serves none until this process has made a page
            await self._fetch(scope, receive, scope.get("root_path", "") + "/")
        wanted = path not in self._packed and Path(path).suffix in TYPES
        if wanted and len(self._packed) < MOST_OF_SHINYS:
            content = await self._fetch(scope, receive, path)
            if content is not None and path not in self._packed:
                self._packed[path] = Packed.of(path, content)
        answer = self._packed[path].response(scope) if path in self._packed else self._app
        await answer(scope, receive, send)

    async def _fetch(self, scope: Scope, receive: Receive, path: str) -> bytes | None:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app({**scope, "path": path, "method": "GET", "headers": []}, receive, keep)
        start, *rest = messages
        return b"".join(message["body"] for message in rest) if start["status"] == 200 else None

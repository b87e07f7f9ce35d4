"""Compression under our own server. Other hosts do their own, and may need to read the page."""

from typing import Any

from isal import isal_zlib
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory


def with_packed_page(app: ASGIApp) -> ASGIApp:
    packing = GZipMiddleware(app, compresslevel=4)

    async def choose(scope: Scope, receive: Receive, send: Send) -> None:
        await (packing if scope.get("path") == "/" else app)(scope, receive, send)

    return choose


class _QuickDeflate(ServerPerMessageDeflateFactory):
    """With zlib, even at its lowest level, compressing pictures is a twelfth of the work."""

    def process_request_params(self, *arguments: Any) -> Any:
        response, extension = super().process_request_params(*arguments)
        window = -extension.local_max_window_bits
        extension.encoder = isal_zlib.compressobj(1, wbits=window, memLevel=1)  # type: ignore[assignment]
        return response, extension


class LightlyPacked(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.conn.available_extensions = [_QuickDeflate(client_max_window_bits=12)]

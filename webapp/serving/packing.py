"""Compress pictures lightly: at zlib's usual level that is a quarter of the server's work."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory


class LightlyPacked(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(
                server_max_window_bits=14,  # reaches back over the last picture, which is alike
                client_max_window_bits=12,
                compress_settings={"level": 1, "memLevel": 6},
            )
        ]

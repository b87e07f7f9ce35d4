"""Uploads and downloads. Each request carries all it needs, so any process can answer it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial
from urllib.parse import parse_qs

import anyio
import orjson
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from conjugate import InputError

from ..data.preview import preview
from ..data.reading import MAX_BYTES
from ..export.figures import FIGURE_TYPES, Wanted, figure_file
from ..export.homework import HOMEWORK_TYPES, homework_text
from ..export.qr import LONGEST_QR, qr_svg
from ..export.texts import TEXT_TYPES, text_file
from ..page.request import read_request
from ..wording import as_sentence
from .guard import LONGEST_MESSAGE
from .held_files import HeldFiles
from .origins import from_another_site
from .pool import Pool

MOST_BYTES_HELD = 32 * MAX_BYTES
UPLOAD_SECONDS = 300


class Routes:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._bytes_held = 0
        self._files = HeldFiles()

    @contextlib.asynccontextmanager
    async def _body(self, request: Request, most: int, too_long: str) -> AsyncIterator[bytes]:
        if from_another_site(request.scope):
            raise HTTPException(403, "Requests from other sites’ pages are refused.")
        if int(request.headers.get("content-length", 0)) > most:
            raise HTTPException(413, too_long)
        chunks, size = [], 0
        try:
            with anyio.move_on_after(UPLOAD_SECONDS) as waiting:
                async for chunk in request.stream():
                    chunks.append(chunk)
                    size += len(chunk)
                    self._bytes_held += len(chunk)
                    if size > most:
                        raise HTTPException(413, too_long)
                    if self._bytes_held > MOST_BYTES_HELD:
                        raise HTTPException(503, "The server is busy. Try again in a moment.")
            if waiting.cancelled_caught:
                raise HTTPException(408, "The upload took too long.")
            chunks = [b"".join(chunks)]
            yield chunks[0]
        except ClientDisconnect:
            raise HTTPException(400, "The upload was cut short.") from None
        except InputError as error:
            raise HTTPException(400, as_sentence(error)) from None
        finally:
            self._bytes_held -= size

    async def _run[Result](self, request: Request, job: Callable[[], Result]) -> Result:
        """A job whose client has gone gives up its place in the queue, or its worker."""
        work = asyncio.create_task(self._pool.run(job))
        gone = asyncio.ensure_future(request.receive())  # after the body, only that news can come
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return work.result()
        finally:
            work.cancel()
            gone.cancel()

    async def read(self, request: Request) -> Response:
        too_long = f"The file is larger than {MAX_BYTES // 2**20} MB."
        async with self._body(request, MAX_BYTES, too_long) as content:
            # In headers, since proxies log addresses, and these can quote the file.
            choices = parse_qs(request.headers.get("reading-choices", ""))
            ticket = request.headers.get("reading-ticket")
            if (file := self._files.get(ticket) if ticket else content) is None:
                raise HTTPException(410, "The server no longer has that file.")
            shown = await self._run(request, partial(preview, file, choices))
            return JSONResponse(shown | {"ticket": ticket or self._files.hold(file)})

    async def forget(self, request: Request) -> Response:
        async with self._body(request, 100, "That is not a ticket.") as ticket:
            self._files.forget(ticket.decode("ascii", "ignore"))
            return Response()

    async def export(self, request: Request) -> Response:
        async with self._body(request, LONGEST_MESSAGE, "The request is too long.") as body:
            query = request.query_params
            kind, figure = query.get("kind", ""), Wanted.read(query)
            if kind not in FIGURE_TYPES | TEXT_TYPES | HOMEWORK_TYPES:
                raise InputError("export", "is of a kind that we do not make")
            try:
                wanted = read_request(orjson.loads(body))
            except orjson.JSONDecodeError:
                raise InputError("request", "is not JSON") from None
            state, headers = wanted.edited_state(), {"Content-Disposition": "attachment"}
            if kind in HOMEWORK_TYPES:
                text = await self._run(request, partial(homework_text, kind, dict(query), state))
                return Response(text, 200, headers, HOMEWORK_TYPES[kind])
            if kind in TEXT_TYPES:
                return Response(text_file(state, kind), 200, headers, TEXT_TYPES[kind])
            content = await self._run(
                request, partial(figure_file, state, kind, figure, wanted.held)
            )
            return Response(content, 200, headers, FIGURE_TYPES[kind])

    async def qr(self, request: Request) -> Response:
        async with self._body(request, LONGEST_QR, "The link is too long for a QR code.") as url:
            svg = await self._run(request, partial(qr_svg, url.decode("ascii", "ignore")))
            return Response(svg, media_type=FIGURE_TYPES["svg"])

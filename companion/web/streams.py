"""Server-sent events. Each browser is sent only the newest value, so a slow one holds nothing up."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from companion.web.listener import note_progress

HEARTBEAT_SECONDS = 5.0


class Streams:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: set[asyncio.Event] = set()
        self._encoded: tuple[object, bytes] = (None, b"")

    def announce(self) -> None:
        """Something may have changed. Safe from any thread."""
        if self._waiting:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._wake)

    async def serve(
        self,
        request: web.Request,
        newest: Callable[[], object],
        look_every: float = HEARTBEAT_SECONDS,
        rest: float = 0,
    ) -> web.StreamResponse:
        """Until `newest` gives None. `rest` is the least time between two events."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        news = asyncio.Event()
        self._waiting.add(news)
        sent, sent_at = None, 0.0
        try:
            while (value := newest()) is not None:
                if value != sent or self._loop.time() >= sent_at + HEARTBEAT_SECONDS:
                    await response.write(self._event(value))
                    note_progress(request)
                    sent, sent_at = value, self._loop.time()
                    await asyncio.sleep(rest)
                timer = self._loop.call_later(look_every, news.set)
                await news.wait()
                timer.cancel()
                news.clear()
        except ConnectionError:
            pass  # the browser has gone
        finally:
            self._waiting.discard(news)
        return response

    def _wake(self) -> None:
        for news in self._waiting:
            news.set()

    def _event(self, value: object) -> bytes:
        """A class of browsers all want the same view, so it is encoded once."""
        if self._encoded[0] is not value:
            self._encoded = (value, f"data: {json.dumps(value)}\n\n".encode())
        return self._encoded[1]

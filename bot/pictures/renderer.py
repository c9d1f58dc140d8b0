"""Draws pictures away from the event loop, and keeps the latest."""

import asyncio
import logging
import zlib
from concurrent.futures import ThreadPoolExecutor

import msgspec
from cachetools import LRUCache

from bot.chat import Attachment
from bot.monitoring import metrics
from bot.pictures.drawing import draw
from bot.pictures.single import draw_face
from games.presentation import Face

_KEPT = 1024  # a hand's picture goes with every edit of its message

log = logging.getLogger(__name__)


class Renderer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "pictures")  # a font serves one thread at a time
        self._drawn: LRUCache[bytes, Attachment] = LRUCache(_KEPT)
        self._is_closed = False

    async def picture(self, spec: bytes) -> Attachment | None:
        """None if it cannot be drawn. The text says all that it would show."""
        picture = self._drawn.get(spec)
        if picture is None and not self._is_closed:
            picture = await asyncio.get_running_loop().run_in_executor(self._thread, _render, spec)
            if picture:
                self._drawn[spec] = picture
        return picture

    async def face(self, face: Face) -> bytes:
        """One card, for the table page."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, draw_face, face)

    async def close(self) -> None:
        """Finishes the pictures that were asked for, and draws no more."""
        self._is_closed = True
        await asyncio.to_thread(self._thread.shutdown)


def _render(spec: bytes) -> Attachment | None:
    try:
        content = draw(msgspec.json.decode(spec))
    except Exception as error:
        metrics.ERRORS.labels("picture").inc()
        # Only its type is logged: its message might name a card.
        log.error("a picture could not be drawn", extra={"reason": type(error).__name__})
        return None
    return Attachment(f"cards-{zlib.crc32(content):08x}.png", content)

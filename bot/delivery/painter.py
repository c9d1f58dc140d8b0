"""Draws pictures beside the event loop, and keeps the latest."""

import asyncio
import logging
import zlib
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

import msgspec

from bot.chat import Attachment

_KEPT = 1024  # a hand's picture goes with every edit of its message

log = logging.getLogger(__name__)


class Painter:
    def __init__(self) -> None:
        # More threads would only take the interpreter's lock from the event loop.
        self._thread = ThreadPoolExecutor(1, "painter")
        self._drawn: OrderedDict[bytes, Attachment] = OrderedDict()

    async def picture(self, spec: bytes) -> Attachment | None:
        """None if it cannot be drawn. The text says all that it would show."""
        picture = self._drawn.pop(spec, None) or await self._paint(spec)
        if picture:
            self._drawn[spec] = picture
            if len(self._drawn) > _KEPT:
                self._drawn.popitem(last=False)
        return picture

    async def _paint(self, spec: bytes) -> Attachment | None:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, _draw, spec)
        except Exception as error:
            log.error("a picture could not be drawn", extra={"error": type(error)})
            return None


def _draw(spec: bytes) -> Attachment:
    from bot.pictures.drawing import draw

    content = draw(msgspec.json.decode(spec))
    return Attachment(f"cards-{zlib.crc32(content):08x}.png", content)

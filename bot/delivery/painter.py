"""Draws pictures beside the event loop, and keeps the latest."""

import asyncio
import json
import logging
import zlib
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

from bot.chat import Attachment
from bot.pictures.specs import PictureSpec

_KEPT = 1024  # a hand's picture goes with every edit of its message

log = logging.getLogger(__name__)


class Painter:
    def __init__(self) -> None:
        # More threads would only take the interpreter's lock from the event loop.
        self._thread = ThreadPoolExecutor(1, "painter")
        self._drawn: OrderedDict[str, Attachment] = OrderedDict()

    async def picture(self, spec: PictureSpec) -> Attachment | None:
        """None if it cannot be drawn. The text says all that it would show."""
        key = json.dumps(spec)
        picture = self._drawn.pop(key, None) or await self._paint(key)
        if picture:
            self._drawn[key] = picture
            if len(self._drawn) > _KEPT:
                self._drawn.popitem(last=False)
        return picture

    async def _paint(self, key: str) -> Attachment | None:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, _draw, key)
        except Exception as error:
            log.error("a picture could not be drawn", extra={"error": type(error)})
            return None


def _draw(key: str) -> Attachment:
    from bot.pictures.drawing import draw

    content = draw(json.loads(key))
    return Attachment(f"cards-{zlib.crc32(content):08x}.png", content)

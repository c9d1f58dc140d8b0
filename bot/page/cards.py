"""The pictures of cards. They travel with the frames, so that no address names a card."""

import base64
from collections.abc import Mapping

from cachetools import LRUCache

from bot.page.protocol import Faces
from bot.page.reader import Reader
from bot.pictures.renderer import Renderer
from bot.strings import _
from games.presentation import Face
from games.text import Text, join

_SPOKEN: dict[str, Text] = {
    "★": _("red joker"),
    "☆": _("black joker"),
    "general": _("general"),
    "family": _("general's family"),
    "wild": _("wild"),
}


class Cards:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._images: LRUCache[str, str] = LRUCache(2000)

    async def frame(self, faces: Mapping[str, Face], language: str) -> Faces:
        reader, frame = Reader(language), Faces({}, {})
        for name, face in faces.items():
            if (image := self._images.get(name)) is None:
                image = self._images[name] = as_address(await self._renderer.face(face), "webp")
            frame.images[name], frame.labels[name] = image, reader.words(_spoken(face))
        return frame


def as_address(image: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def _spoken(face: Face) -> Text:
    if face.shape == "back":
        return _("a card, face down")
    name = _SPOKEN.get(face.name) or f"{face.corner} {face.name}".strip()
    return join([name, _SPOKEN[face.mark]], _(", ")) if face.mark else name

"""A message in its reader's language, as the outbox stores it."""

import msgspec

from bot.chat import Button
from games.text import Span

NO_PICTURE = msgspec.Raw()


class Letter(msgspec.Struct, omit_defaults=True):
    spans: tuple[Span, ...]
    buttons: tuple[tuple[Button, ...], ...]
    silent: bool
    file: tuple[str, str] | None = None  # its name and text
    picture: msgspec.Raw = NO_PICTURE  # a `PictureSpec`, left unread unless it must be drawn

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def load(stored: str) -> "Letter":
        return _DECODER.decode(stored)


_DECODER = msgspec.json.Decoder(Letter)

"""What a message says, in its reader's language. The outbox stores it as JSON."""

import msgspec

from bot.chat import Button
from games.text import Span, Tag

NO_PICTURE = msgspec.Raw()


class Content(msgspec.Struct, omit_defaults=True):
    spans: tuple[Span, ...]
    buttons: tuple[tuple[Button, ...], ...]
    silent: bool
    file: tuple[str, str] | None = None  # its name and text
    picture: msgspec.Raw = NO_PICTURE  # a `PictureSpec`, left unread unless it must be drawn
    hidden: str = ""  # the handle of the hidden message that is to show it
    is_probe: bool = False  # its chat is taken for closed, so its arrival is news
    tags: dict[int, Tag] = {}  # by number, the lines that may be left out

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def load(stored: str) -> "Content":
        return msgspec.json.decode(stored, type=Content)

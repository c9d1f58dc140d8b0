"""A neutral message as the arguments of discord.py's methods for answering."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from adapters.discord.markup import markdown, mentioned
from bot.chat import Button, Message

_LABEL_LIMIT = 80
_ROW, _BUTTON = 1, 2
_PRIMARY, _SECONDARY, _LINK = 1, 2, 5


def for_sending(message: Message) -> dict[str, Any]:
    arguments = _text(message) | {"silent": message.silent}
    if message.buttons:
        arguments["view"] = _Buttons(message)
    if message.attachment:
        arguments["files"] = _files(message)
    return arguments


def for_editing(message: Message) -> dict[str, Any]:
    """Every part is named, because an edit keeps whatever it leaves out."""
    view = _Buttons(message) if message.buttons else None
    return _text(message) | {"view": view, "attachments": _files(message)}


def _text(message: Message) -> dict[str, Any]:
    users = [discord.Object(user) for user in mentioned(message.spans)]
    pings = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
    return {"content": markdown(message.spans), "allowed_mentions": pings}


def _files(message: Message) -> list[discord.File]:
    if not message.attachment:
        return []
    return [discord.File(BytesIO(message.attachment.content), message.attachment.name)]


class _Buttons(discord.ui.View):
    """Writes its own JSON: the library's button objects cost a quarter of a whole send."""

    def __init__(self, message: Message) -> None:
        super().__init__(timeout=None)
        self._rows = message.buttons
        self.stop()  # or the library keeps it for ever; presses are routed by their data instead

    def to_components(self) -> list[dict[str, Any]]:
        return components(self._rows)


def components(rows: Sequence[Sequence[Button]]) -> list[dict[str, Any]]:
    return [{"type": _ROW, "components": list(map(_button, row))} for row in rows]


def _button(button: Button) -> dict[str, Any]:
    label = button.label
    if len(label) > _LABEL_LIMIT:
        label = label[: _LABEL_LIMIT - 1] + "…"
    if button.url:
        return {"type": _BUTTON, "style": _LINK, "label": label, "url": button.url}
    style = _PRIMARY if button.primary else _SECONDARY
    return {"type": _BUTTON, "style": style, "label": label, "custom_id": button.data}

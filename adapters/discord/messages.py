"""A neutral message as the arguments of discord.py's methods."""

from io import BytesIO
from typing import Any

import discord

from adapters.discord.markup import markdown, mentioned
from bot.chat import Button, Message

_LABEL_LIMIT = 80


def for_sending(message: Message) -> dict[str, Any]:
    arguments = _text(message) | {"silent": message.silent}
    if message.buttons:
        arguments["view"] = _view(message)
    if message.attachment:
        arguments["files"] = _files(message)
    return arguments


def for_editing(message: Message) -> dict[str, Any]:
    """Every part is named, because an edit keeps whatever it leaves out."""
    view = _view(message) if message.buttons else None
    return _text(message) | {"view": view, "attachments": _files(message)}


def _text(message: Message) -> dict[str, Any]:
    users = [discord.Object(user) for user in mentioned(message.spans)]
    pings = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
    return {"content": markdown(message.spans), "allowed_mentions": pings}


def _files(message: Message) -> list[discord.File]:
    if not message.attachment:
        return []
    name, content, description = message.attachment
    return [discord.File(BytesIO(content), name, description=description or None)]


def _view(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(message.buttons):
        for button in buttons:
            view.add_item(_button(button, row))
    view.stop()  # or the library keeps it for ever; presses are routed by their data instead
    return view


def _button(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    label = button.label
    if len(label) > _LABEL_LIMIT:
        label = label[: _LABEL_LIMIT - 1] + "…"
    if button.url:
        return discord.ui.Button(label=label, url=button.url, row=row)
    style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
    return discord.ui.Button(label=label, custom_id=button.data, style=style, row=row)

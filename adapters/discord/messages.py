"""A neutral message as the arguments of discord.py's methods."""

from io import BytesIO
from typing import Any

import discord

from adapters.discord.markup import markdown, mentioned
from bot.chat import Button, Message

_LABEL_LIMIT = 80
_MOST_ROWS = 5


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
    rows: list[list[discord.ui.Item[discord.ui.View]]] = []
    spare_rows = _MOST_ROWS - len(message.buttons)
    for buttons in message.buttons:
        listed = [button for button in buttons if button.shortcuts][:spare_rows]
        spare_rows -= len(listed)
        rows.append([_button(button) for button in buttons if button not in listed])
        rows += [[_select(button)] for button in listed]
    for number, items in enumerate(filter(None, rows)):
        for item in items:
            item.row = number
            view.add_item(item)
    view.stop()  # or the library keeps it for ever; presses are routed by their data instead
    return view


def _select(button: Button) -> discord.ui.Select[discord.ui.View]:
    """The button itself comes last, for whatever its shortcuts lack."""
    entries = [*button.shortcuts, (button.label, button.data)]
    options = [discord.SelectOption(label=_short(label), value=data) for label, data in entries]
    label = _short(button.label)
    return discord.ui.Select(custom_id=button.data, placeholder=label, options=options)


def _short(label: str) -> str:
    return label if len(label) <= _LABEL_LIMIT else label[: _LABEL_LIMIT - 1] + "…"


def _button(button: Button) -> discord.ui.Button[discord.ui.View]:
    label = _short(button.label)
    if button.url:
        return discord.ui.Button(label=label, url=button.url)
    style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
    return discord.ui.Button(label=label, custom_id=button.data, style=style)

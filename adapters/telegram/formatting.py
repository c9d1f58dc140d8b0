"""A neutral message as Telegram's entities and keyboard. No parse mode is ever used."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    MessageEntity,
    User,
    WebAppInfo,
)

from bot.chat import Button, Message, Place
from bot.commands.catalogue import COMMANDS
from games.text import Span

MAX_ENTITIES = 100  # Telegram ignores the rest
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

# An app that knows these shows them in its reader's own zone. An older one shows the span's text.
_TIME_FORMATS = {"time": "wdt", "countdown": "r"}
_SUPERGROUPS_FROM = -(10**12)  # their ids go down from here
_OWN_COMMANDS = frozenset(f"/{command.name}" for command in COMMANDS)

# Telegram makes these live by itself wherever they stand, except inside code.
_LIVE = re.compile(
    r"""
      [a-z]{2,8}://\S+                                  # a link with a scheme
    | (?<![\w-]) [\w-]+ (?:\.[\w-]+)* \.[^\W\d_]{2,} (?:/[!-~]*)?    # a domain
    | \b \d{1,3} (?:\.\d{1,3}){3} \b                    # an IP address
    | @\w{2,}                                           # a mention
    | (?<![a-z0-9_]) /[a-z0-9_]+                        # a command
    | \#\d*[^\W\d]\w*                                   # a hashtag
    | \$[a-z]{3,8}                                      # a cashtag
    | \+\d[\d -]{7,}\d                                  # a phone number
    """,
    re.VERBOSE | re.IGNORECASE,
)


def entities(spans: Sequence[Span]) -> list[MessageEntity]:
    """Only spans that are links, and our commands written as code, can be tapped."""
    found: list[MessageEntity] = []
    offset = 0
    for span in spans:
        for text, kind in _pieces(span):
            size = length(text)
            if kind and text.strip():
                found.append(MessageEntity(kind, offset, size, **_details(span)))
            offset += size
    if len(found) > MAX_ENTITIES:
        # Bold is given up first: the other kinds keep names from going live.
        found.sort(key=lambda entity: entity.type == "bold")
        found = sorted(found[:MAX_ENTITIES], key=lambda entity: entity.offset)
    return found


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def link_to(group: Place, message: str) -> str:
    """It works for a supergroup's members. A basic group has no links."""
    number = _SUPERGROUPS_FROM - int(group.chat)
    path = "/".join(filter(None, (str(number), group.thread, message or "1")))
    return f"https://t.me/c/{path}" if number > 0 else ""


def keyboard(message: Message, place: Place, me: User) -> InlineKeyboardMarkup | None:
    rows = [[_button(button, place, me) for button in row] for row in message.buttons]
    return InlineKeyboardMarkup(rows) if rows else None


def _button(button: Button, place: Place, me: User) -> InlineKeyboardButton:
    style = "primary" if button.primary else None
    # A Mini App needs HTTPS. A group can open only the bot's main one, and only by a link.
    if button.app and button.app.url.startswith("https://"):
        if place.private:
            return InlineKeyboardButton(
                button.label, web_app=WebAppInfo(button.app.url), style=style
            )
        if me.has_main_web_app:
            link = f"https://t.me/{me.username}?startapp={button.app.start}"
            return InlineKeyboardButton(button.label, url=link, style=style)
    if button.url:
        return InlineKeyboardButton(button.label, url=button.url, style=style)
    return InlineKeyboardButton(button.label, callback_data=button.data, style=style)


def _pieces(span: Span) -> Iterator[tuple[str, str | None]]:
    if span.style == "code":
        yield span.text, None if span.text in _OWN_COMMANDS else "code"
        return
    if span.style == "link":
        yield span.text, "url"
        return
    if _mentioned(span):
        yield span.text, "text_mention"
        return
    if span.style in _TIME_FORMATS:
        yield span.text, "date_time"
        return
    kind = "bold" if span.style == "bold" else None
    position = 0
    for live in _LIVE.finditer(span.text):
        yield span.text[position : live.start()], kind
        yield live[0], "code"
        position = live.end()
    yield span.text[position:], kind


def _details(span: Span) -> dict[str, Any]:
    if span.style in _TIME_FORMATS:
        on = datetime.fromtimestamp(int(span.ref), UTC)
        return {"unix_time": on, "date_time_format": _TIME_FORMATS[span.style]}
    return {"user": _mentioned(span)}


def _mentioned(span: Span) -> User | None:
    platform, _, user = span.ref.partition(":")
    if span.style == "mention" and platform == "telegram" and user.isdecimal():
        return User(int(user), span.text, is_bot=False)
    return None

"""A message before it has a reader, and the letter that it becomes for one."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from bot.chat import Button
from bot.messages.letter import Letter
from bot.messages.times import local_time
from bot.pictures.specs import PictureSpec, cards_spec
from bot.store.chats import Chat
from bot.strings import _
from games.presentation import Row
from games.text import Span, Text, join, plain, render


class Key(NamedTuple):
    """A button whose label is not yet translated."""

    label: Text
    data: str = ""
    url: str = ""
    primary: bool = False


class Draft(NamedTuple):
    lines: Sequence[Text]
    keys: Sequence[Sequence[Key]] = ()
    picture: Sequence[Row] = ()
    chart: PictureSpec | None = None
    file: tuple[str, str] | None = None  # its name and text
    silent: bool = False


def bold(text: Text) -> Text:
    return _("**{text}**", text=text)


def dotted(*parts: Text) -> Text:
    return join([part for part in parts if part != ""], " · ")


def in_rows(keys: Sequence[Key], width: int) -> list[Sequence[Key]]:
    return [keys[start : start + width] for start in range(0, len(keys), width)]


def compose(draft: Draft, reader: Chat) -> Letter:
    language, zone = reader.preferences.language, reader.preferences.zone
    spans = [
        Span(local_time(float(span.ref), zone, language), "time", span.ref)
        if span.style == "time"
        else span
        for span in render(join(draft.lines, "\n"), language)
    ]
    rows = [
        tuple([Button(plain(key.label, language), *key[1:]) for key in row]) for row in draft.keys
    ]
    letter = Letter(tuple(spans), tuple(filter(None, rows)), draft.silent, draft.file)
    if not draft.file and reader.preferences.pictures and (draft.picture or draft.chart):
        spec = draft.chart or cards_spec(draft.picture, language)
        letter.picture = msgspec.Raw(msgspec.json.encode(spec))
    return letter


def write_letter(draft: Draft, reader: Chat) -> str:
    return compose(draft, reader).dump()

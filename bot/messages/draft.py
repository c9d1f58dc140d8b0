"""A message before it has a reader: untranslated, and with times in no zone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from bot.chat import App, Button
from bot.messages.actions import Action
from bot.messages.content import NO_PICTURE, Content
from bot.messages.times import local_time
from bot.pictures.specs import PictureSpec, Standings, cards_spec, standings_spec
from bot.strings import _
from bot.tables.profiles import Chat
from games.presentation import Row
from games.text import Span, Tag, Tagged, Text, join, plain, render


class DraftButton(NamedTuple):
    label: Text
    action: Action | None = None  # a link has a `url` instead
    url: str = ""
    primary: bool = False
    shortcuts: Sequence["DraftButton"] = ()
    app: App | None = None

    def translate(self, language: str, audience: str) -> Button:
        data = self.action.data if self.action else ""
        shortcuts = [each.translate(language, audience)[:2] for each in self.shortcuts]
        label = plain(self.label, language, audience)
        return Button(label, data, self.url, self.primary, tuple(shortcuts), self.app)


class Draft(NamedTuple):
    lines: Sequence[Text]
    buttons: Sequence[Sequence[DraftButton]] = ()
    picture: Sequence[Row] = ()
    chart: PictureSpec | Standings | None = None
    file: tuple[str, str] | None = None  # its name and text
    silent: bool = False
    hidden: str = ""
    is_probe: bool = False  # it is tried although its chat is taken for closed

    def for_reader(self, reader: Chat, shown_in: Chat | None = None) -> Content:
        """`shown_in` is the group in which a person reads it, and whose names it then has."""
        audience, language = (shown_in or reader).audience, reader.preferences.language
        spans = tuple(
            Span(local_time(float(span.ref), reader.preferences), "time", span.ref)
            if span.style == "time"
            else span
            for span in render(join(unabridged(self.lines), "\n"), language, audience)
        )
        rows = tuple(
            tuple(b.translate(language, audience) for b in row) for row in self.buttons if row
        )
        content = Content(
            spans, rows, self.silent, self.file, NO_PICTURE, self.hidden, self.is_probe
        )
        content.tags = self._tags(spans)
        if not self.file and reader.preferences.pictures and (self.picture or self.chart):
            content.picture = msgspec.Raw(msgspec.json.encode(self._spec(language, audience)))
        return content

    def _tags(self, spans: Sequence[Span]) -> dict[int, Tag]:
        """None if a game has broken a line of its own, as the numbers would then be wrong."""
        tags = {n: line.tag for n, line in enumerate(self.lines) if type(line) is Tagged}
        breaks = sum([span.text.count("\n") for span in spans]) if tags else 0
        return tags if breaks == len(self.lines) - 1 else {}

    def _spec(self, language: str, audience: str) -> PictureSpec:
        if isinstance(self.chart, Standings):
            return standings_spec(self.chart, language, audience)
        return self.chart or cards_spec(self.picture, language, audience)


def tagged(lines: Iterable[Text], tag: Tag) -> list[Text]:
    """A line that has a tag already keeps it."""
    return [line if type(line) is Tagged else Tagged(line, tag) for line in lines]


def unabridged(lines: Iterable[Text]) -> list[Text]:
    return [line.text if type(line) is Tagged else line for line in lines]


def has_tag(line: Text, tag: Tag) -> bool:
    return type(line) is Tagged and line.tag == tag


def bold(text: Text) -> Text:
    return _("**{text}**", text=text)


def dotted(*parts: Text) -> Text:
    return join([part for part in parts if part != ""], " · ")

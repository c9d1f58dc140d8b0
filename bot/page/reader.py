"""Puts words, cards and buttons into the page's forms, in one viewer's language."""

from collections.abc import Iterable, Sequence

from bot.messages.draft import DraftButton, has_tag
from bot.page import protocol
from bot.page.protocol import Card, Control, Line, Panel
from bot.pictures.specs import as_read
from games.presentation import Face, Group, Row, Sheet
from games.text import Span, Text, plain, render

BACK = "back"


class Reader:
    def __init__(self, language: str, audience: str = "") -> None:
        self.language, self._audience = language, audience
        self.faces: dict[str, Face] = {BACK: Face("back")}  # all that it has named

    def words(self, text: Text) -> str:
        return plain(text, self.language, self._audience)

    def line(self, text: Text) -> Line:
        """A mention becomes a name, as it holds an account's id."""
        spans = render(text, self.language, self._audience)
        return [Span(span.text) if span.style == "mention" else span for span in spans]

    def lines(self, texts: Iterable[Text]) -> list[Line]:
        return [line for line in map(self.line, texts) if line]

    def card(self, face: Face) -> Card:
        if face.shape == "back":
            return Card(BACK)
        read = as_read(face, self.language)
        name = "|".join(read[:4])
        self.faces[name] = read
        return Card(name, face.raised)

    def groups(self, groups: Iterable[Group]) -> list[protocol.Group]:
        return [
            protocol.Group(list(map(self.card, group.faces)), self.words(group.caption))
            for group in groups
        ]

    def rows(self, rows: Iterable[Row]) -> list[protocol.Row]:
        return [protocol.Row(self.groups(row.groups), self.words(row.label)) for row in rows]

    def control(self, button: DraftButton) -> Control:
        data = button.action.data if button.action else ""
        return Control(self.words(button.label), data, button.url, button.primary)

    def controls(self, rows: Iterable[Sequence[DraftButton]]) -> list[list[Control]]:
        return [list(map(self.control, row)) for row in rows if row]

    def panel(self, sheet: Sheet, buttons: Iterable[Sequence[DraftButton]] = ()) -> Panel:
        lines = [line for line in sheet.lines if not (sheet.picture and has_tag(line, "pictured"))]
        return Panel(self.lines(lines), self.rows(sheet.picture), self.controls(buttons))

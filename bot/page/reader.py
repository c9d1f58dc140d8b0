"""Puts words, cards and buttons into the page's forms, in one viewer's language."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.messages.draft import DraftButton
from bot.page import protocol
from bot.page.protocol import Card, Control, Line, Panel
from bot.pictures.specs import as_read
from games.presentation import Face, Group, Row, Sheet
from games.text import Span, Tagged, Text, plain, render

BACK, _BACK_FACE = "back", Face("back")


class Reader:
    def __init__(self, language: str, audience: str = "") -> None:
        self.language, self.audience = language, audience
        self.faces: dict[str, Face] = {BACK: _BACK_FACE}  # all that it has named

    def words(self, text: Text) -> str:
        return text if type(text) is str else plain(text, self.language, self.audience)

    def line(self, text: Text) -> Line:
        """A mention becomes a name, as it holds an account's id."""
        spans = render(text, self.language, self.audience)
        return [Span(span.text) if span.style == "mention" else span for span in spans]

    def lines(self, texts: Iterable[Text]) -> list[Line]:
        return [line for line in map(self.line, texts) if line]

    def card(self, face: Face) -> Card:
        return self.groups([Group((face,))])[0].cards[0]

    def groups(self, groups: Iterable[Group]) -> list[protocol.Group]:
        shown = []
        for faces, caption in groups:
            cards, named = _cards(tuple(faces), self.language)
            self.faces |= named
            shown.append(protocol.Group(cards, self.words(caption)))
        return shown

    def rows(self, rows: Iterable[Row]) -> list[protocol.Row]:
        return [protocol.Row(self.groups(row.groups), self.words(row.label)) for row in rows]

    def control(self, button: DraftButton) -> Control:
        data = button.action.data if button.action else ""
        return Control(self.words(button.label), data, button.url, button.primary)

    def controls(self, rows: Iterable[Sequence[DraftButton]]) -> list[list[Control]]:
        return [list(map(self.control, row)) for row in rows if row]

    def panel(self, sheet: Sheet, buttons: Iterable[Sequence[DraftButton]] = ()) -> Panel:
        lines = [line for line in sheet.lines if not (sheet.picture and _is_pictured(line))]
        return Panel(self.lines(lines), self.rows(sheet.picture), self.controls(buttons))


@lru_cache(maxsize=8192)  # most groups lie as they did a move ago, and all the seats see them
def _cards(faces: tuple[Face, ...], language: str) -> tuple[list[Card], dict[str, Face]]:
    cards = [_card(face, language) for face in faces]
    return [card for card, _face in cards], {card.face: face for card, face in cards}


def _is_pictured(line: Text) -> bool:
    """It may be a detail as well."""
    return isinstance(line, Tagged) and (line.tag == "pictured" or _is_pictured(line.text))


@lru_cache(maxsize=2048)
def _card(face: Face, language: str) -> tuple[Card, Face]:
    if face.shape == "back":
        return Card(BACK), _BACK_FACE
    read = as_read(face, language)
    return Card("|".join(read[:4]), face.raised), read

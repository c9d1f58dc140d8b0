"""What the terminal shows: the messages since the last typed line, and the choices on offer."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text as RichText

from adapters.terminal.frames import frame, numbered
from adapters.terminal.strings import _
from bot.chat import Button, Message
from games.text import Text, plain, render


class Offer(NamedTuple):
    """A message with buttons."""

    id: str
    message: Message

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.message.buttons for button in row]


class Screen:
    """Until a message has joined the scrollback, an edit takes its place."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.table: Offer | None = None
        self.aside: Offer | None = None  # rules, a lesson or a menu, in front of the table
        self._fresh: dict[str, Message] = {}
        self._posted = 0

    @property
    def offer(self) -> Offer | None:
        return self.aside or self.table

    @property
    def default(self) -> Button | None:
        """What Enter alone presses."""
        buttons = self.offer.buttons if self.offer else []
        return buttons[0] if len(buttons) == 1 and buttons[0].primary else None

    def new_id(self) -> str:
        self._posted += 1
        return str(self._posted)

    def show_table(self, message_id: str, message: Message) -> None:
        self._fresh[message_id] = message
        if message.buttons:
            self.table = Offer(message_id, message)
        elif self.table and self.table.id == message_id:
            self.table = None

    def show_answer(self, message: Message) -> None:
        message_id = self.new_id()
        self._fresh[message_id] = message
        if message.buttons:
            self.aside = Offer(message_id, message)

    def say(self, text: Text) -> None:
        self.show_answer(Message(tuple(render(text, self.language))))

    def remove(self, message_id: str) -> None:
        self._fresh.pop(message_id, None)
        if self.table and self.table.id == message_id:
            self.table = None

    def show_again(self) -> None:
        if self.offer:
            self._fresh[self.offer.id] = self.offer.message

    def withdraw_choices(self) -> None:
        self.table = self.aside = None

    def draft(self, width: int) -> list[RenderableType]:
        frames = [frame(message.spans, width) for message in self._fresh.values()]
        return [*frames, *self._choices(width)]

    def take_draft(self, width: int) -> list[RenderableType]:
        """The draft, for the scrollback."""
        parts = self.draft(width)
        self._fresh.clear()
        return parts

    def take_oldest(self, width: int) -> RenderableType | None:
        """Makes room, but never at the cost of the newest message."""
        if len(self._fresh) < 2:
            return None
        return frame(self._fresh.pop(next(iter(self._fresh))).spans, width)

    def _choices(self, width: int) -> Sequence[RenderableType]:
        if self.offer is None:
            return []
        choices = numbered(self.offer.message.buttons, width)
        if self.default:
            choices.append(plain(_(" (or just Enter)"), self.language), "dim")
        if self.aside and self.table:
            back = plain(_("Back to the table"), self.language)
            return [choices, RichText.assemble(("[0]", "bold cyan"), " ", back)]
        return [choices]

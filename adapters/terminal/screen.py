"""What the terminal shows: the messages since the last typed line, and the choices on offer."""

from string import ascii_lowercase
from typing import NamedTuple

from rich.console import RenderableType

from adapters.terminal.frames import Room, frame, listed
from adapters.terminal.strings import _
from bot.chat import Button, Message
from bot.messages import actions
from games.text import Text, plain, render


class Offer(NamedTuple):
    """A message with buttons, and what is typed for each."""

    id: str
    message: Message
    buttons: dict[str, Button]


class Screen:
    """Until a message has joined the scrollback, an edit takes its place.

    Numbers always belong to the game. Rules or a replay beside it take letters, so that reading
    them never turns into a move.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self.main: Offer | None = None
        self.aside: Offer | None = None
        self._fresh: dict[str, Message] = {}
        self._posted = 0

    @property
    def offers(self) -> list[Offer]:
        return [offer for offer in (self.aside, self.main) if offer]

    @property
    def enter_goes_on(self) -> bool:
        """Whether Enter alone presses the main offer's first button, as the others only explain."""
        if self.main is None or self.aside:
            return False
        first, *others = self.main.buttons.values()
        explain = (isinstance(actions.read(b.data), actions.LessonDetails) for b in others)
        return first.primary and all(explain)

    def new_id(self) -> str:
        self._posted += 1
        return str(self._posted)

    def show(self, message_id: str, message: Message, *, is_main: bool) -> None:
        self._fresh[message_id] = message
        buttons = [button for row in message.buttons for button in row]
        if not buttons:
            self._withdraw(message_id)
        elif is_main or self.main is None or len(buttons) > len(ascii_lowercase):
            numbered = {str(number): button for number, button in enumerate(buttons, 1)}
            self.main = Offer(message_id, message, numbered)
        else:
            lettered = dict(zip(ascii_lowercase, buttons, strict=False))
            self.aside = Offer(message_id, message, lettered)

    def say(self, text: Text) -> None:
        self._fresh[self.new_id()] = Message(tuple(render(text, self.language)))

    def remove(self, message_id: str) -> None:
        self._fresh.pop(message_id, None)
        self._withdraw(message_id)

    def show_again(self) -> None:
        self.aside = None
        if self.main:
            self._fresh[self.main.id] = self.main.message

    def clear(self) -> None:
        self._fresh.clear()

    def withdraw_choices(self) -> None:
        self.main = self.aside = None

    def draft(self, room: Room) -> list[RenderableType]:
        frames = [frame(message.spans, room) for message in self._fresh.values()]
        choices = [listed(o.message.buttons, list(o.buttons), room) for o in self.offers]
        if self.enter_goes_on:
            choices[0].append(plain(_(" (or just Enter)"), self.language), "dim")
        return [*frames, *choices]

    def take_draft(self, room: Room) -> list[RenderableType]:
        """The draft, for the scrollback."""
        parts = self.draft(room)
        self._fresh.clear()
        return parts

    def take_oldest(self, room: Room) -> RenderableType | None:
        """Makes room, but never at the cost of the newest message."""
        if len(self._fresh) < 2:
            return None
        return frame(self._fresh.pop(next(iter(self._fresh))).spans, room)

    def _withdraw(self, message_id: str) -> None:
        if self.main and self.main.id == message_id:
            self.main = None
        if self.aside and self.aside.id == message_id:
            self.aside = None

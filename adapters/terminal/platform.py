"""The terminal, as the host sees it."""

import asyncio
import math

from adapters.terminal.screen import Screen
from adapters.terminal.windows import Window
from bot.chat import EventHandler, Message, Place, Platform, Traits
from bot.messages import actions

NAME = "terminal"


class TerminalPlatform(Platform):
    name = NAME
    traits = Traits(
        text_limit=100_000,
        caption_limit=100_000,
        button_rows=100,
        buttons_per_row=100,
        answers_directly=True,
        user_opens_private_chat=False,
        pictures=False,
        screen=math.inf,  # a window scrolls to its end, where the choices are
    )

    def __init__(self, screen: Screen, window: Window) -> None:
        self._screen, self._window = screen, window
        self.table_closed = asyncio.Event()

    async def serve(self, host: EventHandler) -> None:
        """Only starts delivery: the `Conversation` hands in what is typed."""
        await host.connected(self.name)

    async def close(self) -> None:
        self._screen.withdraw_choices()
        self._window.flush()

    async def send(self, place: Place, message: Message, key: str) -> str:
        message_id = self._screen.new_id()
        await self.edit(place, message_id, message)
        return message_id

    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        self._screen.show(message_id, message, is_main=True)
        await self._window.redraw()
        offers = (actions.read(button.data) for row in message.buttons for button in row)
        if any(isinstance(offer, actions.Rematch) for offer in offers):
            self.table_closed.set()

    async def delete(self, place: Place, *message_ids: str) -> None:
        for message_id in message_ids:
            self._screen.remove(message_id)
        await self._window.redraw()

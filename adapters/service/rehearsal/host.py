"""What an adapter is given during a rehearsal, in place of the host."""

import asyncio
import logging
import secrets
import time

from bot.chat import Answer, Command, Message, Place, Press
from games.text import Span, fold

_BUSY = "The bot is being checked. Try again in a few minutes. 机器人正在检查，请过几分钟再试。"


class Warnings(logging.Handler):
    """An adapter tells nobody but the log of a failed answer, or of a second poller."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: list[str] = []
        self.first_error: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def emit(self, record: logging.LogRecord) -> None:
        if not record.name.endswith(".ephemeral"):  # a step of its own reports that
            self.lines.append(record.getMessage())
        if record.levelno >= logging.ERROR and not self.first_error.done():
            self.first_error.set_result(record.getMessage())


class RehearsalHost:
    """It waits for the operator's command and press, and asks everybody else to come back later."""

    def __init__(self, answers_directly: bool) -> None:
        loop = asyncio.get_running_loop()
        self._answers_directly = answers_directly
        self.code = f"{secrets.randbelow(10**6):06}"
        self.button_data = f"rehearsal|{self.code}"
        self.hidden_button_data = f"rehearsal|{self.code}|hidden"
        self.link: asyncio.Future[str] = loop.create_future()
        self.command: asyncio.Future[Command] = loop.create_future()
        self.press: asyncio.Future[Press] = loop.create_future()
        self.hidden_press: asyncio.Future[Press] = loop.create_future()
        self.reply: asyncio.Future[Command] = loop.create_future()  # to the hidden message
        self.start: asyncio.Future[None] = loop.create_future()  # of the presser's private chat
        self.warnings = Warnings()
        self._began_on = time.time()
        self._told: set[Place] = set()

    async def handle(self, event: Command | Press) -> Answer:
        if isinstance(event, Press):
            return self._on_press(event)
        if event.name == "move" and not event.place.private:
            if self.hidden_press.done() and self._is_pressers(event) and not self.reply.done():
                self.reply.set_result(event)
            return Answer()
        if (event.name, fold(event.text)) == ("join", self.code) and not self.command.done():
            self.command.set_result(event)
            return Answer()
        if event.name == "start":
            if event.place.private and self._is_pressers(event) and not self.start.done():
                self.start.set_result(None)
            return Answer()
        # Of the commands that piled up while no host ran, one in each chat is answered.
        if 0 < event.sent_on < self._began_on - 1 and event.place in self._told:
            return Answer()
        self._told.add(event.place)
        return Answer((Message((Span(_BUSY),)),), stored=False)

    async def connected(self, platform: str, private_link: str = "") -> None:
        if not self.link.done():
            self.link.set_result(private_link)

    async def disconnected(self, platform: str, reason: str) -> None:
        self.warnings.lines.append(f"The connection was lost: {reason}.")

    def saw_messages(self, place: Place, messages: int = 1) -> None:
        pass

    async def chat_moved(self, platform: str, old: str, new: str) -> None:
        pass

    async def chat_closed(self, place: Place) -> None:
        pass

    async def chat_opened(self, place: Place) -> None:
        pass

    async def private_channel(self, platform: str, user: str) -> str | None:
        return None

    async def keep_private_channel(self, platform: str, user: str, channel: str) -> None:
        pass

    def _on_press(self, press: Press) -> Answer:
        """The first is answered as My hand is, and the second as a move in the hand."""
        if press.data == self.hidden_button_data:
            if not self.hidden_press.done():
                self.hidden_press.set_result(press)
            return Answer()
        if press.data != self.button_data or self.press.done():
            return Answer(toast=_BUSY, alert=True)
        self.press.set_result(press)
        if self._answers_directly:
            return Answer((Message((Span("The press arrived."),)),), opens_hidden=True)
        return Answer(toast="The press arrived.", opens_hidden=bool(press.hidden))

    def _is_pressers(self, command: Command) -> bool:
        presser = self.press.result().actor if self.press.done() else None
        return bool(presser and command.actor and command.actor.user == presser.user)

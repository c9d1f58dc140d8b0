"""Turns typed lines into commands and presses, and shows their answers."""

import asyncio
import re
import secrets
from collections.abc import Sequence

from adapters.service.startup import WrongUse
from adapters.terminal.attachments import deliver
from adapters.terminal.opening import Company, menu, names_a_game, read_opening
from adapters.terminal.platform import NAME, TerminalPlatform
from adapters.terminal.screen import Offer, Screen
from adapters.terminal.strings import _
from adapters.terminal.windows import Window
from bot.chat import Actor, Answer, Button, Command, Place, Press
from bot.host import Host
from bot.messages import actions
from bot.tables.setup import MATCH
from games.errors import Refusal
from games.registry import all_games, find_game
from games.text import fold, trim

_LEAVING = ("/quit", "/exit", "/q", "quit", "exit", "退出")
# Words that no game uses for a move, and that people type without a slash.
_BARE_COMMANDS = {"?": "help", "帮助": "help", "提示": "hint", "规则": "rules"}
_BARE_COMMANDS |= {name: name for name in ("help", "hint", "rules", "scores")}
_SHOWN_BY_THE_TABLE = ("move", "hand", "table", "deal", "end", "leave", "pause", "resume")
_LONGEST_KEY = 2
_MENU = "menu"
_COMMAND = re.compile(r"[/／](\S*)\s*(.*)", re.DOTALL)
_HOW_TO = _("Type a choice's number, or a move. `/rules`, `/help` and `/quit` always work.")


class Conversation:
    def __init__(
        self,
        host: Host,
        platform: TerminalPlatform,
        screen: Screen,
        window: Window,
        actor: Actor,
        company: Company,
    ) -> None:
        self._host, self._platform, self._screen, self._window = host, platform, screen, window
        self._actor, self._company = actor, company
        self._place = Place(NAME, actor.user, private=True)
        self._ends_with_table = False
        self._offers_games = True  # whenever nothing else is on offer
        self._answer = Answer()  # to the last command

    async def run(self, first_line: str) -> None:
        """Until the input ends, the player quits, or a table has had the `hands` asked for."""
        self._offers_games = not first_line.startswith("/pad")
        self._screen.say(_HOW_TO)
        await self._obey(first_line)
        if self._answer.refused:  # what the command line asked for, so nothing else is offered
            self._screen.clear()
            raise WrongUse("\n".join(message.text for message in self._answer.messages))
        while (line := await self._next_line()) is not None and trim(line) not in _LEAVING:
            try:
                await self._obey(line.strip())
            except Refusal as refusal:
                self._screen.say(refusal.reason)
        await self._close_table()

    async def _next_line(self) -> str | None:
        # A number must mean one of the choices that follow from the line before.
        has_table = await self._host.settled()
        if self._ends_with_table and not has_table:
            return None
        if self._offers_games and not has_table and self._screen.main is None:
            await self._command("play", "")
        if not self._ends_with_table:
            return await self._window.read()
        reading = asyncio.create_task(self._window.read())
        closing = asyncio.create_task(self._platform.table_closed.wait())
        try:
            await asyncio.wait([reading, closing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            reading.cancel()
            closing.cancel()
            await asyncio.wait([reading, closing])
        return None if reading.cancelled() else reading.result()

    async def _obey(self, line: str) -> None:
        screen = self._screen
        word = trim(line) or fold(line) or ("1" if screen.enter_goes_on else "")
        if command := _COMMAND.fullmatch(line):
            await self._command(trim(command[1]), command[2])
        elif word in _BARE_COMMANDS:
            await self._command(_BARE_COMMANDS[word], "")
        elif meant := _button_meant(screen.offers, word):
            await self._press(*meant)
        elif word.isdecimal() and len(word) > _LONGEST_KEY:  # such as the run 34567
            await self._command("move", line)
        elif word.isdecimal() and screen.main:
            raise Refusal(_("The choices run from 1 to {most}.", most=len(screen.main.buttons)))
        elif word.isdecimal():
            raise Refusal(_("There is nothing to choose just now."))
        elif not word:
            screen.show_again()
        else:
            await self._command("play" if self._is_at_menu else "move", line)

    @property
    def _is_at_menu(self) -> bool:
        return self._screen.main is not None and self._screen.main.id == _MENU

    async def _press(self, offer: Offer, button: Button) -> None:
        if line := _line_for(button):
            await self._obey(line)
            return
        is_main = offer is self._screen.main
        press = Press(
            id=_new_id(), place=self._place, actor=self._actor, data=button.data, message=offer.id
        )
        answer = await self._host.handle(press)
        if answer.replaces or not (answer.messages or answer.toast):
            self._screen.aside = None
            if offer is self._screen.main:  # spent, and not yet edited
                self._screen.main = None
        self._show(answer, is_main=is_main and answer.replaces)

    async def _command(self, name: str, text: str) -> None:
        screen = self._screen
        screen.aside = None
        if name in ("play", "learn") and not names_a_game(text):
            screen.show(_MENU, menu(text, screen.language), is_main=self._is_at_menu)
            return
        if name == "play":
            await self._open_table(text)
            return
        if name == "learn" and find_game(text).lesson:  # a refusal must not cost the table
            await self._close_table()
        answer = await self._send(name, text)
        if name in _SHOWN_BY_THE_TABLE and not (answer.refused or answer.public):
            return  # a bare "Done."
        if name == "forget" and not await self._host.settled():  # no table can write to us now
            screen.withdraw_choices()
        is_main = name == "move" or (name == "pad" and not await self._host.settled())
        self._show(answer, is_main=is_main)
        if name == "help":
            screen.say(_("`/quit` or Ctrl-D leaves. Enter alone shows the table again."))

    async def _open_table(self, typed: str) -> None:
        opening = read_opening(typed, self._company)
        await self._close_table()
        for name, text in opening.commands:
            answer = await self._send(name, text)
            if answer.refused:
                self._show(answer)
                return
        self._ends_with_table = opening.has_last_hand

    async def _close_table(self) -> None:
        await self._send("end", "now")  # refused, unseen, if there is none
        await self._host.settled()
        self._screen.withdraw_choices()
        self._platform.table_closed.clear()
        self._ends_with_table = False

    async def _send(self, name: str, text: str) -> Answer:
        place, actor = self._place, self._actor
        self._answer = await self._host.handle(
            Command(id=_new_id(), place=place, actor=actor, name=name, text=text, ephemeral=True)
        )
        return self._answer

    def _show(self, answer: Answer, *, is_main: bool = False) -> None:
        if answer.toast:
            self._screen.say(answer.toast)
        for message in answer.messages:
            self._screen.show(self._screen.new_id(), message, is_main=is_main)
            if message.attachment and not message.attachment.name.endswith(".png"):
                self._screen.say(deliver(message.attachment))


def _button_meant(offers: Sequence[Offer], word: str) -> tuple[Offer, Button] | None:
    """By its key, or by its whole label."""
    found = [(offer, offer.buttons[word]) for offer in offers if word in offer.buttons] or [
        (offer, button)
        for offer in offers
        for button in offer.buttons.values()
        if trim(button.label) == word
    ]
    return found[0] if len(found) == 1 else None


def _line_for(button: Button) -> str:
    """What the terminal does its own way, it also does when a button of the host offers it."""
    if button.data.startswith("/"):
        return button.data
    lines = {actions.Do(name).data: f"/{name}" for name in ("play", "learn")}
    for game in all_games():
        lines[actions.Do("learn", text=game.id).data] = f"/learn {game.id}"
        lines[actions.Menu(game.id).data] = f"/play {game.id} {MATCH}"
    return lines.get(button.data, "")


def _new_id() -> str:
    return secrets.token_hex(10)

"""Where text goes and lines come from: a prompt that is redrawn, or plain streams."""

import asyncio
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle
from rich.console import Console, ConsoleDimensions, Group

from adapters.console import decoded, legible
from adapters.terminal.frames import Room
from adapters.terminal.screen import Screen
from adapters.terminal.strings import _
from bot.config.limits import LONGEST_TEXT
from games.text import excerpt, plain

_PROMPT = "> "
_LONGEST_ECHO = 150


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit on the spot, in the middle of a delivery."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for Python's last flush


class Window(ABC):
    is_live: bool  # a person sees each change as it happens

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._console = _Console(highlight=False, markup=False, emoji=False)

    def flush(self) -> None:
        """Move all that the screen holds to the scrollback."""
        self._console.print(Group(*self._screen.take_draft(self._room())))

    def _room(self) -> Room:
        return Room(self._console.width)

    @abstractmethod
    async def redraw(self) -> None:
        """The screen has changed."""

    @abstractmethod
    async def read(self) -> str | None:
        """Show the screen and return the line typed under it. None: no more will come."""


class LiveWindow(Window):
    """The screen is the prompt's own heading, so it can change while a line is half typed."""

    is_live = True

    def __init__(self, screen: Screen, commands: Sequence[str]) -> None:
        super().__init__(screen)
        self._heading: tuple[ConsoleDimensions, ANSI] | None = None
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # not needed, and a terminal that does not answer stalls it
        self._session: PromptSession[str] = PromptSession(
            self._prompt,
            completer=WordCompleter(list(commands), ignore_case=True, sentence=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            output=output,
            erase_when_done=True,
            interrupt_exception=EOFError,
        )

    async def redraw(self) -> None:
        if self._session.app.is_running:
            await self._make_room()
            self._session.app.invalidate()

    async def read(self) -> str | None:
        await self._make_room()
        try:
            line = await self._session.prompt_async(handle_sigint=False)
        except EOFError:
            line = None
        self.flush()
        self._console.print(_PROMPT + excerpt(line or "", _LONGEST_ECHO) + "\n", style="bold")
        return line

    def _room(self) -> Room:
        width, height = self._measure()
        return Room(width, is_low=len(self._lines(Room(width))) >= height)

    async def _make_room(self) -> None:
        while self._room().is_low:
            oldest = self._screen.take_oldest(Room(self._console.width))
            if oldest is None:
                break
            async with in_terminal():
                self._console.print(oldest)
        self._heading = None

    def _prompt(self) -> ANSI:
        """Asked for at every key, so it is kept until the screen or the window's size changes."""
        size = self._measure()
        if self._heading is None or self._heading[0] != size:
            lines = self._lines(self._room())
            if len(lines) >= size.height:
                more = plain(_("↑ Press Enter and scroll up for more"), self._screen.language)
                lines = [legible(more) + "\n", *lines[len(lines) - size.height + 2 :]]
            self._heading = size, ANSI("".join(lines) + _PROMPT)
        return self._heading[1]

    def _measure(self) -> ConsoleDimensions:
        """Rich would rather believe COLUMNS and LINES, which go stale when a window is resized."""
        rows, columns = self._session.output.get_size()
        self._console.size = columns, rows
        return self._console.size

    def _lines(self, room: Room) -> list[str]:
        with self._console.capture() as captured:
            self._console.print(Group(*self._screen.draft(room)))
        return captured.get().splitlines(keepends=True)


class PlainWindow(Window):
    """For pipes, files, screen readers and terminals that cannot move their cursor."""

    is_live = False
    _is_waiting = False

    async def redraw(self) -> None:
        if self._is_waiting:  # a timer has run out
            self._console.print()
            self._ask()

    async def read(self) -> str | None:
        self._ask()
        self._is_waiting = True
        try:
            line = None if self._console.quiet else await _next_line()
        finally:
            self._is_waiting = False
        is_echoed = line is not None and _is_at_a_terminal()
        self._console.print("" if is_echoed else excerpt(line or "", _LONGEST_ECHO) + "\n")
        return line

    def _ask(self) -> None:
        self.flush()
        self._console.print(_PROMPT, end="")


def open_window(screen: Screen, commands: Sequence[str], *, redraws: bool) -> Window:
    if redraws and _is_at_a_terminal() and not Console().is_dumb_terminal:
        return LiveWindow(screen, commands)
    return PlainWindow(screen)


def _is_at_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


async def _next_line() -> str | None:
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[str | None] = asyncio.Queue()

    def wait() -> None:
        line = _read_unbuffered()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(arrived.put_nowait, line)

    # A daemon, because a read cannot be interrupted and must not hold up the exit.
    Thread(target=wait, daemon=True).start()
    return await arrived.get()


def _read_unbuffered() -> str | None:
    """A thread that waits in a buffered read makes Python abort when it exits."""
    if sys.stdin is None:
        return None
    most = 4 * (LONGEST_TEXT + 1)
    try:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
            line = rest = stream.readline(most)
            while len(rest) == most and not rest.endswith(b"\n"):
                rest = stream.readline(most)
    except OSError:
        return None
    return decoded(line).rstrip("\r\n") if line else None

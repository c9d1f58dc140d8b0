"""One open page: whose it is, and the frames that wait for it."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from typing import NamedTuple

import msgspec

from bot.config import limits
from bot.page.cards import Cards
from bot.page.protocol import Door, Frame, Home, Table, Words
from bot.page.reader import Reader
from bot.page.viewer import Viewer
from bot.page.words import WORDS
from games.presentation import Face

_LONGEST_SILENCE = 10  # seconds


class Parcel(NamedTuple):
    """A frame that is ready to send, with the cards that it shows."""

    data: bytes
    faces: Mapping[str, Face]
    language: str
    is_screen: bool
    has_turn: bool

    @staticmethod
    def of(frame: Frame, reader: Reader) -> "Parcel":
        is_screen = isinstance(frame, Door | Home | Table)
        has_turn = isinstance(frame, Table) and frame.turn is not None
        return Parcel(
            msgspec.json.encode(frame), reader.faces, reader.language, is_screen, has_turn
        )


class Page:
    def __init__(self, address: str, cards: Cards, hang_up: Callable[[], None]) -> None:
        self.id, self.address = secrets.token_hex(8), address
        self.hang_up = hang_up  # it then comes back by itself, to the true state
        self.viewer: Viewer | None = None  # until it has been let in
        self.is_visible, self.is_closed = True, False
        self.is_asked = False  # its screen has a turn
        self.heard: int | None = None  # the number of its table's last remark
        self.language = ""  # of the words that it has
        self.entering = asyncio.Lock()
        self._cards, self._faces = cards, set[str]()
        self._waiting: deque[Parcel] = deque()
        self._screen = b""
        self._has_work = asyncio.Event()

    def send(self, parcel: Parcel) -> None:
        """A screen is sent only if it has changed, and takes the place of one that still waits."""
        if parcel.is_screen:
            if parcel.data == self._screen:
                return
            self._screen, self.is_asked = parcel.data, parcel.has_turn
            for at, waiting in enumerate(self._waiting):
                if waiting.is_screen and waiting.language == parcel.language:
                    self._waiting[at] = parcel
                    return
        if len(self._waiting) < limits.FRAMES_WAITING:
            self._waiting.append(parcel)
            self._has_work.set()
        else:
            self.hang_up()

    def start_screen(self) -> None:
        """The next one is sent even if it is the same as the last, and after all that waits."""
        self._screen = b""
        self._waiting = deque(parcel for parcel in self._waiting if not parcel.is_screen)

    def speak(self, reader: Reader, now: float) -> None:
        if reader.language != self.language:
            self.language = reader.language
            words = {name: reader.words(text) for name, text in WORDS.items()}
            self.send(Parcel.of(Words(reader.language, words, now), reader))

    async def frames(self) -> AsyncIterator[bytes]:
        """An empty one is a sign of life."""
        language = ""
        while True:
            if not self._waiting:
                self._has_work.clear()
                try:
                    async with asyncio.timeout(_LONGEST_SILENCE):
                        await self._has_work.wait()
                except TimeoutError:
                    yield b""
                continue
            parcel = self._waiting.popleft()
            if parcel.language != language:
                language, self._faces = parcel.language, set()
            if new := parcel.faces.keys() - self._faces:
                self._faces |= new
                faces = {name: parcel.faces[name] for name in sorted(new)}
                yield msgspec.json.encode(await self._cards.frame(faces, language))
            yield parcel.data

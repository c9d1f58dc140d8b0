"""Stores the errors that are logged, and tells the operator's chat of each trouble once."""

import asyncio
import logging
import re
import secrets
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.chat import DeliveryError, Message, Platform
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import UnitOfWork
from bot.messages.draft import Draft
from bot.messages.outgoing import Outgoing
from bot.monitoring.troubles import Wording, written
from bot.store import chats, troubles
from bot.store.errors import StoreError
from bot.store.troubles import Trouble
from bot.tables.profiles import Chat, Preferences
from games.text import Span, Text, join, render

OUR_PACKAGES = ("adapters", "bot", "games")

_LONGEST_TEXT = 1000
_MOST_OF_A_KIND = 5  # at once: one fault may set a thousand tables aside
_WITHOUT_STORE = 10  # seconds after which an alert stops waiting for the database
_SEND_SECONDS = 10


@dataclass
class _Unstored:
    text: Text
    first_on: float
    last_on: float
    is_to_be_told: bool
    times: int = 0


class Alerts(logging.Handler):
    def __init__(self, transactions: Transactions, platforms: Mapping[str, Platform]) -> None:
        super().__init__(logging.ERROR)
        self._transactions, self._platforms = transactions, platforms
        self._policy, self._wall = transactions.worker.policy, transactions.clock.source.wall
        self._logged: deque[tuple[str, _Unstored]] = deque(maxlen=1000)  # by any thread
        self._unstored: dict[str, _Unstored] = {}
        self._storing = asyncio.Lock()

    def start(self) -> None:
        for package in OUR_PACKAGES:
            logging.getLogger(package).addHandler(self)

    def stop(self) -> None:
        for package in OUR_PACKAGES:
            logging.getLogger(package).removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        now = self._wall()
        if isinstance(record.msg, Wording):
            self._logged.append(
                (vars(record)["trouble"], _Unstored(record.msg.text, now, now, True))
            )
        else:  # without its traceback and fields, which may quote a player
            key = f"{record.name}:{record.msg}"
            with suppress(TypeError, ValueError, KeyError):
                self._logged.append((key, _Unstored(record.getMessage(), now, now, False)))

    async def pass_on(self) -> None:
        async with self._storing:
            while self._logged:
                key, latest = self._logged.popleft()
                each = self._unstored.setdefault(key, latest)
                each.text, each.last_on, each.times = latest.text, latest.last_on, each.times + 1
            if self._unstored:
                try:
                    await self._transactions.run(partial(self._store, dict(self._unstored)))
                    self._unstored.clear()
                except StoreError:
                    await self._tell_directly()

    def _store(self, unstored: Mapping[str, _Unstored], work: UnitOfWork) -> None:
        new = {}
        for key, each in sorted(unstored.items()):
            text = written(self._spans(each.text, "en"))
            trouble = Trouble(self._clean(key), text, each.first_on, each.last_on, each.times)
            if troubles.note(work.tx, trouble) and each.is_to_be_told:
                new[key] = each.text
        if new and (place := self._policy.operator):
            chat = chats.find(work.tx, place.platform, place.chat, True) or chats.add(
                work.tx, Chat(0, place.platform, place.chat, True, "", True, Preferences())
            )
            chat.reachable = True  # an alert is worth a try, whatever became of the last message
            for news in _abridged(new):
                alert = join(self._alert(news, chat.preferences.language), "")
                work.send(Outgoing(chat, Draft([alert])))

    async def _tell_directly(self) -> None:
        """The outbox is in the database, and that may be the very trouble."""
        place = self._policy.operator
        if place is None or place.platform not in self._platforms:
            return
        for each in self._unstored.values():
            if each.is_to_be_told and self._wall() - each.first_on >= _WITHOUT_STORE:
                message = Message(self._alert(each.text, "en"))
                each.is_to_be_told = False  # one try: a platform counts our refused calls
                with suppress(DeliveryError, TimeoutError):
                    async with asyncio.timeout(_SEND_SECONDS):
                        key = secrets.token_hex(12)
                        await self._platforms[place.platform].send(place, message, key)

    def _alert(self, text: Text, language: str) -> tuple[Span, ...]:
        return Span("⚠️ "), *self._spans(text, language)

    def _spans(self, text: Text, language: str) -> list[Span]:
        return [span._replace(text=self._clean(span.text)) for span in render(text, language)]

    def _clean(self, words: str) -> str:
        words = self._policy.redact(words)[:_LONGEST_TEXT]
        return words.encode(errors="replace").decode().replace("\0", "")  # or it cannot be stored


def _abridged(news: Mapping[str, Text]) -> Iterator[Text]:
    """No kind crowds out another. Keys of one kind differ only in their numbers."""
    kinds = defaultdict(list)
    for key, text in news.items():
        kinds[re.sub(r"\d", "", key)].append(text)
    for texts in kinds.values():
        yield from texts[:_MOST_OF_A_KIND]
        if more := len(texts[_MOST_OF_A_KIND:]):
            yield f"And {more:,} more like that. See `paizhuo status`."

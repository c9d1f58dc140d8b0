"""Decides which chat makes a platform's next call, inside the overall limit and each chat's."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from cachetools import LRUCache

from bot.config.limits import LOAD_SECONDS
from bot.delivery.allowance import Allowance
from bot.delivery.pace import ChatPace
from bot.delivery.sender import Call, ChatSender, Services
from bot.monitoring import metrics
from bot.store.outbox import Entry, Priority

_CALLS_AT_ONCE = 100


@dataclass(eq=False)
class _Chat:
    id: int
    sender: ChatSender
    called_at: float = 0
    task: asyncio.Task[None] | None = None  # its call under way
    timer: asyncio.TimerHandle | None = None  # for when its own limit allows the next


class Scheduler:
    def __init__(self, services: Services, on_progress: Callable[[bool], None]) -> None:
        """`on_progress` is called after each call, with whether nothing more is waiting."""
        self.services, self._on_progress = services, on_progress
        self._rate = services.platform.traits.calls_per_second
        self._allowance = Allowance(1 / self._rate if self._rate else 0, burst=2)
        self._paces: LRUCache[int, ChatPace] = LRUCache(50_000)
        self._chats: dict[int, _Chat] = {}
        self._idle: set[int] = set()
        self._ready: dict[_Chat, tuple[float, int]] = {}  # waiting for the overall limit alone
        self._arrivals = count()
        self._under_way = 0
        self._timer: asyncio.TimerHandle | None = None
        self._urgent_calls: deque[float] = deque()

    @property
    def is_idle(self) -> bool:
        return not self._chats

    @property
    def idle_chats(self) -> list[int]:
        return list(self._idle)

    @property
    def load(self) -> float:
        """The share of the allowance that has lately gone on what cannot wait."""
        while self._urgent_calls and self._urgent_calls[0] < time.monotonic() - LOAD_SECONDS:
            self._urgent_calls.popleft()
        return len(self._urgent_calls) / (self._rate * LOAD_SECONDS) if self._rate else 0

    def add(self, entries: Iterable[Entry]) -> None:
        chats = {}
        for entry in entries:
            chats[entry.chat_id] = chat = self._chats.get(entry.chat_id) or self._meet(entry)
            chat.sender.add(entry)
            self._idle.discard(chat.id)
        for chat in chats.values():
            self._consider(chat)
        self._spend()

    def forget(self, chat_ids: Iterable[int]) -> None:
        """These have been idle since their receipts were taken, so the database knows all."""
        for chat_id in self._idle.intersection(chat_ids):
            self._idle.remove(chat_id)
            del self._chats[chat_id]
            self.services.reach.forget(chat_id)

    def stop(self) -> None:
        """Drop all that waits. It is still in the outbox."""
        for chat in self._chats.values():
            for pending in (chat.task, chat.timer):
                if pending:
                    pending.cancel()
            self.services.reach.forget(chat.id)
        self._chats, self._idle, self._ready, self._under_way = {}, set(), {}, 0

    def _meet(self, first: Entry) -> _Chat:
        pace = ChatPace(self.services.platform.traits, first.place.private)
        sender = ChatSender(self.services, self._paces.setdefault(first.chat_id, pace), first)
        return self._chats.setdefault(first.chat_id, _Chat(first.chat_id, sender))

    def _consider(self, chat: _Chat) -> None:
        """Start the chat's next call if it is free, or else put the chat in line for it."""
        if chat.task:
            return
        if chat.timer:
            chat.timer.cancel()
        self._ready.pop(chat, None)
        call = chat.sender.next_call()
        if call is None:
            self._idle.add(chat.id)
        elif call.wait:
            chat.timer = asyncio.get_running_loop().call_later(call.wait, self._go_on, chat)
        elif call.is_free:
            self._start(chat, call)
        else:  # a chat that has just been served goes behind all that were due by then
            self._ready[chat] = max(call.due, chat.called_at), next(self._arrivals)
            if call.changes_in:
                loop = asyncio.get_running_loop()
                chat.timer = loop.call_later(call.changes_in, self._go_on, chat)

    def _go_on(self, chat: _Chat) -> None:
        self._consider(chat)
        self._spend()

    def _spend(self) -> None:
        if self._timer:
            self._timer.cancel()
        while self._ready and self._under_way < _CALLS_AT_ONCE:
            if wait := self._allowance.wait():
                self._timer = asyncio.get_running_loop().call_later(wait, self._spend)
                return
            chat = min(self._ready, key=self._ready.__getitem__)
            call = chat.sender.next_call()
            if call is None or call.wait or call.is_free:  # things have changed while it waited
                self._consider(chat)
                continue
            del self._ready[chat]
            self._allowance.spend()
            metrics.CALLS.labels(self.services.platform.name).inc()
            if self._rate and call.job.entry.priority <= Priority.NEWS:
                self._urgent_calls.append(time.monotonic())
            chat.called_at = self.services.clock.now()
            self._start(chat, call)

    def _start(self, chat: _Chat, call: Call) -> None:
        self._under_way += 1
        chat.sender.take(call)
        chat.task = asyncio.create_task(self._make(chat, call))

    async def _make(self, chat: _Chat, call: Call) -> None:
        await chat.sender.make(call)
        self._under_way -= 1
        chat.task = None
        self._go_on(chat)
        self._on_progress(len(self._idle) == len(self._chats))

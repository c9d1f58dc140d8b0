"""Long polling that confirms an update only after the host has answered it.

The library's own poller confirms first, so a crash would lose whatever was being handled.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from adapters.telegram.errors import TOKEN_REFUSED, WEBHOOK_IN_THE_WAY, says, seconds_to_wait
from adapters.telegram.events import UPDATE_KINDS
from adapters.telegram.inbox import Inbox
from adapters.telegram.watchdog import POLL_SECONDS, READ_SECONDS, Watchdog
from bot.chat import Misconfigured

log = logging.getLogger(__name__)

SECOND_POLLER = (
    "Another program is polling Telegram with this token, and the two take each other's "
    "updates. Stop the other one, or give each its own bot. Several workers need a webhook."
)

_WAIT_FOR_ANSWERS = 0.1  # how long a slow update may keep those of other chats from being fetched
_BETWEEN_REPEATS = 0.5  # a poll that repeats its offset sooner than this gets one update only
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 5.0


class Poller:
    def __init__(self, bot: Bot, inbox: Inbox, watchdog: Watchdog) -> None:
        self._bot = bot
        self._inbox = inbox
        self._watchdog = watchdog
        self._unconfirmed: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            while True:
                await self._poll()
        except asyncio.CancelledError:
            await self._confirm_before_leaving()
            raise

    async def _poll(self) -> None:
        offset = self._offset()
        updates = await self._fetch_until_answered(offset)
        # Forgetting the offset after an empty poll matters: ids restart after a silent week.
        taken = {id: task for id, task in self._unconfirmed.items() if id >= (offset or 0)}
        for update in updates:
            if update.update_id not in taken:
                taken[update.update_id] = self._inbox.take(update)
        self._unconfirmed = taken
        if taken:
            await asyncio.wait(taken.values(), timeout=_WAIT_FOR_ANSWERS)
        if offset in taken:
            await asyncio.wait([taken[offset]], timeout=_BETWEEN_REPEATS)

    def _offset(self) -> int | None:
        """Telegram forgets every update below this."""
        if not self._unconfirmed:
            return None
        open_ids = [id for id, t in self._unconfirmed.items() if not t.done() or t.cancelled()]
        return min(open_ids, default=max(self._unconfirmed) + 1)

    async def _fetch_until_answered(self, offset: int | None) -> Sequence[Update]:
        pause = _FIRST_PAUSE
        while True:
            try:
                return await self._fetch(offset)
            except InvalidToken:
                raise Misconfigured(TOKEN_REFUSED) from None
            except RetryAfter as error:
                if (pause := seconds_to_wait(error)) > POLL_SECONDS:
                    await self._watchdog.status.down(f"Telegram allows no poll for {pause:g} s")
            except Conflict as error:
                if says(error, "webhook"):
                    raise Misconfigured(WEBHOOK_IN_THE_WAY) from None
                log.error(SECOND_POLLER)
                pause = max(pause, 3)
            except TelegramError as error:
                log.debug("Telegram cannot be polled (%s); trying again in %g s", error, pause)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def _fetch(self, offset: int | None) -> Sequence[Update]:
        status = self._watchdog.status
        seconds = POLL_SECONDS if status.is_up else 0  # to learn of its return at once
        poll = self._bot.get_updates(
            offset, timeout=seconds, allowed_updates=UPDATE_KINDS, read_timeout=READ_SECONDS
        )
        updates = await self._watchdog.watch(poll)
        self._watchdog.arrivals += bool(updates)
        await status.up()
        return updates

    async def _confirm_before_leaving(self) -> None:
        await self._inbox.drain()
        if self._unconfirmed:
            with suppress(TelegramError, TimeoutError):
                async with asyncio.timeout(2):
                    await self._bot.get_updates(self._offset(), limit=1)

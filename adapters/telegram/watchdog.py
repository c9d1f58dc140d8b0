"""Judges from our requests for updates whether Telegram can be heard."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from telegram import Bot
from telegram.error import Conflict, InvalidToken, TelegramError

from adapters import connection
from adapters.telegram.errors import as_delivery_errors
from bot.chat import DeliveryError

T = TypeVar("T")

POLL_SECONDS = 3  # short, since a dead poll looks like a quiet one until it should have ended
READ_SECONDS = 10  # beyond that, before a request is given up
_SILENT_AFTER = 5  # ticks
_CHECK_SECONDS, _BETWEEN_LOOKS = 2, 0.25


class Watchdog:
    def __init__(self, status: connection.ConnectionStatus) -> None:
        self.status = status
        self.arrivals = 0  # of updates, or batches of them
        self._has_failed = False

    async def check(self, bot: Bot) -> None:
        """Telegram answers, and either holds no update for us, or some are arriving."""
        arrivals = self.arrivals
        try:
            with as_delivery_errors():
                async with asyncio.timeout(_CHECK_SECONDS):
                    while (await bot.get_webhook_info()).pending_update_count:
                        if self.arrivals > arrivals:
                            break
                        await asyncio.sleep(_BETWEEN_LOOKS)
        except TimeoutError:
            raise DeliveryError("Telegram does not answer, or its updates do not arrive") from None
        if not self.status.is_up:
            raise DeliveryError("Telegram cannot be heard")

    async def watch(self, request: Coroutine[Any, Any, T]) -> T:
        """Reports a request that is overdue, or the second in a row that fails."""
        task = asyncio.create_task(request)
        try:
            for _ in range(_SILENT_AFTER):
                if not task.done():
                    await asyncio.wait([task], timeout=connection.TICK)
            if not task.done():
                await self.status.down("Telegram has gone silent")
            answer = await task
        except (Conflict, InvalidToken):  # Telegram is there, and the operator must act
            raise
        except TelegramError as error:
            if self._has_failed:
                await self.status.down(f"Telegram cannot be reached ({error})")
            self._has_failed = True
            raise
        finally:
            task.cancel()
        self._has_failed = False
        return answer

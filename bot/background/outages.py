"""Tells the log, the meters and the mixed tables when a platform goes down or comes back."""

import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial

from bot.manager.table_manager import TableManager
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import UnitOfWork
from bot.monitoring import metrics
from bot.store import tables
from bot.tables.context import Availability
from bot.tables.outages import WORTH_TELLING

log = logging.getLogger(__name__)


class OutageWatch:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._logged: dict[str, float] = {}  # when each went down
        self._told: set[str] = set()
        self._up: set[str] = set()

    def report(self, platforms: Mapping[str, Availability], served: Collection[str]) -> None:
        now = self._transactions.clock.now()
        for name in served:
            down_at = platforms[name].down_at
            metrics.PLATFORM_UP.labels(name).set(down_at is None)
            metrics.PLATFORM_LOAD.labels(name).set(platforms[name].load)
            if down_at is not None and name not in self._logged:
                self._logged[name] = down_at
                log.warning(
                    "a platform is down, and its clocks stand still", extra={"platform": name}
                )
            elif down_at is None and name in self._logged:
                seconds = round(now - self._logged.pop(name))
                log.warning("a platform is back", extra={"platform": name, "seconds": seconds})

    async def tell_tables(self, platforms: Mapping[str, Availability]) -> None:
        """All are told at once: a table's own wake-up could betray a secret decision."""
        now = self._transactions.clock.now()
        down = {
            name
            for name, platform in platforms.items()
            if platform.down_at is not None and now - platform.down_at >= WORTH_TELLING
        }
        up = {name for name, platform in platforms.items() if platform.down_at is None}
        changed, is_back, self._told, self._up = down ^ self._told, up - self._up, down, up
        for name in changed:
            await self._at_each(partial(_mixed_tables, platform=name), TableManager.tell_of_outages)
        if is_back:
            await self._at_each(_tables_due_soon, TableManager.show)

    async def _at_each(
        self,
        find: Callable[[UnitOfWork], list[int]],
        operation: Callable[..., None],
    ) -> None:
        for table_id in await self._transactions.run(find):
            with suppress(Exception):  # it has closed, or is set aside at its next wake-up
                await self._transactions.manage(partial(operation, table_id=table_id))


def _mixed_tables(work: UnitOfWork, platform: str) -> list[int]:
    return tables.mixed(work.tx, work.namespace, platform)


def _tables_due_soon(work: UnitOfWork) -> list[int]:
    """Those whose countdowns people are watching."""
    return [table_id for table_id, _at in tables.due(work.tx, work.namespace, work.now + 120, 500)]

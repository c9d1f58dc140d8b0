"""Notices a lost gateway within seconds.

The library takes a minute to notice silence, tells nobody, and backs off for up to 17 minutes.
"""

import asyncio
from dataclasses import dataclass

import discord

from adapters import connection
from adapters.discord import internals
from bot.delivery.allowance import Allowance

# In ticks.
_PING_AFTER, _SILENT_AFTER = 2, 5
_TIME_TO_RESUME = 2
_GIVE_UP_AFTER = 12


class GatewayLost(ConnectionError):
    pass


@dataclass
class _Session:
    last_heard: float | None = None
    quiet_ticks: int = 0


class Watchdog:
    def __init__(
        self, client: discord.AutoShardedClient, status: connection.ConnectionStatus
    ) -> None:
        self._client = client
        self._status = status
        self._sessions: dict[int, _Session] = {}  # by shard
        self._incomplete_ticks = 0  # for which a shard has had no session, and none has started
        self._pings = Allowance(1, burst=20)  # the gateway hangs up at 120 frames a minute

    async def session_started(self, shard: int) -> None:
        self._sessions[shard] = _Session()
        self._incomplete_ticks = 0
        await self._report()

    def session_lost(self, shard: int) -> None:
        self._sessions.pop(shard, None)

    async def hear_from_all(self) -> None:
        """Returns once a frame has come on each shard, and with it all that was sent before."""
        before = {shard: internals.last_heard(self._client, shard) for shard in self._sessions}
        unasked = list(before)
        while self._is_complete:
            if unasked and not self._pings.wait():
                self._pings.spend()
                while unasked:
                    await internals.ping(self._client, unasked.pop())
            if all(internals.last_heard(self._client, s) not in (before[s], None) for s in before):
                return
            await asyncio.sleep(0.01)
        raise GatewayLost("the connection to Discord's gateway is lost")

    async def run(self) -> None:
        """Raises once a fresh start is the quicker way back."""
        while max(self._incomplete_ticks, self._quiet_ticks) < _GIVE_UP_AFTER:
            await asyncio.sleep(connection.TICK)
            self._incomplete_ticks += not self._is_complete
            for shard, session in list(self._sessions.items()):
                heard = internals.last_heard(self._client, shard)
                session.quiet_ticks = session.quiet_ticks + 1 if heard == session.last_heard else 0
                session.last_heard = heard
                if session.quiet_ticks == _PING_AFTER:
                    await internals.ping(self._client, shard)
            await self._report()
        raise GatewayLost("Discord's gateway does not answer")

    @property
    def _is_complete(self) -> bool:
        expected = len(self._client.shard_ids or ()) or self._client.shard_count
        return len(self._sessions) == expected

    @property
    def _quiet_ticks(self) -> int:
        return max((session.quiet_ticks for session in self._sessions.values()), default=0)

    async def _report(self) -> None:
        if self._quiet_ticks >= _SILENT_AFTER:
            await self._status.down("Discord's gateway has gone silent")
        elif self._is_complete:
            await self._status.up()
        elif self._incomplete_ticks >= _TIME_TO_RESUME:
            await self._status.down("the connection to Discord's gateway is lost")

"""Claims letters from the outbox, hands them to each chat's lane, and records what was done."""

import asyncio
import logging
from functools import partial

from bot.chat import Platform
from bot.delivery.lane import Depot, Lane, Receipts
from bot.manager import Manager
from bot.store import outbox
from bot.store.database import StoreError
from bot.tables.presence import follow_move, set_reachable
from bot.tables.work import Work

_CLAIMED_AT_ONCE = 500
_RECORDED_AT_ONCE = 32

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, manager: Manager) -> None:
        self.platforms: dict[str, Platform] = {}  # those that have connected
        self.depot = Depot(manager.clock, manager.surroundings.policy.pacing, self.nudge_soon)
        self._manager = manager
        self._lanes: dict[int, Lane] = {}
        self._pump: asyncio.Task[None] | None = None
        self._held: set[int] = set()  # letters in the lanes, or finished and not yet recorded
        self._may_have_strays = False  # letters claimed in our name that no lane has
        self._is_wanted = False
        self._is_stopped = False

    @property
    def is_idle(self) -> bool:
        return not self._lanes and (self._pump is None or self._pump.done())

    def nudge(self) -> None:
        """There may be something to record or to claim."""
        self._is_wanted = True
        if self.platforms and not self._is_stopped and (self._pump is None or self._pump.done()):
            self._pump = asyncio.create_task(self._keep_pumping())

    def nudge_soon(self) -> None:
        """While lanes are queueing, new letters would wait anyway, and a later lane nudges."""
        depot = self.depot
        if not depot.turnstile.is_busy or len(depot.receipts.finished) >= _RECORDED_AT_ONCE:
            self.nudge()

    def let_go(self) -> None:
        """Stop delivering what has been claimed, as another worker may have taken it over."""
        for lane in self._lanes.values():
            if lane.task:
                lane.task.cancel()
        self._lanes.clear()
        self._held.clear()
        self._may_have_strays = True

    async def stop(self) -> None:
        self._is_stopped = True
        if self._pump:
            await self._pump
        self.let_go()
        await self._manager.run(partial(_record, receipts=self.depot.receipts))

    async def _keep_pumping(self) -> None:
        while self._is_wanted and not self._is_stopped:
            self._is_wanted = False
            receipts, self.depot.receipts = self.depot.receipts, Receipts()
            idle = [chat_id for chat_id in receipts.drained if self._is_idle(chat_id)]
            held = set(self._held) if self._may_have_strays else None
            self._may_have_strays = False
            job = partial(_exchange, receipts=receipts, platforms=list(self.platforms), held=held)
            try:
                parcels = await self._manager.run(job)
            except Exception as error:
                if not isinstance(error, StoreError):
                    log.exception("the outbox could not be read")
                receipts.add(self.depot.receipts)
                self.depot.receipts = receipts
                self._may_have_strays = True  # the claim may have been committed all the same
                return  # the next heartbeat tries again
            # These lanes knew nothing that the database does not know now.
            for chat_id in idle:
                self._lanes.pop(chat_id, None)
            self._held.difference_update(receipts.finished)
            self._hand_out(parcels)
            await self._tell_the_tables(receipts)
            self._is_wanted |= len(parcels) >= _CLAIMED_AT_ONCE

    def _is_idle(self, chat_id: int) -> bool:
        return chat_id in self._lanes and self._lanes[chat_id].is_idle

    async def _tell_the_tables(self, receipts: Receipts) -> None:
        """Each is a job of its own, so that trouble at one table stops no other letters."""
        jobs = [partial(_give_up_on, chat_id=chat_id) for chat_id in receipts.unreachable]
        for place, new in receipts.moved:
            jobs.append(partial(follow_move, platform=place.platform, old=place.chat, new=new))
        for job in jobs:
            try:
                await self._manager.run(job)
            except Exception:
                log.exception("a change to a chat was not stored")  # its next letter finds out

    def _hand_out(self, parcels: list[outbox.Parcel]) -> None:
        for parcel in parcels:
            if parcel.chat_id not in self._lanes:
                platform = self.platforms[parcel.place.platform]
                self._lanes[parcel.chat_id] = Lane(self.depot, platform, parcel)
            self._held.add(parcel.id)
            self._lanes[parcel.chat_id].add(parcel)


def _exchange(
    work: Work, receipts: Receipts, platforms: list[str], held: set[int] | None
) -> list[outbox.Parcel]:
    _record(work, receipts)
    worker = work.surroundings.worker
    if held is not None:
        outbox.release_all_but(work.tx, worker, held)
    return [
        parcel
        for platform in platforms
        for parcel in outbox.claim(work.tx, work.realm, platform, worker, _CLAIMED_AT_ONCE)
    ]


def _give_up_on(work: Work, chat_id: int) -> None:
    set_reachable(work, work.chat(chat_id), False)


def _record(work: Work, receipts: Receipts) -> None:
    outbox.remove(work.tx, receipts.finished)
    outbox.record_posts(work.tx, receipts.posts)
    outbox.record_rests(work.tx, receipts.rests)

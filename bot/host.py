"""The host: what an adapter is given, and what `paizhuo run` and `paizhuo play` start."""

import asyncio
import logging
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

from bot.background import heartbeat
from bot.background.alerts import Alerts
from bot.background.outages import OutageWatch
from bot.background.timers import Timers
from bot.background.upkeep import Upkeep
from bot.background.watch import Watch
from bot.chat import Answer, Command, Place, Platform, Press
from bot.clock import BEAT, Clock, TimeSource
from bot.commands.responder import Responder
from bot.config.limits import CpuMeter
from bot.config.policy import Policy
from bot.delivery.dispatcher import Dispatcher
from bot.manager.contacts import chat_changed, follow_move
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import UnitOfWork, Worker
from bot.monitoring import metrics, troubles
from bot.page.pages import Pages
from bot.pictures.renderer import Renderer
from bot.store import chats, outbox, overview, tables, workers
from bot.store.database import Database
from bot.store.errors import DamagedDatabase, StoreError
from bot.store.transaction import Notice
from bot.store.workers import Connection
from bot.store.writers import Writer
from bot.strings import _

_DRAIN_SECONDS = 5

log = logging.getLogger(__name__)


class Host:
    """Use it with `async with`. The tables of a `namespace` belong to this host and end with it."""

    def __init__(
        self,
        database: Database,
        platforms: Iterable[Platform],
        policy: Policy | None = None,
        *,
        namespace: str = "",
        time_source: TimeSource | None = None,
    ) -> None:
        by_name = {platform.name: platform for platform in platforms}
        self._database, self._writer = database, Writer(database)
        self.clock = clock = Clock(time_source or TimeSource())
        self._worker = Worker(
            secrets.token_hex(6), namespace, policy or Policy(), tuple(by_name), clock.source.wall()
        )
        self._cpu = CpuMeter(clock.source.monotonic, clock.source.cpu)
        self._transactions = transactions = Transactions(self._writer, self.clock, self._worker)
        self._renderer = Renderer()
        self._responder = Responder(transactions, by_name, self._renderer)
        self._dispatcher = Dispatcher(transactions, by_name.values(), self._renderer)
        self.pages = Pages(transactions, self._renderer)
        self._timers = Timers(transactions)
        self._outages = OutageWatch(transactions)
        self._alerts = Alerts(transactions, by_name)
        self._watch = Watch(database, self._worker, clock)
        self.upkeep = Upkeep(database, transactions)
        self.drained = asyncio.Event()  # the operator has asked it to stop, and it may
        transactions.on_messages, transactions.on_deadline = self._dispatcher.wake, self._timers.arm
        self._hears: dict[str, bool] = {}  # for each platform that has connected
        self._opened: set[Place] = set()  # until stored, as a platform says so only once
        self._beating = asyncio.Lock()
        self._store_fault: StoreError | None = None  # what stops the heartbeat
        self._telling: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        try:
            self._worker.generation = await self._transactions.run(
                lambda w: workers.generation(w.tx, w.namespace)
            )
            await self._beat()
            await self._transactions.run(heartbeat.start_up)
        except BaseException:
            await self._writer.close()
            raise
        self._writer.listen(partial(self._notified, asyncio.get_running_loop()))
        self._heart = asyncio.create_task(self._keep_beating())
        if not self._worker.namespace:
            self._alerts.start()
            self.upkeep.start()
        self._attending = asyncio.create_task(self._keep_attending())
        return self

    async def __aexit__(self, *_error: object) -> None:
        self.upkeep.stop()
        await self.pages.stop()
        self._attending.cancel()
        self._alerts.stop()
        await self._timers.stop()
        if self._telling:
            self._telling.cancel()
        self._dispatcher.wake()  # for what an operator's command has just put in the outbox
        with suppress(TimeoutError):
            await asyncio.wait_for(self._dispatcher.finish(), _DRAIN_SECONDS)
        self._heart.cancel()
        try:
            await self._dispatcher.stop()
            await self._transactions.run(partial(heartbeat.sign_off, clock=self.clock))
        except StoreError as error:
            log.warning("the database was not told of this stop", extra={"reason": str(error)})
        finally:
            await self._renderer.close()
            await self._writer.close()

    async def handle(self, event: Command | Press) -> Answer:
        started = time.perf_counter()
        if self._dispatcher.cannot_edit_reply(event):
            event = replace(event, hidden="")
        answer = await self._responder.handle(event)
        metrics.LATENCY.observe(time.perf_counter() - started)
        return answer

    async def connected(self, platform: str, private_link: str = "") -> None:
        if self._hears.get(platform):
            return

        def register(work: UnitOfWork) -> None:
            workers.keep_link(work.tx, platform, private_link)
            # One SQLite file has one worker to a platform, so any other has been killed.
            if self._database.is_sqlite:
                workers.remove_others(work.tx, work.namespace, platform, self._worker.id)

        self._responder.note_connection(platform)
        while True:
            with suppress(StoreError):
                await self._transactions.run(register)
                self._hears[platform] = True
                await self._beat()
                break
            await asyncio.sleep(BEAT)
        self._timers.start()

    async def disconnected(self, platform: str, reason: str) -> None:
        if self._hears.get(platform):
            self._hears[platform] = False
            log.warning(
                "a platform cannot be heard", extra={"platform": platform, "reason": reason}
            )
            with suppress(StoreError):  # the clock stands still without the database anyway
                await self._beat()

    def saw_messages(self, place: Place, messages: int = 1) -> None:
        self._dispatcher.scrolling.count(place, messages)

    async def chat_moved(self, platform: str, old: str, new: str) -> None:
        with suppress(StoreError):  # the next send to the old id tells us again
            await self._transactions.run(lambda work: follow_move(work, platform, old, new))

    async def chat_closed(self, place: Place) -> None:
        with suppress(StoreError):  # likewise
            await self._transactions.run(lambda work: chat_changed(work, place, is_open=False))

    async def chat_opened(self, place: Place) -> None:
        self._opened.add(place)
        await self._store_opened()

    async def private_channel(self, platform: str, user: str) -> str | None:
        with suppress(StoreError):
            return await self._transactions.run(
                lambda w: chats.private_channel(w.tx, platform, user)
            )
        return None

    async def keep_private_channel(self, platform: str, user: str, channel: str) -> None:
        with suppress(StoreError):
            await self._transactions.run(
                lambda work: chats.keep_private_channel(work.tx, platform, user, channel)
            )

    async def health(self) -> dict[str, Any]:
        """Also brings the outbox's meters up to date."""
        down_for = {
            name: round(self.clock.now() - platform.down_at)
            for name, platform in self._worker.platforms.items()
            if name in self._hears and platform.down_at is not None
        }
        report = {"ok": False, "platforms": sorted(self._hears), "down_for": down_for}
        fault = self._store_fault
        try:
            depth, age = await self._transactions.run(
                lambda w: outbox.backlog(w.tx, w.namespace, w.now)
            )
        except StoreError as error:
            fault = error
        else:
            metrics.OUTBOX_DEPTH.set(depth)
            metrics.OUTBOX_AGE.set(age)
            is_well = not fault and not down_for
            report |= {"ok": is_well, "outbox_depth": depth, "outbox_age": round(age, 1)}
        return report | {"database": self._worker.policy.redact(str(fault or "ok"))}

    async def tick(self) -> None:
        """Do now what is done every second, which includes noticing other processes' work."""
        await self._beat()
        await self._tell_tables()
        await self._attend()
        await self.pages.keep_up()

    async def settled(self) -> bool:
        """Wait until all is delivered and nothing is due. Returns whether a table is still open."""
        while True:
            await self.pages.finish()
            await self._timers.finish()
            await self._dispatcher.finish()
            wake_at = await self._transactions.run(lambda w: tables.next_wake(w.tx, w.namespace))
            if wake_at is not None and wake_at <= self.clock.now():
                self._timers.sweep()
            elif self._timers.is_idle and self._dispatcher.is_idle and self.pages.is_idle:
                return wake_at is not None

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT)
            try:
                await self._beat()
                if self._telling is None or self._telling.done():  # the heart must not wait for it
                    self._telling = asyncio.create_task(self._tell_tables())
                self.pages.wake()
            except StoreError as error:
                self._report(error)
            except Exception:
                log.exception("a heartbeat failed")

    def _report(self, error: StoreError) -> None:
        """Once for each spell of trouble, and again if it turns out to be damage."""
        if type(error) is not type(self._store_fault):
            key = f"database:{self.clock.source.wall() // 3600:.0f}"
            if isinstance(error, DamagedDatabase):
                troubles.report(f"{key}:damage", _("Play has stopped. {fault}", fault=str(error)))
            else:
                text = _("The database is out of reach: {cause}", cause=str(error))
                troubles.report(key, text)
        self._store_fault = error

    async def _keep_attending(self) -> None:
        """Apart from the heartbeat, as the operator must also hear that it has stopped."""
        while True:
            await asyncio.sleep(BEAT)
            try:
                await self._attend()
            except Exception:
                log.exception("the operator could not be served")

    async def _attend(self) -> None:
        if self._worker.namespace:
            return
        self._watch.look()
        await self._alerts.pass_on()
        if (stop_on := self._worker.stop_on) is not None:
            with suppress(StoreError):
                is_late = self.clock.source.wall() >= stop_on
                if is_late or not await self._transactions.run(lambda w: overview.live_hands(w.tx)):
                    self.drained.set()

    async def _beat(self) -> None:
        worker, dispatcher = self._worker, self._dispatcher
        async with self._beating:
            connections = {name: self._connection(name) for name in self._hears}
            beat = await self._transactions.run(
                lambda work: heartbeat.beat(work, self.clock, connections)
            )
            # Time stands still until some platform lets players move.
            self.clock.set(beat.at, running=bool(connections))
            worker.stop_on, worker.cpu_share = beat.stop_on, self._cpu.read()
            worker.links.update(beat.links)
            worker.platforms.update({n: each.availability for n, each in beat.platforms.items()})
            if not beat.was_known:
                dispatcher.send_for(())
                self.pages.report_anew()
            dispatcher.send_for(
                [n for n, each in beat.platforms.items() if each.sender == worker.id]
            )
            self._outages.report(worker.platforms, connections)
        if self._store_fault:
            log.info("the database is back")
        self._store_fault = None
        dispatcher.wake()
        self._timers.sweep()

    async def _store_opened(self) -> None:
        with suppress(StoreError):
            for place in list(self._opened):
                await self._transactions.run(partial(chat_changed, place=place, is_open=True))
                self._opened.discard(place)

    async def _tell_tables(self) -> None:
        await self._store_opened()
        with suppress(StoreError):
            await self._outages.tell_tables(self._worker.platforms)

    def _connection(self, platform: str) -> Connection:
        scheduler = self._dispatcher.schedulers[platform]
        reaches = not scheduler.services.reach.is_lost
        return Connection(self._hears[platform], reaches, round(scheduler.load, 2))

    def _notified(self, loop: asyncio.AbstractEventLoop, notice: Notice) -> None:
        if notice.worker != self._worker.id:
            if notice.has_messages:
                loop.call_soon_threadsafe(self._dispatcher.wake)
            loop.call_soon_threadsafe(self.pages.refresh, notice.tables)

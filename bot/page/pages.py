"""All the pages that this worker serves. It is what the web adapter is given."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from bot.chat import PAGE
from bot.commands.reply import Reply, refusal
from bot.commands.responder import TOO_FAST, apology_for, think
from bot.config import limits
from bot.config.limits import EventCounter
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import UnitOfWork
from bot.monitoring import metrics
from bot.page import acts, answers, guests
from bot.page.audience import Audience
from bot.page.cards import Cards, as_address
from bot.page.door import Account
from bot.page.page import Page, Parcel
from bot.page.placing import Placing
from bot.page.presence import Presence
from bot.page.protocol import Act, Done, Enter, Frame, Sheet, Shown, Visible, WhyNot
from bot.page.reader import Reader
from bot.page.viewer import Viewer
from bot.pictures.renderer import Renderer
from bot.store.errors import StoreError

_RECEIPTS_WITHIN = 0.25  # seconds for which they wait to share a transaction

log = logging.getLogger(__name__)


class TooManyPages(Exception):
    pass


class Pages:
    def __init__(self, transactions: Transactions, renderer: Renderer) -> None:
        self._transactions, self._renderer = transactions, renderer
        self._time, self._worker = transactions.clock.source, transactions.worker
        self._cards, self._presence = Cards(renderer), Presence(transactions)
        self._audience = Audience(self._review)
        self._placing = Placing(transactions, self._audience, self._presence)
        transactions.on_done = self._audience.draw
        self._open: set[Page] = set()
        self._from: Counter[str] = Counter()
        self._acts = EventCounter(self._time.monotonic, limits.EVENTS_PER_MINUTE)
        self._tasks: set[asyncio.Task[None]] = set()
        self._keeping_up: asyncio.Task[None] | None = None
        self._receipts_due: asyncio.TimerHandle | None = None

    def open(self, address: str, hang_up: Callable[[], None]) -> Page:
        """For a connection from this network address. `close` must follow."""
        if (
            len(self._open) >= limits.PAGES_AT_ONCE
            or self._from[address] >= limits.PAGES_PER_ADDRESS
        ):
            raise TooManyPages
        self._open.add(page := Page(address, self._cards, hang_up))
        self._from[address] += 1
        metrics.PAGES.set(len(self._open))
        return page

    def close(self, page: Page, silent_for: float = 0) -> None:
        page.is_closed = True
        self._placing.move(page, None, silent_for)
        self._open.remove(page)
        self._from[page.address] -= 1
        if not self._from[page.address]:
            del self._from[page.address]
        metrics.PAGES.set(len(self._open))

    def hang_up(self) -> None:
        for page in list(self._open):
            page.hang_up()

    async def enter(self, page: Page, asked: Enter, account: Account | None = None) -> None:
        """`account` is the person whom signed launch data names."""
        await self._placing.enter(page, asked, account)

    async def receive(self, page: Page, message: Act | Visible | Shown | WhyNot) -> None:
        if (viewer := page.viewer) is None:
            if isinstance(message, Act):
                page.send(Parcel.of(Done(message.id, is_refused=True), Reader(page.language)))
            page.is_visible = (
                message.is_visible if isinstance(message, Visible) else page.is_visible
            )
            return
        match message:
            case Act():
                await self._act(page, viewer, message)
            case Visible(is_visible) if is_visible != page.is_visible:
                page.is_visible = is_visible
                if is_visible:
                    await self._placing.review(page)
                elif viewer.is_seated:
                    self._presence.leave(viewer.at(page.id))
            case Shown(serial) if viewer.is_seated and page.is_visible:
                self._presence.note_shown(viewer.at(page.id), serial)
                self._receipts_due = self._receipts_due or asyncio.get_running_loop().call_later(
                    _RECEIPTS_WITHIN, lambda: self._spawn(self._store_receipts())
                )
            case WhyNot(faces) if viewer.is_seated:
                with suppress(StoreError):
                    asking = partial(answers.because, viewer=viewer, picked=faces)
                    if reason := await self._transactions.run(asking):
                        page.send(Parcel.of(reason, Reader(page.language)))

    async def welcome(self, name: str, locale: str, *commands: str) -> str:
        """The key of whoever runs `paizhuo play --web`, once their first commands are done."""

        def arrive(work: UnitOfWork) -> str:
            guest, key = guests.new(work, locale, "local")
            guests.meet(work, guest, locale, name)
            viewer = Viewer(locale, 0, guest.id, guest.id, is_guest=True)
            for command in commands:
                viewer = acts.perform(work, viewer, Act(secrets.token_hex(8), command)).viewer
            return key

        return await self._transactions.run(arrive)

    @property
    def worker(self) -> str:
        return self._worker.id

    @property
    def is_paced(self) -> bool:
        return self._worker.policy.pacing

    def refresh(self, table_ids: Iterable[int]) -> None:
        for table_id in filter(self._audience.at, table_ids):
            self._spawn(self._look_at(table_id))

    def report_anew(self) -> None:
        """The other workers have given this one up, and have taken its pages for closed."""
        for page in self._open:
            self._review(page)

    def wake(self) -> None:
        if self._keeping_up is None or self._keeping_up.done():
            self._keeping_up = self._spawn(self.keep_up())

    async def keep_up(self) -> None:
        """For every heartbeat: what has been left to wait, and other processes' changes."""
        if self._worker.policy.page_url:
            await self._store_receipts()
            self.refresh(await self._transactions.run(self._audience.behind))
            await self._presence.store_departures()
            for page in list(self._open):
                if page.viewer and not page.viewer.table and page.is_visible:
                    await self._placing.show(page)

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    async def finish(self) -> None:
        if self._receipts_due:
            await self._store_receipts()
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def stop(self) -> None:
        """The seats stay on their pages, which have a moment to come back after a restart."""
        if self._receipts_due:
            self._receipts_due.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _act(self, page: Page, viewer: Viewer, act: Act) -> None:
        started = time.perf_counter()
        after, reader, answer = await self._perform(page, viewer, act)
        if not acts.is_move(act.data) or not page.is_visible:
            page.is_visible = True
            await self._placing.review(page, after)
        has_moved = page.viewer is None or page.viewer.table != viewer.table
        is_refused = isinstance(answer, Reply) and answer.refused
        frame = None if has_moved and not is_refused else await self._shown(answer, after, reader)
        if frame:
            page.send(Parcel.of(frame, reader))
        closes_sheet = not (is_refused or isinstance(frame, Sheet))
        page.send(Parcel.of(Done(act.id, is_refused, closes_sheet), reader))
        metrics.LATENCY.observe(time.perf_counter() - started)

    async def _perform(self, page: Page, viewer: Viewer, act: Act) -> acts.Outcome:
        sender = str(viewer.person or page.address)
        if self.is_paced and self._acts.excess(PAGE, sender):
            return acts.Outcome(viewer, Reader(page.language), refusal(TOO_FAST))
        try:
            outcome = await self._transactions.run(partial(acts.perform, viewer=viewer, act=act))
            if callable(outcome.answer):
                return outcome._replace(answer=await think(outcome.answer))
        except Exception as error:
            apology = refusal(await apology_for(error, self._transactions, PAGE))
            return acts.Outcome(viewer, Reader(page.language), apology)
        return outcome

    async def _shown(self, answer: object, viewer: Viewer, reader: Reader) -> Frame | None:
        if not isinstance(answer, Reply):
            return answer if isinstance(answer, Frame) else None
        frame, chart = answers.shown_for(answer, viewer, reader), answer.draft.chart
        if isinstance(frame, Sheet) and isinstance(chart, dict):
            picture = await self._renderer.picture(msgspec.json.encode(chart))
            frame.image = as_address(picture.content) if picture else ""
        return frame

    def _review(self, page: Page) -> None:
        self._spawn(self._placing.review(page))

    async def _look_at(self, table_id: int) -> None:
        await self._transactions.run(lambda work: work.looked_at.add(table_id))

    async def _store_receipts(self) -> None:
        if self._receipts_due:
            self._receipts_due.cancel()
        self._receipts_due = None
        await self._presence.store_receipts()

    def _spawn(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, StoreError):  # the next heartbeat makes up for that
            log.error("the pages could not be kept up", exc_info=error)

"""Lets a page in, and keeps it at the table where its viewer belongs."""

from functools import partial
from typing import NamedTuple

from bot.chat import PAGE
from bot.commands.responder import apology_for
from bot.config import limits
from bot.config.limits import EventCounter
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import UnitOfWork
from bot.page import door, menus, presence
from bot.page.audience import Audience
from bot.page.door import Account, Shut
from bot.page.page import Page, Parcel
from bot.page.presence import Presence
from bot.page.protocol import Enter, Entered
from bot.page.reader import Reader
from bot.page.viewer import Viewer
from bot.strings import _
from bot.tables import keys
from games.scripts import language_for

_CROWDED = _("Too many people are coming in just now. Try again in a minute.")


class _Place(NamedTuple):
    viewer: Viewer
    reader: Reader
    key: str = ""


class Placing:
    def __init__(self, transactions: Transactions, audience: Audience, presence: Presence) -> None:
        self._transactions, self._audience, self._presence = transactions, audience, presence
        self._time = transactions.clock.source
        self._entries = EventCounter(self._time.monotonic, limits.ENTRIES_PER_MINUTE)
        self._guests = EventCounter(self._time.monotonic, limits.GUESTS_PER_MINUTE)
        self._all_guests = EventCounter(self._time.monotonic, limits.ALL_GUESTS_PER_MINUTE)

    async def enter(self, page: Page, asked: Enter, account: Account | None) -> None:
        page.is_visible = asked.is_visible
        self.move(page, None)
        page.start_screen()
        try:
            if self._transactions.worker.policy.pacing and self._is_crowded(page, asked):
                raise Shut(asked.locale, _CROWDED)
            entry = await self._transactions.run(lambda work: door.enter(work, asked, account))
        except Exception as error:
            await self._turn_away(page, asked.locale, error)
        else:
            await self.review(page, entry.viewer, entry.guest_key)

    async def review(self, page: Page, wanted: Viewer | None = None, guest_key: str = "") -> None:
        """Let a viewer in afresh, at whichever table is theirs now, and show it."""
        async with page.entering:
            if (before := wanted or page.viewer) is None:
                return
            try:
                place = await self._transactions.run(partial(self._find, page=page, before=before))
                self._admit(page, place, guest_key)
                await self.show(page)
            except Exception as error:
                await self._turn_away(page, before.locale, error)

    async def show(self, page: Page) -> None:
        def draw(work: UnitOfWork, viewer: Viewer) -> Parcel | None:
            if viewer.table:
                work.looked_at.add(viewer.table)
                return None
            reader = viewer.reader(work.ctx)
            return Parcel.of(menus.home(work, viewer, reader), reader)

        viewer = page.viewer
        home = await self._transactions.run(partial(draw, viewer=viewer)) if viewer else None
        if home and page.viewer == viewer:
            page.send(home)

    def move(self, page: Page, viewer: Viewer | None, silent_for: float = 0) -> None:
        before, page.viewer = page.viewer, viewer
        left, joined = (each.table if each else 0 for each in (before, viewer))
        if before and before.is_seated and not (viewer and viewer.is_seated and left == joined):
            self._presence.leave(before.at(page.id), silent_for)
        if left != joined:
            self._audience.move(page, left, joined)

    def _find(self, work: UnitOfWork, page: Page, before: Viewer) -> _Place:
        viewer, table = door.review(work, before)
        reader = viewer.reader(work.ctx, table)
        if table is None:
            return _Place(viewer, reader)
        if viewer.is_seated and page.is_visible:
            self._presence.expect(viewer.at(page.id))
            presence.arrive(work, viewer.at(page.id))
        if not viewer.person:
            return _Place(viewer, reader, keys.to_watch(table))
        return _Place(viewer, reader, keys.for_person(table, work.ctx, viewer.person, viewer.chat))

    def _admit(self, page: Page, place: _Place, guest_key: str) -> None:
        viewer, reader, key = place
        is_new = page.viewer is None or page.viewer.table != viewer.table
        is_full = len(self._audience.at(viewer.table)) >= limits.PAGES_PER_TABLE
        if is_new and is_full and not viewer.is_seated:
            raise Shut(viewer.locale, _CROWDED)
        self.move(page, viewer)
        if page.is_closed:
            self.move(page, None)
        elif viewer.is_seated and page.is_visible:
            self._presence.stay(viewer.at(page.id))
        elif viewer.is_seated:
            self._presence.leave(viewer.at(page.id))
        page.speak(reader, self._time.wall())
        if is_new:
            page.start_screen()
            page.heard = None
            page.send(Parcel.of(Entered(key, guest_key), reader))

    def _is_crowded(self, page: Page, asked: Enter) -> bool:
        if self._entries.excess(PAGE, page.address):
            return True
        return asked.name is not None and bool(
            self._guests.excess(PAGE, page.address) or self._all_guests.excess(PAGE, "")
        )

    async def _turn_away(self, page: Page, locale: str, error: Exception) -> None:
        self.move(page, None)
        if isinstance(error, Shut):
            page.speak(reader := Reader(language_for(locale)), self._time.wall())
            page.send(Parcel.of(error.door, reader))
        else:
            await apology_for(error, self._transactions, PAGE)
            page.hang_up()

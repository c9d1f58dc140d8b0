"""The pages at each table, kept up to date. They are drawn in the transaction that changes it."""

import logging
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import count
from typing import NamedTuple

from bot.manager.unit_of_work import BrokenTable, UnitOfWork
from bot.monitoring import metrics
from bot.monitoring.guard import guarded
from bot.page import answers
from bot.page.page import Page, Parcel
from bot.page.protocol import Door
from bot.page.screens import Screens
from bot.page.viewer import Viewer
from bot.store import tables
from bot.store.transaction import DATABASE_ERRORS
from bot.strings import _
from bot.tables.model import Table
from bot.tables.rematch import following

_BROKEN = _("This table cannot be shown just now.")

log = logging.getLogger(__name__)


class _Drawn(NamedTuple):
    page: Page
    viewer: Viewer
    screen: Parcel | None  # None: the viewer must be let in afresh
    remarks: Collection[tuple[int, Parcel]] = ()


class _Drawing(NamedTuple):
    table: int
    order: int
    versions: dict[int, int]  # its own, and that of any table that follows it
    last_remark: int
    pages: list[_Drawn]


class _Watched:
    def __init__(self, table_id: int) -> None:
        self.pages: tuple[Page, ...] = ()  # replaced and never changed, as threads read it
        self.order = -1  # of the last drawing
        self.versions = {table_id: -1}  # from which that was made


class Audience:
    def __init__(self, on_change: Callable[[Page], None]) -> None:
        self._on_change = on_change  # a viewer may no longer belong where they are
        self._watched: dict[int, _Watched] = {}
        self._order = count()

    def at(self, table_id: int) -> tuple[Page, ...]:
        watched = self._watched.get(table_id)
        return watched.pages if watched else ()

    def move(self, page: Page, left: int, joined: int) -> None:
        """From one table to another, where 0 is none."""
        if joined:
            self._watched.setdefault(joined, _Watched(joined)).pages += (page,)
        if left:
            self._watched[left].pages = tuple(each for each in self.at(left) if each is not page)
            if not self.at(left):
                del self._watched[left]

    def behind(self, work: UnitOfWork) -> list[int]:
        """The tables that another process has changed, or whose next table somebody has."""
        known = [
            (at, *each) for at, w in list(self._watched.items()) for each in w.versions.items()
        ]
        stored = tables.versions(work.tx, [read for _at, read, _version in known]) if known else {}
        return list({at for at, read, version in known if stored.get(read, -1) > version})

    def draw(self, work: UnitOfWork) -> Callable[[], None]:
        """For the end of a transaction. What it returns sends the frames, once that is durable."""
        wanted = sorted(filter(self.at, work.published | work.looked_at))
        return partial(self._send, [self._draw(work, table_id) for table_id in wanted], work.saved)

    def _draw(self, work: UnitOfWork, table_id: int) -> _Drawing:
        try:
            table = work.lock(table_id)  # first, or an older list of pages could be drawn last
            pages = self._viewers(table_id)
            if table is None:
                unseen = [_Drawn(page, viewer, None) for page, viewer in pages]
                return _Drawing(table_id, next(self._order), {}, 0, unseen)
            later = work.lock(following(table)) if following(table) else None
            drawn = guarded(partial(_draw_each, work, table, later, pages))
        except DATABASE_ERRORS:
            raise
        except Exception as error:  # a game's fault here must not undo the move
            metrics.ERRORS.labels("page").inc()
            kind = type(error.__cause__ if isinstance(error, BrokenTable) else error).__name__
            log.error("a page could not be drawn", extra={"table": table_id, "error": kind})
            versions = tables.versions(work.tx, [table_id])
            apologies = list(_apologies(work, self._viewers(table_id)))
            return _Drawing(table_id, next(self._order), versions, 0, apologies)
        last_remark = table.remarks[-1].number if table.remarks else 0
        versions = {each.id: work.version(each) for each in (table, later) if each}
        return _Drawing(table_id, next(self._order), versions, last_remark, drawn)

    def _viewers(self, table_id: int) -> list[tuple[Page, Viewer]]:
        """As they are at this instant, as the event loop goes on changing them."""
        seen = [(page, page.viewer) for page in self.at(table_id)]
        return [(page, viewer) for page, viewer in seen if viewer and viewer.table == table_id]

    def _send(self, drawings: list[_Drawing], saved: list[tables.Stored]) -> None:
        for drawing in drawings:
            watched = self._watched.get(drawing.table)
            if watched and drawing.order > watched.order:  # commits on threads may cross
                watched.order, watched.versions = drawing.order, drawing.versions
                for drawn in drawing.pages:
                    if drawn.page.viewer == drawn.viewer:
                        self._send_to(drawn, drawing.last_remark)
        for stored in saved:
            watched = self._watched.get(stored.id)
            if watched and watched.versions.get(stored.id) == stored.version:
                watched.versions[stored.id] += 1

    def _send_to(self, drawn: _Drawn, last_remark: int) -> None:
        page = drawn.page
        if drawn.screen:
            page.send(drawn.screen)
            for number, remark in drawn.remarks:
                if page.heard is not None and number > page.heard:
                    page.send(remark)
            page.heard = max(last_remark, page.heard or 0)
        else:
            self._on_change(page)


def _draw_each(
    work: UnitOfWork, table: Table, later: Table | None, pages: list[tuple[Page, Viewer]]
) -> list[_Drawn]:
    screens, drawn = Screens(work, table), []
    for page, viewer in pages:
        is_erased = viewer.person and not work.chat(viewer.person).platform
        if viewer.has_changed(table) or is_erased or (later and viewer.goes_on_to(later)):
            drawn.append(_Drawn(page, viewer, None))
            continue
        reader = viewer.reader(work.ctx, table)
        heard = page.heard
        remarks = [
            (remark.number, Parcel.of(frame, reader))
            for remark in table.remarks
            if heard is not None and remark.number > heard
            if (frame := answers.told(table, work.ctx, remark, viewer, reader))
        ]
        drawn.append(_Drawn(page, viewer, Parcel.of(screens.of(viewer, reader), reader), remarks))
    return drawn


def _apologies(work: UnitOfWork, pages: list[tuple[Page, Viewer]]) -> Iterable[_Drawn]:
    for page, viewer in pages:
        reader = viewer.reader(work.ctx)
        yield _Drawn(page, viewer, Parcel.of(Door([reader.line(_BROKEN)]), reader))

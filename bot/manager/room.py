"""Whether the host, a person and a group have room for one more table."""

from bot.config import limits
from bot.manager.admission import is_let_in
from bot.manager.unit_of_work import UnitOfWork
from bot.store import chats, tables
from bot.tables.errors import Refused
from bot.tables.model import Table, Venue


def check_host(work: UnitOfWork, venue: Venue) -> None:
    """Only a live table is refused: a slow one adds almost no load."""
    cpu = work.worker.cpu_share if work.ctx.policy.pacing and not work.ctx.is_terminal else 0
    if max(work.ctx.availability(venue.chat).load, cpu) >= limits.BUSIEST:
        raise Refused("busy")


def check_person(work: UnitOfWork, person: int) -> None:
    if len(tables.open_in(work.tx, person, work.namespace)) >= limits.TABLES_PER_PERSON:
        raise Refused("too many tables")


def check_group(work: UnitOfWork, table: Table, person: int, venue: Venue) -> None:
    """For a table that this person opens there, or brings there with a code."""
    if not table.venue_of(venue.chat) and not is_let_in(work, work.chat(venue.chat)):
        raise Refused("not let in")
    if venue.private or table.venue_of(venue.chat):
        return
    chats.lock_limits(work.tx, venue.chat)
    others = work.tables_of(work.chat(venue.chat))
    held = sum(other.holder_in(venue.chat) == person for other in others)
    if not table.dealt and held >= limits.LOBBIES_PER_PERSON:
        raise Refused("too many lobbies")
    if len(others) >= limits.TABLES_PER_CHAT:
        raise Refused("too many tables here")

"""People and groups come, move, open, close and are forgotten, and their tables take notice."""

import logging
from collections.abc import Callable

from bot.chat import Place
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import UnitOfWork
from bot.store import access, chats, next_game, pads, tables
from bot.store.transaction import DATABASE_ERRORS
from bot.tables.errors import Refused
from bot.tables.profiles import Chat, Person

_THREADS_KEPT = 50

log = logging.getLogger(__name__)


def chat_changed(work: UnitOfWork, place: Place, *, is_open: bool) -> None:
    if found := chats.find(work.tx, place.platform, place.chat, place.private):
        chat = work.know(found)
        if not is_open:
            set_reachable(work, chat, False)
        else:
            reached(work, chat.id, place.thread)


def reached(work: UnitOfWork, chat_id: int, thread: str) -> None:
    if reopen(work, chat := work.chat(chat_id), thread):
        catch_up(work, chat)


def reopen(work: UnitOfWork, chat: Chat, thread: str) -> bool:
    """Take a chat and one of its threads to be open. Returns whether it must catch up."""
    if chat.is_open(thread):
        return False
    with chats.editing(work.tx, chat):
        chat.reachable = True
        chat.contact.closed_threads = [t for t in chat.contact.closed_threads if t != thread]
    return True


def refused_by(work: UnitOfWork, chat_id: int) -> None:
    with chats.editing(work.tx, chat := work.chat(chat_id)):
        chat.contact.refused_on = work.wall
    set_reachable(work, chat, False)


def refused_in_thread(work: UnitOfWork, chat_id: int, thread: str) -> None:
    if (chat := work.chat(chat_id)).is_open(thread):
        with chats.editing(work.tx, chat):
            chat.contact.closed_threads = [*chat.contact.closed_threads[-_THREADS_KEPT:], thread]
        # Those who played on a board there must now be asked somewhere else.
        at_each_table(work, chat, lambda manager, table: manager.show(table))


def set_reachable(work: UnitOfWork, chat: Chat, reachable: bool) -> None:
    if chat.reachable != reachable and chat.platform:
        with chats.editing(work.tx, chat):
            chat.reachable = reachable
        catch_up(work, chat)


def catch_up(work: UnitOfWork, chat: Chat) -> None:
    """Send a chat that has opened its hands and boards anew, or show the others that it is shut."""
    target = chat.id if chat.reachable else 0
    hand_of = target if chat.private else 0
    at_each_table(work, chat, lambda m, table: m.show(table, hand_of=hand_of, board_in=target))


def follow_move(work: UnitOfWork, platform: str, old: str, new: str) -> None:
    """A group has a new id. Its boards stayed behind with dead buttons, so they are posted anew."""
    access.move(work.tx, access.target(platform, old), access.target(platform, new))
    known = [chats.find(work.tx, platform, address, False) for address in (old, new)]
    if known[0] is None:
        return
    chats.move(work.tx, platform, old, new)
    for person in map(work.know, chats.let_in_by(work.tx, platform, old)):
        with chats.editing(work.tx, person):
            person.contact.let_in_by = [new if a == old else a for a in person.contact.let_in_by]
    elder, *younger = sorted(filter(None, known), key=lambda chat: chat.id)
    if younger:  # the group was seen under its new id before we were told of the move
        double = younger[0]
        at_each_table(work, double, lambda m, table: m.merge_chats(table, double.id, elder.id))
    catch_up(work, work.chat(elder.id))


def forget(work: UnitOfWork, person: Person) -> None:
    chats.lock_person(work.tx, person.platform, person.address)
    with chats.editing(work.tx, person):  # first, so that the news of their leaving has no name
        person.name, person.reachable, person.contact.nicknames = "", False, {}
    evict(work, person)
    work.save_tables()
    tables.blank_handles(work.tx, work.namespace, person.id, person.address)
    pads.erase(work.tx, person.id)
    chats.erase(work.tx, person)


def evict(work: UnitOfWork, chat: Chat) -> None:
    """For one who is blocked or erased. A table that is set aside does it when it comes back."""
    at_each_table(work, chat, lambda manager, table: manager.evict(table, chat.id))
    next_game.erase(work.tx, chat.id)


def at_each_table(
    work: UnitOfWork, chat: Chat, operation: Callable[[TableManager, int], None]
) -> None:
    """A table that fails is passed over. It is set aside when it is next woken or played."""
    work.save_tables()  # so that the list includes one that has just been opened
    for stored in tables.open_in(work.tx, chat.id, work.namespace):
        try:
            with work.undone_on(Exception):
                operation(TableManager(work), stored.id)
        except DATABASE_ERRORS:
            raise
        except Refused:
            pass  # it has closed meanwhile, or the person has no seat there
        except Exception:
            log.exception("a table was passed over", extra={"table": stored.id})

"""A chat becomes reachable or stops being so, and its tables take notice."""

from contextlib import suppress

from bot.store import chats, tables
from bot.store.chats import Chat
from bot.tables.work import BrokenTable, OpenTable, Work


def set_reachable(work: Work, chat: Chat, reachable: bool) -> None:
    if chat.reachable == reachable or not chat.platform:
        return
    chat.reachable = reachable
    chats.save_contact(work.tx, chat)
    catch_up(work, chat)


def follow_move(work: Work, platform: str, old: str, new: str) -> None:
    """A group has a new id. Its boards stayed behind with dead buttons, so they are posted anew."""
    known = [chats.find(work.tx, platform, address, False) for address in (old, new)]
    if known[0] is None:
        return
    chats.move(work.tx, platform, old, new)
    elder, *younger = sorted(filter(None, known), key=lambda chat: chat.id)
    for double in younger:  # it spoke under the new id before the notice came
        for opened in open_tables_of(work, double):
            opened.table.rehouse(double.id, elder.id)
            opened.reposted.add(elder.id)
    catch_up(work, work.chat(elder.id))


def catch_up(work: Work, chat: Chat) -> None:
    for opened in open_tables_of(work, chat):
        if chat.reachable and chat.private:
            opened.pinged.add(chat.id)
        if chat.reachable:
            opened.reposted.add(chat.id)


def open_tables_of(work: Work, chat: Chat) -> list[OpenTable]:
    """Locks the chat's tables, so that their messages are brought up to date at the commit."""
    found = []
    for stored in tables.open_in(work.tx, chat.id, work.realm):
        with suppress(BrokenTable):  # it is set aside when it is next woken or played
            if (opened := work.open(stored.id)) and not opened.table.closed:
                found.append(opened)
    return found

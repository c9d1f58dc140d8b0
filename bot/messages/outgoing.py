"""A draft with its address, ready for the outbox."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.messages.draft import Draft
from bot.store.outbox import Action, Priority
from bot.tables.context import Context
from bot.tables.model import Table, Venue
from bot.tables.profiles import Chat
from bot.tables.quiet import keeps_quiet
from bot.tables.surfaces import is_quiet


class Outgoing(NamedTuple):
    chat: Chat
    draft: Draft | None  # None for a retraction
    thread: str = ""
    slot: str = ""
    action: Action = "post"
    prompt: int = 0  # the number by which its receipt names what it asks for
    priority: Priority = Priority.NEWS
    reader: Chat | None = None  # of a hidden message in this chat


def to_venues(table: Table, ctx: Context, draft: Draft, venues: Iterable[Venue]) -> list[Outgoing]:
    """A message of its own in each of these chats."""
    messages = []
    for venue in venues:
        chat = ctx.chat(venue.chat)
        silent = draft.silent or is_asleep(table, ctx, chat) or is_quiet(table, venue)
        messages.append(Outgoing(chat, draft._replace(silent=silent), venue.thread))
    return messages


def is_asleep(table: Table, ctx: Context, chat: Chat) -> bool:
    """A message in a group rings everybody there, so a group sleeps while any player does."""
    if not table.slow:
        return False
    there = [ctx.chat(seat.player) for seat in table.people if seat.chat == chat.id]
    return any(keeps_quiet(each, ctx.wall) for each in (chat, *there))

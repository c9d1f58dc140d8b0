"""Tells a move from talk, in a reply to a board. Of talk, nothing is stored or answered."""

from bot.chat import Command
from bot.manager.unit_of_work import UnitOfWork, read_table
from bot.messages.slots import board_slot, table_in
from bot.store import chats, outbox, tables
from games.errors import Refusal
from games.records import LONGEST_MOVE


def is_a_move(work: UnitOfWork, reply: Command) -> bool:
    """It goes by the words and by who holds cards, so that silence tells nothing of a hand."""
    platform = reply.place.platform
    group = chats.find(work.tx, platform, reply.place.chat, False)
    person = reply.actor and chats.find(work.tx, platform, reply.actor.user, True)
    slot = group and outbox.slot_of(work.tx, group.id, reply.reply_to)
    stored = tables.get(work.tx, table_in(slot)) if slot else None
    if not person or stored is None or stored.status != "open":
        return False
    table = read_table(stored)
    if slot != board_slot(table) or not table.is_playing(person.id):
        return False
    try:  # "I'm off" is talk more often than not, and could not be taken back
        return table.game.read_move(reply.text[:LONGEST_MOVE]) != table.game.leaving_move
    except Refusal:
        return False

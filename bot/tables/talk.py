"""Words and reactions, carried between the chats and pages of a table."""

from collections.abc import Sequence

from bot.config import limits
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events, Said
from bot.tables.model import Table, Venue
from bot.tables.surfaces import is_quiet

REACTIONS = ("👍", "😂", "🤔", "😱")  # a button holds the position, so add only at the end
COMPUTER_CHANCE = 0.15  # a hand
_PLEASED, _DISMAYED = "😎", "😱"


def is_carried(table: Table) -> bool:
    return table.talk and len(table.venues) > 1


def say(table: Table, ctx: Context, person: int, words: str, heard_in: int = 0) -> Events:
    """`heard_in` is a chat that has the words before it already."""
    if not _has_listeners(table):
        raise Refused("one chat" if table.talk else "no talk")
    recent = [(player, at) for player, at in table.said if ctx.now - at < 60]
    own = sum(player == person for player, _at in recent)
    if own >= limits.TALK_PER_PERSON or len(recent) >= limits.TALK_PER_TABLE:
        raise Refused("too much talk")
    table.said = [*recent, (person, ctx.now)]
    return [Said(person, words, _listening(table, heard_in))]


def react_to_result(table: Table, ctx: Context, result: Sequence[int]) -> Events:
    """Now and then a computer minds its result, which is all that it looks at, and is public."""
    amounts = zip(table.current.players, result, strict=True)
    moved = [(player, amount) for player, amount in amounts if player < 0 and amount]
    if not _has_listeners(table) or not moved or ctx.policy.dice.random() >= COMPUTER_CHANCE:
        return []
    player, amount = max(moved, key=lambda pair: abs(pair[1]))
    is_pleased = amount > 0 and table.game.tally == "points"
    return [Said(player, _PLEASED if is_pleased else _DISMAYED, _listening(table))]


def _has_listeners(table: Table) -> bool:
    return is_carried(table) or (table.talk and any(seat.is_on_page for seat in table.people))


def _listening(table: Table, heard_in: int = 0) -> tuple[Venue, ...]:
    return tuple(v for v in table.venues if v.chat != heard_in and not is_quiet(table, v))

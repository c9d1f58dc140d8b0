"""The data in buttons: a verb and its arguments. It names its decision and holds no card."""

import hashlib

from bot.messages.draft import Key
from bot.strings import _
from bot.tables.model import Seat, Table
from games.presentation import Choice
from games.text import Text


def pack(verb: str, *arguments: object) -> str:
    return "|".join([verb, *map(str, arguments)])


def fits(text: str) -> bool:
    """Whether a command's text can travel in a button."""
    return len(text) <= 32 and text.isascii() and text.isprintable() and "|" not in text


def move_code(move: str, table: Table) -> str:
    """Tells one legal move from the others, and nothing to whoever lacks the table's secret."""
    return hashlib.blake2s(move.encode(), key=table.secret[:32].encode(), digest_size=4).hexdigest()


def command(
    label: Text, name: str, table: int = 0, text: str = "", *, primary: bool = False
) -> Key:
    """A button that does what a command does."""
    return Key(label, pack("do", name, table, text), primary=primary)


def move(table: Table, seat: Seat, choice: Choice) -> Key:
    code = move_code(choice.move, table)
    return Key(choice.label, pack("move", table.id, seat.player, seat.serial, code))


def my_hand(table: Table) -> Key:
    return command(_("My hand"), "hand", table.id)


def take_seat_back(table: Table) -> Key:
    return Key(_("Take my seat back"), pack("back", table.id), primary=True)


def next_hand(table: Table) -> Key:
    return Key(_("Next hand"), pack("next", table.id, table.dealt), primary=True)


def first_steps() -> list[list[Key]]:
    return [
        [command(_("Open a table"), "play", primary=True)],
        [command(_("Learn a game"), "learn"), command(_("Settings"), "settings")],
    ]

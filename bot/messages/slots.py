"""Names for the messages that are kept up to date. Each starts with its table's id."""

from bot.tables.hand import Surface
from bot.tables.model import Table

_SURFACES: dict[str, Surface] = {
    "board": "board",
    "hidden": "hidden",
    "hand": "private",
    "warning": "call",
}


def board_slot(table: Table) -> str:
    """The message that offers the next hand becomes that hand's board."""
    if table.in_lobby:
        return lobby_slot(table, table.dealt)
    return f"{table.id}:board:{table.dealt + (table.hand is None)}"


def lobby_slot(table: Table, after_hands: int) -> str:
    return f"{table.id}:lobby:{after_hands}"


def hand_slot(table: Table) -> str:
    return f"{table.id}:hand:{table.dealt}"


def warning_slot(table: Table, player: int) -> str:
    return f"{table.id}:warning:{player}"


def hidden_slot(table: Table, player: int) -> str:
    return f"{table.id}:hidden:{player}"


def check_slot(table: Table, player: int) -> str:
    return f"{table.id}:check:{player}"


def shown_key(chat: int, slot: str) -> str:
    """In `Table.shown`."""
    return f"{chat} {slot}"


def surface_in(slot: str) -> Surface:
    """Of a prompt. A call in the group has the slot that a warning has in private."""
    return _SURFACES[slot.split(":")[1]]


def player_in(slot: str) -> int:
    return int(slot.rpartition(":")[2])


def table_in(slot: str) -> int:
    return int(slot.partition(":")[0])

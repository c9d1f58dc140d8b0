"""The tables and chats that the operator may see. No card, move or turn gets into them."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import msgspec

from bot.chat import PAGE
from bot.operating.targets import ALL_GUESTS, CannotDo, find_target
from bot.store import access, chats, overview, tables
from bot.store.access import Rule
from bot.store.database import Database
from bot.store.overview import ListedChat, ListedTable, Which
from bot.store.snapshot import snapshot
from bot.store.transaction import Transaction
from bot.tables.model import Table
from bot.tables.profiles import Chat, computer_letter
from games.text import excerpt

_STATES = {"aside": "set aside", "closed": "closed", "dropped": "closed"}
_PHASES = {"hand": "playing", "interlude": "between hands"}


class Named(NamedTuple):
    id: str | None  # None for a computer, and for a person who was erased
    name: str


class TableLine(NamedTuple):
    table: int
    game: str | None  # None, like the two numbers, if its document cannot be read
    state: str
    pace: str
    turn_seconds: int | None
    hands_played: int | None
    chats: list[Named]
    players: list[Named]


class ChatLine(NamedTuple):
    id: str
    kind: str
    name: str = ""
    server: str | None = None
    open_tables: int = 0
    last_hand_on: float | None = None
    reachable: bool | None = None
    blocked: bool = False
    allowed: bool = False


def list_tables(
    database: Database, which: Which, chat: str | None, most: int | None
) -> tuple[int, list[TableLine]]:
    with snapshot(database) as connection:
        tx, within = Transaction(connection), None
        if chat is not None:
            target = find_target(tx, chat)
            if not (within := [each.id for each in target.chats]):
                raise CannotDo(
                    f"{excerpt(chat)} has not used the bot. `paizhuo chats` lists who has."
                )
        total, listed = overview.list_tables(tx, which, within, most)
        get_chat = cache(partial(chats.get, tx))
        return total, [_table_line(tx, each, get_chat) for each in listed]


def list_chats(
    database: Database,
    most: int | None,
    *,
    private: bool | None,
    search: str,
    rule: Rule | None,
    other_than: str,
) -> tuple[int, list[ChatLine]]:
    with snapshot(database) as connection:
        tx = Transaction(connection)
        blocked, allowed = access.targets(tx, "blocked"), access.targets(tx, "allowed")
        ruled = {"blocked": blocked, "allowed": allowed}[rule] if rule else None
        total, listed = overview.list_chats(
            tx,
            most if ruled is None else None,
            private=private,
            search=search,
            addresses=None if ruled is None else [each.partition(":")[2] for each in ruled],
            other_than=other_than,
        )
        lines = list(map(_chat_line, listed))
        if ruled is not None:
            known = {line.id: line for line in lines}
            is_whole = private is None and not search
            lines = [known.get(t) or _unlisted(tx, t) for t in ruled if is_whole or t in known]
            total, lines = len(lines), lines[:most]
    return total, [
        line._replace(
            blocked=line.id in blocked or line.server in blocked,
            allowed=line.id in allowed or line.server in allowed,
        )
        for line in lines
    ]


def _table_line(tx: Transaction, listed: ListedTable, get_chat: Callable[[int], Chat]) -> TableLine:
    state = _STATES.get(listed.status) or _PHASES.get(listed.phase, listed.phase)
    try:
        table = msgspec.json.decode(listed.document, type=Table)  # its game may be missing
    except msgspec.DecodeError:
        members = list(map(get_chat, tables.members(tx, listed.id)))
        groups = [_named(chat) for chat in members if not chat.private]
        players = [_named(chat) for chat in members if chat.private]
        return TableLine(listed.id, None, state, listed.pace, None, None, groups, players)
    groups = [_named(get_chat(venue.chat)) for venue in table.venues if not venue.private]
    players = [
        _named(get_chat(seat.player))
        if seat.is_person
        else Named(None, f"Bot {computer_letter(-seat.player)}")
        for seat in table.present
    ]
    return TableLine(
        listed.id, table.game_id, state, listed.pace, table.turn, table.played, groups, players
    )


def _named(chat: Chat) -> Named:
    if not chat.platform:
        return Named(None, "(forgotten)")
    return Named(access.target(chat.platform, chat.address), chat.name)


def _chat_line(chat: ListedChat) -> ChatLine:
    return ChatLine(
        access.target(chat.platform, chat.address),
        "person" if chat.private else "group",
        chat.name,
        access.target(chat.platform, chat.server) if chat.server else None,
        chat.open_tables,
        chat.last_hand_on or None,
        None if chat.platform == PAGE else chat.reachable,  # a guest has no chat to reach
    )


def _unlisted(tx: Transaction, target: str) -> ChatLine:
    platform, _colon, address = target.partition(":")
    is_server = target == ALL_GUESTS or chats.in_server(tx, platform, address)
    return ChatLine(target, "server" if is_server else "unknown")

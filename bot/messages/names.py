"""What players, tables and units are called."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.messages.draft import bold, dotted
from bot.strings import _
from bot.tables.model import Table
from bot.tables.work import OpenTable, Work
from games.game import AnyGame
from games.registry import load_game
from games.text import Shared, Span, Text, fold

LONGEST_NAME = 24
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_JOINER = "\u200d"  # holds an emoji together


def clean_name(given: str) -> str:
    """A name as one short line, or '' if nothing of it can be seen."""
    kept = "".join(
        c if c.isprintable() or c == _JOINER else " " * c.isspace()
        for c in given[:200]
        if c not in _BLANK_LETTERS
    )
    name = " ".join(kept.split())
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        return ""
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def computer_name(number: int) -> Text:
    """A letter, as a number would run into the score beside it."""
    return _("🤖 Bot {n}", n=chr(ord("A") + number - 1) if number <= 26 else number)


def labels(work: Work, players: Iterable[int]) -> dict[int, Text]:
    """A label for each player, different from all the others."""
    found: dict[int, Text] = {}
    taken: set[str] = set()
    for player in players:
        if player < 0:
            found[player] = computer_name(-player)
        elif name := work.chat(player).name:
            label, number = name, 1
            while fold(label) in taken or (number == 1 and name.startswith("🤖")):
                number += 1
                label = f"{name} ({number})"
            taken.add(fold(label))
            found[player] = label
        else:
            found[player] = _("Player {n}", n=player)
    return found


def name_of(opened: OpenTable, player: int) -> Text:
    if player not in opened.names:
        opened.names = labels(opened.work, [seat.player for seat in opened.table.seats])
    return opened.names[player]


def mention(opened: OpenTable, player: int) -> Text:
    name, person = name_of(opened, player), opened.work.chat(player)
    return Span(
        name if isinstance(name, str) else "👤", "mention", f"{person.platform}:{person.address}"
    )


def title(table: Table, *details: Text) -> Text:
    return _title(table.game, table.id, *details)


def hand_title(table: Table, home: str = "") -> Text:
    return _hand_title(table.game_id, table.id, home, table.dealt, table.most_hands)


def _title(game: AnyGame, table_id: int, *details: Text) -> Text:
    return dotted(bold(game.title), f"#{table_id}", *details)


@lru_cache(maxsize=2048)  # it heads every message of its hand
def _hand_title(game_id: str, table_id: int, home: str, dealt: int, most: int | None) -> Text:
    number = _("hand {n} of {most}", n=dealt, most=most) if most else _("hand {n}", n=dealt)
    return Shared(_title(load_game(game_id), table_id, home, number))


def home_of(work: Work, table: Table, player: int) -> str:
    """The name of the group from which a player sat down."""
    chat = work.chat(table.seat(player).chat)
    return "" if chat.private else chat.name


def ranked(game: AnyGame | None, standings: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Players and their totals, the best first."""
    sign = 1 if game and game.tally == "forfeits" else -1
    return sorted(standings, key=lambda standing: sign * standing[1])


def unit_name(game: AnyGame, unit: str) -> Text:
    option = next((option for option in game.options if option.name == "unit"), None)
    if option is None or not unit:
        return _("points")
    return _("{unit}, fewer is better", unit=option.describe(unit))

"""What players, tables and units are called."""

import unicodedata
from collections.abc import Iterable, Mapping

from bot.messages.draft import bold, dotted
from bot.reading.text import printable
from bot.strings import _
from bot.tables import queue
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.profiles import computer_letter
from games.game import AnyGame
from games.text import Local, Span, Text, fold, join

LONGEST_NAME = 24
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_JOINER = "\u200d"  # holds an emoji together


def clean_name(given: str) -> str:
    """A name as one short line, or '' if nothing of it can be seen."""
    letters = "".join(c for c in given[:200] if c not in _BLANK_LETTERS)
    kept = _JOINER.join(map(printable, letters.split(_JOINER)))
    name = " ".join(kept.split())
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        return ""
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def computer_name(number: int) -> Text:
    return _("🤖 Bot {n}", n=computer_letter(number))


def labels(
    ctx: Context, players: Iterable[int], homes: Mapping[int, int] | None = None
) -> dict[int, Text]:
    """A label for each player, different from all the others.

    A server reads its own nicknames. In private, people read those of their chat in `homes`.
    """
    players = list(players)
    usual = _labels_in("", ctx, players)
    servers = {server for p in players if p > 0 for server in ctx.chat(p).contact.nicknames}
    if not servers:
        return usual
    local = {server: _labels_in(server, ctx, players) for server in servers}
    for person, home in (homes or {}).items():
        local[ctx.chat(person).audience] = local.get(ctx.chat(home).audience, usual)
    return {p: Local(usual[p], {who: read[p] for who, read in local.items()}) for p in players}


def _labels_in(server: str, ctx: Context, players: Iterable[int]) -> dict[int, Text]:
    found: dict[int, Text] = {}
    taken: set[str] = set()
    for player in players:
        if player < 0:
            found[player] = computer_name(-player)
        elif name := ctx.chat(player).name_in(server):
            label, number = name, 1
            while fold(label) in taken or (number == 1 and name.startswith("🤖")):
                number += 1
                label = f"{name} ({number})"
            taken.add(fold(label))
            found[player] = label
        else:
            found[player] = _("Player {n}", n=player)
    return found


def names_at(table: Table, ctx: Context) -> dict[int, Text]:
    return labels(ctx, [seat.player for seat in table.seats], homes_at(table))


def homes_at(table: Table) -> dict[int, int]:
    """The chat from which each person sat down."""
    return {seat.player: seat.chat for seat in table.seats if seat.is_person}


def name_of(table: Table, ctx: Context, player: int) -> Text:
    return names_at(table, ctx).get(player) or labels(ctx, [player])[player]


def mention(table: Table, ctx: Context, player: int) -> Text:
    person = ctx.chat(player)
    return _as_mention(name_of(table, ctx, player), f"{person.platform}:{person.address}")


def _as_mention(name: Text, ref: str) -> Text:
    if isinstance(name, Local):
        local = {who: _as_mention(read, ref) for who, read in name.by_audience.items()}
        return Local(_as_mention(name.usual, ref), local)
    return Span(name if isinstance(name, str) else "👤", "mention", ref)


def title(table: Table, *details: Text) -> Text:
    return dotted(bold(table.game.title), f"#{table.id}", *details)


def hand_number(table: Table) -> Text:
    n, most = table.dealt, table.most_hands
    return _("hand {n} of {most}", n=n, most=most) if most else _("hand {n}", n=n)


def hand_title(table: Table, home: str = "") -> Text:
    return title(table, home, hand_number(table))


def sitting_out(table: Table, names: Mapping[int, Text]) -> list[Text]:
    """A line for those who sit out the hand under way, or else the next, if any do."""
    if table.hand:
        out = [seat.player for seat in table.present if not table.is_playing(seat.player)]
        wording = _("Sitting this hand out: {names}")
    else:
        out = queue.next_order(table)[1] if table.can_be_dealt else []
        wording = _("Sitting the next hand out: {names}")
    return [wording.filled(names=join([names[p] for p in out], _(", ")))] if out else []


def home_of(table: Table, ctx: Context, player: int) -> str:
    """The name of the group from which a player sat down."""
    chat = ctx.chat(table.seat(player).chat)
    return "" if chat.private else chat.name


def unit_name(game: AnyGame, unit: str) -> Text:
    option = next((option for option in game.options if option.name == "unit"), None)
    if option is None or not unit:
        return _("points")
    return _("{unit}, fewer is better", unit=option.describe(unit))

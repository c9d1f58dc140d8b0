"""Who is ahead, in one line or as a list."""

from collections.abc import Iterable, Mapping, Sequence

from bot.messages.draft import bold, dotted
from bot.messages.names import names_at, unit_name
from bot.pictures.specs import Placing, Standings
from bot.strings import _
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.standings import Standing, standings, winners
from games.text import Text, join

_FIRST_FEW, _MOST_AT_A_CLOSE = 5, 16
_APART = _("Played too few of the hands themselves:")


def totals(table: Table, ctx: Context) -> Text:
    return _(
        "**Totals** ({unit}): {totals}",
        unit=unit_name(table.game, table.unit),
        totals=_in_one_line(table, ctx),
    )


def on_the_board(table: Table, ctx: Context) -> list[Text]:
    """Only a table with a last hand is a race."""
    if not (table.most_hands and table.played):
        return []
    return [_("🏁 Standings: {standings}", standings=_in_one_line(table, ctx))]


def as_a_list(table: Table, ctx: Context, asker: int | None = None) -> list[Text]:
    """All the places, or for an `asker` the first few and their own."""
    places, outs = standings(table), {seat.player: seat.score.out_after for seat in table.seats}
    shown = places[:_MOST_AT_A_CLOSE] if asker is None else shown_of(places, asker)
    start = table.game.starting_total(table.options)
    return listed(places, names_at(table, ctx), shown, start, outs)


def shown_of(places: Sequence[Standing], asker: int = 0) -> list[Standing]:
    """The first few. The asker takes the last of their lines, if they are further down."""
    own = [standing for standing in places[_FIRST_FEW:] if standing.player == asker]
    return [*places[: _FIRST_FEW - len(own)], *own]


def listed(
    places: Sequence[Standing],
    names: Mapping[int, Text],
    shown: Sequence[Standing],
    start: int = 0,
    outs: Mapping[int, int] = {},
) -> list[Text]:
    """`outs` has the hand after which a knockout went on without somebody."""
    lines: list[Text] = []
    for standing, notes in _noted_each(places, shown, outs):
        if standing.place is None and _APART not in lines:
            lines.append(_APART)
        place, total = (
            f"{standing.place}." if standing.place else "–",
            start + standing.tally.amount,
        )
        entry = join([place, names[standing.player], bold(total)])
        lines.append(_noted(entry, *notes, _help_note(standing)))
    return lines


def picture(table: Table, ctx: Context) -> Standings | None:
    if not any(standing.place for standing in standings(table)):
        return None
    names, won = names_at(table, ctx), winners(table)
    return Standings(
        _("{name} ({note})", name=table.game.title, note=unit_name(table.game, table.unit)),
        [
            Placing(s.place, names[s.player], table.seat(s.player).score.total, s.player in won)
            for s in standings(table)
            if s.place
        ],
    )


def start_note(table: Table) -> Text:
    start = table.game.starting_total(table.options)
    return _("everyone starts on {n}", n=start) if start else ""


def _noted(text: Text, *notes: Text) -> Text:
    said = [note for note in notes if note != ""]
    return _("{name} ({note})", name=text, note=join(said, _(", "))) if said else text


def _in_one_line(table: Table, ctx: Context) -> Text:
    """Room is short, so help is noted only where it has cost somebody their place."""
    names, outs = names_at(table, ctx), {s.player: s.score.out_after for s in table.seats}
    places, entries = standings(table), []
    for standing, notes in _noted_each(places, places, outs):
        entry = join([names[standing.player], table.seat(standing.player).score.total])
        entries.append(_noted(entry, *notes, "" if standing.place else _help_note(standing)))
    return dotted(*entries)


def _help_note(standing: Standing) -> Text:
    hands = standing.tally.stood_in
    return _.plural("{n} hand by 🤖 or hints", "{n} hands by 🤖 or hints", hands) if hands else ""


def _noted_each(
    places: Sequence[Standing], shown: Sequence[Standing], outs: Mapping[int, int]
) -> Iterable[tuple[Standing, list[Text]]]:
    """With what explains the order, where the totals alone do not."""
    most = max((s.tally.hands for s in places), default=0)
    is_uneven = any(s.place and s.tally.hands < most for s in places)
    for standing in shown:
        player, amount, hands, _stood_in, _lasted = standing.tally
        notes: list[Text] = []
        if out_after := outs.get(player):
            notes.append(_("out after hand {n}", n=out_after))
        if hands < most:
            notes.append(_.plural("{n} hand", "{n} hands", hands))
        if is_uneven and standing.place:
            notes.append(_("{n} a hand", n=f"{round(amount / hands, 2):g}"))
        yield standing, notes

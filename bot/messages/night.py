"""The night's standing across its games: a line at each close, and a card to share."""

from collections.abc import Sequence

from bot.messages.draft import Draft, bold, dotted
from bot.messages.moments import best_of
from bot.messages.names import labels
from bot.messages.standings import listed, shown_of
from bot.pictures.specs import Placing, Standings
from bot.strings import _
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.standings import Standing, by_points
from games.text import Text, join

_RULE = _("a point for each person that you finish ahead of")


def line(ctx: Context, chat: int) -> list[Text]:
    """Once the night has had more than one table, and more than one person."""
    earned = ctx.night(chat)
    if len(earned) < 2 or all(each.tables < 2 for each in earned):
        return []
    shown = shown_of(by_points({each.player: each.points for each in earned}))
    names = labels(ctx, sorted(standing.player for standing in shown))
    entries = (join([names[s.player], s.tally.amount]) for s in shown)
    return [_("🌙 **Tonight**: {standings}", standings=dotted(*entries))]


def card(
    ctx: Context,
    places: Sequence[Standing],
    asker: int,
    most_forfeits: Sequence[tuple[int, int, Text]],
    tables: Sequence[Table],
) -> Draft:
    """`most_forfeits` has who took them, how many and in what unit, if anybody took any."""
    if len(places) < 2:  # there was nobody to finish ahead of
        return Draft([])
    shown = shown_of(places, asker)
    names = labels(ctx, sorted({s.player for s in shown} | {each[0] for each in most_forfeits}))
    champions = [s.player for s in shown if s.place == 1 and s.tally.amount]
    heading = bold(_("🌙 Tonight"))
    if champions:
        heading = _(
            "🏆 **Tonight's champion: {names}**",
            names=join([names[player] for player in champions], _(", ")),
        )
    lines = [dotted(heading, _RULE), *listed(places, names, shown)]
    for player, amount, unit in most_forfeits:
        lines.append(
            _("🫗 Most forfeits: {name}, {n} ({unit})", name=names[player], n=amount, unit=unit)
        )
    placings = [
        Placing(s.place or 0, names[s.player], s.tally.amount, s.player in champions) for s in shown
    ]
    return Draft([*lines, *best_of(tables, ctx)], chart=Standings(_("Tonight"), placings))

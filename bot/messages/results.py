"""Running totals, and the messages of a table that stops."""

from bot.messages import keys
from bot.messages.draft import Draft, Key, dotted
from bot.messages.names import name_of, ranked, title, unit_name
from bot.messages.times import duration
from bot.strings import _
from bot.tables.work import OpenTable
from games.text import Text, join


def totals(opened: OpenTable) -> Text:
    table = opened.table
    standings = ranked(opened.game, [(s.player, s.total) for s in table.seats if s.hands])
    return _(
        "**Totals** ({unit}): {totals}",
        unit=unit_name(opened.game, table.unit),
        totals=dotted(*(join([name_of(opened, player), total]) for player, total in standings)),
    )


def unattended(opened: OpenTable, patience: float) -> Draft:
    news = _(
        "Nobody is playing, so the table has paused. It closes in {length} unless somebody "
        "takes their seat back.",
        length=duration(patience),
    )
    return Draft([title(opened.table), news], [[keys.take_seat_back(opened.table)]])


def closing(opened: OpenTable, reason: Text) -> Draft:
    table = opened.table
    lines = [title(table), join(filter(None, [_("The table is closed."), reason]))]
    row = [Key(_("Rematch"), keys.pack("rematch", table.id), primary=True)]
    if table.played:
        lines += [dotted(_.plural("{n} hand", "{n} hands", table.played), totals(opened))]
        row.append(keys.command(_("Replay"), "replay", table.id))
    if table.played and table.reveal:
        lines.append(_("The secret behind the seal: `{secret}`", secret=table.secret))
        row.append(keys.command(_("Check the deals"), "verify", table.id))
    return Draft(lines, [row], silent=not table.played)

"""Messages that call people back: to a table that has opened, or to their turn."""

from collections.abc import Sequence

from bot.messages import buttons
from bot.messages.draft import Draft, dotted
from bot.messages.names import home_of, mention, name_of, title
from bot.messages.outgoing import Outgoing
from bot.messages.slots import warning_slot
from bot.messages.times import countdown, moment
from bot.strings import _
from bot.tables.context import Context
from bot.tables.events import Nudged
from bot.tables.model import Table, Venue
from bot.tables.profiles import Person
from bot.tables.quiet import keeps_quiet
from games.text import Text, join

_MENTIONS_A_MESSAGE = 20


def in_the_group(
    table: Table, ctx: Context, venue: Venue, people: Sequence[Person]
) -> list[Outgoing]:
    """One message rings many."""
    mentions = [mention(table, ctx, person.id) for person in people]
    take_a_seat = buttons.command(_("Join"), "join", table.id, primary=True)
    drafts = [
        Draft(
            [title(table), _opened(table, ctx), join(mentions[at : at + _MENTIONS_A_MESSAGE])],
            [[take_a_seat]],
        )
        for at in range(0, len(mentions), _MENTIONS_A_MESSAGE)
    ]
    return [Outgoing(ctx.chat(venue.chat), draft, venue.thread) for draft in drafts]


def in_private(table: Table, ctx: Context, person: Person) -> Outgoing:
    lines = [title(table, ctx.chat(table.home).name), _opened(table, ctx)]
    return Outgoing(person, Draft(lines, silent=keeps_quiet(person, ctx.wall)))


def nudge(table: Table, ctx: Context, nudged: Nudged) -> Outgoing:
    player, row = nudged.player, [buttons.my_hand(table)]
    words = _("👋 {name} is waiting for your move.", name=name_of(table, ctx, nudged.by))
    if venue := nudged.venue:
        lines = [title(table), join([mention(table, ctx, player), words])]
        return Outgoing(ctx.chat(venue.chat), Draft(lines, [row]), venue.thread)
    turn = table.turn_of(player)
    assert turn
    time = (moment if table.slow else countdown)(turn.shown_deadline)
    heading = title(table, home_of(table, ctx, player))
    draft = Draft([dotted(heading, _("time runs out: {time}", time=time)), words], [row])
    return Outgoing(ctx.chat(player), draft, slot=warning_slot(table, player))


def _opened(table: Table, ctx: Context) -> Text:
    name = name_of(table, ctx, table.opener)
    return _("🔔 {name} has opened a table. You asked to be told.", name=name)

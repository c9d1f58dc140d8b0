"""The warning before a deadline."""

from collections.abc import Sequence

from bot.messages import buttons
from bot.messages.draft import Draft, dotted
from bot.messages.names import home_of, title
from bot.messages.outgoing import Outgoing, is_asleep
from bot.messages.slots import warning_slot
from bot.messages.times import countdown, moment
from bot.store.outbox import Priority
from bot.strings import _
from bot.tables.context import Context
from bot.tables.model import Table
from games.rows import in_rows

_MOST_BUTTONS = 25


def reminder(tables: Sequence[Table], ctx: Context, player: int) -> Outgoing:
    """Of one live table, or of any number of slow ones, at each of which the player is on turn."""
    due = [(table, turn) for table in tables if (turn := table.turn_of(player))]
    due.sort(key=lambda pair: pair[1].shown_deadline)
    person, (first, turn) = ctx.chat(player), due[0]
    slot = warning_slot(first, player) if len(due) == 1 else ""
    if not first.slow:
        left = _("⏰ Your time is running out: {time}", time=countdown(turn.shown_deadline))
        return Outgoing(
            person, Draft([dotted(title(first), left)]), slot=slot, priority=Priority.PROMPT
        )
    heading = _.plural(
        "⏰ Reminder: {n} table waits for you.", "⏰ Reminder: {n} tables wait for you.", len(due)
    )
    lines = [
        title(
            table,
            home_of(table, ctx, player),
            _("time runs out: {time}", time=moment(turn.shown_deadline)),
        )
        for table, turn in due
    ]
    row = [buttons.command(f"#{table.id}", "hand", table.id) for table, _turn in due]
    rows = in_rows(row[:_MOST_BUTTONS], 5) if len(due) > 1 else [[buttons.my_hand(first)]]
    # Quiet hours that were set during this turn have not moved its reminder.
    draft = Draft([heading, *lines], rows, silent=is_asleep(first, ctx, person))
    return Outgoing(person, draft, slot=slot, priority=Priority.PROMPT)

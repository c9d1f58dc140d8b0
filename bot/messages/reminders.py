"""The warning before a deadline."""

from bot.messages import keys
from bot.messages.draft import Draft, dotted, in_rows
from bot.messages.names import home_of, title
from bot.messages.slots import warning_slot
from bot.messages.times import duration, moment
from bot.strings import _
from bot.tables.model import Turn
from bot.tables.turns import shown_deadline
from bot.tables.work import OpenTable

_DUE_TOGETHER = 600
_MOST_BUTTONS = 25


def remind(opened: OpenTable, turn: Turn) -> None:
    work, table, person = opened.work, opened.table, opened.work.chat(turn.player)
    turn.warn_at = None
    if not table.slow:
        left = _("⏰ {length} left for your move.", length=duration(turn.deadline - work.now))
        draft = Draft([dotted(title(table), left)])
    elif others := _also_due(opened, turn.player):
        work.post(person, _digest([(opened, turn), *others]))
        return
    else:
        draft = _digest([(opened, turn)])
    turn.warned = True
    work.post(person, draft, slot=warning_slot(table, turn.player))


def _also_due(opened: OpenTable, player: int) -> list[tuple[OpenTable, Turn]]:
    """Takes over the person's other reminders that are about to fall due."""
    work, due = opened.work, []

    def is_soon(turn: Turn | None) -> bool:
        return bool(turn and turn.warn_at and turn.warn_at <= work.now + _DUE_TOGETHER)

    for table in work.tables_of(work.chat(player)):
        if table.id == opened.table.id or table.paused or not table.slow:
            continue
        if is_soon(table.turn_of(player)) and (other := work.open(table.id)):
            turn = other.table.turn_of(player)
            if turn and is_soon(turn):
                turn.warn_at = None
                due.append((other, turn))
    return due


def _digest(due: list[tuple[OpenTable, Turn]]) -> Draft:
    due.sort(key=lambda pair: pair[1].deadline)
    lines = [
        title(
            opened.table,
            home_of(opened.work, opened.table, turn.player),
            _("time runs out: {time}", time=moment(shown_deadline(opened, turn))),
        )
        for opened, turn in due
    ]
    buttons = [keys.command(f"#{o.table.id}", "hand", o.table.id) for o, _turn in due]
    if len(due) == 1:
        buttons = [keys.my_hand(due[0][0].table)]
    heading = _.plural(
        "⏰ Reminder: {n} table waits for you.", "⏰ Reminder: {n} tables wait for you.", len(due)
    )
    return Draft([heading, *lines], in_rows(buttons[:_MOST_BUTTONS], 5))

"""A table's last message, with its winner and its moments, and the call to a rematch."""

from collections.abc import Mapping

from bot.messages import actions, buttons, moments, night, standings
from bot.messages.draft import Draft, DraftButton, bold, dotted
from bot.messages.names import homes_at, labels, mention, names_at, title, unit_name
from bot.strings import _
from bot.tables.context import Context
from bot.tables.events import TableClosed
from bot.tables.model import Table
from bot.tables.standings import is_drawn, leaders, winners
from games.text import Text, join

_REASONS = {
    "everybody left": _("Everybody has left."),
    "abandoned": _("Nobody came back to it."),
    "operator": _("Whoever runs this bot has closed it."),
}


def closing(table: Table, ctx: Context, closed: TableClosed, chat: int) -> Draft:
    news = join(filter(None, [_("The table is closed."), _REASONS.get(closed.reason)]))
    again = [
        DraftButton(_("Rematch"), actions.Rematch(table.id), primary=True),
        DraftButton(_("Another game"), actions.AnotherGame(table.id)),
    ]
    if not table.played:
        return Draft([title(table), news], [again], silent=True)
    names = names_at(table, ctx)
    lines = [
        title(table, about(table)),
        _verdict(table, names),
        *_passed_over(table, names),
        *standings.as_a_list(table, ctx),
        *moments.told(table, ctx),
        *night.line(ctx, chat),
        news,
    ]
    looking_back = [buttons.command(_("Replay"), "replay", table.id), *buttons.fair_deal(table)]
    review = DraftButton(_("Review my play"), actions.Review(table.id))
    rows = [again, [buttons.command(_("Scores"), "scores"), review], looking_back]
    picture = standings.picture(table, ctx)
    return Draft(lines, rows, chart=picture, silent=closed.reason == "abandoned")


def about(table: Table) -> Text:
    """What the last standings count."""
    unit = unit_name(table.game, table.unit)
    return dotted(_hands_played(table), unit, standings.start_note(table))


def rematch_call(old: Table, ctx: Context, caller: int, called: list[int]) -> Draft:
    """`called` are those in the chat that gets it. In private, the message itself rings."""
    wish = _("{name} wants a rematch!", name=labels(ctx, [caller], homes_at(old))[caller])
    return Draft(
        [bold(old.game.title), join([wish, *(mention(old, ctx, player) for player in called)])],
        [[DraftButton(_("I'm in"), actions.Rematch(old.id), primary=True)]],
    )


def _verdict(table: Table, names: Mapping[int, Text]) -> Text:
    if is_drawn(table):
        return _("🤝 **It is a draw.**")
    won = [names[player] for player in winners(table)]
    if not won and (ahead := [names[player] for player in leaders(table)]):
        return _(
            "**{name} is ahead**, but cut the play short, so there is no winner.",
            name=join(ahead, _(", ")),
        )
    if not won:
        return _("Nobody wins: nobody played most of the hands.")
    if len(won) == 1:
        return _("🏆 **{name} wins!**", name=won[0])
    return _("🏆 **{names} share the win.**", names=join(won, _(", ")))


def _passed_over(table: Table, names: Mapping[int, Text]) -> list[Text]:
    """Why somebody who shares first place does not share the win."""
    won = winners(table)
    level = [names[player] for player in leaders(table) if won and player not in won]
    return [_("{name} drew level, but cut the play short.", name=name) for name in level]


def _hands_played(table: Table) -> Text:
    if table.most_hands and table.played < table.most_hands:
        return _("{n} of {most} hands", n=table.played, most=table.most_hands)
    return _.plural("{n} hand", "{n} hands", table.played)

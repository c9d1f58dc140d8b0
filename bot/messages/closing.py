"""A table's last message, with its winner and its moments, and the call to a rematch."""

from collections.abc import Mapping

from bot.messages import actions, buttons, standings
from bot.messages.draft import Draft, DraftButton, bold, dotted
from bot.messages.names import homes_at, labels, mention, names_at, title, unit_name
from bot.strings import _
from bot.tables.context import Context
from bot.tables.events import TableClosed
from bot.tables.model import BigHand, Table
from bot.tables.moments import Comeback, Feat, HandsWon, Moment, moments
from bot.tables.standings import is_drawn, leaders, winners
from games.text import Text, join

_REASONS = {
    "everybody left": _("Everybody has left."),
    "abandoned": _("Nobody came back to it."),
    "operator": _("Whoever runs this bot has closed it."),
}


def closing(table: Table, ctx: Context, closed: TableClosed) -> Draft:
    news = join(filter(None, [_("The table is closed."), _REASONS.get(closed.reason)]))
    rematch = DraftButton(_("Rematch"), actions.Rematch(table.id), primary=True)
    if not table.played:
        return Draft([title(table), news], [[rematch]], silent=True)
    names = names_at(table, ctx)
    told = [_moment(table, names, moment) for moment in moments(table)]
    lines = [
        title(table),
        _verdict(table, names),
        "",
        dotted(
            _hands_played(table), unit_name(table.game, table.unit), standings.start_note(table)
        ),
        *standings.as_a_list(table, names),
        *(["", *told] if told else ()),
        "",
        news,
    ]
    rows = [
        [rematch, DraftButton(_("Review my play"), actions.Review(table.id))],
        [buttons.command(_("Scores"), "scores"), buttons.command(_("Replay"), "replay", table.id)],
    ]
    if table.reveal:
        lines += [_("The secret behind the seal: `{secret}`", secret=s) for s in table.secrets]
        rows[-1].append(buttons.command(_("Check the deals"), "verify", table.id))
    return Draft(lines, rows, chart=standings.picture(table, ctx))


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


def _hands_played(table: Table) -> Text:
    if table.most_hands and table.played < table.most_hands:
        return _("{n} of {most} hands", n=table.played, most=table.most_hands)
    return _.plural("{n} hand", "{n} hands", table.played)


def _moment(table: Table, names: Mapping[int, Text], moment: Moment) -> Text:
    name = names[moment.player]
    match moment:
        case Comeback(_player, low):
            return _(
                "📈 Comeback: {name} was last after hand {n}, {gap} behind.",
                name=name,
                n=low.hand,
                gap=low.gap,
            )
        case Feat(_player, figure, value):
            assert figure.moment
            return join(["⭐", figure.moment(name, value)])
        case HandsWon(_player, hands):
            return _("🎯 {name} won {n} hands.", name=name, n=hands)
        case BigHand(_player, hand, amount):
            wording = (
                _("💥 Heaviest forfeit: {amount} for {name}, in hand {n}.")
                if table.game.tally == "forfeits"
                else _("💥 Biggest hand: {name} won {amount} in hand {n}.")
            )
            return wording.filled(name=name, amount=amount, n=hand)

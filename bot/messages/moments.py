"""A table's moments, in words."""

from collections.abc import Mapping, Sequence

from bot.messages.names import names_at
from bot.strings import _
from bot.tables.context import Context
from bot.tables.model import BigHand, Table
from bot.tables.moments import Comeback, Feat, HandsWon, Moment, moments
from games.text import Text, join

_BEST_FIRST = [Comeback, Feat, BigHand, HandsWon]


def told(table: Table, ctx: Context) -> list[Text]:
    return [_moment(table, names_at(table, ctx), moment) for moment in moments(table)]


def best_of(tables: Sequence[Table], ctx: Context) -> list[Text]:
    """One line, or none. An open table's feats may still be secret."""
    found = [(table, moment) for table in tables if table.closed for moment in moments(table)]
    found.sort(key=lambda pair: _BEST_FIRST.index(type(pair[1])))
    return [
        _(
            "{name} ({note})",
            name=_moment(table, names_at(table, ctx), moment),
            note=table.game.title,
        )
        for table, moment in found[:1]
    ]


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

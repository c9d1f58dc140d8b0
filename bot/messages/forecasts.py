"""The standing answers under a waiting seat's cards. They take the place of its move buttons."""

from typing import Literal

from bot.messages import actions
from bot.messages.draft import Draft, DraftButton
from bot.strings import _
from bot.tables import plans
from bot.tables.model import Table
from bot.tables.seat import Seat
from games.rows import in_rows
from games.text import Text, join

_MARKS = {True: "✅", False: "🚫", None: "❔"}


def questions(table: Table, seat: Seat) -> Draft:
    """Empty where there are none."""

    def button(label: Text, code: str, answer: Literal["yes", "no"]) -> DraftButton:
        return DraftButton(
            label, actions.Forecast(table.id, seat.player, table.dealt, code, answer)
        )

    forecasts = plans.for_the_hand(table, seat)
    if not forecasts:
        return Draft([])
    row = [
        button(
            join([_MARKS[is_yes], each.label]), table.move_code(each.id), "no" if is_yes else "yes"
        )
        for each, is_yes in forecasts
    ]
    legend = [_("I answer for you: ✅ yes, 🚫 no. Tap one to change it.")]
    if any(is_yes is None for _each, is_yes in forecasts):
        legend.append(_("For ❔, I ask when it comes."))
    return Draft(["", table.game.forecast_question, join(legend)], in_rows(row, 4))

"""The questions under a waiting seat's cards. They take the place of its move buttons."""

from collections.abc import Sequence
from typing import Literal

from bot.messages import actions
from bot.messages.draft import Draft, DraftButton, in_rows
from bot.strings import _
from bot.tables.forecasts import THE_REST, open_to
from bot.tables.model import Table
from bot.tables.seat import Seat
from games.text import Text, join

_Answer = Literal["yes", "no", "ask"]

# For each answer: its mark, and what a press makes of it.
_STATES: dict[bool | None, tuple[str, _Answer]] = {
    None: ("❔", "yes"),
    True: ("✅", "no"),
    False: ("🚫", "ask"),
}


def questions(table: Table, seat: Seat) -> Draft:
    """Empty where there are none."""

    def button(label: Text, code: str, answer: _Answer) -> DraftButton:
        return DraftButton(
            label, actions.Forecast(table.id, seat.player, table.dealt, code, answer)
        )

    forecasts = open_to(table, seat)
    if not forecasts:
        return Draft([])
    row, answers = [], table.current.part(seat.player).forecasts
    for forecast in forecasts:
        mark, following = _STATES[answers.get(forecast.id)]
        row.append(button(join([mark, forecast.label]), table.move_code(forecast.id), following))
    rows: list[Sequence[DraftButton]] = in_rows(row, 4)
    if any(forecast.id not in answers for forecast in forecasts):
        rows.append([button(_("No to every ❔"), THE_REST, "no")])
    legend = _("Tap for ✅ yes, again for 🚫 no. Or leave ❔, and I ask when it comes.")
    return Draft(["", table.game.forecast_question, legend], rows)

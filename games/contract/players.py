"""Laws for the moves that are made for a seat: by its clock, its plans or a computer player."""

import math
from collections.abc import Iterator
from random import Random

from games.contract.hands import LONGEST_HAND
from games.contract.moments import Moment
from games.text import plain

_LONGEST_REASON, _MOST_FORECASTS = 180, 12


def timeout_is_legal(at: Moment) -> Iterator[str]:
    for seat in at.waiting:
        legal = at.legal(seat)
        if legal and (move := at.game.timeout_move(at.view(seat), legal)) not in legal:
            yield f"`timeout_move` gives seat {seat} `{move}`, which is not legal."


def timeouts_end_the_hand(at: Moment) -> Iterator[str]:
    game, later = at.game, at.again()
    for _move in range(LONGEST_HAND):
        if not later.waiting or not (legal := later.legal(seat := later.waiting[0])):
            return
        if (move := game.timeout_move(later.view(seat), legal)) not in legal:
            yield f"After more timeouts, `timeout_move` gives seat {seat} the illegal `{move}`."
        game.apply(later.state, seat, move)
    yield f"If nobody moves from here, {LONGEST_HAND:,} timeouts do not end the hand."


def quick_choices_are_legal(at: Moment) -> Iterator[str]:
    game = at.game
    for seat in at.waiting:
        view, legal = at.view(seat), at.legal(seat)
        if legal and (move := game.players["easy"](view, legal, at.dice)) not in legal:
            yield f"`easy` gives seat {seat} `{move}`, which is not legal."
        if (forced := game.forced_move(view, legal)) is not None and legal != [forced]:
            yield f"`forced_move` gives seat {seat} `{forced}`, which is not its only move."
        if not 0 < (share := game.turn_share(view, legal)) < math.inf:
            yield f"`turn_share` gives seat {seat} {share}, and must be more than 0."
        for plan in game.plans:
            if (planned := plan.choose(view, legal)) not in (None, *legal):
                yield f"The plan `{plan.id}` gives seat {seat} `{planned}`, which is not legal."


def forecasts_fit(at: Moment) -> Iterator[str]:
    for seat in at.seats:
        ids = [forecast.id for forecast in at.game.forecasts(at.view(seat))]
        if len(set(ids)) < len(ids) or len(ids) > _MOST_FORECASTS:
            yield f"Seat {seat} may have {_MOST_FORECASTS} `forecasts` with different ids: {ids}."
        if shared := set(ids) & {plan.id for plan in at.game.plans}:
            yield f"`{min(shared)}` is the id of both a plan and a forecast."


def advice_is_legal(at: Moment) -> Iterator[str]:
    for seat in at.some(at.waiting, 1):
        view, legal = at.view(seat), at.legal(seat)
        if legal:
            advised = {
                "strong": at.game.players["strong"](view, legal, Random(1)),
                "hint": at.game.hint(view, legal, Random(1)).move,
            }
            for adviser, move in advised.items():
                if move not in legal:
                    yield f"`{adviser}` gives seat {seat} `{move}`, which is not legal."


def hint_has_a_reason(at: Moment) -> Iterator[str]:
    for seat in at.some(at.waiting, 1):
        reason = plain(at.game.hint(at.view(seat), at.legal(seat), at.dice).reason)
        if not reason:
            yield "`hint` gives no reason, so /hint names only the move."
        if "\n" in reason or len(reason) > _LONGEST_REASON:
            yield f"A hint's reason is more than one line of {_LONGEST_REASON} characters."

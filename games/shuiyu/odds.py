"""How a strong banker's hidden split stands against a player's, for the reasons of hints."""

import numpy as np

from games.shuiyu.equilibrium import Stances, duelling_seats, line_so_far, solve
from games.shuiyu.halves import VERDICTS, Split, Verdict, least_to_beat
from games.shuiyu.ranges import weights
from games.shuiyu.strategy import rates
from games.shuiyu.view import View


def verdict_odds(view: View, against: Split) -> dict[Verdict, float]:
    """Before any call."""
    seen = {card for split in (against, *view.shown) for half in split or () for card in half.cards}
    head, tail = (least_to_beat(half, view.house.banker_wins_ties) for half in against)
    floors = np.array([0, tail, head])
    won = np.add.outer((floors >= head).astype(int), floors >= tail)
    odds = weights("bank", view.house.strategy, seen, floors.tolist()).ravel()
    return dict(zip(VERDICTS, np.bincount(won.ravel(), odds / odds.sum(), 3).tolist(), strict=True))


def odds_with_the_calls(view: View) -> dict[Verdict, float]:
    """For a seat that must reply: the odds of each verdict and of the calls that were made."""
    assert view.seat is not None and view.split is not None
    seats = duelling_seats(view)
    if len(seats) == 1:
        rate, is_go = rates(view.split, view.house.strategy), view.calls[view.seat] == "go"
        return {
            verdict: chance * abs(is_go - rate.kill(verdict) / 100)
            for verdict, chance in verdict_odds(view, view.split).items()
        }
    solved = solve(Stances.of(view))
    odds = solved.odds * solved.calls[:, line_so_far(view, solved)].ravel()
    won = solved.won[:, seats.index(view.seat)]
    return dict(zip(VERDICTS, np.bincount(won, odds, 3).tolist(), strict=True))

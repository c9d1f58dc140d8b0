"""The strong player. It splits by the solved two-seat table, which also plays a lone duel.

With several duels the banker's calls tell on each other, so calls and replies follow the
equilibrium of the hand as it lies on the table.
"""

from collections.abc import Sequence
from random import Random

from games.shuiyu.duels import BANKER
from games.shuiyu.equilibrium import Stances, duelling_seats, line_so_far, solve
from games.shuiyu.halves import HALVES, Split, least_to_beat
from games.shuiyu.strategy import rates, rows, stance_weights
from games.shuiyu.view import View

_BEST = HALVES["AS", "AH"]
_NEVER = 1e-3  # the solver's averages leave traces of every line


def strong(view: View, legal: Sequence[str], dice: Random) -> str:
    if view.split is None:
        return _split(view, dice).head.move
    if view.phase == "split":
        row = view.split, rates(view.split, view.house.strategy)
        opens, covers = stance_weights(row, len(view.shown))
        return "cover" if dice.random() * (opens + covers) < covers else "open"
    if view.phase == "reply":
        return "doubt" if dice.random() < chance_of_doubting(view) else "believe"
    bold, careful = legal[:2]  # seat by seat, so that the order tells nothing
    return bold if dice.random() < chance_of_boldness(view, int(bold.split()[1])) else careful


def chance_of_doubting(view: View) -> float:
    assert view.seat is not None and view.split is not None
    call, seats = view.calls[view.seat], duelling_seats(view)
    # The table knows no suits, and so not that the ace of spades makes a pair unbeatable.
    is_unbeatable = least_to_beat(view.split.head, view.house.banker_wins_ties) > _BEST.strength
    if call == "kill" and (is_unbeatable or view.house.doubting_is_free):
        return 1
    if len(seats) == 1:
        return rates(view.split, view.house.strategy).doubt(call) / 100
    solved = solve(Stances.of(view))
    return float(solved.doubts[line_so_far(view, solved), seats.index(view.seat)].item())


def chance_of_boldness(view: View, seat: int) -> float:
    """How often the banker's call to this seat is a kill or a look, after the calls made so far."""
    assert view.split is not None
    split, verdict, seats = view.shown[seat], view.verdict(seat), duelling_seats(view)
    if verdict and view.house.doubting_is_free:
        return verdict == "bigger"
    if not verdict and view.house.looking_is_free:
        return 1
    if len(seats) == 1:
        rate = rates(split or view.split, view.house.strategy)
        return (rate.kill(verdict) if verdict else rate.look) / 100
    solved = solve(Stances.of(view))
    kind = solved.kind(*(half.strength for half in view.split))
    left = line_so_far(view, solved)
    calls, is_bold = solved.calls[kind, left], solved.lines[left, seats.index(seat)]
    if calls.sum() < _NEVER:  # a person began otherwise, so it makes the best of that
        return float(is_bold[solved.gains[kind, left].argmax()])
    return float(calls @ is_bold / calls.sum())


def _split(view: View, dice: Random) -> Split:
    ways = rows(view.splits, view.house.strategy)
    weights = [rate.bank if view.seat == BANKER else rate.open + rate.cover for _way, rate in ways]
    return dice.choices(ways, weights)[0][0]

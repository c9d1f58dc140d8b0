"""Tries simple tricks on the `strong` player of Catch the Wind or Changpai.

    python -m tools.tricks GAME [--preset NAME] [--seats N] [--deals N] [--seed N] [TRICK ...]

One trickster sits among copies of `strong`, and plays each deal once from every seat. A trick works
if it wins more than its share of hands at Catch the Wind, or gains points at Changpai. Wind's
`no-trick` is how `strong` plays while it does not search, as for most of a hand of `gale`.
"""

import argparse
import statistics
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from games.changpai.cards import HONOURS, WILD, copies, multiplier
from games.changpai.easy import easy
from games.changpai.moves import DISCARD, DISCARDS, KONG, PASS, PENG, WIN, kinds_to
from games.changpai.view import View
from games.game import AnyGame, Player
from games.options import Options, expand_preset, read_options
from games.registry import load_game
from games.wind.habits import seasoned
from games.wind.players import spot_of
from games.wind.plays import RANKS, Move
from games.wind.rules import moves_of
from games.wind.view import WindView

_ACE = RANKS.index("A")


def _at_wind(twist: Callable[[WindView, Sequence[Move], Move], Move]) -> Player[WindView]:
    """A seasoned player, but for one twist. It is given the moves, and the usual one."""

    def play(view: WindView, legal: Sequence[str], dice: Random) -> str:
        spot = spot_of(view)
        usual = seasoned(spot)
        moves = moves_of(spot.hand, spot.table, spot.catch)
        return (usual if usual.cards == spot.hand else twist(view, moves, usual)).text

    return play


def _leads_high(view: WindView, moves: Sequence[Move], usual: Move) -> Move:
    singles = [move for move in moves if move.size == 1]
    return singles[-1] if not view.table and usual.size == 1 else usual


def _feigns_weakness(view: WindView, moves: Sequence[Move], usual: Move) -> Move:
    has_moved = any(event.seat == view.seat for event in view.events)
    return moves[-1] if view.table and not has_moved else usual


def _hoards_high_cards(view: WindView, moves: Sequence[Move], usual: Move) -> Move:
    is_early = bool(view.stock) or min(view.counts) > 2
    return moves[-1] if view.table and is_early and usual.cards and usual.rank >= _ACE else usual


def _never_catches(view: WindView, moves: Sequence[Move], usual: Move) -> Move:
    return moves[1] if usual.text == "catch" else usual


def _burns_the_stock(view: WindView, moves: Sequence[Move], usual: Move) -> Move:
    return max(moves, key=lambda move: move.size) if view.stock else usual


def _grabs_the_last_draw(view: WindView, moves: Sequence[Move], usual: Move) -> Move:
    """Whoever leads once the stock is gone starts the race."""
    is_nearly_gone = 0 < (view.stock or 0) <= 8
    return next((m for m in moves if m.ends_trick and is_nearly_gone and view.table), usual)


def _claims_all(view: View, legal: Sequence[str], dice: Random) -> str:
    return next((move for move in (WIN, KONG, PENG) if move in legal), easy(view, legal, dice))


def _never_claims(view: View, legal: Sequence[str], dice: Random) -> str:
    return PASS if PASS in legal and WIN not in legal else easy(view, legal, dice)


def _discarding(is_spare: Callable[[View, int], bool]) -> Player[View]:
    """Claims all that it can, and discards as `easy` would among the cards that it calls spare."""

    def play(view: View, legal: Sequence[str], dice: Random) -> str:
        kept = {DISCARDS[k] for k in kinds_to(DISCARD, legal) if k == WILD or not is_spare(view, k)}
        rest = [move for move in legal if move not in kept]
        return _claims_all(view, rest if kinds_to(DISCARD, rest) else legal, dice)

    return play


def _is_single(view: View, kind: int) -> bool:
    return copies(view.hand, kind) == 1


def _is_cheap_or_seen(view: View, kind: int) -> bool:
    is_cheap = kind < HONOURS and multiplier(kind, view.flips) <= 1
    return is_cheap or any(kind in own for own in view.discards)


TRICKS: dict[str, dict[str, Player[Any]]] = {
    "wind": {
        "no-trick": _at_wind(lambda view, moves, usual: usual),
        "leads-high": _at_wind(_leads_high),
        "feigns-weakness": _at_wind(_feigns_weakness),
        "hoards-high-cards": _at_wind(_hoards_high_cards),
        "never-catches": _at_wind(_never_catches),
        "burns-the-stock": _at_wind(_burns_the_stock),
        "grabs-the-last-draw": _at_wind(_grabs_the_last_draw),
    },
    "changpai": {
        "no-trick": easy,
        "claims-all": _claims_all,
        "never-claims": _never_claims,
        "collects-pairs": _discarding(_is_single),
        "feeds-nothing": _discarding(_is_cheap_or_seen),
    },
}


def measure(
    game: AnyGame, options: Options, line_up: Sequence[Player[Any]], deals: int, seed: int
) -> tuple[list[float], list[float]]:
    """For each deal, the first player's share of the wins and its mean result, over all seats."""
    seats, wins, results = range(len(line_up)), [], []
    for number in range(deals):
        dice, deck = Random(f"{seed} {number}"), list(game.deck(options))
        dice.shuffle(deck)
        deal, won, gained = game.deal(deck, len(seats), options), 0, 0
        for own in seats:
            state = game.start(deal, options)
            while waiting := game.waiting_on(state):
                seat = waiting[0]
                view, legal = game.view(state, seat), game.legal(state, seat)
                game.apply(state, seat, line_up[seat - own](view, legal, dice))
            won += own in game.outcome(state).winners
            gained += (game.result(state) or ())[own]
        wins.append(won / len(seats))
        results.append(gained / len(seats))
    return wins, results


def interval(values: Sequence[float], scale: float = 1) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{scale * statistics.mean(values):.1f} ± {scale * margin:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=TRICKS)
    parser.add_argument("tricks", nargs="*")
    parser.add_argument("--against", default="strong", help="or a trick, which is far quicker")
    parser.add_argument("--preset", default="classic")
    parser.add_argument("--seats", type=int, default=3)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2027)
    given = parser.parse_intermixed_args()
    game = load_game(given.game)
    rules = expand_preset(game.options, game.presets, {"preset": given.preset})
    options, players = read_options(game.options, rules), {**game.players, **TRICKS[game.id]}
    for name in given.tricks or TRICKS[game.id]:
        line_up = [players[name], *[players[given.against]] * (given.seats - 1)]
        wins, results = measure(game, options, line_up, given.deals, given.seed)
        print(f"{name}: wins {interval(wins, 100)}%, {interval(results)} points a hand", flush=True)


if __name__ == "__main__":
    main()

"""Dou Dizhu against RLCard: its table of plays, its legal moves, its speed and its rule agent.

    pip install -e ".[peers]"
    python -m benchmarks.doudizhu [HANDS] [SEED]

RLCard has no bidding, so seat 0 is the landlord whatever it holds. Each deal is played twice: with
our player as the landlord, and as both peasants. Seed 0 was never used for training or tuning.
"""

import sys
from collections.abc import Sequence
from random import Random
from statistics import median
from time import process_time

import numpy as np
from rlcard.games.doudizhu.utils import ID_2_ACTION, cards2str
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

from benchmarks.rates import ROUNDS, BareDoudizhu, ours, rate, rlcard_doudizhu
from games.doudizhu import GAME
from games.doudizhu.plays import ALL_CARDS, leads, spell
from games.doudizhu.state import State
from games.game import Deal
from games.options import read_options
from games.simulation import Results

OPTIONS = read_options(GAME.options, {})
LEAST_WINS, MOST_MS, TIMES_RLCARD = 0.7, 100, 10
SECONDS_AN_ENGINE = 3


def action_of(move: str) -> str:
    return move.removeprefix("play ")


def move_of(action: str) -> str:
    return action if action == "pass" else f"play {action}"


def after_bidding(deal: Deal) -> State:
    state = GAME.start(deal, OPTIONS)
    GAME.apply(state, 0, "bid 3")
    return state


def report_table() -> bool:
    own = [action_of(play.text) for play in leads(ALL_CARDS)]
    theirs = set(ID_2_ACTION) - {"pass"}
    differing = len(theirs.symmetric_difference(own))
    print(f"Plays: ours {len(own):,}, RLCard's {len(theirs):,}, in only one of them {differing}.")
    return not differing and len(own) == len(theirs)


def report_legal_moves(hands: int, seed: int) -> bool:
    """Both engines play the same random hands, which RLCard deals."""
    game, dice = BareDoudizhu(), Random(seed)
    game.np_random.seed(seed)
    decisions = differing = 0
    for _hand in range(hands):
        actions, seat = game.init_game()
        state = after_bidding(with_suits([cards2str(p.current_hand) for p in game.players]))
        while not game.is_over():
            legal = GAME.legal(state, seat)
            decisions += 1
            differing += sorted(legal) != sorted(map(move_of, actions))
            move = dice.choice(legal)
            GAME.apply(state, seat, move)
            actions, seat = game.step(action_of(move))
        differing += game.winner_id not in GAME.outcome(state).winners
    print(f"Legal moves: {differing} differences in {decisions:,} decisions of {hands:,} hands.")
    return not differing


def with_suits(hands: Sequence[str]) -> Deal:
    deck = sorted(GAME.deck(OPTIONS), key=lambda card: card[:-1].replace("10", "T"))
    places = sorted(range(len(deck)), key="".join(hands).__getitem__)
    cards = [card for _place, card in sorted(zip(places, deck, strict=True))]
    return GAME.deal(cards[3:] + cards[:3], len(hands), OPTIONS)


def report_speed() -> bool:
    engines = ours(GAME.id, 3), rlcard_doudizhu()
    rounds = [[rate(one, SECONDS_AN_ENGINE / ROUNDS) for one in engines] for _ in range(ROUNDS)]
    own, theirs = map(median, zip(*rounds, strict=True))
    print(
        f"Random play: {own:,.0f} decisions a second, RLCard {theirs:,.0f}: {own / theirs:.1f} ×."
    )
    return own >= TIMES_RLCARD * theirs


def rule_agents_move(state: State, seat: int) -> str:
    trace = [
        (event.seat, action_of(event.play.text) if event.play else "pass")
        for event in state.events
        if event.kind in ("play", "pass")
    ]
    seen = {
        "trace": trace,
        "current_hand": spell(state.hands[seat]),
        "actions": list(map(action_of, GAME.legal(state, seat))),
        "landlord": state.landlord,
        "self": seat,
    }
    return move_of(str(DouDizhuRuleAgentV1().step({"raw_obs": seen})))


def play(deal: Deal, level: str, seats: Sequence[int], times: list[float]) -> int:
    """What our side gains, as a share of the bid."""
    state, dice = after_bidding(deal), Random(0)
    while waiting := GAME.waiting_on(state):
        [seat] = waiting
        if seat in seats:
            legal, began = GAME.legal(state, seat), process_time()
            move = GAME.players[level](GAME.view(state, seat), legal, dice)
            times += [1000 * (process_time() - began)] if len(legal) > 1 else []
        else:
            move = rule_agents_move(state, seat)
        GAME.apply(state, seat, move)
    return sum(GAME.result(state)[seat] for seat in seats) // state.auction.bid


def report_player(level: str, hands: int, seed: int) -> bool:
    dice, deck, times = Random(f"benchmark {seed}"), GAME.deck(OPTIONS), []
    np.random.seed(seed)  # the rule agent sometimes picks at random
    sides, both = {(0,): Results(), (1, 2): Results()}, Results()
    for _deal in range(hands // 2):
        deal = GAME.deal(dice.sample(deck, len(deck)), 3, OPTIONS)
        for seats, results in sides.items():
            gain = play(deal, level, seats, times)
            results.count(gain, gain > 0)
            both.count(gain, gain > 0)
    wins = [f"{r.win_rate:.1%} ± {100 * r.win_ci95:.1f}" for r in (*sides.values(), both)]
    print(f"| `{level}` | {' | '.join(wins)} | {both.mean:+.2f} | {median(times):.1f} | ", end="")
    print(f"{max(times):.0f} |")
    return both.win_rate >= LEAST_WINS and max(times) < MOST_MS


def main(hands: int = 2000, seed: int = 0) -> int:
    met = [report_table(), report_legal_moves(hands, seed), report_speed()]
    print(f"\nAgainst RLCard's rule agent, {hands:,} hands, with 95% intervals:\n")
    print("| Player | Wins as landlord | As peasants | In all | Points a hand | Median ms | Most |")
    print("|---|---|---|---|---|---|---|")
    report_player("easy", hands, seed)
    return 0 if all([*met, report_player("strong", hands, seed)]) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

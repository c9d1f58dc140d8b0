"""Plays Dou Dizhu's `strong` against that of release 0.2.0, which it takes from git.

    OPENBLAS_NUM_THREADS=1 python -m tools.duel_doudizhu [HANDS] [SEED] [TRIAL ...]

Each deal is played twice, with the two players in each other's seats. The trials are:

cards    no bidding: seat 0 is the landlord, for 1 point. It also counts each player's blunders
classic  whole hands, one player in a seat against the other in two
grab     the same under that preset, where the old player's bid stands for a call, grab or double
bids     the bidding alone under both presets: the new network plays the cards for every seat

Seed 0 was never used for training or tuning.
"""

import subprocess
import sys
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from games.doudizhu import GAME, easy
from games.doudizhu.blunders import KINDS, blunder
from games.doudizhu.deck import ranks_of
from games.doudizhu.plays import PLAYS
from games.doudizhu.policy import network
from games.options import read_options
from tools.doudizhu_selfplay import landlords_gains, points

RELEASE = "4157785"
PRESETS = {preset.name: read_options(GAME.options, preset.options) for preset in GAME.presets}


def released_player(folder):
    """Its package is renamed, so that it can be imported beside today's."""

    def git(*words):
        root = Path(__file__).parents[1]
        return subprocess.run(["git", *words], cwd=root, check=True, capture_output=True).stdout

    package = Path(folder) / "released_doudizhu"
    package.mkdir()
    for name in git("ls-tree", "--name-only", f"{RELEASE}:games/doudizhu").decode().split():
        if "." in name and name != "__init__.py":
            source = git("show", f"{RELEASE}:games/doudizhu/{name}")
            (package / name).write_bytes(source.replace(b"games.doudizhu", package.name.encode()))
    sys.path.append(str(folder))
    strong, memory, plays = (
        import_module(f"{package.name}.{name}") for name in ("strong", "memory", "plays")
    )

    def player(view, legal, _dice):
        if view.phase != "play":
            return easy.as_move(strong.bid(view.hand), view, legal)
        seen = memory.Memory()
        for move in view.memory.moves:
            seen.note(move and plays.play_of(move.cards))
        play = strong.play(view.hand, seen)
        return play.text if play else "pass"

    return player


class Duel:
    def __init__(self, new, old, deals):
        self.players, self.deals = {"new": new, "old": old}, deals
        self.times, self.blunders = defaultdict(list), defaultdict(Counter)

    def play(self, state, names, until=lambda state: False):
        while state.waiting and not until(state):
            [seat], move = state.waiting, state.legal[0]
            if len(state.legal) > 1:
                view, began = GAME.view(state, seat), process_time()
                move = self.players[names[seat]](view, state.legal, Random(0))
                self.times[names[seat]].append(1000 * (process_time() - began))
                if view.phase == "play":
                    kind = blunder(PLAYS.get(move), view.hand, view.memory)
                    self.blunders[names[seat]][kind] += 1
            GAME.apply(state, seat, move)
        return state

    def both_ways(self, gain_of, is_seat_0=False):
        """For each deal, what `new` gains alone against two, and as the two against one."""
        gains = []
        for number, deal in enumerate(self.deals):
            seat = 0 if is_seat_0 else number % 3
            alone = ["new" if other == seat else "old" for other in range(3)]
            paired = ["old" if other == seat else "new" for other in range(3)]
            gains.append((gain_of(number, deal, alone)[seat], -gain_of(number, deal, paired)[seat]))
        return np.array(gains)

    def cards(self):
        def gain_of(_number, deal, names):
            state = GAME.start(deal, PRESETS["classic"])
            for move in ("bid 1", "pass", "pass"):
                GAME.apply(state, state.waiting[0], move)
            return self.play(state, names).result

        gains = self.both_ways(gain_of, is_seat_0=True)
        wins = gains > 0
        print(f"cards: wins {mean(100 * wins.mean(1))}%, {mean(gains.mean(1), 2)} points a hand")
        print(f"  as the landlord {mean(100 * wins[:, 0])}%, as peasants {mean(100 * wins[:, 1])}%")

    def count_blunders(self):
        for kind in KINDS:
            print(f"  {kind}: {self.blunders['new'][kind]}, and 0.2.0 {self.blunders['old'][kind]}")

    def whole_hands(self, preset):
        gains = self.both_ways(
            lambda _number, deal, names: self.play(GAME.start(deal, PRESETS[preset]), names).result
        )
        print(f"{preset}: {mean(gains.mean(1), 2)} points a hand")

    def bids(self):
        piles = np.array([[*map(ranks_of, (*deal.hands, deal.stock))] for deal in self.deals]).T
        gains = landlords_gains(piles[:3], piles[3], [network.load()] * 3)
        for preset, options in PRESETS.items():

            def gain_of(number, deal, names, options=options):
                state = self.play(GAME.start(deal, options), names, lambda now: now.phase == "play")
                return points(state, gains[:, number])

            print(f"bids, {preset}: {mean(self.both_ways(gain_of).mean(1), 2)} points a hand")


def mean(by_deal, places=1):
    """With its 95% interval. The two hands of a deal are one sample."""
    error = 1.96 * by_deal.std(ddof=1) / len(by_deal) ** 0.5
    return f"{by_deal.mean():.{places}f} ± {error:.{places}f}"


def new_deals(count, seed):
    dice, options = Random(f"duel {seed}"), PRESETS["classic"]
    deck = GAME.deck(options)
    return [GAME.deal(dice.sample(deck, len(deck)), 3, options) for _deal in range(count)]


def main(hands=2000, seed=0, *trials):
    deals = new_deals(int(hands) // 2, seed)
    with TemporaryDirectory() as folder:
        old = released_player(folder)
        for trial in trials or ("cards", *PRESETS, "bids"):
            duel = Duel(GAME.players["strong"], old, deals)
            if trial in PRESETS:
                duel.whole_hands(trial)
            elif trial == "cards":
                duel.cards()
                duel.count_blunders()
            else:
                duel.bids()
            median, slow, slowest = np.percentile(duel.times["new"], [50, 99, 100])
            print(f"  a move: median {median:.1f} ms, p99 {slow:.1f} ms, slowest {slowest:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])

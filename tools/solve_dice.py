"""Solves Liar's Dice for two seats of five dice, and writes the strong player's table.

    OPENBLAS_NUM_THREADS=1 python -m tools.solve_dice classic|bar [--rounds N] [--seed S]

The method is counterfactual regret minimisation with linear weights. A player remembers the last
two bids, so sequences run together, and each state holds a matrix over both players' hands. Every
round takes all states, on a sample of the hands.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import process_time

import numpy as np

from games.dice.bids import ACCEPT, COUNTER, FACES, HAND_SIZE, STAKES, Bid, lowest_bids
from games.dice.features import CODES, Array
from games.dice.network import FOLDER, RAREST
from games.dice.odds import at_least
from games.dice.strategy import ALWAYS, CHALLENGES, CHOPS, COUNTERS, HANDS, RULES, remembered
from tools.dice_response import Bids, hands_of

SAMPLE = 40  # hands a round
_DICE = 2 * HAND_SIZE
_HOPELESS = 0.01  # a bid that is true less often is left to the network
_TREMBLE = 1e-4  # every bid is taken to be made this often, so that each has an answer


class Fork:
    """The states that end in the same bid and lead to the same states. Arrays go by hand first."""

    def __init__(self, sequences: Sequence[Bids], has_zhai: bool, has_chop: bool) -> None:
        self.sequences, self.last = sequences, sequences[0][-1] if sequences[0] else None
        self.raises = _raises(self.last, has_zhai)
        self.held = _held(self.last)
        lacking = (self.last.number if self.last else 0) - self.held
        may_raise = [
            (bid.number - _held(bid) <= HAND_SIZE) & (lacking <= HAND_SIZE) for bid in self.raises
        ]
        is_stuck = ~np.any(may_raise, axis=0)
        ends = [(lacking > 0) | is_stuck, (lacking > 0) & has_chop]
        self.allowed = np.array([*may_raise, *ends], np.float32).T[:, None]
        # The last two columns are the last bidder's answers to a chop.
        self.regrets = np.zeros((len(HANDS), len(sequences), len(self.raises) + 4), np.float32)
        self.sums = np.zeros_like(self.regrets)
        self.states, self.following = slice(0), np.zeros(0, int)

    def mix(self, hands: Array) -> Array:
        mix = np.maximum(self.regrets[hands], 1e-12)
        mix[..., :-2] *= self.allowed[hands]
        mix[..., :-2] /= mix[..., :-2].sum(2, keepdims=True)
        mix[..., -2:] /= mix[..., -2:-1] + mix[..., -1:]
        return mix

    def rows(self) -> Iterator[tuple[int, int, Array]]:
        """Each state's key with each move that is made there, and its share by hand."""
        moves, answers = self.sums[..., :-2], self.sums[..., -2:]
        moves = moves / moves.max(2, keepdims=True)
        moves *= moves >= RAREST
        counters = answers[..., 1] / answers.sum(2)
        counters = np.where(np.abs(counters - 0.5) > 0.5 - RAREST, counters.round(), counters)
        counters[self.held >= (self.last.number if self.last else 0)] = 1
        shares = np.dstack([moves / moves.sum(2, keepdims=True), counters])
        codes = [*(CODES[bid] for bid in self.raises), CHALLENGES, CHOPS, COUNTERS]
        for bids, rows in zip(self.sequences, shares.transpose(1, 2, 0), strict=True):
            for code, row in zip(codes, rows, strict=True):
                if code >= CHALLENGES or row.any():
                    yield remembered(bids), code, (ALWAYS * row).round().astype(np.uint8)


class Solver:
    def __init__(self, has_zhai: bool, has_chop: bool) -> None:
        self.forks = [Fork(group, has_zhai, has_chop) for group in _groups(has_zhai)]
        places: dict[int, int] = {}
        for fork in self.forks:
            fork.states = slice(len(places), len(places) + len(fork.sequences))
            places |= {remembered(bids): n for n, bids in enumerate(fork.sequences, len(places))}
        for fork in self.forks:
            later = [places[remembered((*fork.sequences[0], bid))] for bid in fork.raises]
            fork.following = np.array(later, int)
        # By state, the hand on turn and the other hand: how often it is reached, and its worth.
        self._reach, self._worth = np.zeros((2, len(places), SAMPLE, SAMPLE), np.float32)
        # How often each hand's own bids lead to a state: for the seat on turn, and the other.
        self._own, self._other = np.ones((2, len(places), SAMPLE), np.float32)

    def round(self, number: int, lot: np.random.Generator) -> None:
        chances, order = hands_of(HAND_SIZE)[1], lot.permutation(len(HANDS))
        marks = (lot.random() + np.arange(SAMPLE)) / SAMPLE
        hands = order[np.searchsorted(chances[order].cumsum()[:-1], marks)]
        # Both seats hold the same sample, in which a hand meets itself too often.
        self._reach[0] = 1
        np.fill_diagonal(self._reach[0], SAMPLE * chances[hands])
        mixes = [self._spread(fork, hands) for fork in self.forks]
        for fork, mix in zip(self.forks[::-1], mixes[::-1], strict=True):
            self._gather(fork, hands, mix, number)

    def _spread(self, fork: Fork, hands: Array) -> Array:
        mix = fork.mix(hands)
        raising = mix[..., :-4].transpose(0, 2, 1) + _TREMBLE
        reach = raising @ self._reach[fork.states].transpose(1, 0, 2)
        self._reach[fork.following] = reach.transpose(1, 2, 0)
        self._own[fork.following] = self._other[fork.states].sum(0)
        self._other[fork.following] = (raising @ self._own[fork.states].T[..., None])[..., 0].T
        return mix

    def _gather(self, fork: Fork, hands: Array, mix: Array, number: int) -> None:
        reach = self._reach[fork.states].transpose(1, 0, 2)
        own, other = self._own[fork.states].T[..., None], self._other[fork.states].T[..., None]
        held = fork.held[hands]
        is_true = np.add.outer(held, held) >= (fork.last.number if fork.last else 0)
        later = np.empty((SAMPLE, len(fork.raises) + 1, SAMPLE), np.float32)
        later[:, :-1] = -self._worth[fork.following].transpose(2, 0, 1)
        later[:, -1] = challenged = np.where(is_true, -1, 1).astype(np.float32)
        worth, gains = mix[..., :-3] @ later, np.zeros_like(mix)
        gains[..., :-3] = reach @ later.transpose(0, 2, 1)
        if fork.allowed[..., -1].any():
            stakes = np.array([STAKES[ACCEPT], STAKES[COUNTER]], np.float32)
            chopped = challenged[:, None] * (mix[..., -2:] @ stakes).T
            worth += mix[..., -3:-2] * chopped
            gains[..., -3] = np.einsum("hso,hso->hs", reach, chopped)
            lost = np.einsum("hso,hs,ho->os", reach, mix[..., -3] + _TREMBLE, challenged)
            gains[..., -2:] = -lost[..., None] * stakes
        self._worth[fork.states] = worth.transpose(1, 0, 2)
        sums = np.empty_like(mix)
        for part, often in ((np.s_[..., :-2], own), (np.s_[..., -2:], other)):
            gains[part] -= np.einsum("hsm,hsm->hs", gains[part], mix[part])[..., None]
            gains[part] *= number / often
            sums[part] = mix[part] * (often * number**2)
        fork.regrets[hands] += gains
        fork.sums[hands] += sums

    def save(self, path: Path) -> None:
        for fork in self.forks:  # for a hand so rare that it was never drawn
            fork.sums += 1e-20 * fork.mix(np.arange(len(HANDS)))
        found = sorted((row for fork in self.forks for row in fork.rows()), key=lambda row: row[:2])
        keys, moves, rows = map(np.array, zip(*found, strict=True))
        np.savez_compressed(path, keys=keys, moves=moves, rows=rows)


def _raises(last: Bid | None, has_zhai: bool) -> list[Bid]:
    return [
        lowest._replace(number=number)
        for lowest in lowest_bids(last, 2, has_zhai)
        for number in range(lowest.number, _DICE)
        if at_least(number, _DICE, lowest.is_wild) > _HOPELESS
    ]


def _held(bid: Bid | None) -> Array:
    return np.array([bid.held(hand) if bid else 0 for hand in HANDS])


def _groups(has_zhai: bool) -> list[list[Bids]]:
    """A sequence of bids for every state, by fork. Each fork comes after those that lead to it."""
    states: dict[int, Bids] = {0: ()}
    waiting: list[Bids] = [()]
    while waiting:
        bids = waiting.pop()
        for later in ((*bids, bid) for bid in _raises(bids[-1] if bids else None, has_zhai)):
            if states.setdefault(remembered(later), later) is later:
                waiting.append(later)
    forks: dict[tuple[int, ...], list[Bids]] = {}
    for bids in filter(None, states.values()):
        number, face, is_wild = bids[-1]
        kind, place = int(not is_wild), FACES.index(face)
        rank = (number, kind, place) if has_zhai else (number, place, kind)
        forks.setdefault((min(len(bids), 2), *rank), []).append(bids)
    return [[()], *(forks[rank] for rank in sorted(forks))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", choices=RULES)
    parser.add_argument("--rounds", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    given = parser.parse_args()
    solver, lot = Solver(*RULES[given.rules]), np.random.default_rng(given.seed)
    for number in range(1, given.rounds + 1):
        solver.round(number, lot)
        if number % 200 == 0:
            print(f"round {number} of {given.rounds}, {process_time():.0f} s", flush=True)
    solver.save(given.folder / f"{given.rules}.npz")


if __name__ == "__main__":
    main()

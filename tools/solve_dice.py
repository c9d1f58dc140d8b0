"""Solves Liar's Dice for two seats, and writes the strong player's tables.

    OPENBLAS_NUM_THREADS=1 python -m tools.solve_dice classic|bar [--dice 5 4] [--rounds N]

The method is predictive CFR+ (Farina, Kroer and Sandholm, 2021). A player remembers the last two
bids, so sequences run together, and each state holds a matrix over both players' hands. Every
round takes all states, and a sample of the hands where they are many.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from operator import itemgetter
from pathlib import Path
from time import process_time

import numpy as np

from games.dice.bids import ACCEPT, COUNTER, FACES, HAND_SIZE, STAKES, Bid, lowest_bids
from games.dice.features import CODES, Array
from games.dice.network import FOLDER, RAREST
from games.dice.odds import at_least
from games.dice.strategy import ALWAYS, CHALLENGES, CHOPS, COUNTERS, RULES, file_of, remembered
from tools.dice_response import Bids, hands_of

SAMPLE = 40  # hands a round
_FEW = 56  # hands, which are all taken in every round
_HOPELESS = 0.01  # a bid that is true less often is left to the network
_TREMBLE = 1e-4  # every bid is taken to be made this often, so that each has an answer
_FORESIGHT = 0.5  # how much of a round's regret is expected again. A sample makes it noisy
_STAKES = np.array([STAKES[ACCEPT], STAKES[COUNTER]], np.float32)


class Choice:
    """Regret matching among some moves. Arrays go by hand, state and move."""

    def __init__(self, allowed: Array, states: int) -> None:
        self.allowed = allowed.astype(np.float32).T[:, None]
        shape = len(self.allowed), states, len(allowed)
        self.regrets, self.sums = np.zeros((2, *shape), np.float32)
        self.mixes = np.repeat(_normalised(self.allowed.copy()), states, axis=1)

    def draw(self, hands: Array | slice) -> Array:
        self.hands, self.mix = hands, self.mixes[hands]
        return self.mix

    def learn(self, gains: Array, often: Array, number: int) -> None:
        """Of the hands last drawn. `often` is how often a hand's own bids lead to each state."""
        hands, often = self.hands, often.T[..., None]
        self.sums[hands] += self.mix * (often * number**2)
        gains -= np.einsum("hsm,hsm->hs", gains, self.mix)[..., None]
        gains /= often
        self.regrets[hands] = regrets = np.maximum(self.regrets[hands] + gains, 0)
        regrets += _FORESIGHT * gains
        self.mixes[hands] = _normalised(np.maximum(regrets, 1e-12) * self.allowed[hands])

    def average(self) -> Array:
        """Without the moves that are only slips of the early rounds. The likeliest has 1."""
        sums: Array = self.sums + 1e-20 * self.mixes  # for a hand so rare that it was never drawn
        sums /= sums.max(2, keepdims=True)
        sums *= sums >= RAREST
        return sums


class Fork:
    """One seat's choices in the states that end in the same bid and lead to the same states."""

    def __init__(
        self, sequences: Sequence[Bids], own: int, other: int, has_zhai: bool, has_chop: bool
    ) -> None:
        self.sequences, last = sequences, sequences[0][-1] if sequences[0] else None
        self.raises = _raises(last, own + other, has_zhai)
        self.held, self.has_chop = _held(last, own), has_chop
        self.lacking = lacking = (last.number if last else 0) - self.held
        may_raise = [
            (bid.number - _held(bid, own) <= other) & (lacking <= other) for bid in self.raises
        ]
        is_stuck = ~np.any(may_raise, axis=0)
        ends = [(lacking > 0) | is_stuck, (lacking > 0) & has_chop]
        self.moves = Choice(np.array([*may_raise, *ends]), len(sequences))
        # To a chop, where this seat has made the last bid.
        self.answers = Choice(np.array([lacking > 0, lacking <= other]), len(sequences))
        self.states, self.following = slice(0), np.zeros(0, int)

    def stored(self, is_reached: Array) -> Array:
        """A hand has no moves where it never gets, or where it needs a raise beyond the table."""
        moves = (ALWAYS * self.moves.average()).round().astype(np.uint8)
        moves[~is_reached.T] = 0
        moves[self.lacking <= 0, :, -2] = 0
        return moves

    def rows(self, moves: Array) -> Iterator[tuple[int, int, Array]]:
        """Each state's key with each move that is made there, and its share by hand."""
        answers = self.answers.average()
        counters = ALWAYS * answers[..., 1] / answers.sum(2) * self.has_chop
        shares = np.dstack([moves, counters.round().astype(np.uint8)])
        codes = [*(CODES[bid] for bid in self.raises), CHALLENGES, CHOPS, COUNTERS]
        for bids, rows in zip(self.sequences, shares.transpose(1, 2, 0), strict=True):
            for code, row in zip(codes, rows, strict=True):
                if code >= CHALLENGES or row.any():
                    yield remembered(bids), code, row


class Seat:
    """The states in which the player with `own` dice is on turn, whoever opened."""

    def __init__(self, own: int, other: int, has_zhai: bool, has_chop: bool) -> None:
        self.dice, self.rival = (own, other), self
        groups = _groups(own + other, has_zhai)
        self.forks = [Fork(group, own, other, has_zhai, has_chop) for group in groups]
        places: dict[int, int] = {}
        for fork in self.forks:
            fork.states = slice(len(places), len(places) + len(fork.sequences))
            places |= {remembered(bids): n for n, bids in enumerate(fork.sequences, len(places))}
        for fork in self.forks:
            later = [places[remembered((*fork.sequences[0], bid))] for bid in fork.raises]
            fork.following = np.array(later, int)
        ours, theirs = (_taken(count) for count in self.dice)
        # By state, the hand on turn and the other hand: how often it is reached, and its worth.
        self.reach, self.worth = np.zeros((2, len(places), ours, theirs), np.float32)
        # How often each hand's own bids lead to a state: for this seat, and for the other.
        self.own, self.other = (np.ones((len(places), n), np.float32) for n in (ours, theirs))

    def deal(self, lot: np.random.Generator) -> None:
        chances = hands_of(self.dice[0])[1]
        self.hands: Array | slice = slice(None)
        self.weights = chances * len(chances)
        if len(chances) > _FEW:
            order, marks = lot.permutation(len(chances)), lot.random() + np.arange(SAMPLE)
            self.hands = order[np.searchsorted(chances[order].cumsum()[:-1], marks / SAMPLE)]
            self.weights = np.ones(SAMPLE, np.float32)

    def open(self) -> None:
        self.reach[0] = np.outer(self.weights, self.rival.weights)
        chances = hands_of(self.dice[0])[1]
        if self.rival is self and len(chances) > _FEW:
            # Both seats hold the same sample, in which a hand meets itself too often.
            np.fill_diagonal(self.reach[0], SAMPLE * chances[self.hands])

    def spread(self, fork: Fork) -> None:
        rival, mix = self.rival, fork.moves.draw(self.hands)
        raising = mix[..., :-2].transpose(0, 2, 1) + _TREMBLE
        reach = raising @ self.reach[fork.states].transpose(1, 0, 2)
        rival.reach[fork.following] = reach.transpose(1, 2, 0)
        rival.own[fork.following] = self.other[fork.states].sum(0)
        rival.other[fork.following] = (raising @ self.own[fork.states].T[..., None])[..., 0].T

    def gather(self, fork: Fork, rivals_fork: Fork, number: int) -> None:
        rival, mix, reach = self.rival, fork.moves.mix, self.reach[fork.states].transpose(1, 0, 2)
        is_true = fork.lacking[self.hands, None] <= rivals_fork.held[rival.hands]
        later = np.empty((len(mix), len(fork.raises) + 1, len(rival.weights)), np.float32)
        later[:, :-1] = -rival.worth[fork.following].transpose(2, 0, 1)
        later[:, -1] = challenged = np.where(is_true, -1, 1).astype(np.float32)
        worth, gains = mix[..., :-1] @ later, np.zeros_like(mix)
        gains[..., :-1] = reach @ later.transpose(0, 2, 1)
        if fork.has_chop:
            answers = rivals_fork.answers
            stakes, chops = (answers.draw(rival.hands) @ _STAKES).T.copy(), mix[..., -1]
            at_stake = reach * challenged[:, None]
            worth += np.einsum("hs,ho->hso", chops, challenged) * stakes
            gains[..., -1] = np.einsum("hso,so->hs", at_stake, stakes)
            lost = np.einsum("hso,hs->os", at_stake, chops + _TREMBLE)
            answers.learn(-lost[..., None] * _STAKES, self.other[fork.states], number)
        self.worth[fork.states] = worth.transpose(1, 0, 2)
        fork.moves.learn(gains, self.own[fork.states], number)


class Solver:
    """With as many dice each, one seat plays itself."""

    def __init__(self, rules: str, dice: Sequence[int]) -> None:
        self.rules = rules
        orders = sorted({(*dice,), (*dice[::-1],)})
        self.seats = [Seat(own, other, *RULES[rules]) for own, other in orders]
        for seat, rival in zip(self.seats, self.seats[::-1], strict=True):
            seat.rival = rival
        self.steps = [
            (seat, seat.forks[place], seat.rival.forks[place])
            for place in range(len(self.seats[0].forks))
            for seat in self.seats
        ]

    def round(self, number: int, lot: np.random.Generator) -> None:
        for seat in self.seats:
            seat.deal(lot)
        for seat in self.seats:
            seat.open()
        for seat, fork, _rivals in self.steps:
            seat.spread(fork)
        for seat, fork, rivals_fork in reversed(self.steps):
            seat.gather(fork, rivals_fork, number)

    def save(self, folder: Path) -> None:
        # By state and hand, whether a seat's own bids can lead there: on turn, and after its bid.
        on_turn, waiting = (
            {s: np.ones((len(s.reach), len(s.forks[0].held)), bool) for s in self.seats}
            for _both in range(2)
        )
        rows: dict[Seat, list[tuple[int, int, Array]]] = {seat: [] for seat in self.seats}
        for seat, fork, _rivals in self.steps:
            moves = fork.stored(on_turn[seat][fork.states])
            waiting[seat][fork.following] = moves[..., :-2].any(1).T
            on_turn[seat.rival][fork.following] = waiting[seat.rival][fork.states].any(0)
            rows[seat] += fork.rows(moves)
        for seat, found in rows.items():
            keys, codes, shares = map(np.array, zip(*sorted(found, key=itemgetter(0)), strict=True))
            path = folder / file_of(self.rules, *seat.dice)
            path.parent.mkdir(exist_ok=True)
            np.savez_compressed(path, keys=keys.astype("i4"), moves=codes.astype("i2"), rows=shares)


def _normalised(weights: Array) -> Array:
    weights /= np.einsum("hsm->hs", weights)[..., None]
    return weights


def _rounds(dice: Sequence[int]) -> int:
    """Most for five dice each, as every hand but a knockout's has."""
    return 1600 if min(dice) == HAND_SIZE else {4: 500, 5: 700}.get(max(dice), 200)


def _taken(dice: int) -> int:
    """How many of the hands a round takes."""
    hands = len(hands_of(dice)[0])
    return hands if hands <= _FEW else SAMPLE


def _raises(last: Bid | None, dice: int, has_zhai: bool) -> list[Bid]:
    return [
        lowest._replace(number=number)
        for lowest in lowest_bids(last, 2, has_zhai)
        for number in range(lowest.number, dice + 1)
        if at_least(number, dice, lowest.is_wild) > _HOPELESS
    ]


def _held(bid: Bid | None, dice: int) -> Array:
    return np.array([bid.held(hand) if bid else 0 for hand in hands_of(dice)[0]])


def _groups(dice: int, has_zhai: bool) -> list[list[Bids]]:
    """A sequence of bids for every state, by fork. Each fork comes after those that lead to it."""
    states: dict[int, Bids] = {0: ()}
    waiting: list[Bids] = [()]
    while waiting:
        bids = waiting.pop()
        for later in ((*bids, bid) for bid in _raises(bids[-1] if bids else None, dice, has_zhai)):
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
    sizes = range(1, HAND_SIZE + 1)
    parser.add_argument("--dice", type=int, nargs=2, choices=sizes, help="by default, every pair")
    parser.add_argument("--rounds", type=int, help="by default, more for more dice")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    given = parser.parse_args()
    for dice in [given.dice] if given.dice else combinations_with_replacement(sizes, 2):
        solver, lot = Solver(given.rules, dice), np.random.default_rng(given.seed)
        for number in range(1, (given.rounds or _rounds(dice)) + 1):
            solver.round(number, lot)
        solver.save(given.folder)
        print(f"{dice[0]} dice against {dice[1]}: {process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()

"""A best response at two seats, which knows the player's mix for every hand and forgets no bid.

It sums over every pair of hands, so its figure has no sampling error. The bids make too many
sequences to try, so the search grows where play is likeliest. Where it has not grown, the
response ends the hand. The figure is therefore one that it really gets, and rises with the search.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from heapq import nlargest
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from games.dice.bids import ACCEPT, COUNTER, FACES, STAKES, Bid, lowest_bids
from games.dice.features import BIDS, CODES, Array, Sight, features
from games.dice.network import Weights, shares, weights_for
from games.dice.odds import at_least
from games.dice.strategy import solved
from tools.dice_learning import Setting

Bids: TypeAlias = tuple[Bid, ...]
Dice: TypeAlias = tuple[int, ...]

_HOPELESS = 0.01  # the response makes no jump to a bid that is true less often
_PATIENCE = 0.15  # the search follows lines that look about this many forfeits worse than the best


class Mix(NamedTuple):
    """How often a player makes each move, with each of the hands that it was asked about."""

    raises: Sequence[Bid]
    shares: Array  # of each raise, then of the challenge and the chop
    counters: Array  # for each raise


Player: TypeAlias = Callable[["Duel", Sequence[Bids], Array], Sequence[Mix]]


@cache
def hands_of(size: int) -> tuple[list[Dice], Array, Array]:
    """Each hand, its chance, and how many of its dice show each face."""
    ways = Counter(tuple(sorted(roll)) for roll in product(sorted(FACES), repeat=size))
    faces = np.array([[hand.count(face) for hand in ways] for face in FACES])
    return list(ways), np.array(list(ways.values()), np.float32) / 6**size, faces


def strong_player(duel: "Duel", sequences: Sequence[Bids], hands: Array) -> list[Mix]:
    """As `games.dice.strong.mix` does, but for many hands at once."""
    rules = {"has_zhai": duel.setting.has_zhai, "has_chop": duel.setting.has_chop}
    look_up = partial(solved, counts=duel.counts, seat=duel.seat, **rules)
    mixes = {}
    for bids in sequences:
        if found := look_up(bids):
            after = (look_up((*bids, bid)) for bid in found.raises if duel.setting.has_chop)
            counters = np.zeros_like(found.shares)
            for place, later in enumerate(after):
                counters[place] = later.counters
            mixes[bids] = Mix(found.raises, found.shares[:, hands], counters[:, hands])
    if rest := [b for b in sequences if b not in mixes or not mixes[b].shares.any(0).all()]:
        for bids, mix in zip(rest, network_player(weights_for(2))(duel, rest, hands), strict=True):
            mixes[bids] = _filled(mixes[bids], mix) if bids in mixes else mix
    return [mixes[bids] for bids in sequences]


def _filled(table: Mix, network: Mix) -> Mix:
    """The network plays the hands for which the table has no move."""
    shares, raises = network.shares * ~table.shares.any(0), len(table.raises)
    shares[-2:] += table.shares[-2:]
    return Mix(
        [*table.raises, *network.raises],
        np.vstack([table.shares[:raises], shares]),
        np.vstack([table.counters[:raises], network.counters]),
    )


def network_player(weights: Weights) -> Player:
    def mixes(duel: Duel, sequences: Sequence[Bids], hands: Array) -> list[Mix]:
        size = len(sequences) * len(hands)
        codes = np.array([[CODES[bid] for bid in bids] for bids in sequences], dtype=int)
        sight = Sight(
            np.tile(np.array([*duel.counts, *[0] * 6])[:, None], size),
            np.full(size, int(duel.setting.has_zhai)),
            np.full(size, duel.setting.has_chop),
            np.repeat(codes.T, len(hands), axis=1),
            np.tile(hands_of(duel.counts[duel.seat])[2][:, hands], len(sequences)),
        )
        seen = features(sight)
        raises, moves, counters = (
            np.split(part, len(sequences), axis=1) for part in (seen.raises, *shares(weights, seen))
        )
        return [
            Mix([BIDS[code] for code in found[:, 0]], *rest)
            for found, *rest in zip(raises, moves, counters, strict=True)
        ]

    return mixes


@dataclass
class _Choice:
    """The response is on turn. A worth is its gain and both seats' forfeits, by its hand."""

    bids: Bids
    reach: Array  # the chance that the player has each hand and bids so
    ending: Array  # the worth of ending the hand here
    raises: list["_Raise"] | None = None  # until it is searched
    worth: Array = field(init=False)


@dataclass
class _Raise:
    ending: Array  # the part of its worth in which the player ends the hand
    replies: list[_Choice]
    worth: Array = field(init=False)


class Duel:
    """The player has `seat`, and the response the other."""

    def __init__(self, player: Player, setting: Setting, counts: Dice, seat: int) -> None:
        self.player, self.setting, self.counts, self.seat = player, setting, counts, seat
        self._theirs, self._ours = hands_of(counts[seat]), hands_of(counts[1 - seat])
        self._truth = cache(self._truth_of)
        self._nothing = np.zeros((2, len(self._ours[1])), np.float32)
        reach = self._theirs[1]
        if seat == 0:
            [self._root] = self._ask([()], reach)
        else:
            self._root = _Raise(self._nothing, [_Choice((), reach, self._nothing - np.inf)])

    def search(self, choices: int) -> Iterator[tuple[int, Array]]:
        """How many choices have been searched, and the forfeits of the response and the player."""
        searched = 0
        self._add_up(self._root)
        while searched < choices:
            count = min(choices - searched, 1 + searched // 3)
            wanted = nlargest(count, self._edge(self._root, self._ours[1]), key=lambda one: one[0])
            for _weight, choice in wanted:
                choice.raises = self._ask(self._after(choice.bids), choice.reach)
            searched += count
            gain, both = self._add_up(self._root) @ self._ours[1]
            yield searched, np.array([both - gain, both + gain]) / 2

    def _after(self, bids: Bids) -> list[Bids]:
        total = sum(self.counts)
        return [
            (*bids, lowest._replace(number=number))
            for lowest in lowest_bids(bids[-1] if bids else None, 2, self.setting.has_zhai)
            for number in range(lowest.number, total + 1)
            if number == lowest.number or at_least(number, total, lowest.is_wild) > _HOPELESS
        ]

    def _ask(self, sequences: Sequence[Bids], reach: Array) -> list[_Raise]:
        hands, found = np.flatnonzero(reach), []
        mixes = self.player(self, sequences, hands) if sequences else []
        for bids, mix in zip(sequences, mixes, strict=True):
            reaches = np.zeros((len(mix.shares), len(reach)), np.float32)
            reaches[:, hands] = mix.shares * reach[hands]
            replies = []
            for place in np.flatnonzero(reaches[:-2].any(1)):
                chopped = reaches[place] * STAKES[ACCEPT]
                chopped[hands] *= 1 + mix.counters[place]
                bid, stakes = mix.raises[place], (reaches[place], chopped)
                endings = [
                    self._shown(bid, -1, stake) for stake in stakes[: 1 + self.setting.has_chop]
                ]
                replies.append(_Choice((*bids, bid), reaches[place].copy(), _best(endings)))
            ending = self._nothing
            if bids:
                challenged, chopped = (self._shown(bids[-1], 1, stake) for stake in reaches[-2:])
                ending = challenged + chopped * np.where(
                    chopped[0] > 0, STAKES[COUNTER], STAKES[ACCEPT]
                )
            found.append(_Raise(ending, replies))
        return found

    def _shown(self, bid: Bid, if_true: int, stakes: Array) -> Array:
        worth = np.empty_like(self._nothing)
        worth[0], worth[1] = if_true * (self._truth(bid) @ stakes), stakes.sum()
        return worth

    def _truth_of(self, bid: Bid) -> Array:
        ours, theirs = ([*map(bid.held, side[0])] for side in (self._ours, self._theirs))
        return np.where(np.add.outer(ours, theirs) >= bid.number, 1, -1).astype(np.float32)

    def _add_up(self, made: _Raise) -> Array:
        made.worth = made.ending
        for choice in made.replies:
            choice.worth = _best([choice.ending, *map(self._add_up, choice.raises or ())])
            made.worth = made.worth + choice.worth
        return made.worth

    def _edge(self, made: _Raise, weights: Array) -> Iterator[tuple[float, _Choice]]:
        """The choices that are not yet searched, each with about how often play gets there."""
        for choice in made.replies:
            chance = choice.reach.sum()
            if choice.raises is None:
                yield chance * weights.sum(), choice
            for later in choice.raises or ():
                behind = (choice.worth[0] - later.worth[0]) / chance
                yield from self._edge(later, weights * np.exp(-behind / _PATIENCE))


def searched(
    player: Player, setting: Setting, dice: Sequence[int], choices: int
) -> Iterator[tuple[int, list[Array]]]:
    """As `Duel.search`, with the forfeits where the player opens and where it answers.

    It holds each number of dice in turn, so half of the forfeits are always its fair share.
    """
    orders = sorted({(*dice,), (*dice[::-1],)})
    duels = [Duel(player, setting, counts, seat) for seat in (0, 1) for counts in orders]
    for found in zip(*(duel.search(choices) for duel in duels), strict=True):
        forfeits = np.array([both for _count, both in found]).reshape(2, len(orders), 2)
        yield found[0][0], list(forfeits.sum(1))


def share_of(forfeits: Array) -> float:
    """The player's."""
    return float(forfeits[1] / forfeits.sum())


def _best(worths: Sequence[Array]) -> Array:
    if len(worths) == 1:
        return worths[0]
    stacked = np.array(worths)
    return np.take_along_axis(stacked, stacked[:, :1].argmax(0, keepdims=True), axis=0)[0]

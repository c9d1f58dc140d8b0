"""What the strong player's network is told of a decision, and the moves that it may weigh.

Training takes thousands of decisions at once, so the last axis of every array is the decision.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.dice.bids import FACES, MOST_DICE, SEATS, Bid, lowest_bids
from games.dice.odds import at_least
from games.dice.view import DiceView

Array: TypeAlias = NDArray[Any]

# A bid's code is its place here.
BIDS = tuple(
    Bid(number, face, is_wild)
    for number in range(1, MOST_DICE + 1)
    for face in FACES
    for is_wild in (False, True)
)
CODES = {bid: code for code, bid in enumerate(BIDS)}
NUMBER = np.array([bid.number for bid in BIDS])
FACE = np.array([FACES.index(bid.face) for bid in BIDS])
WILD = np.array([int(bid.is_wild) for bid in BIDS])

# The bids that are weighed for each face: so many above the lowest, with ones wild or not.
STEP = np.array([0, 1, 2, 3, 4, 5, 0, 1, 2, 3])
STEP_IS_WILD = np.array([1, 1, 1, 1, 1, 1, 0, 0, 0, 0])
RAISES = len(STEP) * len(FACES)  # after them come the challenge and the chop

_NEVER = MOST_DICE + 1
_EACH_FACE = np.arange(len(FACES))[:, None]
_REMEMBERED = 4  # the latest bids, each of which is told apart


class Sight(NamedTuple):
    """What the seat on turn sees, in hands that have had equally many bids."""

    counts: Array  # of dice, for each of eight seats
    has_zhai: Array
    has_chop: Array
    bids: Array  # codes, from the first on
    own: Array  # how many dice show each face

    @classmethod
    def of(cls, views: Sequence[DiceView]) -> "Sight":
        return cls(
            np.array([v.counts + (0,) * (SEATS[-1] - len(v.counts)) for v in views]).T,
            np.array([int(view.house.zhai) for view in views]),
            np.array([view.house.chop for view in views]),
            np.array([[CODES[bid] for bid in view.bids] for view in views], dtype=int).T,
            np.array([[view.dice.count(face) for face in FACES] for view in views]).T,
        )

    def only(self, which: Array) -> "Sight":
        return Sight(*(part[..., which] for part in self))


class Features(NamedTuple):
    faces: Array  # by feature and face
    table: Array  # by feature
    last_face: Array  # 1 at the face of the last bid
    raises: Array  # the codes of the bids that are weighed
    chances: Array  # that each of them is true, by the dice alone
    last_chance: Array  # the same for the last bid
    allowed: Array  # by move: whether it is legal, and not sure to lose where another may win

    def only(self, which: Array) -> "Features":
        return Features(*(part.take(which, axis=-1) for part in self))


def holdings(dice: Array) -> Array:
    """How many dice count for each face: without wild ones, and with."""
    return np.array([dice, dice + dice[-1] * (len(FACES) - 1 > _EACH_FACE)])


def features(sight: Sight) -> Features:
    counts, has_zhai, has_chop, bids, own = sight
    made, each = len(bids), np.arange(len(has_zhai))
    seats, total, held = np.count_nonzero(counts, axis=0), counts.sum(0), holdings(own)
    unseen = total - own.sum(0)
    before = np.vstack([len(BIDS) + seats, bids])
    least = _least_numbers()[has_zhai, before[-1]].transpose(1, 2, 0)
    numbers = least[STEP_IS_WILD] + STEP[:, None, None]
    chances = _chance(numbers - held[STEP_IS_WILD], unseen, STEP_IS_WILD[:, None, None])

    number, face, wild = NUMBER[bids], FACE[bids], WILD[bids]
    jump = np.minimum(number - _least_numbers()[has_zhai, before[:-1], wild, face], 4) / 2
    daring = 1 - _chance(number, total, wild)
    mine = held[wild, face, each]
    chance = _chance(number - mine, unseen, wild)
    is_of_face = (face[:, None] == _EACH_FACE).astype(np.float32)
    latest_faces = _latest(is_of_face)

    by_face = [
        chances,
        _chance(least, total, np.arange(2)[:, None, None]),
        least <= total,
        held / 2,
        held[1] > np.arange(3)[:, None, None],
        np.broadcast_to(np.eye(len(FACES))[:, :, None], (len(FACES), *own.shape)),
        latest_faces,
        _told(sight, seats, is_of_face, jump, daring),
    ]
    neighbours = counts[(made + np.array([[-1], [0], [1]])) % seats, each]
    table = [
        seats == np.array(SEATS)[:, None],
        neighbours / 5,
        [
            total / 20,
            total / seats / 5,
            own[-1] / 2,
            has_zhai,
            has_chop,
            np.minimum(made / seats, 3),
        ],
        np.broadcast_to(made > np.arange(5)[:, None], (5, len(each))),
        *map(_latest, (jump, daring, chance, wild, mine / 2)),
        np.clip(_latest(number - mine - unseen * (1 + wild) / 6), -4, 4) / 2,
    ]
    codes = (np.minimum(numbers, MOST_DICE) - 1) * 2 * len(FACES) + 2 * _EACH_FACE
    is_possible = ((chances > 0) & (numbers <= total)).reshape(RAISES, -1)
    is_sure = (mine >= number)[-1] if made else np.ones(len(each), bool)
    if made:
        is_possible &= chance[-1] > 0
    may_challenge = ~is_sure | ~is_possible.any(0)
    return Features(
        np.concatenate(by_face, dtype=np.float32),
        np.concatenate(table, dtype=np.float32),
        latest_faces[0],
        (codes + STEP_IS_WILD[:, None, None]).reshape(RAISES, -1),
        chances.reshape(RAISES, -1),
        _latest(chance)[0],
        np.vstack([is_possible, may_challenge, has_chop & ~is_sure]),
    )


def _told(sight: Sight, seats: Array, is_of_face: Array, jump: Array, daring: Array) -> Array:
    """For each face, what the others' bids say of it, and what this seat's own have said."""
    made, turns = len(sight.bids), np.arange(len(sight.bids))[:, None]
    places_on = (turns - made) % seats
    is_own = places_on == 0
    theirs = ~is_own * sight.counts[turns % seats, np.arange(len(seats))] / 5
    follows = np.diff(FACE[sight.bids], axis=0, prepend=-1) == 0
    changes, backs = theirs * ~follows, theirs * follows
    kinds = [changes, backs, changes * daring, backs * daring, theirs * jump, theirs * (turns == 0)]
    kinds += [
        theirs * (places_on == 1),
        theirs * (turns >= made - seats),
        is_own,
        is_own & ~follows,
    ]
    sums = np.einsum("ktd,tfd->kfd", np.array(kinds, np.float32), is_of_face)
    told: Array = 3 * np.tanh(sums / 3)
    return told


def _latest(by_bid: Array) -> Array:
    """From the last bid back, with zeros before the first."""
    latest = np.zeros((_REMEMBERED, *by_bid.shape[1:]), np.float32)
    latest[: len(by_bid)] = by_bid[::-1][:_REMEMBERED]
    return latest


def _chance(count: Array, dice: Array, wild: Array) -> Array:
    place = (wild * _NEVER + dice) * (_NEVER + 1) + np.minimum(np.maximum(count, 0), _NEVER)
    return np.asarray(_chances().take(place))


@cache
def _chances() -> Array:
    tables = [
        [[at_least(count, dice, is_wild) for count in range(_NEVER + 1)] for dice in range(_NEVER)]
        for is_wild in (False, True)
    ]
    return np.array(tables, np.float32)


@cache
def _least_numbers() -> Array:
    """By the rule of zhai, the last bid, and the kind and face of the next.

    In place of a last bid, an opener has the number of seats beyond the last code.
    """
    openings = [(None, seats) for seats in range(SEATS.stop)]
    least = np.full((2, len(BIDS) + len(openings), 2, len(FACES)), _NEVER)
    for has_zhai in (False, True):
        for code, (last, seats) in enumerate([*((bid, 0) for bid in BIDS), *openings]):
            for bid in lowest_bids(last, seats, has_zhai):
                least[int(has_zhai), code, int(bid.is_wild), FACES.index(bid.face)] = bid.number
    return least

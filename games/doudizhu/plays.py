"""The 27,471 plays, and which of them a hand holds.

Suits do not matter, so cards are one integer with a hex digit for each rank, the 3s lowest:
0x201 is `355`. Cards add and subtract as numbers. A *mask* has a 1 for each rank in a set.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

RANKS = "3456789TJQKA2BR"
ACE, TWO, BLACK_JOKER, RED_JOKER = range(11, 15)
ONE = tuple(1 << 4 * rank for rank in range(len(RANKS)))
EVERY_RANK = sum(ONE)
CHAINABLE = sum(ONE[:TWO])
JOKERS = ONE[BLACK_JOKER] + ONE[RED_JOKER]
ALL_CARDS = 4 * (EVERY_RANK - JOKERS) + JOKERS
MOST_CARDS = 20

_ONE_OF = dict(zip(RANKS, ONE, strict=True))
_FOURS, _EIGHTS = 4 * EVERY_RANK, 8 * EVERY_RANK
_ABOVE = tuple(EVERY_RANK & -one << 4 for one in ONE)
_SHORT_OF_EIGHT = tuple((8 - count) * EVERY_RANK for count in range(5))


@dataclass(frozen=True, eq=False, slots=True)
class Shape:
    width: int  # cards of each rank in the body
    lengths: range = range(1, 2)  # ranks in the body
    kickers: int = 0  # for each of those ranks
    kicker_width: int = 0


SINGLE, PAIR, TRIPLE = Shape(1), Shape(2), Shape(3)
TRIPLE_SINGLE, TRIPLE_PAIR = Shape(3, range(1, 2), 1, 1), Shape(3, range(1, 2), 1, 2)
RUN, PAIR_RUN, PLANE = Shape(1, range(5, 13)), Shape(2, range(3, 11)), Shape(3, range(2, 7))
PLANE_SINGLES, PLANE_PAIRS = Shape(3, range(2, 6), 1, 1), Shape(3, range(2, 5), 1, 2)
FOUR_SINGLES, FOUR_PAIRS = Shape(4, range(1, 2), 2, 1), Shape(4, range(1, 2), 2, 2)
BOMB, ROCKET = Shape(4), Shape(1, range(2, 3))

_TRIPLES, _PLANES = (TRIPLE, TRIPLE_SINGLE, TRIPLE_PAIR), (PLANE, PLANE_SINGLES, PLANE_PAIRS)
SHAPES = (SINGLE, PAIR, RUN, PAIR_RUN, *_TRIPLES, *_PLANES, FOUR_SINGLES, FOUR_PAIRS, BOMB, ROCKET)


@dataclass(frozen=True, slots=True)
class Play:
    text: str  # as a move
    cards: int
    size: int
    shape: Shape
    length: int
    low: int  # the lowest rank of the body
    kickers: int
    is_bomb: bool

    @property
    def body(self) -> int:
        return self.cards - self.kickers


PLAYS: dict[str, Play] = {}  # by their text: every play that has been listed so far


def pack(ranks: Iterable[str]) -> int:
    return sum(map(_ONE_OF.__getitem__, ranks))


def spell(cards: int) -> str:
    return "".join([RANKS[rank] * copies(cards, rank) for rank in ranks_in(at_least(cards, 1))])


def copies(cards: int, rank: int) -> int:
    return cards >> 4 * rank & 15


def at_least(cards: int, count: int) -> int:
    """The mask of the ranks with so many cards."""
    return cards + _SHORT_OF_EIGHT[count] >> 3 & EVERY_RANK


def above(cards: int, rank: int) -> int:
    """Those of a higher rank."""
    return cards & -ONE[rank] << 4


def lowest_rank(cards: int) -> int:
    return ((cards & -cards).bit_length() - 1) // 4


def top_cards(hand: int) -> int:
    """How many 2s and jokers it has."""
    return len(spell(above(hand, ACE)))


def holds(hand: int, cards: int) -> bool:
    return (hand + _EIGHTS - cards) & _EIGHTS == _EIGHTS


@lru_cache(maxsize=1 << 14)
def ranks_in(mask: int) -> tuple[int, ...]:
    return tuple([rank for rank, one in enumerate(ONE) if mask & one])


def leads(hand: int) -> list[Play]:
    return [PLAYS[move] for move in leading_moves(hand)]


def answers(hand: int, play: Play) -> list[Play]:
    return [PLAYS[move] for move in answering_moves(hand, play)]


def leading_moves(hand: int) -> list[str]:
    """Every play in a hand, shape by shape, from short to long and from low to high."""
    singles, pairs, triples = at_least(hand, 1), at_least(hand, 2), at_least(hand, 3)
    found = [
        *_sets(singles, SINGLE),
        *_sets(pairs, PAIR),
        *_chains(singles & CHAINABLE, RUN),
        *_chains(pairs & CHAINABLE, PAIR_RUN),
    ]
    if triples:
        found += _sets(triples, TRIPLE)
        found += _with_one_kicker(triples, singles, TRIPLE_SINGLE)
        found += _with_one_kicker(triples, pairs, TRIPLE_PAIR)
        for shape in _PLANES if triples & triples >> 4 else ():
            found += _of_any_length(hand, shape)
        for shape in (FOUR_SINGLES, FOUR_PAIRS) if hand & _FOURS else ():
            found += _of_any_length(hand, shape)
    if hand & _FOURS or hand >= JOKERS:
        found += _bombs(hand & (_FOURS | JOKERS))
    return found


def answering_moves(hand: int, play: Play) -> list[str]:
    """What beats a play: its own shape from low to high, then bombs."""
    shape = play.shape
    higher = hand + _SHORT_OF_EIGHT[shape.width] >> 3 & _ABOVE[play.low]
    if play.is_bomb:
        return [] if shape is ROCKET else [*_bombs(4 * higher + (hand & JOKERS))]
    if not higher:
        found = []
    elif play.size == shape.width:
        found = [*_sets(higher, shape)]
    elif play.length == shape.kickers == 1:
        found = _with_one_kicker(higher, at_least(hand, shape.kicker_width), shape)
    else:
        found = _of_length(hand, higher, shape, play.length)
    if hand & _FOURS or hand >= JOKERS:
        found += _bombs(hand & (_FOURS | JOKERS))
    return found


def bodies_of(shape: Shape) -> list[Play]:
    """Every play of a shape, without its kickers."""
    if shape is ROCKET:
        return bombs(JOKERS)
    ranks = at_least(ALL_CARDS, shape.width)
    return [
        _made(shape, length, low, 0)
        for length in shape.lengths
        for low in ranks_in(_starts(ranks, length))
    ]


def bombs(hand: int) -> list[Play]:
    """From low to high, and the rocket last."""
    return [PLAYS[move] for move in _bombs(hand & (_FOURS | JOKERS))]


def without_bombs(hand: int) -> int:
    return hand - sum(bomb.cards for bomb in bombs(hand))


@lru_cache(maxsize=2048)
def play_of(cards: int) -> Play | None:
    """No cards have two readings."""
    if not holds(ALL_CARDS, cards):
        return None
    move = f"play {spell(cards)}"
    return PLAYS[move] if move in PLAYS or move in leading_moves(cards) else None


def higher_bodies(cards: int, play: Play) -> int:
    """How many bodies of a play's shape and length among these cards are above its own."""
    return _starts(at_least(cards, play.shape.width) & _ABOVE[play.low], play.length).bit_count()


@lru_cache(maxsize=1024)
def _bombs(cards: int) -> tuple[str, ...]:
    rocket = (_move(ROCKET, 2, BLACK_JOKER, 0),) if cards & JOKERS == JOKERS else ()
    return _sets(cards >> 2 & EVERY_RANK, BOMB) + rocket


@lru_cache(maxsize=1 << 14)
def _sets(mask: int, shape: Shape) -> tuple[str, ...]:
    moves = _of_each_rank(shape)
    return tuple([moves[rank] for rank in ranks_in(mask)])


@cache
def _of_each_rank(shape: Shape) -> tuple[str, ...]:
    return tuple([_move(shape, 1, body.low, 0) for body in bodies_of(shape)])


@cache
def _chains(mask: int, shape: Shape) -> tuple[str, ...]:
    return tuple(_of_any_length(mask * shape.width, shape))


def _with_one_kicker(triples: int, kickers: int, shape: Shape) -> list[str]:
    found, ranks = [], ranks_in(kickers)
    for low in ranks_in(triples):
        moves = _with_each_kicker(low, shape)
        found += [moves[rank] for rank in ranks if rank != low]
    return found


@cache
def _with_each_kicker(low: int, shape: Shape) -> dict[int, str]:
    ranks = ranks_in(at_least(ALL_CARDS, shape.kicker_width) - ONE[low])
    return {rank: _move(shape, 1, low, shape.kicker_width * ONE[rank]) for rank in ranks}


def _of_any_length(hand: int, shape: Shape) -> list[str]:
    found, mask = [], at_least(hand, shape.width)
    for length in shape.lengths:
        if not (moves := _of_length(hand, mask, shape, length)):
            break
        found += moves
    return found


def _of_length(hand: int, mask: int, shape: Shape, length: int) -> list[str]:
    """The plays whose body lies within the mask."""
    if not (mask := _starts(mask, length)):
        return []
    if not shape.kickers:
        return [_move(shape, length, low, 0) for low in ranks_in(mask)]
    return [
        _move(shape, length, low, kickers)
        for low in ranks_in(mask)
        for kickers in _kickers(hand, shape, range(low, low + length))
    ]


def _starts(mask: int, length: int) -> int:
    """The ranks at which so many in a row begin."""
    for _link in range(length - 1):
        mask &= (mask & CHAINABLE) >> 4
    return mask


def _kickers(hand: int, shape: Shape, body: range) -> list[int]:
    width, count = shape.kicker_width, shape.kickers * len(body)
    ranks = [rank for rank in ranks_in(at_least(hand, width)) if rank not in body]
    if width == 2:
        return [2 * sum(chosen) for chosen in combinations([ONE[r] for r in ranks], count)]
    spare = []
    for rank in ranks:
        would_lengthen = rank < TWO and rank in (body.start - 1, body.stop)
        spare += [ONE[rank]] * min(copies(hand, rank), 2 if would_lengthen else 3)
    different = dict.fromkeys(map(sum, combinations(spare, count)))
    return [kickers for kickers in different if kickers & JOKERS != JOKERS]


@cache
def _move(shape: Shape, length: int, low: int, kickers: int) -> str:
    play = _made(shape, length, low, kickers)
    return PLAYS.setdefault(play.text, play).text


def _made(shape: Shape, length: int, low: int, kickers: int) -> Play:
    cards = shape.width * sum(ONE[low : low + length]) + kickers
    ranks, is_bomb = spell(cards), shape in (BOMB, ROCKET)
    return Play(f"play {ranks}", cards, len(ranks), shape, length, low, kickers, is_bomb)

"""One hand at a time: its arrangement as plays, and the moves that are worth a thought."""

from functools import lru_cache

import numpy as np

from games.doudizhu.plays import CHAINABLE, JOKERS, ONE, Play, play_of, ranks_in, spell
from games.doudizhu.policy.arranging import arrange
from games.doudizhu.policy.bodies import CARDS, number_of
from games.doudizhu.policy.candidates import candidates


@lru_cache(maxsize=4096)
def groups(hand: int) -> tuple[Play, ...]:
    """The few plays that would empty a hand, from the lowest body up, with bombs last."""
    piles = []
    while (arranged := arrange(np.array([hand]))).chains[0]:
        piles.append(int(CARDS[arranged.first_chain[0]]))
        hand -= piles[-1]
    singles = [ONE[rank] for rank in ranks_in(arranged.singles.item())]
    pairs = [2 * ONE[rank] for rank in ranks_in(arranged.pairs.item())]
    for body in _planes(arranged.triples.item()):
        piles.append(3 * body + _take_kickers(body.bit_count(), singles, pairs))
    piles += singles + pairs
    piles += [4 * ONE[r] if ONE[r] & ~JOKERS else JOKERS for r in ranks_in(arranged.bombs.item())]
    plays = filter(None, map(play_of, piles))
    return tuple(sorted(plays, key=lambda play: (play.is_bomb, play.low)))


@lru_cache(maxsize=1024)
def worthwhile(hand: int, to_beat: Play | None) -> tuple[Play, ...]:
    """The legal plays, but for each body only the two choices of kickers that are missed least."""
    found = candidates(*np.array([[hand], [len(spell(hand))], [number_of(to_beat)]]))
    return tuple(filter(None, map(play_of, found.cards.tolist())))


def _planes(triples: int) -> list[int]:
    """The masks of neighbouring triples, and of those that stand alone."""
    bodies: list[int] = []
    for rank in ranks_in(triples):
        if bodies and ONE[rank] & CHAINABLE & bodies[-1] << 4:
            bodies[-1] += ONE[rank]
        else:
            bodies.append(ONE[rank])
    return bodies


def _take_kickers(count: int, singles: list[int], pairs: list[int]) -> int:
    """Removes the lowest that will serve. A 2 or a joker is too good, unless it is all there is."""
    is_all = len(singles) + len(pairs) == count
    able = [
        pile
        for pile in (singles, pairs)
        if len(pile) >= count and (is_all or pile[count - 1] <= 2 * CHAINABLE)
    ]
    if not able:
        return 0
    pile = min(able, key=lambda pile: pile[count - 1])
    return sum(pile.pop(0) for _kicker in range(count))

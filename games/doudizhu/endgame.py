"""Solves the end of a hand exactly, for many guesses at who holds the unseen cards."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from random import Random

from games.doudizhu.memory import LANDLORD, Memory
from games.doudizhu.plays import Play, answers, leads, pack, spell

_MOST_CARDS = 20  # in all three hands
_FEWEST_GUESSES, _MOST_GUESSES = 8, 24
_MOST_POSITIONS = 4000  # which keeps a move within its time


class _TooLarge(Exception):
    pass


def chances(hand: int, memory: Memory, moves: Sequence[Play | None]) -> list[float] | None:
    """For each move, the share of the guesses in which it wins with all cards open.

    None if it is too early in the hand to work that out.
    """
    if sum(memory.counts) > _MOST_CARDS:
        return None
    me, solver, dice, wins = memory.turn, Solver(), Random(hand), []
    has_passed = memory.owner == (me + 1) % 3
    with suppress(_TooLarge):
        for _guess in range(_MOST_GUESSES):
            hands = (hand, *_guessed(hand, memory, dice))
            wins.append(
                [solver.wins(move, hands, me, memory.to_beat, has_passed) for move in moves]
            )
    if len(wins) < _FEWEST_GUESSES:
        return None
    return [sum(column) / len(wins) for column in zip(*wins, strict=True)]


class Solver:
    """Hands are in playing order from the player on turn."""

    def __init__(self) -> None:
        self._solved: dict[object, bool] = {}

    def wins(
        self,
        move: Play | None,
        hands: tuple[int, int, int],
        player: int,
        table: Play | None,
        has_passed: bool,
    ) -> bool:
        """Whether the player's side wins by this move. `has_passed` is of the player before."""
        mine, following, previous = hands
        if move:
            mine, table = mine - move.cards, move
        elif has_passed:
            table = None
        if not mine:
            return True
        next_player = (player + 1) % 3
        theirs = self._can_win((following, previous, mine), next_player, table, not move)
        return theirs == (LANDLORD not in (player, next_player))

    def _can_win(
        self, hands: tuple[int, int, int], player: int, table: Play | None, has_passed: bool
    ) -> bool:
        key = hands, player, table and (table.text, has_passed)
        if (known := self._solved.get(key)) is None:
            if len(self._solved) >= _MOST_POSITIONS:
                raise _TooLarge
            plays = answers(hands[0], table) if table else leads(hands[0])
            plays.sort(key=attrgetter("size"), reverse=True)
            moves = [*plays, None] if table else plays
            known = any(self.wins(move, hands, player, table, has_passed) for move in moves)
            self._solved[key] = known
        return known


def _guessed(hand: int, memory: Memory, dice: Random) -> tuple[int, int]:
    """The next player's cards and the previous one's. The landlord keeps what it took."""
    unseen, following = memory.unplayed - hand, (memory.turn + 1) % 3
    shown = 0
    if memory.turn != LANDLORD:
        played = spell(sum(move.cards for move in memory.moves[::3] if move))
        shown = pack((Counter(spell(memory.stock)) - Counter(played)).elements())
    theirs = shown if following == LANDLORD else 0
    theirs += pack(
        dice.sample(spell(unseen - shown), memory.counts[following] - len(spell(theirs)))
    )
    return theirs, unseen - theirs

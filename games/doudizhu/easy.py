"""A plain beginner, who gets rid of low cards and plans nothing."""

from collections.abc import Sequence

from games.doudizhu.arranging import groups
from games.doudizhu.blunders import sensible
from games.doudizhu.memory import Memory
from games.doudizhu.plays import RANKS, Play, holds, top_cards, without_bombs
from games.doudizhu.view import DouDizhuView

_HIGH_ENOUGH = RANKS.index("K")  # for a partner's play to be left alone
_WORTH_A_BOMB = 8  # an opponent's cards, at most


def speak(view: DouDizhuView, legal: Sequence[str]) -> str:
    """Counts 2s and jokers, and nothing else."""
    return as_move(top_cards(view.hand) - 1, view, legal)


def as_move(worth: int, view: DouDizhuView, legal: Sequence[str]) -> str:
    """What to say with a hand that is worth a bid of so many points."""
    if view.phase == "bid":
        return move if (move := f"bid {min(worth, 3)}") in legal else "pass"
    needed = 3 if view.phase == "double" else 1 + min(view.stake, 2)
    return legal[0] if worth >= needed else "pass"


def play(hand: int, memory: Memory) -> Play | None:
    moves, table = sensible(hand, memory), memory.to_beat
    if table is None:
        return next((group for group in groups(hand) if group in moves), moves[0])
    spare = without_bombs(hand)
    plays = sorted(filter(None, moves), key=lambda play: (play.is_bomb, play.low))
    lowest = next((play for play in plays if play.is_bomb or holds(spare, play.cards)), None)
    if None not in moves:
        return lowest or plays[0]
    if lowest is None or (
        memory.is_partners_play and max(table.low, lowest.low - 1) >= _HIGH_ENOUGH
    ):
        return None
    is_early = memory.fewest_against > _WORTH_A_BOMB and len(groups(hand)) > 2
    return None if lowest.is_bomb and (is_early or memory.is_partners_play) else lowest

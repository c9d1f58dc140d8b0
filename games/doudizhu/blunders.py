"""The moves that any player would laugh at. No computer makes one while it has another."""

from collections.abc import Callable, Sequence

from games.doudizhu.arranging import groups, worthwhile
from games.doudizhu.counting import can_be_beaten, wins_by_force
from games.doudizhu.memory import LANDLORD, Memory
from games.doudizhu.plays import (
    ACE,
    JOKERS,
    ONE,
    SINGLE,
    TWO,
    Play,
    above,
    answers,
    at_least,
    lowest_rank,
    play_of,
    spell,
    without_bombs,
)

_AFTER_LANDLORD, _BEFORE_LANDLORD = 1, 2


def sensible(hand: int, memory: Memory) -> Sequence[Play | None]:
    """The moves to choose among. None is the pass."""
    if last := _going_out(hand, memory):
        return [last]
    moves = [*worthwhile(hand, memory.to_beat), *[None] * bool(memory.to_beat)]
    return [move for move in moves if not blunder(move, hand, memory)] or moves


def blunder(move: Play | None, hand: int, memory: Memory) -> str | None:
    """Its kind, if it is one. Whatever wins by force is none."""
    kind = next((kind for kind, is_it in KINDS.items() if is_it(move, hand, memory)), None)
    return None if kind and move and wins_by_force(move, hand, memory) else kind


def fails_to_block(move: Play | None, hand: int, memory: Memory) -> bool:
    """顶牌: an opponent has one card, and only this player can keep them from going out."""
    if memory.turn == _AFTER_LANDLORD or memory.fewest_against > 1:
        return False
    table = memory.to_beat
    if table and not move and memory.owner in memory.opponents and memory.counts[memory.owner] == 1:
        return bool(answers(hand, table))
    stands = move or table
    if stands is None or stands.shape is not SINGLE:
        return False
    danger = 0
    for opponent in memory.opponents:
        danger |= above(memory.last_cards(opponent, hand), stands.low)
    if not danger or (table is None and at_least(hand, 2)):
        return bool(danger)
    # A card of that rank or higher would block it, and break up no bomb.
    return without_bombs(hand) >= ONE[lowest_rank(danger)]


def fails_to_feed(move: Play | None, hand: int, memory: Memory) -> bool:
    """送牌: the partner is next with one card, and would most likely beat the lowest single."""
    if memory.turn != _AFTER_LANDLORD or memory.to_beat or move is None:
        return False
    partners = memory.last_cards(_BEFORE_LANDLORD, hand)
    fed = above(partners, lowest_rank(hand))
    if 2 * len(spell(fed)) <= len(spell(partners)):
        return False
    return move.shape is not SINGLE or above(partners, move.low) != fed


def tops_partner(move: Play | None, hand: int, memory: Memory) -> bool:
    """A bomb or a high card on the partner's play, which neither saves the hand nor goes out."""
    table = memory.to_beat
    if not (move and table and memory.is_partners_play):
        return False
    landlords = memory.counts[LANDLORD]
    is_safe = memory.turn == _AFTER_LANDLORD or not can_be_beaten(
        table, memory.unplayed - hand, landlords
    )
    if is_safe and memory.counts[memory.owner] == 1:
        return True
    if (not is_safe and landlords == table.size) or len(groups(hand - move.cards)) <= 1:
        return False
    return (
        move.is_bomb or table.low >= TWO or (is_safe and move.low >= TWO and table.low >= ACE - 1)
    )


def wastes_a_joker(move: Play | None, _hand: int, _memory: Memory) -> bool:
    return bool(move and move.kickers & JOKERS)


def wastes_a_bomb(move: Play | None, hand: int, _memory: Memory) -> bool:
    """Four with two, while more than one play is still to come."""
    is_four_with_two = move and move.kickers and move.shape.width == 4
    return bool(move and is_four_with_two and len(groups(hand - move.cards)) > 1)


def stays_in(_move: Play | None, hand: int, memory: Memory) -> bool:
    return _going_out(hand, memory) is not None


def _going_out(hand: int, memory: Memory) -> Play | None:
    whole = play_of(hand)
    return whole if not memory.to_beat or whole in answers(hand, memory.to_beat) else None


KINDS: dict[str, Callable[[Play | None, int, Memory], bool]] = {
    "does not go out": stays_in,
    "does not block a last card": fails_to_block,
    "does not feed its partner": fails_to_feed,
    "tops its partner for nothing": tops_partner,
    "a joker as a kicker": wastes_a_joker,
    "an early four with two": wastes_a_bomb,
}

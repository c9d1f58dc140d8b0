"""What can be proved from the cards that are still out."""

from games.doudizhu.arranging import groups
from games.doudizhu.memory import LANDLORD, Memory
from games.doudizhu.plays import SINGLE, Play, above, bombs, higher_bodies


def can_be_beaten(play: Play, unseen: int, most_cards: int) -> bool:
    """Whether so many of the unseen cards might beat the play."""
    if play.size <= most_cards and higher_bodies(unseen, play):
        return True
    return any(
        bomb.size <= most_cards and (bomb.low > play.low or not play.is_bomb)
        for bomb in bombs(unseen)
    )


def holds_the_lead(play: Play, hand: int, memory: Memory) -> bool:
    """Whether no opponent of the player on turn can beat this play from their hand."""
    most = max(memory.counts[opponent] for opponent in memory.opponents)
    return not can_be_beaten(play, memory.unplayed - hand, most)


def lets_partner_out(play: Play, hand: int, memory: Memory) -> bool:
    """Whether the partner is next, and their last card, whichever it is, beats this play."""
    if play.shape is not SINGLE or memory.turn != LANDLORD + 1 or memory.counts[-1] > 1:
        return False
    unseen = memory.unplayed - hand
    return above(unseen, play.low) == unseen


def wins_by_force(play: Play, hand: int, memory: Memory) -> bool:
    """Whether the hand can go out from this play on, with only its last play open to an answer."""
    if play.cards == hand or lets_partner_out(play, hand, memory):
        return True
    if not holds_the_lead(play, hand, memory):
        return False
    return sum(not holds_the_lead(later, hand, memory) for later in groups(hand - play.cards)) < 2

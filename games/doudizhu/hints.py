"""Gives a reason for the move of `strong`, and says how much worse another move is.

A reason states only what has been checked in the position.
"""

from games.doudizhu import bidding, strong
from games.doudizhu.arranging import groups
from games.doudizhu.blunders import blunder, fails_to_block
from games.doudizhu.counting import can_be_beaten, holds_the_lead, lets_partner_out, wins_by_force
from games.doudizhu.memory import LANDLORD, Memory
from games.doudizhu.plays import (
    PLAYS,
    RANKS,
    SINGLE,
    Play,
    above,
    answers,
    higher_bodies,
    top_cards,
)
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.text import Text

_CLEARLY_WORSE = 8  # the network would choose such a move 3,000 times less often
_A_BLUNDER, _A_WIN_THROWN_AWAY = 40, 50
_CLEARLY_OFF = 0.2  # a chance that is so far from even
_NEARLY_OUT, _HIGH = 2, RANKS.index("T")


def reason(view: DouDizhuView, move: str) -> Text:
    if view.phase != "play":
        return _for_bid(view, move)
    if move == "pass":
        return _for_pass(view.hand, view.memory)
    return _for_play(PLAYS[move], view.hand, view.memory)


def regret(view: DouDizhuView, made: str, advised: str) -> float:
    if view.phase != "play":
        lead = bidding.chance(view) - 0.5
        error = lead if made == "pass" else -lead if advised == "pass" else 0
        return _CLEARLY_WORSE * error / _CLEARLY_OFF if error >= _CLEARLY_OFF else 0
    hand, memory = view.hand, view.memory
    mine, better = PLAYS.get(made), PLAYS.get(advised)
    if mine and wins_by_force(mine, hand, memory):
        return 0
    if better and wins_by_force(better, hand, memory):
        return _A_WIN_THROWN_AWAY
    if blunder(mine, hand, memory) and not blunder(better, hand, memory):
        return _A_BLUNDER
    own, best = strong.scores(hand, memory, [mine, better]).tolist()
    return min(best - own, _A_BLUNDER) if best - own >= _CLEARLY_WORSE else 0


def _for_bid(view: DouDizhuView, move: str) -> Text:
    tenths = min(9, max(1, round(10 * bidding.chance(view))))
    if view.landlord is not None:
        line = _("Your side wins about {n} in 10 of such hands.")
    elif move == "pass" and view.stake and tenths >= 5:
        line = _("Such a landlord wins about {n} in 10, but fewer against a hand that has bid.")
    elif move != "pass" and "pass" in view.auction.said and tenths < 5:
        line = _("Such a landlord wins about {n} in 10, but more against a hand that has passed.")
    else:
        line = _("As the landlord, such a hand wins about {n} in 10.")
    return _(
        "2s and jokers: {top}. Plays to go out: {turns}. {odds}",
        top=top_cards(view.hand),
        turns=len(groups(view.hand)),
        odds=line.filled(n=tenths),
    )


def _for_pass(hand: int, memory: Memory) -> Text:
    plays = answers(hand, memory.to_beat) if memory.to_beat else []
    if not plays:
        return _("Nothing in your hand beats it.")
    if memory.is_partners_play:
        return _("It is your partner's play. Let it stand, and keep your cards for the landlord.")
    if plays[0].is_bomb:
        return _("Only a bomb beats it. Keep that for when it decides the hand.")
    if not any(_is_spare(play, hand) for play in plays if not play.is_bomb):
        return _("Any answer would break up cards that go better together.")
    return _("Keep your answer. It is more use later, to win the lead.")


def _for_play(play: Play, hand: int, memory: Memory) -> Text:
    if play.cards == hand:
        return _("These are your last cards, so they win.")
    if lets_partner_out(play, hand, memory):
        return _("Your partner's last card must be higher, so they go out on it.")
    if wins_by_force(play, hand, memory):
        return _("The other side cannot beat it, nor stop you from going out afterwards.")
    left = _.plural(
        "That leaves {n} play.", "That leaves {n} plays.", len(groups(hand - play.cards))
    )
    why = _for_answer(play, hand, memory) if memory.to_beat else _for_lead(play, hand, memory)
    return _("{why} {left}", why=why, left=left)


def _for_lead(play: Play, hand: int, memory: Memory) -> Text:
    unseen, fewest = memory.unplayed - hand, memory.fewest_against
    partners_cards = 0 if memory.turn == LANDLORD else memory.counts[3 - memory.turn]
    if holds_the_lead(play, hand, memory):
        return _("The other side cannot beat it, so the lead stays with yours.")
    if play.size == partners_cards <= _NEARLY_OUT and higher_bodies(unseen, play):
        return _("Your partner may go out on it.")
    counts = [memory.counts[opponent] for opponent in memory.opponents]
    if (
        fewest <= _NEARLY_OUT
        and play.size not in counts
        and not can_be_beaten(play, unseen, fewest)
    ):
        return _("An opponent is nearly out, and cannot beat this.")
    if fewest == 1 and play.shape is SINGLE and not above(hand, play.low):
        return _("An opponent has one card, so lead from the top.")
    if play.size > 3:
        return _("It gets rid of {n} cards at once.", n=play.size)
    if above(hand, play.low):
        return _("Shed these while you lead, and keep higher cards to come back in.")
    return _("You have nothing higher, so this is your best chance to keep the lead.")


def _for_answer(play: Play, hand: int, memory: Memory) -> Text:
    if play.is_bomb:
        return _("The lead is worth a bomb now, even at double the stake.")
    if holds_the_lead(play, hand, memory):
        return _("The other side cannot beat it, so it wins the lead.")
    if fails_to_block(None, hand, memory):
        return _("An opponent has one card, so block it as best you can.")
    if _is_spare(play, hand):
        return _("It sheds cards without breaking up your hand.")
    if (memory.turn + 1) % 3 == LANDLORD and play.low >= _HIGH:
        return _("The landlord plays next, and should not get through cheaply.")
    return _("It breaks up a group, but is better than a pass.")


def _is_spare(play: Play, hand: int) -> bool:
    """Whether it leaves fewer plays, or takes only cards that a triple would have carried."""
    before, after = groups(hand), groups(hand - play.cards)
    return len(after) < len(before) or {g.body for g in before} == {g.body for g in after}

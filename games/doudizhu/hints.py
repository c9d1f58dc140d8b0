"""Gives a reason for the move of `strong`, and says how much worse another move is."""

from games.doudizhu import network, strong
from games.doudizhu.arranging import arrange
from games.doudizhu.auction import BIDS
from games.doudizhu.counting import holds_the_lead, lets_partner_out, wins_by_force
from games.doudizhu.memory import LANDLORD, Memory
from games.doudizhu.plays import ONE, TWO, Play, spell
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.text import Text

_CLEARLY_WORSE = 3  # the network would choose such a move 20 times less often
_A_WIN_THROWN_AWAY = 50


def reason(view: DouDizhuView, move: str) -> Text:
    if view.phase != "play":
        return _for_bid(view, move)
    play = _play(view, move)
    if play is None:
        return _for_pass(view, view.memory)
    return _for_play(play, view.hand, view.memory)


def regret(view: DouDizhuView, made: str, advised: str) -> float:
    if view.phase not in ("bid", "play"):
        return 0
    if view.landlord is None:
        gap = abs(_number(made) - strong.bid(view.hand))
        return _CLEARLY_WORSE * gap if gap > 1 else 0
    hand, memory = view.hand, view.memory
    mine, better = _play(view, made), _play(view, advised)
    if mine and wins_by_force(mine, hand, memory):
        return 0
    if better and wins_by_force(better, hand, memory):
        return _A_WIN_THROWN_AWAY
    scores = strong.scores(hand, memory, [mine, better])
    loss = (scores[better] - scores[mine]) / network.UNIT
    return loss if loss >= _CLEARLY_WORSE else 0


def _play(view: DouDizhuView, move: str) -> Play | None:
    return next((play for play in view.plays if play.text == move), None)


def _number(bid: str) -> int:
    return BIDS.index(bid) + 1 if bid in BIDS else 0


def _for_bid(view: DouDizhuView, move: str) -> Text:
    if view.phase != "bid":
        line = _("2s and jokers: {top}. Plays to go out: {turns}.")
    elif move != "pass":
        line = _("2s and jokers: {top}. Plays to go out: {turns}. That is worth a bid of {n}.")
    elif strong.bid(view.hand):
        line = _("2s and jokers: {top}. Plays to go out: {turns}. That is worth no higher bid.")
    else:
        line = _("2s and jokers: {top}. Plays to go out: {turns}. That is too weak to play alone.")
    top = len(spell(view.hand & -ONE[TWO]))
    return line.filled(top=top, turns=arrange(view.hand).turns, n=_number(move))


def _for_pass(view: DouDizhuView, memory: Memory) -> Text:
    plays, arranged = view.plays, arrange(view.hand)
    if not plays:
        return _("Nothing in your hand beats it.")
    if memory.is_partners_play:
        return _("It is your partner's play. Let it stand, and keep your cards for the landlord.")
    if plays[0].is_bomb:
        return _("Only a bomb beats it. Keep that for when it decides the hand.")
    if all(arrange(view.hand - p.cards).turns >= arranged.turns for p in plays if not p.is_bomb):
        return _("Any answer would break up cards that go better together.")
    return _("Keep your answer. It is more use later, to win the lead.")


def _for_play(play: Play, hand: int, memory: Memory) -> Text:
    if play.cards == hand:
        return _("These are your last cards, so they win.")
    if lets_partner_out(play, hand, memory):
        return _("Your partner's last card must be higher, so they go out on it.")
    if wins_by_force(play, hand, memory):
        return _("The other side cannot beat it, nor stop you from going out afterwards.")
    turns = arrange(hand - play.cards).turns
    left = _.plural("That leaves {n} play.", "That leaves {n} plays.", turns)
    why = _for_answer(play, hand, memory) if memory.to_beat else _for_lead(play, hand, memory)
    return _("{why} {left}", why=why, left=left)


def _for_lead(play: Play, hand: int, memory: Memory) -> Text:
    partners_cards = 0 if memory.turn == LANDLORD else memory.counts[3 - memory.turn]
    if holds_the_lead(play, hand, memory):
        return _("The other side cannot beat it, so the lead stays with yours.")
    if play.size == partners_cards <= 2:
        return _("Your partner may go out on it.")
    if memory.fewest_against <= 2 and play.size != memory.fewest_against:
        return _("An opponent is nearly out, so lead what they cannot go out on.")
    if play.size > 3:
        return _("It gets rid of {n} cards at once.", n=play.size)
    if (hand - play.cards) & -ONE[play.low] << 4:
        return _("Shed these while you lead, and keep higher cards to come back in.")
    return _("It is hard to beat, and may keep you the lead.")


def _for_answer(play: Play, hand: int, memory: Memory) -> Text:
    if play.is_bomb:
        return _("The lead is worth a bomb now, even at double the stake.")
    if holds_the_lead(play, hand, memory):
        return _("The other side cannot beat it, so it wins the lead.")
    if memory.fewest_against <= 2:
        return _("An opponent is nearly out, so make it hard for them.")
    if arrange(hand - play.cards).turns < arrange(hand).turns:
        return _("It sheds cards without breaking up your hand.")
    if (memory.turn + 1) % 3 == LANDLORD:
        return _("The landlord plays next, and should not get through cheaply.")
    return _("It is worth breaking up cards to fight for the lead.")

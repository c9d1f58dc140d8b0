"""The strong player's move, with the facts that bear on it."""

from collections.abc import Sequence
from random import Random

from games.dice.bids import ACCEPT, CHALLENGE, CHOP, COUNTER, Bid, meant
from games.dice.odds import chance_true
from games.dice.strings import _
from games.dice.strong import strong
from games.dice.view import DiceView
from games.dice.wording import said
from games.game import Hint
from games.text import Text

_SURE = _("Your own dice make the bid true, so you cannot lose by it.")
_CALLS = {
    CHOP: _("That is worth doubling against."),
    ACCEPT: _("That is too little to double again."),
    COUNTER: _("That is worth doubling again."),
}


def hint(view: DiceView, legal: Sequence[str], dice: Random) -> Hint:
    move = strong(view, legal, dice)
    if move.startswith("bid"):
        return Hint(move, _for_bid(view, meant(move, view.bid)))
    assert view.bid
    return Hint(move, _for_call(view, view.bid, move))


def _for_bid(view: DiceView, bid: Bid) -> Text:
    chance = chance_true(view, bid)
    if chance == 1:
        return _SURE
    why: Text = ""
    if not bid.held(view.dice):
        why = _("A bluff now and then keeps your bids from showing your dice.")
    elif chance < 0.5 and _is_backed(view, bid):
        why = _("Somebody else has bid this face, and may hold more.")
    elif chance < 0.5 and view.bid:
        why = _("The next player may still let it pass.")
    return _sentences(_odds(view, bid), why)


def _for_call(view: DiceView, bid: Bid, move: str) -> Text:
    chance = chance_true(view, bid)
    if chance == 1:
        return _SURE
    if chance == 0:
        return _(
            "With your dice as they are, there cannot be {bid}.", bid=said(bid, view.house.zhai)
        )
    why: Text = _CALLS.get(move, "")
    if move == ACCEPT and chance >= 0.5:
        why = _("But whoever chops is likely to hold few.")
    elif move in (CHALLENGE, CHOP) and chance >= 0.5:
        why = _("But a player who never doubts such a bid is easy to bluff.")
    return _sentences(_odds(view, bid), why)


def _is_backed(view: DiceView, bid: Bid) -> bool:
    seats = len(view.counts)
    return any(b.face == bid.face and turn % seats != view.seat for turn, b in enumerate(view.bids))


def _odds(view: DiceView, bid: Bid) -> Text:
    return _(
        "You hold {own} of those {bid}. By the dice alone, the chance of the rest is {percent}%.",
        own=bid.held(view.dice),
        bid=said(bid, view.house.zhai),
        percent=min(max(round(100 * chance_true(view, bid)), 1), 99),
    )


def _sentences(first: Text, second: Text) -> Text:
    return _("{first} {second}", first=first, second=second) if second else first

"""Why a move is refused. A reason comes from the seat's own view, so it can betray nothing."""

from games.errors import IllegalMove, OutOfTurn, Refusal
from games.shuiyu.duels import BANKER
from games.shuiyu.rules import CALLS, REPLIES, STANCES
from games.shuiyu.strings import _
from games.shuiyu.view import View
from games.text import Text


def refusal(view: View, move: str) -> Refusal:
    if view.seat not in view.waiting:
        return OutOfTurn(_why_not_on_turn(view))
    if view.phase == "split":
        return IllegalMove(_why_not_while_splitting(view, move))
    if view.phase == "call":
        return IllegalMove(_why_not_a_call(view, move))
    return IllegalMove(_("The banker has called you. Reply with `believe` or `doubt`."))


def _why_not_on_turn(view: View) -> Text:
    if view.phase == "over" or view.seat is None:
        return _("This hand is over.")
    if view.specials[view.seat]:
        return _("A fish or a supreme plays itself: you have no move in this hand.")
    if view.phase == "split":
        return _("Your choice is in, and it is final. The others are still choosing.")
    if view.seat == BANKER:
        return _("You have called everyone. The open players reply now.")
    if view.stance == "cover":
        return _("A covered player has no reply: the banker looks or concedes.")
    if view.phase == "call":
        return _("The banker is calling. Replies come after the last call.")
    return _("You have replied, and a reply is final.")


def _why_not_while_splitting(view: View, move: str) -> Text:
    if view.split:
        if move.startswith("split"):
            return _("Your split is final. Now choose `open` or `cover`.")
        return _("Calls and replies come later. Now choose `open` or `cover`.")
    if move.startswith("split"):
        return _("A half is two of your own four cards. Name both by rank and suit.")
    if move in STANCES and view.seat == BANKER:
        return _("The banker neither opens nor covers. Just split your cards.")
    return _("Split your cards first: `split` and the two cards of either half.")


def _why_not_a_call(view: View, move: str) -> Text:
    verb, _space, number = move.partition(" ")
    if move in REPLIES or move in STANCES or not number.isdecimal():
        return _(
            "The banker calls now: `kill` or `go` to an open player, `look` or `concede` to a "
            "covered one, with the seat's number."
        )
    seat = int(number)
    if not BANKER < seat < len(view.calls):
        return _("Seat {seat} cannot be called. The board shows each player's number.", seat=seat)
    if view.specials[seat]:
        return _("Seat {seat} has a fish or a supreme, so that duel needs no call.", seat=seat)
    if view.calls[seat]:
        return _("Seat {seat} has been called, and each player is called once.", seat=seat)
    if verb in CALLS[view.stances[seat]]:
        return _("Call every open player before the covered ones.")
    if view.stances[seat] == "open":
        return _("Seat {seat} is open, so the call is `kill {seat}` or `go {seat}`.", seat=seat)
    return _("Seat {seat} is covered, so the call is `look {seat}` or `concede {seat}`.", seat=seat)

"""What a seat is told beside its cards, in a chat and on the page."""

from collections.abc import Sequence

from games.doudizhu.plays import ACE, above
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.doudizhu.wording import show
from games.text import Text

_QUESTIONS = {
    "bid": _("Bid to be the landlord? You would take three more cards, and play alone."),
    "call": _("Call to be the landlord? You would take three more cards, and play alone."),
    "grab": _("Grab the landlord's seat? That doubles the stake."),
    "double": _("Double what you win or lose?"),
}


def question(view: DouDizhuView, legal: Sequence[str]) -> Text:
    if view.phase != "play":
        return _QUESTIONS[view.phase]
    if view.to_beat is None:
        return _("You lead: play any shape.")
    if len(legal) == 1:
        return _("Nothing in your hand beats it.")
    if view.landlord not in (view.seat, view.owner):
        return _("That is your partner's play. Beat it, or pass?")
    return _("Beat it, or pass?")


def still_out(view: DouDizhuView) -> list[Text]:
    """A line with the aces and better that the others hold, if there are any."""
    top = above(view.memory.unplayed - view.hand, ACE - 1) if view.phase == "play" else 0
    return [_("High cards still out: {cards}", cards=show(top))] if top else []

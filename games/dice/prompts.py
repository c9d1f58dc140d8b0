"""How the bidding stands and what a seat is asked, in a chat and on the page."""

from games.dice.bids import ACCEPT, COUNTER, STAKES
from games.dice.strings import _
from games.dice.view import DiceView
from games.dice.wording import dice_count, said
from games.forfeits import amount
from games.presentation import Scene
from games.text import Text, join


def dice_and_wilds(view: DiceView) -> Text:
    is_wild = view.bid is None or view.bid.is_wild
    wilds = _("ones are wild") if is_wild else _("**ones are not wild**")
    return join([dice_count(sum(view.counts)), wilds], " · ")


def standing_bid(view: DiceView, scene: Scene) -> Text:
    assert view.bid
    bid, bidder = said(view.bid, view.house.zhai), scene.names[view.bidder]
    return _("The bid: **{bid}**, by {name}", bid=bid, name=bidder)


def reminders(view: DiceView, scene: Scene) -> list[Text]:
    if view.doubt:
        return [
            _(
                "**{name} chops:** the loser takes {two}, or {four} after a counter.",
                name=scene.names[view.doubt.seat],
                two=amount(STAKES[ACCEPT], view.house.unit),
                four=STAKES[COUNTER],
            )
        ]
    lines: list[Text] = []
    if view.house.zhai and view.bid and not view.bid.is_wild:
        lines.append(_("Fei makes ones wild again, at twice the count."))
    elif view.house.zhai:
        lines.append(_("In a zhai bid, ones are not wild."))
    elif view.bid is None:
        lines.append(_("The first bid is at least {n} dice.", n=len(view.counts)))
    if view.bid and view.house.jump_in and len(view.counts) > 2:
        lines.append(_("Anybody else may challenge. Out of turn, the forfeit is double."))
    return lines


def question(view: DiceView) -> Text:
    if view.bid is None:
        return _("You open. How many of one face does the whole table hold?")
    if view.doubt:
        return _("Accept the chop, or counter to double it again?")
    bid = said(view.bid, view.house.zhai)
    if not view.lowest_bids:
        return _("No bid is higher than {bid}, so challenge.", bid=bid)
    return _("Bid higher than {bid}, or challenge.", bid=bid)

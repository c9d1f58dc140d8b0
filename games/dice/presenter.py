"""Liar's Dice as words, buttons and pictures."""

from collections.abc import Sequence

from games.dice.bids import (
    ACCEPT,
    CHALLENGE,
    CHOP,
    COUNTER,
    FACES,
    FEI,
    STAKES,
    Bid,
    bids_from,
    meant,
    printed,
    word_for,
)
from games.dice.house import House
from games.dice.odds import at_least
from games.dice.pages import pages
from games.dice.strings import _
from games.dice.view import Called, DiceView, Raised, Showdown
from games.dice.wording import FACE_NAMES, dice_count, said, show, so_many, with_word
from games.forfeits import amount
from games.options import Options
from games.presentation import (
    COMPOSE,
    MOST_SHORTCUTS,
    Choice,
    Face,
    Group,
    Page,
    Presenter,
    Row,
    Scene,
    Sheet,
    pictured,
)
from games.text import Text, join

_CALLS = {
    CHALLENGE: _("Challenge"),
    CHOP: _("Chop ×2"),
    ACCEPT: _("Accept ×2"),
    COUNTER: _("Counter ×4"),
}
_CALLED = {
    (CHALLENGE, False): _("{name} challenges"),
    (CHALLENGE, True): _("{name} jumps in to challenge"),
    (CHOP, False): _("{name} chops"),
    (CHOP, True): _("{name} jumps in to chop"),
    (ACCEPT, False): _("{name} accepts"),
    (COUNTER, False): _("{name} counters"),
}
_OTHER_BID = Choice(_("Other bid…"), COMPOSE)
_USUAL = 0.03  # zhai or fei gets buttons of its own where such a bid is true this often


class DicePresenter(Presenter[DiceView]):
    summary = _("Five hidden dice each. Bid on what the whole table holds, or call the bluff.")
    rules = pages(House.of({}))
    confirms_taps = False
    peek_label = _("My dice")

    def rules_under(self, options: Options) -> Sequence[Page]:
        return pages(House.of(options))

    def event(self, event: Raised | Called, scene: Scene) -> Text:
        name = scene.names[event.seat]
        if isinstance(event, Called):
            return _CALLED[event.move, event.is_out_of_turn].filled(name=name)
        wording = _("{name} bids {bid}")
        if event.word == FEI:
            wording = _("{name} bids {bid}, so ones are wild again")
        elif event.word or event.ends_wilds:
            wording = _("{name} bids {bid}, so ones are no longer wild")
        bid = with_word(so_many(event.bid.number, event.bid.face), event.word)
        return wording.filled(name=name, bid=bid)

    def board(self, view: DiceView, scene: Scene) -> Sequence[Text]:
        is_wild = view.bid is None or view.bid.is_wild
        wilds = _("ones are wild") if is_wild else _("**ones are not wild**")
        lines: list[Text] = [join(["🎲", join([dice_count(sum(view.counts)), wilds], " · ")])]
        if view.house.knockout:
            seats = zip(scene.names, view.counts, strict=True)
            counts = join([join([name, count]) for name, count in seats], " · ")
            lines.append(_("Dice left: {counts}", counts=counts))
        if view.bid:
            bid, bidder = said(view.bid, view.house.zhai), scene.names[view.bidder]
            lines.append(_("The bid: **{bid}**, by {name}", bid=bid, name=bidder))
        return [*lines, *_reminders(view, scene)] if view.waiting else lines

    def cards(self, view: DiceView) -> Text:
        return show(view.dice)

    def hand(self, view: DiceView, legal: Sequence[str], scene: Scene) -> Sheet:
        lines: list[Text] = [pictured(_("Your dice: **{dice}**", dice=show(view.dice)))]
        if legal:
            lines.append(_question(view))
        faces = tuple(Face("die", str(die)) for die in view.dice)
        return Sheet(lines, (Row((Group(faces),), _("Your dice")),))

    def choices(
        self, view: DiceView, legal: Sequence[str], scene: Scene
    ) -> Sequence[Sequence[Choice]]:
        if view.seat not in view.waiting:
            return [[Choice(_CALLS[move], move) for move in legal]]
        offered = self.board_choices(view)
        width = 3 if len(offered) <= 9 else 5
        return [offered[start : start + width] for start in range(0, len(offered), width)]

    def board_choices(self, view: DiceView) -> Sequence[Choice]:
        if not view.waiting:
            return ()
        usual, dice = _usual_bids(view), sum(view.counts)
        has_more = sum(dice + 1 - bid.number for bid in view.lowest_bids) > len(usual)
        calls = (ACCEPT, COUNTER) if view.doubt else view.house.doubts if view.bid else ()
        return [
            *(Choice(_label(view, bid), printed(bid, view.bid)) for bid in usual),
            *[_OTHER_BID] * has_more,
            *(Choice(_CALLS[move], move) for move in calls),
        ]

    def board_shortcuts(self, view: DiceView) -> Sequence[Choice]:
        """The lowest bids that have no button."""
        usual, bids = _usual_bids(view), bids_from(view.lowest_bids, sum(view.counts))
        others = [bid for bid in bids if bid not in usual][:MOST_SHORTCUTS]
        return [Choice(_label(view, bid), printed(bid, view.bid)) for bid in others]

    def taps(self, view: DiceView, move: str) -> Sequence[Text]:
        if move in _CALLS:
            return [_CALLS[move]]
        bid = meant(move, view.bid)
        return [_("{n} ×", n=bid.number), with_word(FACE_NAMES[bid.face], word_for(bid, view.bid))]

    def label(self, view: DiceView, move: str) -> Text:
        return _label(view, meant(move, view.bid))

    def settlement(self, view: DiceView, scene: Scene) -> Sheet:
        bid, doubt, end, names = view.bid, view.doubt, view.showdown, scene.names
        assert bid and doubt and end
        story = _("{challenger} challenged {bidder}'s **{bid}**.")
        if doubt.move == CHOP:
            story = _("{challenger} chopped {bidder}'s **{bid}**.")
        stated = said(bid, view.house.zhai)
        lines: list[Text] = [
            story.filled(challenger=names[doubt.seat], bidder=names[view.bidder], bid=stated),
            "",
        ]
        rows = []
        for name, hand in zip(names, end.hands, strict=True):
            held = _("{name}: {dice} → {n}", name=name, dice=show(hand), n=bid.held(hand))
            lines.append(pictured(held))
            faces = [Face("die", str(die), raised=bid.counts(die)) for die in hand]
            rows.append(Row((Group(tuple(faces)),), name))
        return Sheet([*lines, "", _count(bid, end), *_cost(view, doubt, end, scene)], tuple(rows))


def _usual_bids(view: DiceView) -> list[Bid]:
    """The lowest bid of each face. With zhai, each kind has a row and each face its place in it."""
    bids, dice = view.lowest_bids, sum(view.counts)
    if not view.house.zhai:
        return sorted(bids, key=lambda bid: (bid.number, FACES.index(bid.face)))
    usual = [
        bid
        for bid in bids
        if not word_for(bid, view.bid) or at_least(bid.number, dice, bid.is_wild) >= _USUAL
    ]
    return sorted(usual, key=lambda bid: (bid.face == 1, word_for(bid, view.bid)))


def _label(view: DiceView, bid: Bid) -> Text:
    if not view.house.zhai:
        return so_many(bid.number, bid.face)
    # Five to a row leave no room for a face's name.
    return with_word(_("{n}×{face}", n=bid.number, face=bid.face), word_for(bid, view.bid))


def _reminders(view: DiceView, scene: Scene) -> list[Text]:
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


def _question(view: DiceView) -> Text:
    if view.bid is None:
        return _("You open. How many of one face does the whole table hold?")
    if view.doubt:
        return _("Accept the chop, or counter to double it again?")
    bid = said(view.bid, view.house.zhai)
    if not view.lowest_bids:
        return _("No bid is higher than {bid}, so challenge.", bid=bid)
    return _("Bid higher than {bid}, or challenge.", bid=bid)


def _count(bid: Bid, end: Showdown) -> Text:
    found = so_many(end.found, bid.face)
    if bid.is_wild:
        found = _("{found}, counting wild ones", found=found)
    elif bid.face != 1:
        found = _("{found}, as ones are no longer wild", found=found)
    if end.is_true:
        return _("The bid is true: the table has {found}.", found=found)
    return _("The bid is false: the table has {found}.", found=found)


def _cost(view: DiceView, doubt: Called, end: Showdown, scene: Scene) -> list[Text]:
    cost = _("**{amount} for {name}**.")
    if end.forfeit == STAKES[COUNTER]:
        cost = _("**{amount} for {name}**: chopped and countered.")
    elif doubt.move == CHOP:
        cost = _("**{amount} for {name}**: double, for the chop.")
    elif doubt.is_out_of_turn:
        cost = _("**{amount} for {name}**: double, as the challenge came out of turn.")
    loser, left = scene.names[end.loser], view.counts[end.loser] - 1
    lines: list[Text] = [cost.filled(amount=amount(end.forfeit, view.house.unit), name=loser)]
    if view.house.knockout and left:
        lines.append(_("{name} is down to {dice}.", name=loser, dice=dice_count(left)))
    elif view.house.knockout:
        lines.append(_("**{name} has no dice left, and is out.**", name=loser))
    return lines

"""Liar's Dice as words, buttons and pictures."""

from collections.abc import Sequence

from games.dice import prompts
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
from games.dice.spread import spread
from games.dice.strings import _
from games.dice.view import Called, DiceView, Raised, Showdown
from games.dice.wording import (
    CALLS,
    FACE_NAMES,
    dice_count,
    dice_group,
    said,
    show,
    so_many,
    with_word,
)
from games.forfeits import amount
from games.options import Options
from games.presentation import (
    COMPOSE,
    MOST_SHORTCUTS,
    Choice,
    Page,
    Presenter,
    Row,
    Scene,
    Sheet,
    Spread,
    pictured,
)
from games.rows import in_rows
from games.text import Text, join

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
        lines: list[Text] = [join(["🎲", prompts.dice_and_wilds(view)])]
        if view.house.knockout:
            seats = zip(scene.names, view.counts, strict=True)
            counts = join([join([name, count]) for name, count in seats], " · ")
            lines.append(_("Dice left: {counts}", counts=counts))
        if view.bid:
            lines.append(prompts.standing_bid(view, scene))
        return [*lines, *prompts.reminders(view, scene)] if view.waiting else lines

    def cards(self, view: DiceView) -> Text:
        return show(view.dice)

    def hand(self, view: DiceView, legal: Sequence[str], scene: Scene) -> Sheet:
        lines: list[Text] = [pictured(_("Your dice: **{dice}**", dice=show(view.dice)))]
        if legal:
            lines.append(prompts.question(view))
        return Sheet(lines, (Row((dice_group(view.dice),), _("Your dice")),))

    def choices(
        self, view: DiceView, legal: Sequence[str], scene: Scene
    ) -> Sequence[Sequence[Choice]]:
        if view.seat not in view.waiting:
            return [[Choice(CALLS[move], move) for move in legal]]
        offered = self.board_choices(view)
        return in_rows(offered, 3 if len(offered) <= 9 else 5)

    def board_choices(self, view: DiceView) -> Sequence[Choice]:
        if not view.waiting:
            return ()
        usual, dice = _usual_bids(view), sum(view.counts)
        has_more = sum(dice + 1 - bid.number for bid in view.lowest_bids) > len(usual)
        calls = (ACCEPT, COUNTER) if view.doubt else view.house.doubts if view.bid else ()
        return [
            *(Choice(_label(view, bid), printed(bid, view.bid)) for bid in usual),
            *[_OTHER_BID] * has_more,
            *(Choice(CALLS[move], move) for move in calls),
        ]

    def board_shortcuts(self, view: DiceView) -> Sequence[Choice]:
        """The lowest bids that have no button."""
        usual, bids = _usual_bids(view), bids_from(view.lowest_bids, sum(view.counts))
        others = [bid for bid in bids if bid not in usual][:MOST_SHORTCUTS]
        return [Choice(_label(view, bid), printed(bid, view.bid)) for bid in others]

    def taps(self, view: DiceView, move: str) -> Sequence[Text]:
        if move in CALLS:
            return [CALLS[move]]
        bid = meant(move, view.bid)
        return [_("{n} ×", n=bid.number), with_word(FACE_NAMES[bid.face], word_for(bid, view.bid))]

    def label(self, view: DiceView, move: str) -> Text:
        return _label(view, meant(move, view.bid))

    def spread(self, view: DiceView, legal: Sequence[str], scene: Scene) -> Spread:
        return spread(view, legal, scene)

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
            rows.append(Row((dice_group(hand, bid),), name))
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

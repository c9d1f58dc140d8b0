"""The rule pages that `/rules dice` shows."""

from games.dice.bids import ACCEPT, COUNTER, STAKES
from games.dice.house import House
from games.dice.strings import _
from games.forfeits import amount
from games.presentation import Page


def pages(house: House) -> tuple[Page, ...]:
    jump_in = _("Only the player on turn may challenge.")
    if house.jump_in:
        jump_in = _(
            "Anybody but the bidder may challenge, even out of turn."
            " Then the loser takes {amount}.",
            amount=amount(2, house.unit),
        )
    ending = _("The loser opens the next hand. Whoever has the fewest forfeits wins the match.")
    if house.knockout:
        ending = _(
            "The loser gives up a die, and opens the next hand. With no dice you are out,"
            " and the last player left wins the match."
        )
    wilds = _("Ones are wild: they count as any face, until somebody bids ones.")
    if house.zhai:
        wilds = _("Ones are wild: they count as any face, unless the bid is **zhai**.")
    how_to_play = (
        _("2 to 8 players each roll five dice, and see only their own."),
        _("A bid such as **4 fives** claims that the whole table holds at least four fives."),
        _("On your turn, choose:"),
        _("• **Bid higher**: more dice, or as many of a higher face."),
        _("• **Challenge**: all dice are shown and counted."),
        _(
            "If the bid is true, the challenger takes {amount}. If it is false, the bidder does.",
            amount=amount(1, house.unit),
        ),
        wilds,
        *(
            [_("A **chop** is a challenge for double. See **Zhai and chop**.")]
            if house.chop
            else ()
        ),
        jump_in,
        ending,
    )
    return Page(_("How to play"), how_to_play), _bidding(house), _bar(house), _ODDS


def _bidding(house: House) -> Page:
    first = _("The first bid is at least as many dice as there are players.")
    ones = _("After a bid of ones, ones count only as ones for the rest of that hand.")
    if house.zhai:
        first = _(
            "The first bid is at least one and a half dice for each player, or one if it is zhai."
        )
        ones = _("A bid of ones is always zhai. On a button, **4×5** is 4 fives.")
    lines = (
        _("Faces rise 2 3 4 5 6 1. After 4 fives come 4 sixes, 4 ones, and then 5 of any face."),
        first,
        _("You may skip ahead, up to the number of dice on the table."),
        ones,
        _("The buttons show the lowest bid of each face. **Other bid…** has the rest."),
        _("You can also type: `/move 6 5` bids 6 fives."),
        _(
            "If your time runs out, you challenge."
            " An opener makes the lowest bid of their best face."
        ),
        _("Bars differ in these details, so they are our ruling."),
    )
    return Page(_("Bidding"), lines)


def _bar(house: House) -> Page:
    played = {
        (False, False): _("These are played at a table opened with `/play dice bar`."),
        (False, True): _("This table plays chops, but not zhai or fei."),
        (True, False): _("This table plays zhai and fei, but not chops."),
        (True, True): _("This table plays all of these."),
    }
    lines = (
        played[house.zhai, house.chop],
        _(
            "• **Zhai** (斋): ones are not wild, for this bid and those after it."
            " It may keep the count, with any face: 4 fives, then `4 threes zhai`."
        ),
        _(
            "• **Fei** (飞): ones are wild again. It takes twice the count:"
            " 3 fours zhai, then `6 twos fei`."
        ),
        _(
            "• **Chop** (劈): a challenge for {two}, in turn or not. The bidder must **accept**,"
            " or **counter** (反劈) to make it {four}. A timeout accepts.",
            two=amount(STAKES[ACCEPT], house.unit),
            four=STAKES[COUNTER],
        ),
        _("Bars differ on the first count, and on what zhai needs. Those are our ruling."),
    )
    return Page(_("Zhai and chop"), lines)


_ODDS = Page(
    _("The odds"),
    (
        _("While ones are wild, expect **a third** of the dice that you cannot see to match."),
        _("For ones, and for any face while ones are not wild, expect **a sixth**."),
        _(
            "Say three play, and you hold 1 3 5 5 6. That is 3 fives, and the other ten dice"
            " should add about 3. So 6 fives is a fair bid, and 8 fives is worth a challenge."
        ),
        _("People tend to bid what they hold. So listen to the bids, and bluff now and then."),
    ),
)

"""The words and pictures for dice and bids, shared by every message."""

from collections.abc import Iterable

from games.dice.bids import ACCEPT, CHALLENGE, CHOP, COUNTER, FEI, ZHAI, Bid
from games.dice.strings import _
from games.presentation import Face, Group
from games.text import Text

FACE_NAMES = {
    1: _("ones"),
    2: _("twos"),
    3: _("threes"),
    4: _("fours"),
    5: _("fives"),
    6: _("sixes"),
}
CALLS = {
    CHALLENGE: _("Challenge"),
    CHOP: _("Chop ×2"),
    ACCEPT: _("Accept ×2"),
    COUNTER: _("Counter ×4"),
}
NO_ZHAI = _("This table does not play zhai or fei. `/play dice bar` opens one that does.")
NO_CHOP = _(
    "This table does not play chops, only challenges. `/play dice bar` opens one that does."
)


def so_many(number: int, face: int) -> Text:
    return {
        1: _.plural("{n} one", "{n} ones", number),
        2: _.plural("{n} two", "{n} twos", number),
        3: _.plural("{n} three", "{n} threes", number),
        4: _.plural("{n} four", "{n} fours", number),
        5: _.plural("{n} five", "{n} fives", number),
        6: _.plural("{n} six", "{n} sixes", number),
    }[face]


def with_word(bid: Text, word: str) -> Text:
    if word == ZHAI:
        return _("{bid} zhai", bid=bid)
    return _("{bid} fei", bid=bid) if word == FEI else bid


def said(bid: Bid, has_zhai: bool) -> Text:
    """A bid as it stands, whatever came before it."""
    is_zhai = has_zhai and not bid.is_wild and bid.face != 1
    return with_word(so_many(bid.number, bid.face), ZHAI if is_zhai else "")


def too_low(bid: Bid, last: Bid | None, least: int, has_zhai: bool) -> Text:
    if last is None and has_zhai and bid.is_wild:
        return _("The first bid is at least {n} dice, unless it is zhai or of ones.", n=least)
    if last is None:
        return _("The first bid is at least {n} dice, one for each player.", n=least)
    wording = _(
        "Bid higher than {bid}: more dice, or as many of a higher face. Faces rise 2 3 4 5 6 1."
    )
    if has_zhai and bid.is_wild > last.is_wild:
        wording = _("Fei doubles the count: after {bid}, it takes at least {n} dice.")
    elif has_zhai and bid.is_wild < last.is_wild:
        wording = _("Zhai keeps the count: after {bid}, it takes at least {n} dice.")
    return wording.filled(bid=said(last, has_zhai), n=least)


def show(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def dice_group(dice: Iterable[int], bid: Bid | None = None) -> Group:
    """Those that count for the bid are raised."""
    return Group(tuple(Face("die", str(die), raised=bool(bid and bid.counts(die))) for die in dice))


def dice_count(count: int) -> Text:
    return _.plural("{n} die", "{n} dice", count)

"""The words and pictures for halves, amounts and things said, shared by every message."""

from games.cards import faces, show
from games.forfeits import amount
from games.presentation import Group, Row
from games.shuiyu.halves import PAIR, Half, Split
from games.shuiyu.house import House
from games.shuiyu.strings import _
from games.text import Text, join

MOVES: dict[str, Text] = {
    "open": _("Open"),
    "cover": _("Cover"),
    "believe": _("Believe"),
    "doubt": _("Doubt"),
}
_CALLS = {
    "kill": _("Kill {seat}"),
    "go": _("Go {seat}"),
    "look": _("Look {seat}"),
    "concede": _("Concede {seat}"),
}
SAID: dict[str, Text] = {
    "kill": _("“kill”"),
    "go": _("“go”"),
    "look": _("looked at"),
    "concede": _("banker concedes"),
    "believe": _("believes"),
    "doubt": _("doubts"),
}

SPECIALS: dict[str, Text] = {"fish": _("a fish"), "supreme": _("a supreme")}


def value(half: Half) -> Text:
    return _("pair") if half.value == PAIR else half.value


def halves(split: Split) -> Text:
    both = [join([show(half.cards), " (", value(half), ")"], "") for half in split]
    return join(both, " | ")


def halves_row(split: Split, label: Text = "") -> Row:
    return Row(tuple(Group(faces(half.cards), value(half)) for half in split), label)


def at_stake(house: House, call: str, reply: str = "") -> Text:
    return amount(house.cost(call, reply), house.unit)


def call_label(move: str) -> Text:
    """With the seat's number, so that it can be typed back."""
    verb, seat = move.split()
    return _CALLS[verb].filled(seat=seat)

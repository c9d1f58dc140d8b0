"""The words and pictures for halves, amounts and things said, shared by every message."""

from games.cards import faces, show
from games.forfeits import amount
from games.presentation import Group, Row
from games.shuiyu.halves import PAIR, Half, Split
from games.shuiyu.house import House
from games.shuiyu.strings import _
from games.text import Text, join

SAID: dict[str, Text] = {
    "kill": _("told “Kill!”"),
    "go": _("told “Go”"),
    "look": _("told “Show me”"),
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

"""The house rules."""

from typing import NamedTuple

from games.dice.bids import CHALLENGE, CHOP
from games.dice.strings import _
from games.forfeits import UNIT
from games.options import Option, Options, Preset

OPTIONS = (
    UNIT,
    Option(
        "jump_in",
        _("Challenges out of turn"),
        "on",
        {"on": _("allowed, for double"), "off": _("not allowed")},
    ),
    Option(
        "knockout",
        _("The loser"),
        "off",
        {"off": _("keeps all five dice"), "on": _("loses a die (knockout)")},
    ),
    Option(
        "zhai",
        _("Zhai and fei"),
        "off",
        {"off": _("not played"), "on": _("a bid may turn wild ones off or on")},
    ),
    Option(
        "chop",
        _("Chops"),
        "off",
        {"off": _("not played"), "on": _("a challenge for double, or four times")},
    ),
)
PRESETS = (
    Preset("classic", _("Classic"), _("Bid higher or challenge. Ones are wild"), {}, ("经典",)),
    Preset(
        "bar",
        _("Bar"),
        _("As bars play: bids with no wild ones (zhai), and challenges for double (chop)"),
        {"zhai": "on", "chop": "on"},
        ("bar rules", "酒吧", "酒吧玩法", "斋飞劈"),
    ),
)


class House(NamedTuple):
    unit: str
    jump_in: bool
    knockout: bool
    zhai: bool
    chop: bool

    @classmethod
    def of(cls, options: Options) -> "House":
        return cls(
            str(options.get("unit", UNIT.default)),
            options.get("jump_in") != "off",
            options.get("knockout") == "on",
            options.get("zhai") == "on",
            options.get("chop") == "on",
        )

    @property
    def doubts(self) -> tuple[str, ...]:
        """The moves that end the bidding."""
        return (CHALLENGE, CHOP) if self.chop else (CHALLENGE,)

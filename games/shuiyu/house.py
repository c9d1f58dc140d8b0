"""The house rules."""

from typing import NamedTuple

from games.options import Option, Options
from games.shuiyu.strings import _

UNIT = Option(
    "unit",
    _("Forfeits are counted in"),
    "sips",
    {"sips": _("sips"), "points": _("points"), "push-ups": _("push-ups"), "tea": _("tea")},
    kind="word",
)

OPTIONS = (
    UNIT,
    Option(
        "cap",
        _("Most for one seat in a hand"),
        None,
        {None: _("no limit"), 2: "2", 3: "3", 4: "4", 6: "6"},
        kind="number",
    ),
    Option(
        "bank",
        _("After a hand, the bank"),
        "rotate",
        {"rotate": _("passes on"), "keep": _("stays"), "loser": _("goes to the biggest loser")},
    ),
    Option(
        "ties",
        _("Halves equal but for suit"),
        "suit",
        {"suit": _("go by suit"), "banker": _("go to the banker")},
    ),
)


class House(NamedTuple):
    """The house rules that bear on one hand."""

    unit: str
    cap: int | None
    banker_wins_ties: bool

    @classmethod
    def of(cls, options: Options) -> "House":
        cap = options.get("cap")
        return cls(
            str(options.get("unit", UNIT.default)),
            cap if isinstance(cap, int) else None,
            options.get("ties") == "banker",
        )

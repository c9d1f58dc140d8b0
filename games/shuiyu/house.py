"""The house rules."""

from typing import NamedTuple

from games.forfeits import UNIT
from games.options import Option, Options, Preset
from games.shuiyu.duels import PAYOFFS
from games.shuiyu.halves import Verdict
from games.shuiyu.strings import _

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
    Option(
        "stakes",
        _("Stakes"),
        "classic",
        {"classic": _("classic"), "high": _("high: a cover plays for 5")},
    ),
)

PRESETS = (
    Preset("classic", _("Classic"), _("Whoever is wrong takes 2"), {}, ("经典",)),
    Preset(
        "high",
        _("High stakes"),
        _("A cover plays for 5, a doubted kill for 3"),
        {"stakes": "high"},
        ("high stakes", "high-stakes", "大注"),
    ),
)


class House(NamedTuple):
    """The house rules that bear on one hand."""

    unit: str
    cap: int | None
    banker_wins_ties: bool
    stakes: str

    @classmethod
    def of(cls, options: Options) -> "House":
        cap = options.get("cap")
        return cls(
            str(options.get("unit", UNIT.default)),
            cap if isinstance(cap, int) else None,
            options.get("ties") == "banker",
            str(options.get("stakes", "classic")),
        )

    @property
    def strategy(self) -> str:
        """The stakes whose solution fits best. A cap of 2 or less undoes the high ones."""
        return "classic" if self.cap in (1, 2) else self.stakes

    @property
    def doubting_is_free(self) -> bool:
        """Under a cap of 1, doubting a kill costs no more than believing it."""
        return self.cost("kill", "doubt") == self.cost("kill", "believe")

    @property
    def looking_is_free(self) -> bool:
        """Under a low cap, a wrong look costs no more than conceding."""
        return self.cost("look") == self.cost("concede")

    def cost(self, call: str, reply: str = "") -> int:
        """What the loser of a duel that ends with these words takes, within the cap."""
        return abs(self.payoffs(call, reply)["bigger"])

    def payoffs(self, call: str, reply: str = "") -> dict[Verdict, int]:
        """What the player pays for such a duel, within the cap. The banker pays a negative sum."""
        return {
            verdict: max(-self.cap, min(paid, self.cap)) if self.cap else paid
            for verdict, paid in PAYOFFS[self.stakes][call, reply].items()
        }

"""The options that a table can choose."""

from typing import NamedTuple

from games.changpai.strings import _
from games.options import Option, Options

OPTIONS = (
    Option(
        "wilds",
        _("Wilds"),
        "on",
        {"on": _("five wilds"), "off": _("no wilds"), "bonus": _("laid aside for a bonus")},
    ),
    Option(
        "single_wait",
        _("Completing the pair"),
        "off",
        {"off": _("earns nothing"), "on": _("counts as yazi")},
    ),
    Option(
        "settle",
        _("Who pays"),
        "difference",
        {
            "difference": _("everyone, by difference"),
            "winner": _("both losers pay the winner"),
            "discarder": _("the discarder pays for both"),
        },
    ),
    Option("washout", _("Washout"), "void", {"void": _("nobody scores"), "count": _("hu count")}),
    Option(
        "limit",
        _("Most hu in a hand"),
        None,
        {None: _("no limit"), 200: "200", 300: "300", 500: "500"},
        kind="number",
    ),
)


class HouseRules(NamedTuple):
    wilds: str
    single_wait: bool
    settle: str
    washout: str
    limit: int | None

    @classmethod
    def of(cls, options: Options) -> "HouseRules":
        chosen = {option.name: options.get(option.name, option.default) for option in OPTIONS}
        return cls(
            str(chosen["wilds"]),
            chosen["single_wait"] == "on",
            str(chosen["settle"]),
            str(chosen["washout"]),
            None if chosen["limit"] is None else int(chosen["limit"]),
        )

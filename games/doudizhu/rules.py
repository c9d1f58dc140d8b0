"""The house rules and their presets."""

from typing import NamedTuple

from games.doudizhu.strings import _
from games.options import Option, Options, Preset

OPTIONS = (
    Option(
        "limit",
        _("Highest stake"),
        None,
        {None: _("no limit"), 12: "12", 24: "24", 48: "48"},
        "number",
    ),
    Option(
        "bidding",
        _("Bidding"),
        "points",
        {"points": _("1 to 3 points"), "grab": _("call and grab")},
    ),
    Option("doubling", _("Doubling"), "off", {"off": _("off"), "on": _("on")}),
)

PRESETS = (
    Preset(
        "grab",
        _("Grab"),
        _("As the phone apps play: call or grab the landlord's seat, then double"),
        {"bidding": "grab", "doubling": "on"},
        ("抢地主",),
    ),
    Preset(
        "classic",
        _("Classic"),
        _("Bid 1, 2 or 3 points for the landlord's seat"),
        {},
        ("经典", "叫分", "经典叫分"),
    ),
)


class Rules(NamedTuple):
    limit: int | None = None
    grabbing: bool = False
    doubling: bool = False


def rules_of(options: Options) -> Rules:
    """A table that was stored before a rule existed does not name it."""
    limit = options["limit"]
    return Rules(
        limit if isinstance(limit, int) else None,
        options.get("bidding") == "grab",
        options.get("doubling") == "on",
    )

"""What a game with `tally = "forfeits"` counts them in."""

from games.game import AnyGame
from games.options import Option, Options
from games.strings import _
from games.text import Text

UNIT = Option(
    "unit",
    _("Forfeits are counted in"),
    "sips",
    {"sips": _("sips"), "points": _("points"), "push-ups": _("push-ups"), "tea": _("tea")},
    kind="word",
)


def unit_of(game: AnyGame, options: Options) -> str:
    """Empty for a game of points."""
    return str(options.get("unit", "")) if game.tally == "forfeits" else ""


def amount(count: int, unit: str) -> Text:
    known = {
        "sips": _.plural("{n} sip", "{n} sips", count),
        "points": _.plural("{n} point", "{n} points", count),
        "push-ups": _.plural("{n} push-up", "{n} push-ups", count),
        "tea": _.plural("{n} sip of tea", "{n} sips of tea", count),
    }
    return known.get(unit.lower(), _("{n} {unit}", n=count, unit=unit))

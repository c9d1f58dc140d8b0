"""Phrases that the presenter, the hints and the refusals share."""

from games.cards import show
from games.text import Text
from games.wind.plays import Move, Shape
from games.wind.strings import _

_SHAPES: dict[Shape, Text] = {
    "single": _("single"),
    "pair": _("pair"),
    "triple": _("triple"),
    "double run": _("double run"),
    "bomb": _("bomb"),
}


def shape_name(play: Move) -> Text:
    return _("run of {size}", size=play.size) if play.shape == "run" else _SHAPES[play.shape]


def described(play: Move) -> Text:
    return _("**{cards}** ({shape})", cards=show(play.names), shape=shape_name(play))


def card_count(count: int) -> Text:
    return _.plural("{n} card", "{n} cards", count)

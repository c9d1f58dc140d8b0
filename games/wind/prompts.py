"""A seat's cards and what it is told beside them, in a chat and on the page."""

from collections.abc import Sequence

from games.cards import faces, show
from games.presentation import Group, tip
from games.text import Text
from games.wind.strings import _
from games.wind.view import WindView
from games.wind.wording import shape_name


def held(view: WindView) -> Group:
    pairs = zip(view.cards, faces(view.cards), strict=True)
    return Group(tuple(face._replace(raised=card in view.just_drawn) for card, face in pairs))


def notes(view: WindView, legal: Sequence[str]) -> list[Text]:
    if view.seat in view.gone:
        return [_("You have quit this hand.")]
    return _question(view) if legal else []


def _question(view: WindView) -> list[Text]:
    table = view.to_beat
    if table is None:
        return [_("You lead. Choose what to play:")]
    first = view.moves[0]
    if not first.cards:
        return [_("Nothing in your hand beats {cards}, so pass.", cards=show(table.names))]
    if view.in_last_word:
        return [_("Last word! Beat {cards} and you win instead.", cards=show(table.names))]
    if first.shape == "bomb":
        return [_("Only your bomb beats {cards}. Play it, or pass.", cards=show(table.names))]
    lines: list[Text] = [
        _(
            "Beat {cards} with a higher {shape}, or pass.",
            cards=show(table.names),
            shape=shape_name(table),
        )
    ]
    if first.text == "catch" and first.size < len(view.cards):
        lines.append(
            tip(_("A catch ends the trick, and you lead. A plain answer can still be beaten."))
        )
    return lines

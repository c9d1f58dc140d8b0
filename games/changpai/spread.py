"""Changpai on the table page. All but the hand and the prompt is public, and so hides any claim."""

from collections.abc import Sequence
from functools import lru_cache

from games.changpai.cards import FULL_HAND, NAMES, SEATS, Flips, Kind
from games.changpai.count_sheet import generals_row, laid_rows
from games.changpai.hand_sheet import CLAIM_NAMES, held_row, notes
from games.changpai.holdings import Laid
from games.changpai.moves import DISCARD, KONG, PARTS, PENG, WIN
from games.changpai.names import face, with_five_wilds
from games.changpai.strings import _
from games.changpai.view import Act, View
from games.presentation import Face, Group, Row, Scene, Sheet, Side, Spread
from games.text import Text, join

_SAID: dict[Act, Text] = {
    "peng": CLAIM_NAMES[PENG],
    "kong": CLAIM_NAMES[KONG],
    "added kong": CLAIM_NAMES[KONG],
    "concealed kong": CLAIM_NAMES[KONG],
    "win": CLAIM_NAMES[WIN],
    "self-drawn": _("Self-drawn"),
}


def spread(view: View, legal: Sequence[str], scene: Scene) -> Spread:
    return Spread(
        _middle(view, scene),
        held_row(view.hand, view.drawn, view.flips).groups,
        () if view.seat is None else notes(view, legal, scene),
        [_side(view, seat) for seat in range(SEATS)],
        pick_label=_("Discard"),
        picks_one=True,
        effect="reveal" if view.ending and view.ending.winner is not None else "",
    )


def picks(move: str) -> Sequence[Sequence[Face]]:
    verb, kind = PARTS[move]
    return ((Face("long", NAMES[kind]),),) if verb == DISCARD and kind is not None else ()


def _middle(view: View, scene: Scene) -> Sheet:
    if view.is_buying:
        return Sheet([_("A buyer wins or loses double. Between two buyers it is triple.")])
    rows = [generals_row(view.flips)]
    if offer := view.offer:
        offered = with_five_wilds([Group((face(offer.kind, view.flips),))], view.flips)
        rows.append(Row(offered, _("From {name}", name=scene.names[offer.seat])))
    return Sheet([_("Stock: {n}", n=view.stock)], tuple(rows))


def _side(view: View, seat: int) -> Side:
    roles = [_("Dealer")] * (seat == 0) + [_("bought")] * (seat in view.buyers)
    last = view.events[-1] if view.events else None
    # The table sees no draw, as that would show that nobody has claimed the last discard.
    has_extra_card = view.offer is None and view.waiting == (seat,) and not view.is_buying
    aside = view.aside[seat] + (view.drawn_aside if seat == view.seat else 0)
    return Side(
        join(roles, " · ") if roles else "",
        0 if view.ending else FULL_HAND - 1 + has_extra_card - 3 * len(view.laid[seat]),
        _SAID.get(last.act, "") if last and last.seat == seat else "",
        laid=_laid(view.laid[seat], aside, view.discards[seat], view.flips),
    )


@lru_cache(maxsize=4096)
def _laid(
    sets: tuple[Laid, ...], aside: int, discards: tuple[Kind, ...], flips: Flips
) -> tuple[Row, ...]:
    rows = [Row(row.groups) for row in laid_rows(sets, aside, flips)]
    if discards:
        thrown = Group(tuple(face(kind, flips) for kind in discards))
        rows.append(Row(with_five_wilds([thrown], flips)))
    return tuple(rows)

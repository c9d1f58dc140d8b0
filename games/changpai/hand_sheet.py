"""A seat's private message: its cards, what it waits on, and what it is asked."""

from collections.abc import Sequence
from itertools import groupby

from games.changpai.cards import HONOURS, ONE, WILD, Kind, copies, kinds_in, unpack
from games.changpai.count import count_waits
from games.changpai.count_sheet import generals_row, laid_rows
from games.changpai.moves import DISCARD, KONG, PASS, PENG, WIN, kinds_to
from games.changpai.names import COMMA, cards, face, marked, spelled
from games.changpai.shapes import is_ready
from games.changpai.strings import _
from games.changpai.view import View
from games.presentation import Group, Row, Scene, Sheet
from games.text import Text, join

CLAIM_NAMES: dict[str, Text] = {WIN: _("Win"), KONG: _("Kong"), PENG: _("Peng"), PASS: _("Pass")}
_SUIT_NAMES = (_("Strings"), _("Coins"), _("Myriads"))


def hand_sheet(view: View, legal: Sequence[str], scene: Scene) -> Sheet:
    lines = _card_lines(view)
    if scene.hints and not view.ending and WIN not in legal:
        lines += _readiness(view, legal)
    lines += _question(view, legal, scene)
    return Sheet(lines, _picture(view))


def _card_lines(view: View) -> list[Text]:
    lines: list[Text] = []
    held = unpack(view.hand)
    drawn_at = None if view.drawn is None else held.index(view.drawn)
    for suit, name in enumerate(_SUIT_NAMES):
        shown = [
            _("**»{card}**", card=marked(kind, view.flips))
            if at == drawn_at
            else marked(kind, view.flips)
            for at, kind in enumerate(held)
            if kind // 9 == suit
        ]
        if shown:
            lines.append(_("{name}: {cards}", name=name, cards=join(shown)))
    others = [_unsuited(view, kind) for kind in kinds_in(view.hand) if kind >= HONOURS]
    return [*lines, _("Others: {cards}", cards=join(others, COMMA))] if others else lines


def _unsuited(view: View, kind: Kind) -> Text:
    shown = [marked(kind, view.flips)] * copies(view.hand, kind)
    if kind == view.drawn:
        shown[0] = _("**»{card}**", card=shown[0])
    together = join(shown)
    glossed = (
        _("{cards} (thousand)", cards=together),
        _("{cards} (red flower)", cards=together),
        _("{cards} (white flower)", cards=together),
        together,
    )
    return glossed[kind - HONOURS]


def _readiness(view: View, legal: Sequence[str]) -> list[Text]:
    if view.seat in view.waiting and (discards := kinds_to(DISCARD, legal)):
        good = [k for k in discards if k != WILD and is_ready(view.hand - ONE[k])]
        return [_("To be ready, discard one of: {cards}", cards=cards(good))] if good else []
    if view.drawn is not None or not is_ready(view.hand):
        return []
    by_hu = sorted(count_waits(view.cards, view.rules), key=lambda wait: -wait[1])
    scores = [
        _("{cards} for {hu} hu", cards=cards(kind for kind, _hu in equal), hu=hu)
        for hu, equal in groupby(by_hu, key=lambda wait: wait[1])
    ]
    return [_("**Ready.** You win on {waits}.", waits=join(scores, _("; ")))] if scores else []


def _question(view: View, legal: Sequence[str], scene: Scene) -> list[Text]:
    if view.claim:
        return [_("Your call is in: {claim}.", claim=CLAIM_NAMES[view.claim])]
    if PASS in legal:
        return _claim_question(view, legal, scene)
    if not legal:
        return []
    lines: list[Text] = []
    if view.drawn_aside:
        lines.append(_("Bonus cards drawn and laid aside: {n}", n=view.drawn_aside))
    if view.drawn is not None:
        lines.append(_("You drew **{card}**.", card=spelled(view.drawn)))
    if WIN in legal:
        hu = view.win_on_offer().hu
        return [*lines, _("**Your hand is complete!** Win now for {hu} hu, or play on.", hu=hu)]
    if kinds_to(KONG, legal):
        return [*lines, _("Lay a kong, or choose a card to discard.")]
    return [*lines, _("Choose a card to discard.")]


def _claim_question(view: View, legal: Sequence[str], scene: Scene) -> list[Text]:
    assert view.offer
    discarder, _act, kind = view.offer
    lines: list[Text] = [
        _(
            "{name} discarded **{card}**. Claim it, or pass? Nobody is told that you were asked.",
            name=scene.names[discarder],
            card=spelled(kind),
        )
    ]
    if WIN in legal:
        hu = view.win_on_offer().hu
        lines.append(_("**It completes your hand**, for {hu} hu.", hu=hu))
    return lines


def _picture(view: View) -> tuple[Row, ...]:
    held = unpack(view.hand)
    drawn_at = None if view.drawn is None else held.index(view.drawn)
    groups = [
        Group(tuple(face(kind, view.flips, at == drawn_at) for at, kind in suit))
        for _suit, suit in groupby(enumerate(held), key=lambda placed: placed[1] // 9)
    ]
    return (Row(tuple(groups)), *laid_rows(view.cards.laid, view.flips), generals_row(view.flips))

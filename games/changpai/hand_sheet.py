"""A seat's private message: its cards, what it waits on, and what it is asked."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from games.changpai.arranging import arrange
from games.changpai.cards import (
    ONE,
    WILD,
    Flips,
    Hand,
    Kind,
    kinds_in,
    size,
    unpack,
)
from games.changpai.count import Cards, Doubling, count_waits
from games.changpai.count_sheet import generals_row, laid_rows
from games.changpai.house_rules import HouseRules
from games.changpai.moves import BUY, KONG, PASS, PENG, STAY, WIN, kinds_to
from games.changpai.names import COMMA, card, cards, face, laid_set, marked, sign, with_five_wilds
from games.changpai.shapes import is_ready
from games.changpai.strings import _
from games.changpai.view import View
from games.presentation import Group, Row, Scene, Sheet, pictured, tip
from games.text import Text, join

CLAIM_NAMES: dict[str, Text] = {
    WIN: _("Win"),
    KONG: _("Kong"),
    PENG: _("Peng"),
    PASS: _("Pass"),
    BUY: _("Buy"),
    STAY: _("Stay"),
}
_SUIT_NAMES = (_("Strings"), _("Coins"), _("Myriads"), _("Others"))
_HANDS_KEPT = 4096  # a waiting seat is shown the same cards after each move of the others


def hand_sheet(view: View, legal: Sequence[str], scene: Scene) -> Sheet:
    if view.is_buying:
        return Sheet(notes(view, legal, scene))
    lines = list(_card_lines(view.hand, view.drawn, view.flips))
    if sets := [laid_set(one, view.flips) for one in view.cards.laid]:
        lines[-1] = join([lines[-1], _("Laid: {sets}", sets=join(sets, COMMA))], " · ")
    lines = [*map(pictured, lines), *notes(view, legal, scene)]
    held = held_row(view.hand, view.drawn, view.flips)
    laid = laid_rows(view.cards.laid, view.cards.aside, view.flips)
    return Sheet(lines, (held, *laid, generals_row(view.flips)))


def notes(view: View, legal: Sequence[str], scene: Scene) -> list[Text]:
    """All that the seat is told beside its cards."""
    lines: list[Text] = []
    if legal and view.drawn_aside:
        lines.append(_("Bonus cards drawn and laid aside: {n}", n=view.drawn_aside))
    if scene.hints and view.hand and not view.ending and WIN not in legal:
        lines += _readiness(view.cards, view.drawn, view.rules)
        if view.rules.doubles and view.early is Doubling.DEALT_READY:
            lines.append(
                _("Dealt ready: a win is doubled if you claim nothing else and keep no new card.")
            )
    return lines + _question(view, legal, scene)


def _card_lines(hand: Hand, drawn: Kind | None, flips: Flips) -> tuple[Text, ...]:
    """A line for each suit, whose name explains its sign."""
    lines: list[Text] = []
    held = unpack(hand)
    drawn_at = None if drawn is None else held.index(drawn)
    for suit, name in enumerate(_SUIT_NAMES):
        shown = [
            _("**»{card}**", card=marked(kind, flips)) if at == drawn_at else marked(kind, flips)
            for at, kind in enumerate(held)
            if kind // 9 == suit
        ]
        if shown:
            lines.append(_("{name}: {cards}", name=name, cards=join(shown)))
    return tuple(lines)


@lru_cache(maxsize=_HANDS_KEPT)
def _readiness(own: Cards, drawn: Kind | None, rules: HouseRules) -> Sequence[Text]:
    """What the hand waits on, leaving aside a card just drawn, and what else would be ready."""
    if size(own.hand) % 3 == 1:
        waiting = _waits(own, rules)
        return [_("**Ready.** You win on {waits}.", waits=waiting)] if waiting else []
    good = [k for k in kinds_in(own.hand) if k != WILD and is_ready(own.hand - ONE[k])]
    lines: list[Text] = []
    if drawn in good and (waiting := _waits(own._replace(hand=own.hand - ONE[drawn]), rules)):
        good.remove(drawn)
        lines.append(
            _("**Ready** without {card}: you win on {waits}.", card=sign(drawn), waits=waiting)
        )
    if good:
        lines.append(
            _("You are ready if you discard {cards}.", cards=join(map(sign, good), _(" or ")))
        )
    return lines


def _waits(own: Cards, rules: HouseRules) -> Text | None:
    counted = count_waits(own, rules)
    naturals = sorted([wait for wait in counted if wait[0] != WILD], key=lambda wait: -wait[1])
    scores = [
        _("{cards} for {hu} hu", cards=cards(kind for kind, _hu in equal), hu=hu)
        for hu, equal in groupby(naturals, key=lambda wait: wait[1])
    ]
    scores += [_("a drawn wild for {hu} hu", hu=hu) for kind, hu in counted if kind == WILD]
    return join(scores, _("; ")) if scores else None


def _question(view: View, legal: Sequence[str], scene: Scene) -> list[Text]:
    if view.claim:
        return [_("Your call is in: {claim}.", claim=CLAIM_NAMES[view.claim])]
    if BUY in legal:
        return [_("**Buy or stay?** You see your cards when all three have said.")]
    if PASS in legal:
        return _claim_question(view, legal, scene)
    if not legal:
        return []
    question = _("Discard a card.")
    if WIN in legal:
        hu = view.win_on_offer().hu
        question = _("**Your hand is complete!** Win now for {hu} hu, or play on.", hu=hu)
    elif kinds_to(KONG, legal):
        question = _("Lay a kong, or choose a card to discard.")
    if view.drawn is None:
        return [question]
    return [_("You drew the **{card}**. {question}", card=card(view.drawn), question=question)]


def _claim_question(view: View, legal: Sequence[str], scene: Scene) -> list[Text]:
    assert view.offer
    discarder, _act, kind = view.offer
    lines: list[Text] = [
        _(
            "{name} discarded the **{card}**. Claim it, or pass?",
            name=scene.names[discarder],
            card=card(kind),
        ),
    ]
    if WIN in legal:
        hu = view.win_on_offer().hu
        lines.append(_("**It completes your hand**, for {hu} hu.", hu=hu))
    return [*lines, tip(_("Nobody is told that you were asked."))]


@lru_cache(maxsize=_HANDS_KEPT)
def held_row(hand: Hand, drawn: Kind | None, flips: Flips) -> Row:
    bunches = arrange(hand)
    # Of several copies, the one just drawn is the last.
    places = {kind: (b, at) for b, bunch in enumerate(bunches) for at, kind in enumerate(bunch)}
    raised = None if drawn is None else places[drawn]
    groups = (
        Group(tuple(face(kind, flips, (b, at) == raised) for at, kind in enumerate(bunch)))
        for b, bunch in enumerate(bunches)
    )
    return Row(with_five_wilds(groups, flips))

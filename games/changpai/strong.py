"""The strong player: it weighs speed against hu for each move, and can say why."""

from collections.abc import Sequence
from random import Random

from games.changpai.cards import ONE, SEATS, copies
from games.changpai.holdings import Form, Laid
from games.changpai.moves import (
    BUY,
    DISCARD,
    DISCARDS,
    KONG,
    KONGS,
    PARTS,
    PASS,
    PENG,
    STAY,
    WIN,
    kinds_to,
)
from games.changpai.names import STYLE_NAMES, card
from games.changpai.prospects import Outlook, Prospect, win_points
from games.changpai.strings import _
from games.changpai.view import View
from games.game import Hint
from games.text import Text

_TRIFLE = 0.05


def strong(view: View, legal: Sequence[str], dice: Random) -> str:
    return _buy_or_stay(view).move if view.is_buying else _best(view, legal)[0]


def advise(view: View, legal: Sequence[str]) -> Hint:
    if view.is_buying:
        return _buy_or_stay(view)
    move, prospect = _best(view, legal)
    if move == WIN:
        return Hint(WIN, _("Your hand is complete, for {hu} hu.", hu=view.win_on_offer().hu))
    verb, kind = PARTS[move]
    where = _standing(prospect)
    if verb == DISCARD and kind is not None:
        reason = _("Discarding the {card} leaves you {where}.", card=card(kind), where=where)
    elif verb == PASS:
        reason = _("Passing leaves you {where}.", where=where)
    else:
        reason = _("Laying the set leaves you {where}.", where=where)
    if WIN in legal:
        reason = _("A win now is only {hu} hu. {why}", hu=view.win_on_offer().hu, why=reason)
    return Hint(move, reason)


def regret(view: View, legal: Sequence[str], made: str) -> float:
    """The points by which a move falls short of the best, if that is more than a trifle."""
    if view.is_buying:
        return 0
    points = {move: prospect.points for move, prospect in _weigh(view, legal).items()}
    if WIN in legal:
        points[WIN] = win_points(view.win_on_offer().hu)
    best = max(points.values())
    loss = best - points.get(made, best)
    return loss if loss > _TRIFLE * abs(best) else 0


def _buy_or_stay(view: View) -> Hint:
    if view.seat == 0:
        return Hint(BUY, _("As dealer you move first, which gains a little on average."))
    return Hint(STAY, _("With no card seen, only the dealer has an edge."))


def _best(view: View, legal: Sequence[str]) -> tuple[str, Prospect]:
    """The move, and the best prospect of playing on."""
    weighed = _weigh(view, legal)
    move = max(weighed, key=lambda move: weighed[move].points)
    if WIN in legal and win_points(view.win_on_offer().hu) >= weighed[move].points:
        return WIN, weighed[move]
    return move, weighed[move]


def _weigh(view: View, legal: Sequence[str]) -> dict[str, Prospect]:
    return (_answers if PASS in legal else _turn_moves)(view, legal, Outlook(view))


def _answers(view: View, legal: Sequence[str], outlook: Outlook) -> dict[str, Prospect]:
    assert view.offer and view.seat is not None
    hand, laid = view.hand, view.cards.laid
    discarder, _act, kind = view.offer
    turns_to_draw = (view.seat - discarder - 1) % SEATS
    weighed = {PASS: outlook.of_hand(hand, laid, turns_to_draw)}
    if KONG in legal:
        weighed[KONG] = _after_kong(view, Laid(Form.EXPOSED_KONG, kind), outlook)
    if PENG in legal:
        after = outlook.of_discards(hand - 2 * ONE[kind], (*laid, Laid(Form.PENG, kind)))
        weighed[PENG] = max(after.values())
    return weighed


def _turn_moves(view: View, legal: Sequence[str], outlook: Outlook) -> dict[str, Prospect]:
    discards = outlook.of_discards(view.hand, view.cards.laid)
    weighed = {DISCARDS[kind]: prospect for kind, prospect in discards.items()}
    for kind in kinds_to(KONG, legal):
        form = Form.FOUR if copies(view.hand, kind) == 4 else Form.EXPOSED_KONG
        weighed[KONGS[kind]] = _after_kong(view, Laid(form, kind), outlook)
    return weighed


def _after_kong(view: View, kong: Laid, outlook: Outlook) -> Prospect:
    hand = view.hand - copies(view.hand, kong.kind) * ONE[kong.kind]
    laid = (*(one for one in view.cards.laid if one.kind != kong.kind), kong)
    return outlook.of_hand(hand, laid, 0)


def _standing(prospect: Prospect) -> Text:
    goal = prospect.goal
    aim = STYLE_NAMES[goal.style]
    if goal.wenqian:
        aim = _("{style} with {n} wenqian", style=aim, n=goal.wenqian)
    if prospect.lacking == 1:
        return _.plural(
            "ready for a {aim}, and {n} live card wins",
            "ready for a {aim}, and {n} live cards win",
            prospect.live,
            aim=aim,
        )
    return _(
        "{distance} for a {aim}, and {help}",
        distance=_.plural("{n} card from ready", "{n} cards from ready", prospect.lacking - 1),
        aim=aim,
        help=_.plural("{n} live card helps", "{n} live cards help", prospect.live),
    )

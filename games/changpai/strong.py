"""The strong player: it weighs speed against hu for each move, and can say why."""

from collections.abc import Sequence
from random import Random

from games.changpai.cards import ONE, SEATS, WILD, Hand, Kind, copies, kinds_in, multiplier
from games.changpai.easy import spare_kinds
from games.changpai.holdings import Form, Laid
from games.changpai.moves import DISCARDS, KONG, KONGS, PASS, PENG, WIN, kinds_to
from games.changpai.names import STYLE_NAMES
from games.changpai.prospects import Outlook, Prospect
from games.changpai.strings import _
from games.changpai.view import View
from games.game import Hint
from games.text import Text

# Points lost by a discard, per multiplier, by the copies unseen: a rival may hold two or three.
_FEEDING = (0.0, 0.0, 0.3, 0.9)


def strong(view: View, legal: Sequence[str], dice: Random) -> str:
    return WIN if WIN in legal else _best(view, legal)[0]


def advise(view: View, legal: Sequence[str]) -> Hint:
    if WIN in legal:
        return Hint(WIN, _("your hand is complete"))
    move, prospect = _best(view, legal)
    return Hint(move, _reason(prospect))


def _best(view: View, legal: Sequence[str]) -> tuple[str, Prospect]:
    weighed = (_answers if PASS in legal else _turn_moves)(view, legal, Outlook(view))
    return max(weighed.items(), key=lambda item: item[1].points)


def _answers(view: View, legal: Sequence[str], outlook: Outlook) -> dict[str, Prospect]:
    assert view.offer and view.seat is not None
    hand, laid = view.hand, view.cards.laid
    discarder, _act, kind = view.offer
    turns_to_draw = (view.seat - discarder - 1) % SEATS
    weighed = {PASS: outlook.judge(hand, laid, outlook.goals(hand, laid), turns_to_draw)}
    if KONG in legal:
        weighed[KONG] = _after_kong(view, Laid(Form.EXPOSED_KONG, kind), outlook)
    rest = hand - 2 * ONE[kind]
    discards = _discards(view, rest, (*laid, Laid(Form.PENG, kind)), outlook)
    weighed[PENG] = max(discards.values(), key=lambda prospect: prospect.points)
    return weighed


def _turn_moves(view: View, legal: Sequence[str], outlook: Outlook) -> dict[str, Prospect]:
    weighed = _discards(view, view.hand, view.cards.laid, outlook)
    for kind in kinds_to(KONG, legal):
        form = Form.FOUR if copies(view.hand, kind) == 4 else Form.EXPOSED_KONG
        weighed[KONGS[kind]] = _after_kong(view, Laid(form, kind), outlook)
    return weighed


def _after_kong(view: View, kong: Laid, outlook: Outlook) -> Prospect:
    hand = view.hand - copies(view.hand, kong.kind) * ONE[kong.kind]
    laid = (*(one for one in view.cards.laid if one.kind != kong.kind), kong)
    return outlook.judge(hand, laid, outlook.goals(hand, laid), 0)


def _discards(
    view: View, hand: Hand, laid: tuple[Laid, ...], outlook: Outlook
) -> dict[str, Prospect]:
    goals = outlook.goals(hand, laid)
    weighed = {}
    for kind in spare_kinds(kinds_in(hand)):
        prospect = outlook.judge(hand - ONE[kind], laid, goals, SEATS - 1)
        cost = _feeding(view, kind, outlook)
        weighed[DISCARDS[kind]] = prospect._replace(points=prospect.points - cost)
    return weighed


def _feeding(view: View, kind: Kind, outlook: Outlook) -> float:
    if kind == WILD:
        return 0
    general = 2 if kind in view.flips else 1
    return _FEEDING[outlook.unseen[kind]] * multiplier(kind, view.flips) * general


def _reason(prospect: Prospect) -> Text:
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

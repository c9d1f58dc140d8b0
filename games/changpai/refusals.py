"""Why a move is not allowed. Reasons come from the seat's own view, so they betray nobody."""

from collections.abc import Sequence

from games.changpai.cards import WILD, Kind, copies
from games.changpai.holdings import Form, Laid
from games.changpai.moves import BUY, DISCARD, KONG, PARTS, PASS, PENG, STAY, WIN
from games.changpai.names import card
from games.changpai.strings import _
from games.changpai.view import View
from games.errors import IllegalMove, OutOfTurn, Refusal, UnreadableMove
from games.text import Text, excerpt


def unreadable(typed: str) -> UnreadableMove:
    return UnreadableMove(
        _(
            "`{typed}` is not a move. Type `discard 5w`, `kong 5w`, `peng`, `kong`, `win` or"
            " `pass`.",
            typed=excerpt(typed),
        )
    )


def refusal(view: View, legal: Sequence[str], move: str) -> Refusal:
    if move not in PARTS:
        return unreadable(move)
    if view.ending:
        return OutOfTurn(_("This hand is over."))
    if not legal:
        return OutOfTurn(_("You have nothing to decide just now. You will be asked when you do."))
    verb, kind = PARTS[move]
    if BUY in legal:
        return IllegalMove(_("First say `buy` or `stay`. The cards come when all three have."))
    if verb in (BUY, STAY):
        return IllegalMove(_("Buying comes before the cards, and only at a table with `buy=on`."))
    if PASS in legal:
        return IllegalMove(_wrong_answer(view, verb, kind))
    return IllegalMove(_wrong_on_turn(view, verb, kind))


def _wrong_answer(view: View, verb: str, kind: Kind | None) -> Text:
    assert view.offer
    offered = card(view.offer.kind)
    if verb == DISCARD:
        return _("First claim the {card}, or `pass`.", card=offered)
    if kind is not None:
        return _("A claim names no card. To take the {card} for a kong, type `kong`.", card=offered)
    if verb == WIN:
        return _("The {card} does not complete your hand.", card=offered)
    if verb == PENG:
        return _(
            "A peng needs the {card} twice in your hand, and wilds do not count.", card=offered
        )
    if copies(view.hand, view.offer.kind) == 3:
        return _("There is no kong once the stock is empty.")
    return _(
        "A kong needs the {card} three times in your hand, and wilds do not count.", card=offered
    )


def _wrong_on_turn(view: View, verb: str, kind: Kind | None) -> Text:
    if verb == DISCARD and kind is not None:
        return _("You hold no {card}. Discard one of your own cards.", card=card(kind))
    if view.events and view.events[-1].act == "peng":
        return _("After a peng you must discard.")
    if verb == WIN:
        return _("Your hand is not complete: it takes seven sets and a pair.")
    if verb != KONG:
        return _("It is your turn, with no discard to claim or pass. Discard a card.")
    if kind is None:
        return _("On your own turn a kong names its card, like `kong 5w`.")
    if kind == WILD:
        return _("Wilds make no kong.")
    if copies(view.hand, kind) == (1 if Laid(Form.PENG, kind) in view.cards.laid else 4):
        return _("There is no kong once the stock is empty.")
    return _(
        "A kong needs the {card} four times in your hand, or once beside your peng.",
        card=card(kind),
    )

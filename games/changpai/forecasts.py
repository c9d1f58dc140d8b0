"""Claims before the card is discarded: what a seat would answer, and how likely one is at all."""

from collections.abc import Sequence
from functools import partial

from games.changpai.cards import COPIES, HONOURS, NAMES, WILD, Kind, copies, kinds_in
from games.changpai.easy import is_worth_claiming
from games.changpai.moves import KONG, PASS, PENG, WIN
from games.changpai.names import marked, sign
from games.changpai.strings import _
from games.changpai.view import View
from games.game import Forecast

QUESTION = _("**Peng these,** if one is discarded? A win is always taken.")

# From hands between computer players: that a given seat holds a pair of the discard, by how many
# copies the table has not seen. Q, R and H make no runs, so their pairs are kept more often.
_SUITED_PAIR, _UNSUITED_PAIR = (0, 0, 0.04, 0.13), (0, 0, 0.05, 0.2)
_WIN_PER_DISCARD = 0.002  # what each discard so far adds to the chance that it wins on this one
_NO_WILDS, _NO_RUNS = 0.25, 0.15  # what is left of that chance without them


def forecasts(view: View) -> list[Forecast]:
    """One for each pair in the hand. Three of a kind would be a kong, which is a new question.

    A default follows from the seat's own cards alone, so it stays as it was last shown.
    """
    found = []
    for kind in kinds_in(view.hand):
        held = copies(view.hand, kind)
        can_come = held + view.flips.count(kind) < COPIES
        if kind != WILD and held in (2, 3) and can_come:
            claim = PENG if held == 2 else KONG
            label = marked(kind, view.flips) if held == 2 else _("Kong {card}", card=sign(kind))
            choose, default = partial(_answer, claim, kind), is_worth_claiming(view, claim, kind)
            found.append(Forecast(f"{claim} {NAMES[kind]}", label, choose, default))
    return found


def claim_chance(public: View, seat: int) -> float:
    """That this seat can claim the last discard, as an onlooker would judge it."""
    if public.offer is None or public.offer.seat == seat or public.offer.kind == WILD:
        return 0
    kind, discards = public.offer.kind, sum(public.discards, ())
    laid = [one for own in public.laid for held in own for one in held.cards]
    unseen = COPIES - [*public.flips, *discards, *laid].count(kind)
    win = _WIN_PER_DISCARD * len(discards) * (1 if public.rules.wilds == "on" else _NO_WILDS)
    if kind >= HONOURS:
        return _UNSUITED_PAIR[unseen] + win * _NO_RUNS
    return _SUITED_PAIR[unseen] + win


def _answer(claim: str, kind: Kind, view: View, legal: Sequence[str], is_yes: bool) -> str | None:
    if PASS not in legal or WIN in legal or view.offer is None or view.offer.kind != kind:
        return None
    if not is_yes:
        return PASS
    return claim if claim in legal else PENG  # no kong can be laid once the stock is empty

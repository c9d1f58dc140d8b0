"""The beginner: it goes for the nearest complete hand and never thinks of hu."""

from collections.abc import Iterable, Sequence
from random import Random

from games.changpai.cards import HONOURS, ONE, SETS, WILD, Hand, Kind, copies, number
from games.changpai.distance import Goal, lacking
from games.changpai.moves import DISCARD, DISCARDS, KONG, KONGS, PASS, PENG, STAY, WIN, kinds_to
from games.changpai.view import View


def easy(view: View, legal: Sequence[str], dice: Random) -> str:
    if view.is_buying:
        return STAY
    if WIN in legal:
        return WIN
    if PASS in legal:
        assert view.offer
        claims = [claim for claim in (KONG, PENG) if claim in legal]
        return next((c for c in claims if is_worth_claiming(view, c, view.offer.kind)), PASS)
    sets = SETS - len(view.cards.laid)
    now = lacking(view.hand, Goal(sets))
    for kind in kinds_to(KONG, legal):
        held = copies(view.hand, kind)
        if lacking(view.hand - held * ONE[kind], Goal(sets - (held == 4))) <= now:
            return KONGS[kind]
    return DISCARDS[dice.choice(_nearest(view, legal))]


def is_worth_claiming(view: View, claim: str, kind: Kind) -> bool:
    """A peng must bring the hand nearer to complete. A kong need only not set it back."""
    sets = SETS - len(view.cards.laid)
    now = lacking(view.hand, Goal(sets))
    if claim == KONG:
        return lacking(view.hand - 3 * ONE[kind], Goal(sets - 1)) <= now
    return lacking(view.hand - 2 * ONE[kind], Goal(sets - 1)) < now


def timeout_discard(view: View, legal: Sequence[str]) -> str:
    """Of the discards that `easy` chooses among, the loneliest card."""
    return DISCARDS[min(_nearest(view, legal), key=lambda kind: _company(view.hand, kind))]


def _nearest(view: View, legal: Sequence[str]) -> list[Kind]:
    """The discards that leave the hand nearest to complete."""
    goal = Goal(SETS - len(view.cards.laid))
    short = {k: lacking(view.hand - ONE[k], goal) for k in spare_kinds(kinds_to(DISCARD, legal))}
    least = min(short.values())
    return [kind for kind in short if short[kind] == least]


def spare_kinds(kinds: Iterable[Kind]) -> list[Kind]:
    """A wild is given up only when there is nothing else."""
    return [kind for kind in kinds if kind != WILD] or [WILD]


def _company(hand: Hand, kind: Kind) -> int:
    if kind >= HONOURS:
        return copies(hand, kind)
    near = [kind + step for step in range(-2, 3) if 1 <= number(kind) + step <= 9]
    return copies(hand, kind) + sum(copies(hand, other) for other in near)

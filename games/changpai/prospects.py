"""What a hand is likely to bring in, judged from one seat's view.

Each goal, a style with some wenqian, is worth the chance of getting there before a rival wins,
times the points that it would add. The weights were tuned by play against `easy`.
"""

from collections import Counter
from typing import NamedTuple

from games.changpai.cards import (
    COPIES,
    HONOURS,
    NAMES,
    ONE,
    SEATS,
    SETS,
    WENQIAN,
    WILD,
    WILDS,
    Hand,
    Kind,
    copies,
    kinds_in,
    multiplier,
    number,
    unpack,
)
from games.changpai.count import STYLE_HU, WIN_HU
from games.changpai.distance import Goal, helpers, lacking
from games.changpai.easy import spare_kinds
from games.changpai.holdings import Laid
from games.changpai.race import chance, rival_win_chance, usual_help
from games.changpai.reading import STYLES, wenqian_hu
from games.changpai.view import View

_OWN_HU = 2  # points: each of the two others pays for it
_RIVAL_WIN = 40
_SMALL_EXTRAS = 8
_KEEPING_OPTIONS = 0.6
_GROWTH = 0.45
_ROUNDING = 0.6
_QING = 0.8
_PIAO = 1.0
_WQ = 1.0
_DANGER = 1.0
_DISCARDED = 0.45
_FEEDING = 0.3
_WORTH_WEIGHING = 0.2
_DECLINE = 1.2
_SET_BACK = 0.55
_PROMISE = 0.002
_NEAR = 2.0


class Prospect(NamedTuple):
    points: float
    goal: Goal
    lacking: int
    live: int  # unseen cards that bring the goal nearer


class _Way(NamedTuple):
    odds: float
    goal: Goal
    lacking: int
    live: int


class _Held(NamedTuple):
    """The hu that a hand has whether it wins or not, and what its pairs may yet add."""

    bottom: float
    growth: list[float]


class Outlook:
    def __init__(self, view: View) -> None:
        self._tariff = view.cards.tariff
        self._stock = view.stock
        self._discarded = set(sum(view.discards, ()))
        seen = Counter([*view.flips, *unpack(view.hand)])
        for seat in range(SEATS):
            seen.update(view.discards[seat])
            seen.update(kind for laid in view.laid[seat] for kind in laid.cards)
        self._unseen = [COPIES - seen[kind] for kind in range(len(NAMES))]
        self._unseen[WILD] = WILDS - seen[WILD] if view.rules.wilds == "on" else 0

    def of_hand(self, hand: Hand, laid: tuple[Laid, ...], turns_to_draw: int) -> Prospect:
        """For a hand between turns."""
        ways = [self._way(hand, goal, turns_to_draw) for goal in self._goals(hand, laid)]
        return self._judge(hand, laid, ways, None)

    def of_discards(self, hand: Hand, laid: tuple[Laid, ...]) -> dict[Kind, Prospect]:
        """For each discard that keeps the hand as near as it can be to one of its goals."""
        kinds = spare_kinds(kinds_in(hand))
        goals: list[tuple[dict[Kind, _Way], _Way]] = []
        for goal in self._goals(hand, laid):
            short = {kind: lacking(hand - ONE[kind], goal) for kind in kinds}
            least = min(short.values())
            kept = {
                k: self._way(hand - ONE[k], goal, SEATS - 1) for k in kinds if short[k] == least
            }
            # A broken set leaves more cards that help, which only looks like an advantage.
            best = max(kept.values())
            goals.append((kept, _Way(_SET_BACK * best.odds, goal, least + 1, 0)))
        harmless = sorted({kind for kept, _set_back in goals for kind in kept})
        return {
            kind: self._judge(
                hand - ONE[kind], laid, [kept.get(kind, back) for kept, back in goals], kind
            )
            for kind in harmless
        }

    def _goals(self, hand: Hand, laid: tuple[Laid, ...]) -> list[Goal]:
        """Those that are worth weighing, by a rough estimate."""
        sets, held = SETS - len(laid), self._held(hand, laid)
        coins = sorted(copies(hand, kind) for kind in WENQIAN)
        in_reach = min(copies(hand, kind) + self._unseen[kind] for kind in WENQIAN)
        most = min(sets, coins[1] + 1, in_reach + copies(hand, WILD))
        rough = {}
        for style in STYLES:
            for wenqian in range(0 if style == "qing" and laid else most + 1):
                goal = Goal(sets, style, wenqian)
                short = max(1, lacking(hand, goal))
                live = usual_help(style, short)
                odds = chance(style, short, live, None, self._unseen[WILD], self._stock, SEATS - 1)
                rough[goal] = odds * self._gain(goal, held)
        enough = _WORTH_WEIGHING * max(rough.values())
        return [goal for goal, points in rough.items() if points >= enough]

    def _judge(
        self, hand: Hand, laid: tuple[Laid, ...], ways: list[_Way], discard: Kind | None
    ) -> Prospect:
        held = self._held(hand, laid)
        gains = sorted([(self._gain(way.goal, held), way) for way in ways], reverse=True)
        # Were there no need to choose, a cheaper goal would add the wins that dearer ones miss.
        all_at_once = covered = 0.0
        for gain, way in gains:
            all_at_once += gain * max(0, way.odds - covered)
            covered = max(covered, way.odds)
        alone = max(gain * way.odds for gain, way in gains)
        ahead = alone + _KEEPING_OPTIONS * (all_at_once - alone) + _GROWTH * sum(held.growth)
        if discard is not None and discard != WILD:
            ahead = ahead * (
                1 - self._danger(discard) - self._promise(hand, discard)
            ) - self._feeding(discard)
        _gain, aim = max(gains, key=lambda pair: (pair[1].live > 0, pair[0] * pair[1].odds))
        return Prospect(_OWN_HU * held.bottom + ahead, aim.goal, aim.lacking, aim.live)

    def _held(self, hand: Hand, laid: tuple[Laid, ...]) -> _Held:
        tariff, flips = self._tariff, self._tariff.flips
        sure = sum([holding.hu for holding in tariff.laid(laid) + tariff.concealed(hand)])
        growth = [
            multiplier(kind, flips) * (2 if kind in flips else 1) * self._unseen[kind]
            for kind in kinds_in(hand)
            if kind != WILD and copies(hand, kind) == 2
        ]
        bottom = _ROUNDING * (sure + -sure % 10) + (1 - _ROUNDING) * (sure + 4)
        return _Held(bottom, sorted(growth, reverse=True))

    def _gain(self, goal: Goal, held: _Held) -> float:
        """The points by which this win would beat losing."""
        hu: float = WIN_HU + STYLE_HU[goal.style] + _WQ * wenqian_hu(goal.wenqian) + _SMALL_EXTRAS
        if goal.style == "ta":
            hu += held.bottom
        elif goal.style == "piao":
            hu = 2 * (hu + held.bottom + 1.5 * sum(held.growth[:3]))
        trust = {"ta": 1, "qing": _QING, "piao": _PIAO}[goal.style]
        return max(1, _OWN_HU * (hu - held.bottom) + _RIVAL_WIN) * trust

    def _way(self, hand: Hand, goal: Goal, turns_to_draw: int) -> _Way:
        short, useful, unseen = lacking(hand, goal), helpers(hand, goal), self._unseen
        live = sum([unseen[kind] for kind in useful])
        pairs = [] if goal.style == "qing" else [k for k in useful if copies(hand, k) == 2]
        pengs = sum([unseen[kind] for kind in pairs])
        odds = chance(goal.style, short, live, pengs, unseen[WILD], self._stock, turns_to_draw)
        return _Way(odds, goal, short, live + unseen[WILD])

    def _promise(self, hand: Hand, discard: Kind) -> float:
        """What a spare card adds to the prospects, by the live cards that it could join."""
        steps = range(-2, 3) if discard < HONOURS else [0]
        near = [discard + step for step in steps if not step or 1 <= number(discard) + step <= 9]
        return _PROMISE * sum([self._unseen[kind] + _NEAR * copies(hand, kind) for kind in near])

    def _danger(self, discard: Kind) -> float:
        """The chance that a rival wins on this card. Middle cards fit the most runs."""
        fit = 0.25 if discard >= HONOURS else min(1.2, 0.45 + 0.25 * (5 - abs(number(discard) - 5)))
        refused_before = _DISCARDED if discard in self._discarded else 1
        return _DANGER * fit * refused_before * rival_win_chance(self._stock)

    def _feeding(self, discard: Kind) -> float:
        """The points that a rival's peng of this card is likely to cost."""
        if discard in self._discarded:
            return 0
        flips, unseen = self._tariff.flips, self._unseen[discard]
        pairs = unseen * (unseen - 1) / 2
        return _FEEDING * pairs * multiplier(discard, flips) * (2 if discard in flips else 1)


def win_points(hu: int) -> float:
    """A win in hand, on the scale of `Prospect.points`."""
    return _DECLINE * (_OWN_HU * hu + _RIVAL_WIN)

"""What a hand is likely to bring in, judged from one seat's view.

For each goal (a style, with some wenqian) the estimate is the chance of getting there before
anyone else wins, times the hu. The constants were tuned by play against `easy`.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from games.changpai.cards import (
    COPIES,
    NAMES,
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
    unpack,
)
from games.changpai.count import STYLE_HU, WIN_HU
from games.changpai.distance import Goal, helpers, lacking
from games.changpai.holdings import Laid
from games.changpai.reading import STYLES, Style, wenqian_hu
from games.changpai.view import View

_HIDDEN_IN_HANDS = 40  # roughly what the other two seats keep concealed
_SMALL_EXTRAS = 12  # hu that rounding, yazi and self-drawing add to an average win
_RIVAL_WIN = 60  # what the others' win would cost, in points
_RIVAL_PACE = 0.003  # each turn played adds this to the chance that a rival's turn ends the hand
_FALLBACK = 0.3  # weight of the second-best style
_KEPT_HU = 1.6  # points for each hu that counts win or lose
_LIKELY_HELP: dict[Style, float] = {
    "ta": 7.0,
    "qing": 6.0,
    "piao": 3.2,
}  # live cards per card lacked
_PENG_SHARE: dict[Style, float] = {"ta": 0.2, "qing": 0.0, "piao": 0.6}  # of those, in later steps
_LONGEST_DETOUR = 3  # goals that lack this many more cards than the nearest are still weighed
_FULL_STOCK = 56


class Prospect(NamedTuple):
    points: float
    goal: Goal
    lacking: int
    live: int  # unseen cards that bring the goal nearer


class Outlook:
    def __init__(self, view: View) -> None:
        self._tariff = view.cards.tariff
        self._stock = view.stock
        seen = Counter([*view.flips, *unpack(view.hand)])
        for seat in range(SEATS):
            seen.update(view.discards[seat])
            seen.update(kind for laid in view.laid[seat] for kind in laid.cards)
        self.unseen = [COPIES - seen[kind] for kind in range(len(NAMES))]
        self.unseen[WILD] = WILDS - seen[WILD] if view.rules.wilds == "on" else 0

    def goals(self, hand: Hand, laid: tuple[Laid, ...]) -> list[Goal]:
        """Those near enough to be worth weighing."""
        sets = SETS - len(laid)
        coins = sorted(copies(hand, kind) for kind in WENQIAN)
        most = min(
            sets,
            coins[1] + 1,
            *(copies(hand, k) + self.unseen[k] + copies(hand, WILD) for k in WENQIAN),
        )
        farthest = lacking(hand, Goal(sets)) + _LONGEST_DETOUR
        return [
            goal
            for style in STYLES
            for wenqian in range(most + 1)
            if not (style == "qing" and laid)
            and lacking(hand, goal := Goal(sets, style, wenqian)) <= farthest
        ]

    def judge(
        self, hand: Hand, laid: tuple[Laid, ...], goals: list[Goal], turns_to_draw: int
    ) -> Prospect:
        """The best goal of a hand between turns, with the points that the whole hand is worth."""
        on_table = sum(holding.hu for holding in self._tariff.laid(laid))
        sure = on_table + sum(holding.hu for holding in self._tariff.concealed(hand))
        pairs = [k for k in kinds_in(hand) if k != WILD and copies(hand, k) == 2]
        growth = sorted((self._growth(kind) for kind in pairs), reverse=True)
        best: dict[Style, Prospect] = {}
        for goal in goals:
            hu = self._hu(goal, sure, growth)
            short, live, chance = self._approach(hand, goal, turns_to_draw)
            points = chance * (2 * (hu - sure) + _RIVAL_WIN)
            if goal.style not in best or points > best[goal.style].points:
                best[goal.style] = Prospect(points, goal, short, live)
        first, *others = sorted(best.values(), key=lambda prospect: -prospect.points)
        fallback = _FALLBACK * others[0].points if others else 0
        kept = _KEPT_HU * (sure + _GROWTH * sum(growth))
        return first._replace(points=first.points + fallback + kept)

    def _growth(self, kind: Kind) -> float:
        """The hu that a pair may yet add as a three."""
        flips = self._tariff.flips
        return multiplier(kind, flips) * (2 if kind in flips else 1) * self.unseen[kind] * 1.5

    def _hu(self, goal: Goal, sure: int, growth: list[float]) -> float:
        hu: float = WIN_HU + STYLE_HU[goal.style] + wenqian_hu(goal.wenqian) + _SMALL_EXTRAS
        if goal.style == "piao":
            return 2 * (hu + sure + sum(growth[:3]))
        return hu + sure if goal.style == "ta" else hu

    def _approach(self, hand: Hand, goal: Goal, turns_to_draw: int) -> tuple[int, int, float]:
        short, useful = lacking(hand, goal), helpers(hand, goal)
        unseen = self.unseen
        live = sum([unseen[kind] for kind in useful])
        if short == 1:
            claimable = live
        elif goal.style == "qing":
            claimable = 0
        else:
            claimable = sum([unseen[kind] for kind in useful if copies(hand, kind) == 2])
        wilds = unseen[WILD]
        chance = _chance(goal.style, short, live, claimable, wilds, self._stock, turns_to_draw)
        return short, live + wilds, chance


_GROWTH = 0.3
_CLAIM = 1.0
_SHAPE = 0.5


@lru_cache(maxsize=1 << 13)
def _chance(
    style: Style, short: int, live: int, claimable: int, wilds: int, stock: int, turns_to_draw: int
) -> float:
    """Of getting `short` more cards in time, when `live` cards help now and fewer will later."""
    unseen = stock + _HIDDEN_IN_HANDS
    shape = (live / (_LIKELY_HELP[style] * short)) ** _SHAPE
    # Both are indexed by the number of cards still lacked.
    helping = [_LIKELY_HELP[style] * step * shape for step in range(short)] + [live]
    claiming = [
        cards * (1 if step == 1 else _PENG_SHARE[style]) for step, cards in enumerate(helping)
    ]
    claiming[short] = claimable
    by_draw = [min(1, (cards + wilds) / unseen) for cards in helping]
    by_claim = [_CLAIM * cards / unseen for cards in claiming]
    lacks = [0.0] * short + [1.0]
    won, going_on = 0.0, 1.0
    for turn in range(stock + 1):
        mine = turn % SEATS == turns_to_draw
        if not mine:
            going_on *= 1 - _RIVAL_PACE * (_FULL_STOCK - stock + turn)
        rates = by_draw if mine else by_claim
        for step in range(1, short + 1):
            moved = lacks[step] * rates[step]
            lacks[step] -= moved
            lacks[step - 1] += moved
        won += going_on * lacks[0]
        lacks[0] = 0
        if going_on < 0.01:
            break
    return won

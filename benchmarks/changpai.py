"""Changpai's win check and its slowest counts, in CPU time.

python -m benchmarks.changpai [CLIMBS]
"""

import sys
from collections import Counter
from collections.abc import Callable
from random import Random
from time import thread_time

from games.changpai import GAME, shapes
from games.changpai.cards import KINDS, NAMES, WILD, pack
from games.changpai.count import Cards, count_waits
from games.changpai.holdings import Tariff
from games.changpai.house_rules import HouseRules
from games.changpai.paper import read_paper

TARGET_MS = 50
HANDS = 50_000


def forget() -> None:
    """Empty the caches, so that nothing is timed which an earlier hand had worked out."""
    for cached in (shapes._suit_needs, shapes._honour_needs, count_waits):
        cached.cache_clear()


def checks_a_second(hands: list[int]) -> float:
    began = thread_time()
    for hand in hands:
        shapes.is_complete(hand)
    return len(hands) / (thread_time() - began)


def cold_ms(work: Callable[[], object]) -> float:
    """The least of three runs, which leaves out the garbage collector and the machine."""
    times = []
    for _run in range(3):
        forget()
        began = thread_time()
        work()
        times.append(thread_time() - began)
    return min(times) * 1000


def typed(kinds: list[int]) -> str:
    """The first of the cards wins, and the last two are the flips."""
    cards, flips = (" ".join(NAMES[k] for k in sorted(part)) for part in (kinds[:-2], kinds[-2:]))
    return f"{cards} flips {flips} self-drawn {NAMES[kinds[0]]}"


def score_ms(kinds: list[int]) -> float:
    return cold_ms(lambda: GAME.count_typed_hand(typed(kinds)))


def fits(kinds: list[int]) -> bool:
    return max(Counter(kinds[5:]).values()) <= 4 and shapes.is_complete(pack(kinds[:-2]))


def slowest_hand(dice: Random, steps: int = 80) -> tuple[float, list[int]]:
    """Climb from five wilds among crowded coins, keeping each change that slows the count."""
    kinds = [WILD] * 5 + read_paper("111222333444555666b 56b").concealed
    slowest = score_ms(kinds)
    for _step in range(steps):
        other = kinds.copy()
        while other == kinds or not fits(other):
            other = kinds.copy()
            other[dice.randrange(5, len(other))] = dice.choice(
                [*range(9, 18), dice.randrange(WILD)]
            )
        if (ms := score_ms(other)) > slowest:
            slowest, kinds = ms, other
    return slowest, kinds


def main(climbs: int = 3) -> int:
    dice, deck = Random(0), [KINDS[card] for card in GAME.deck({})]
    dealt = [pack(dice.sample(deck, 23)) for _hand in range(2 * HANDS)]
    forget()
    print("Win checks of 23 random cards, a second")
    print(f"  from empty caches  {checks_a_second(dealt[:HANDS]):>9,.0f}")
    print(f"  new hands after    {checks_a_second(dealt[HANDS:]):>9,.0f}")

    slowest, kinds = max(slowest_hand(dice) for _climb in range(climbs))
    print(f"Slowest count found, from text to sheet, caches empty: {slowest:.1f} ms")
    print(f"  {typed(kinds)}")
    ready = Cards(pack(kinds[:-3]), (), Tariff(tuple(kinds[-2:]), frozenset()))
    all_waits = cold_ms(lambda: count_waits(ready, HouseRules.of({})))
    print(f"  a card short, counting every wait: {all_waits:.1f} ms")
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

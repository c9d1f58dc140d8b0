"""Whether cards make sets and a pair: the fewest wilds that would do it, suit by suit."""

from functools import lru_cache

from games.changpai.cards import FULL_HAND, NAMES, ONE, Hand, Kind, holds, lowest, split

# What the lowest card of a suit can share a set with, and the wilds that the set then lacks.
_SETS = ((0x3, 0), (0x111, 0), (0x2, 1), (0x11, 1), (0x101, 1), (0x1, 2))


def is_complete(hand: Hand) -> bool:
    """For the concealed cards of a seat that has drawn."""
    return spare_wilds(hand) >= 0


def is_ready(hand: Hand) -> bool:
    """For the concealed cards of a seat between turns: whether one more card can complete them."""
    return spare_wilds(hand) >= -1


def waits(hand: Hand) -> list[Kind]:
    """The cards that would complete the hand, the wild among them."""
    if not is_ready(hand):
        return []
    return [kind for kind in range(len(NAMES)) if is_complete(hand + ONE[kind])]


def spare_wilds(hand: Hand, *, with_pair: bool = True) -> int:
    """The wilds left over once every natural card is in a set or the pair. Negative: lacking."""
    strings, coins, myriads, honours, wilds = split(hand)
    t_sets, t_pair = _suit_needs(strings)
    b_sets, b_pair = _suit_needs(coins)
    w_sets, w_pair = _suit_needs(myriads)
    h_sets, h_pair = _honour_needs(honours)
    spare = wilds - t_sets - b_sets - w_sets - h_sets
    return spare - min(t_pair, b_pair, w_pair, h_pair) if with_pair else spare


@lru_cache(maxsize=1 << 13)
def _suit_needs(suit: Hand) -> tuple[int, int]:
    """The wilds that make a suit all sets, and how many more if it also holds the pair."""
    if not suit:
        return 0, 2
    if not suit & 15:
        # Any two cards of a run can be filled out, so only their spacing matters.
        return _suit_needs(suit >> 4 * lowest(suit))
    as_sets = FULL_HAND
    with_pair = _suit_needs(suit - 1)[0] + 1
    if suit & 15 >= 2:
        with_pair = min(with_pair, _suit_needs(suit - 2)[0])
    for cards, lacking in _SETS:
        if holds(suit, cards):
            sets, pair = _suit_needs(suit - cards)
            as_sets = min(as_sets, lacking + sets)
            with_pair = min(with_pair, lacking + sets + pair)
    return as_sets, with_pair - as_sets


@lru_cache(maxsize=256)
def _honour_needs(honours: Hand) -> tuple[int, int]:
    counts = (honours & 15, honours >> 4 & 15, honours >> 8)
    return sum(-held % 3 for held in counts), min((2 - held) % 3 - -held % 3 for held in counts)

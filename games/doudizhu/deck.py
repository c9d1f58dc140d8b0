"""The 54 cards with their suits, which only a deal and its pictures need."""

from collections import Counter
from collections.abc import Iterable

from games import cards
from games.doudizhu.plays import pack, spell
from games.doudizhu.strings import _
from games.errors import ImpossibleDeal
from games.game import Deal
from games.presentation import Face
from games.text import excerpt, fold

SEATS, HAND_SIZE, STOCK_SIZE = 3, 17, 3
DECK = (*cards.DECK, "BJ", "RJ")

_JOKERS = {"BJ": Face("playing", "B", "☆"), "RJ": Face("playing", "R", "★")}
_ONE_OF = {card: pack(card[:-1].replace("10", "T")) for card in DECK}


def ranks_of(dealt: Iterable[str]) -> int:
    return sum(map(_ONE_OF.__getitem__, dealt))


def in_order(dealt: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(dealt, key=lambda card: (_ONE_OF[card], card)))


def still_held(dealt: Iterable[str], hand: int) -> tuple[str, ...]:
    """From low to high. A play names no suits, so it is taken to use the last of each rank."""
    held = []
    for card in in_order(dealt):
        if hand & 15 * _ONE_OF[card]:
            hand -= _ONE_OF[card]
            held.append(card)
    return tuple(held)


def faces(dealt: Iterable[str]) -> tuple[Face, ...]:
    return tuple(_JOKERS.get(card) or cards.faces([card])[0] for card in dealt)


def faces_of_ranks(cards: int) -> tuple[Face, ...]:
    """A play names no suits, and those of its cards would tell of the cards that stay."""
    return tuple(
        _JOKERS.get(f"{rank}J") or Face("playing", rank.replace("T", "10")) for rank in spell(cards)
    )


def read_deal(typed: Deal) -> Deal:
    if [*map(len, typed.hands), len(typed.stock)] != [HAND_SIZE] * SEATS + [STOCK_SIZE]:
        raise ImpossibleDeal(_("A deal is three `hands` of 17 cards, and a `stock` of 3."))
    hands = tuple(tuple(map(_read_card, hand)) for hand in typed.hands)
    stock = tuple(map(_read_card, typed.stock))
    card, count = Counter(sum(hands, stock)).most_common(1)[0]
    if count > 1:
        raise ImpossibleDeal(_("{card} is dealt twice, and the deck has one.", card=card))
    return Deal(hands, stock=stock)


def _read_card(typed: str) -> str:
    if (card := fold(typed).upper()) in _ONE_OF:
        return card
    read = cards.read_cards(typed)
    if not read or len(read) > 1:
        raise ImpossibleDeal(
            _(
                "`{typed}` is not a card. Write rank and suit, like `10H`, or `BJ` or `RJ`.",
                typed=excerpt(typed),
            )
        )
    return read[0]

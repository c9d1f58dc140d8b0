"""Twins of a hand: it with other hidden cards or secret moves, which must look the same to some."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.contract.hands import cut, moves_of
from games.contract.moments import Moment
from games.errors import Refusal
from games.game import AnyGame, Deal, Game

_TRIES, _OTHER_SECRETS = 12, 2


class Twin(NamedTuple):
    moment: Moment
    fooled: list[int | None]  # who must not be able to tell; None is the public


def with_other_cards(at: Moment, observers: list[int | None]) -> Iterator[Twin]:
    """For each observer one twin, where one can be found."""
    if type(at.game).lookalike is Game.lookalike:
        yield from _swapped(at, observers)
        return
    for observer in observers:
        record = at.game.lookalike(at.record, observer, at.dice)
        if record and (record.deal, list(record.moves)) != (at.record.deal, list(at.record.moves)):
            at.game.read_deal(record.deal, record.options)
            moves = [f"{seat} {at.game.read_move(move)}" for seat, move in moves_of(record)]
            yield Twin(Moment(record._replace(moves=tuple(moves))), [observer])


def with_other_secret(at: Moment, index: int) -> Iterator[Twin]:
    """The hand with its secret move at this index changed, while the `events` show neither."""
    game, record = at.game, at.record
    mover, made = moves_of(record)[index]
    others = [
        m for m in Moment(cut(record, index)).legal(mover) if m != made and is_secret(game, m)
    ]
    for other in at.some(others, _OTHER_SECRETS):
        moves = (*record.moves[:index], f"{mover} {other}", *record.moves[index + 1 :])
        try:
            twin = Moment(record._replace(moves=moves))
        except Refusal:
            continue  # a later move depended on it
        if _is_still_hidden(at, twin):
            told = {mover, *(s for s in at.seats if game.learns_of(at.state, s, mover))}
            told |= {s for s in at.seats if game.learns_of(twin.state, s, mover)}
            if any(word in _cards_in(record.deal) for word in made.split()):  # it may be passed on
                told |= _whose_cards_differ(at, twin)
            yield Twin(twin, [None, *(seat for seat in at.seats if seat not in told)])


def is_secret(game: AnyGame, move: str) -> bool:
    return move.partition(" ")[0] in game.secret_verbs


def _is_still_hidden(at: Moment, twin: Moment) -> bool:
    """What is in the `events`, or is shown at the end, is taken to be shown on purpose."""
    is_under_way = at.result is None and twin.result is None
    return is_under_way and list(twin.view(None).events) == list(at.view(None).events)


def _whose_cards_differ(at: Moment, twin: Moment) -> set[int]:
    cards = at.game.presenter.cards
    return {seat for seat in at.seats if cards(at.view(seat)) != cards(twin.view(seat))}


def _swapped(at: Moment, observers: list[int | None]) -> Iterator[Twin]:
    """For a game that has no `lookalike`."""
    if at.result is not None:
        return
    left = list(observers)
    for attempt in range(_TRIES):
        try:
            twin = _other_cards(at, attempt)
        except Refusal:
            continue  # a card that has been played was swapped away
        if not twin or not _is_still_hidden(at, twin.moment):
            continue
        if fooled := [observer for observer in left if observer in twin.fooled]:
            yield twin._replace(fooled=fooled)
            left = [observer for observer in left if observer not in fooled]
        if not left:
            return


def _other_cards(at: Moment, attempt: int) -> Twin | None:
    """Swaps cards between two hands, the stock and those not dealt: many at first, then one."""
    deal, dice, stock = at.record.deal, at.dice, len(at.seats)
    piles = [*map(list, deal.hands), list(deal.stock), _undealt(at)]
    first = dice.choice([place for place, pile in enumerate(piles[:-1]) if pile] or [0])
    others = [
        place for place, pile in enumerate(piles) if pile and (place != first or place == stock)
    ]
    if not piles[first] or not others:
        return None
    second = dice.choice(others)
    for _swap in range(max(1, len(piles[first]) >> attempt)):
        one, other = dice.randrange(len(piles[first])), dice.randrange(len(piles[second]))
        piles[first][one], piles[second][other] = piles[second][other], piles[first][one]
    swapped = Deal(tuple(map(tuple, piles[:stock])), deal.flips, tuple(piles[stock]))
    if swapped == deal:
        return None
    at.game.read_deal(swapped, at.record.options)
    twin = Moment(at.record._replace(deal=swapped))
    holders = {first, second}
    if stock in holders:  # a seat sees what it has drawn
        holders |= _whose_cards_differ(at, twin)
    return Twin(twin, [None, *(seat for seat in at.seats if seat not in holders)])


def _undealt(at: Moment) -> list[str]:
    """Cards of another deal that this one lacks. Unlike the rest of the deck, it suits dice too."""
    deck = at.game.deck(at.record.options)
    other = at.game.deal(at.dice.sample(deck, len(deck)), len(at.seats), at.record.options)
    return list((_cards_in(other) - _cards_in(at.record.deal)).elements())


def _cards_in(deal: Deal) -> Counter[str]:
    return Counter(card for pile in (*deal.hands, deal.flips, deal.stock) for card in pile)

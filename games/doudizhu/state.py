"""The rules of a hand: bidding, doubling, play and the stake."""

from functools import lru_cache
from typing import NamedTuple

from games.doudizhu.auction import BY_GRABBING, BY_POINTS, Phase, after
from games.doudizhu.deck import SEATS, ranks_of
from games.doudizhu.plays import PLAYS, Play, answering_moves, leading_moves
from games.doudizhu.rules import Rules
from games.game import Deal


class Event(NamedTuple):
    kind: str  # "landlord", "play", "pass", or a phase before the play with or without "no "
    seat: int
    play: Play | None = None
    number: int = 0  # the stake that a bid makes, or the cards that a play leaves
    stock: tuple[str, ...] = ()


class State:
    def __init__(self, deal: Deal, rules: Rules) -> None:
        self.deal, self.rules = deal, rules
        self.hands = [*map(ranks_of, deal.hands)]
        self.counts = [*map(len, deal.hands)]
        self.events: list[Event] = []
        self.auction = BY_GRABBING if rules.grabbing else BY_POINTS
        self.phase: Phase = self.auction.phase
        self.waiting: tuple[int, ...] = (0,)
        self.legal = list(self.auction.legal)
        self.landlord: int | None = None
        self.doubled: tuple[int, ...] = ()  # the seats that did
        self.bombs = 0
        self.owner = 0  # of the highest bid, and then of the last play
        self.to_beat: Play | None = None

    def make(self, move: str) -> None:
        """One of `legal`."""
        [seat] = self.waiting
        if self.phase != "play":
            return self._bid(seat, move) if self.landlord is None else self._double(seat, move)
        if move == "pass":
            self.events.append(_PASSES[seat])
        else:
            self.to_beat = play = PLAYS[move]
            self.owner = seat
            self.hands[seat] -= play.cards
            self.counts[seat] = left = self.counts[seat] - play.size
            self.bombs += play.is_bomb
            self.events.append(_played(seat, move, left))
            if not left:
                return self._end()
        self.waiting = (seat,) = _NEXT[seat]
        if seat == self.owner or self.to_beat is None:
            self.to_beat, self.legal = None, leading_moves(self.hands[seat])
        else:
            self.legal = answering_moves(self.hands[seat], self.to_beat)
            self.legal.append("pass")
        return None

    @property
    def is_spring(self) -> bool:
        """Whether the hand is over, and its losers have hardly played."""
        if self.waiting or self.landlord is None:
            return False
        if self.owner == self.landlord:
            return sum(self.counts) == 2 * len(self.deal.hands[0])
        first = next(event for event in self.events if event.play)
        return first.number == self.counts[self.landlord]

    @property
    def stake(self) -> int:
        """Before any doubling by a seat, and before the limit."""
        return self.auction.bid << self.bombs + self.is_spring

    @property
    def stakes(self) -> tuple[int, ...]:
        """What each seat wins or loses."""
        if self.landlord is None:
            return (0,) * SEATS
        stakes = [self.stake << (self.landlord in self.doubled)] * SEATS
        for seat in self.doubled:
            stakes[seat] *= 2
        if limit := self.rules.limit:
            stakes = [min(stake, limit) for stake in stakes]
        stakes[self.landlord] = sum(stakes) - stakes[self.landlord]
        return tuple(stakes)

    @property
    def result(self) -> tuple[int, ...] | None:
        if self.waiting:
            return None
        sign = -1 if self.owner == self.landlord else 1
        result = [sign * stake for stake in self.stakes]
        if self.landlord is not None:
            result[self.landlord] *= -1
        return tuple(result)

    def _bid(self, seat: int, move: str) -> None:
        self.auction = auction = after(self.auction, move)
        self._announce(seat, move, auction.bid)
        self.phase, self.owner = auction.phase, auction.leader
        if auction.legal:
            self.waiting, self.legal = (auction.seat,), list(auction.legal)
        elif auction.bid:
            self._take_stock(auction.leader)
        else:
            self._end()

    def _take_stock(self, landlord: int) -> None:
        self.landlord, stock = landlord, self.deal.stock
        self.hands[landlord] += ranks_of(stock)
        self.counts[landlord] += len(stock)
        self.events.append(Event("landlord", landlord, None, self.auction.bid, stock))
        self.waiting = (landlord,)
        if self.rules.doubling:
            self.phase, self.legal = "double", ["double", "pass"]
        else:
            self._open_play()

    def _double(self, seat: int, move: str) -> None:
        self._announce(seat, move)
        if move != "pass":
            self.doubled += (seat,)
        self.waiting = _NEXT[seat]
        if self.landlord in self.waiting:
            self._open_play()

    def _announce(self, seat: int, move: str, stake: int = 0) -> None:
        kind = f"no {self.phase}" if move == "pass" else self.phase
        self.events.append(Event(kind, seat, None, stake))

    def _open_play(self) -> None:
        self.phase, self.legal = "play", leading_moves(self.hands[self.owner])

    def _end(self) -> None:
        self.waiting, self.legal = (), []


_NEXT = [((seat + 1) % SEATS,) for seat in range(SEATS)]
_PASSES = [Event("pass", seat) for seat in range(SEATS)]


@lru_cache(maxsize=4096)
def _played(seat: int, move: str, left: int) -> Event:
    return Event("play", seat, PLAYS[move], left)

"""One hand: bids in turn, until somebody challenges or chops."""

from collections.abc import Sequence
from functools import lru_cache
from sys import intern

from games.dice.bids import (
    ACCEPT,
    CHOP,
    COUNTER,
    FEI,
    ONE_MORE,
    STAKES,
    ZHAI,
    Bid,
    bids_from,
    least_number,
    lowest_bids,
    meant,
    printed,
    word_for,
)
from games.dice.house import House
from games.dice.strings import _
from games.dice.view import Called, DiceView, Raised, Showdown
from games.dice.wording import NO_CHOP, NO_ZHAI, said, too_low
from games.errors import IllegalMove, OutOfTurn

_ANSWERS = (ACCEPT, COUNTER)


class Hand:
    def __init__(self, hands: Sequence[Sequence[str]], house: House) -> None:
        self.hands = tuple([tuple(sorted(map(int, hand))) for hand in hands])
        self.counts, self.house = tuple(map(len, hands)), house
        self.events: list[Raised | Called] = []
        self.bids: list[Bid] = []
        self.bid: Bid | None = None  # the latest
        self.waiting: tuple[int, ...] = (0,)
        self.doubt: Called | None = None
        self.showdown: Showdown | None = None

    @property
    def bidder(self) -> int:
        return (len(self.bids) - 1) % len(self.hands)

    def legal(self, seat: int) -> Sequence[str]:
        if seat not in self.waiting:
            return ()
        if self.doubt:
            return _ANSWERS
        house = self.house
        return _moves(self.bid, len(self.hands), sum(self.counts), house.zhai, house.doubts)

    def may_jump_in(self, seat: int) -> bool:
        is_open = self.house.jump_in and self.bid is not None and not self.doubt
        return is_open and seat not in (*self.waiting, self.bidder)

    def spell_out(self, move: str) -> str:
        """The printed form of a bid that repeats its kind, or only adds one."""
        if move == ONE_MORE and self.bid:
            return printed(self.bid._replace(number=self.bid.number + 1), self.bid)
        if self.house.zhai and move.startswith("bid") and not move.endswith(f" 1 {FEI}"):
            return printed(meant(move, self.bid), self.bid)
        return move

    def make(self, seat: int, move: str) -> None:
        if self.showdown:
            raise OutOfTurn(_("The hand is over."))
        if not self.house.zhai and move.endswith((ZHAI, FEI)):
            raise IllegalMove(NO_ZHAI)
        if not self.house.chop and move in (CHOP, *_ANSWERS):
            raise IllegalMove(NO_CHOP)
        if self.doubt or move in _ANSWERS:
            self._answer(seat, move)
        elif move in self.house.doubts:
            self._doubt(seat, move)
        else:
            self._raise(seat, move)

    def view(self, seat: int | None) -> DiceView:
        return DiceView(
            seat=seat,
            waiting=self.waiting,
            events=tuple(self.events),
            house=self.house,
            dice=() if seat is None else self.hands[seat],
            counts=self.counts,
            bids=tuple(self.bids),
            doubt=self.doubt,
            showdown=self.showdown,
        )

    def _raise(self, seat: int, move: str) -> None:
        if seat not in self.waiting:
            raise OutOfTurn(_("It is not your turn to bid."))
        last, seats, has_zhai = self.bid, len(self.hands), self.house.zhai
        bid = self._read(move)
        if bid.number > sum(self.counts):
            raise IllegalMove(_("There are only {n} dice on the table.", n=sum(self.counts)))
        if bid.number < (least := least_number(bid.face, bid.is_wild, last, seats, has_zhai)):
            raise IllegalMove(too_low(bid, last, least, has_zhai))
        ends_wilds = bid.face == 1 and (last is None or last.is_wild)
        self.events.append(Raised(seat, bid, word_for(bid, last), ends_wilds))
        self.bids.append(bid)
        self.bid, self.waiting = bid, ((seat + 1) % seats,)

    def _read(self, move: str) -> Bid:
        if move in (ZHAI, FEI):
            raise IllegalMove(_("Say it with a bid, like `3 4 zhai` or `6 2 fei`."))
        if move == ONE_MORE:
            if self.bid is None:
                raise IllegalMove(_("There is no bid to add to yet."))
            move = self.spell_out(move)
        bid = meant(move, self.bid)
        if bid.is_wild and bid.face == 1:
            raise IllegalMove(_("A bid of ones is always zhai. Fei needs another face."))
        return bid

    def _doubt(self, seat: int, move: str) -> None:
        is_on_turn = seat in self.waiting
        if self.bid is None:
            refusal = IllegalMove if is_on_turn else OutOfTurn
            raise refusal(_("There is no bid to challenge yet."))
        if seat == self.bidder:
            raise OutOfTurn(_("You cannot challenge your own bid."))
        if not is_on_turn and not self.house.jump_in:
            raise OutOfTurn(_("At this table only the player on turn may challenge."))
        self.doubt = Called(seat, move, not is_on_turn)
        self.events.append(self.doubt)
        if move == CHOP:
            self.waiting = (self.bidder,)
        else:
            self._lift_cups(STAKES[move] * (1 if is_on_turn else 2))

    def _answer(self, seat: int, move: str) -> None:
        refusal = IllegalMove if seat in self.waiting else OutOfTurn
        if not self.doubt:
            raise refusal(_("Nobody has chopped, so there is nothing to accept or counter."))
        assert self.bid
        if seat not in self.waiting or move not in _ANSWERS:
            raise refusal(
                _(
                    "The bid of {bid} has been chopped. Its bidder says `accept` or `counter`.",
                    bid=said(self.bid, self.house.zhai),
                )
            )
        self.events.append(Called(seat, move))
        self._lift_cups(STAKES[move])

    def _lift_cups(self, forfeit: int) -> None:
        assert self.bid and self.doubt
        found = sum(map(self.bid.held, self.hands))
        is_true, doubter = found >= self.bid.number, self.doubt.seat
        loser, winner = (doubter, self.bidder) if is_true else (self.bidder, doubter)
        self.showdown = Showdown(self.hands, found, is_true, loser, winner, forfeit)
        self.waiting = ()


@lru_cache(maxsize=4096)
def _moves(
    last: Bid | None, seats: int, dice: int, has_zhai: bool, doubts: tuple[str, ...]
) -> tuple[str, ...]:
    """The bids from low to high, and then the moves that end the bidding."""
    bids = bids_from(lowest_bids(last, seats, has_zhai), dice)
    moves = (intern(printed(bid, last)) for bid in bids)
    return (*moves, *(doubts if last else ()))

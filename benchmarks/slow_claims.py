"""How many Changpai claims lapse at a slow table, and how long a hand takes.

python -m benchmarks.slow_claims [HANDS] [TURN IN HOURS]

Three people play on the table rules alone, with no host. They choose their moves as `strong`
does, but take every win, and act only when they look in, which is three times a day.
"""

import heapq
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random
from unittest.mock import patch

from bot.clock import Moment
from bot.config.policy import Policy
from bot.tables import forecasts, moves, seating, turns, waking
from bot.tables.context import Context
from bot.tables.model import Seat, Table, Venue
from bot.tables.profiles import Chat, Preferences
from bot.tables.setup import Setup
from games.changpai import GAME
from games.changpai.cards import KINDS, SEATS
from games.changpai.moves import PASS, WIN
from games.changpai.view import Event
from games.options import read_options

HOUR, DAY = 3600, 86400
MIDNIGHT = 20_000 * DAY
PEOPLE, GROUP = (1, 2, 3), 4
QUIET = [23 * 60, 7 * 60]
LOOKS = ((7, 9), (12, 14), (18, 23))  # once between each pair of hours


def looks_of(person: int, dice: Random) -> Iterator[tuple[float, int]]:
    for day in count():
        for hours in LOOKS:
            yield day * DAY + dice.uniform(*hours) * HOUR, person


class Group:
    """One hand. Its seed fixes the cards, the time of the deal and when people look in."""

    def __init__(self, seed: int, turn: int, choosers: int) -> None:
        self.choosers = PEOPLE[:choosers]
        self.tally: Counter[str] = Counter()
        self.policy, self.dice = Policy(dice=Random(seed)), Random(seed)
        self.looks = heapq.merge(*(looks_of(p, Random(f"{seed} {p}")) for p in PEOPLE))
        self.chats = {
            n: Chat(n, "chat", str(n), n != GROUP, str(n), True, Preferences(quiet=QUIET))
            for n in (*PEOPLE, GROUP)
        }
        for _ in range(self.dice.randint(1, len(PEOPLE) * len(LOOKS))):
            self.now, dealer = next(self.looks)
        setup = Setup(GAME, read_options(GAME.options, {}), turn, 1, True, True)
        self.table = seating.new_table(1, self.ctx, setup, dealer, GROUP)
        for person in PEOPLE:
            seating.sit(self.table, self.ctx, person, Venue(GROUP))
        seating.start_hand(self.table, self.ctx, self.table.seat(dealer), None)
        self.look_in(dealer)

    @property
    def ctx(self) -> Context:
        moment = Moment(self.now, MIDNIGHT + self.now)
        return Context(moment, self.policy, self.chats.__getitem__, lambda _, turn: turn.asked_at)

    def play(self) -> float:
        """Returns how many days the hand took."""
        began, hand = self.now, self.table.current
        record = self.table.record
        for at, person in self.looks:
            while self.table.hand and (due := self.table.wake_at() or at) < at:
                self.wake(due)
            if self.table.hand:
                self.now = at
                self.look_in(person)
            if not self.table.hand:
                break
        state = GAME.start(record.deal, record.options)
        for seat, move in (line.split(" ", 1) for line in hand.moves):
            self.tally["claims"] += GAME.is_waiting_in_secret(state)
            self.tally["wins lost"] += WIN in GAME.legal(state, int(seat)) and move != WIN
            GAME.apply(state, int(seat), move)
        return (self.now - began) / DAY

    def wake(self, at: float) -> None:
        self.now, hand = at, self.table.current
        claims = [turn for turn in hand.turns if turn.secret]
        waking.wake(self.table, self.ctx)
        self.tally["lapsed"] += sum(turn not in hand.turns for turn in claims)

    def look_in(self, person: int) -> None:
        table, seat = self.table, self.table.seat(person)
        seating.come_back(table, self.ctx, seat)
        while legal := table.legal(person):
            move = WIN if WIN in legal else GAME.hint(table.view(person), legal, self.dice).move
            moves.make(table, self.ctx, seat, moves.Pressed(seat.serial, table.move_code(move)))
            self.tally["taps"] += 1
        if person in self.choosers:
            self.choose_ahead(seat)

    def choose_ahead(self, seat: Seat) -> None:
        """A tap for each new pair that they would claim, and one for all the others."""
        table = self.table
        new = [f.id for f in forecasts.open_to(table, seat) if f.id not in seat.forecasts]
        presses = [(table.move_code(name), True) for name in new if self.would_claim(seat, name)]
        if len(presses) < len(new):
            presses.append((forecasts.THE_REST, False))
        for code, is_yes in presses:
            forecasts.answer(table, self.ctx, seat, table.dealt, code, is_yes)
        self.tally["taps"] += len(presses)

    def would_claim(self, seat: Seat, forecast: str) -> bool:
        claim, card = forecast.split()
        view = self.table.view(seat.player)
        offer = Event((view.seat + 1) % SEATS, "discard", KINDS[card])
        view = view._replace(events=(*view.events, offer))
        return GAME.hint(view, (claim, PASS), self.dice).move == claim


def measure(hands: int, turn: int, choosers: int) -> tuple[Counter[str], list[float]]:
    tally: Counter[str] = Counter()
    days = []
    for seed in range(hands):
        group = Group(seed, turn, choosers)
        days.append(group.play())
        tally += group.tally
    return tally, days


def old_length(table: Table, secret: bool) -> float:
    return min(table.turn // 12, 2 * HOUR) if secret else table.turn


def main(hands: int = 300, hours: int = 24) -> int:
    """Fails if a target is missed. Hands are compared with those of the same seed."""
    with patch.object(turns, "length_of", old_length):
        rows = {"the window of 0.1.0": measure(hands, hours * HOUR, 0)}
    _tally, before = rows["the window of 0.1.0"]
    rows["nobody chooses ahead"] = measure(hands, hours * HOUR, 0)
    rows["all choose ahead"] = measure(hands, hours * HOUR, len(PEOPLE))
    for name, (tally, days) in rows.items():
        gained = [new - old for new, old in zip(days, before, strict=True)]
        margin = 1.96 * statistics.stdev(gained) / hands**0.5
        print(
            f"{name}: {tally['lapsed']} of {tally['claims']} claims lapsed "
            f"({tally['lapsed'] / tally['claims']:.1%}), {tally['wins lost']} wins lost, "
            f"{statistics.mean(days):.2f} days a hand ({statistics.mean(gained):+.2f} ± "
            f"{margin:.2f}), {tally['taps'] / hands / len(PEOPLE):.1f} taps a player"
        )
    tally, days = rows["all choose ahead"]
    return int(
        tally["lapsed"] >= tally["claims"] / 10 or tally["wins lost"] or sum(days) > sum(before)
    )


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

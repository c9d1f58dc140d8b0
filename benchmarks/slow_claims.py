"""How long a hand of Changpai takes at a slow table, and how many taps it costs.

python -m benchmarks.slow_claims [HANDS] [TURN IN HOURS]

Three people play on the table rules alone, with no host. They choose their moves as `strong`
does, and act only when they look in, which is three times a day.
"""

import heapq
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from bot.tables import forecasts, moves, plans, seating
from bot.tables.seat import Seat
from games.changpai import GAME
from games.changpai.cards import KINDS, SEATS
from games.changpai.moves import PASS, WIN
from games.changpai.view import Event
from tests.support.table import ADA, JON, MEI, Bench

HOUR, DAY = 3600, 86400
PEOPLE = (MEI, JON, ADA)
QUIET = [23 * 60, 7 * 60]
LOOKS = ((7, 9), (12, 14), (18, 23))  # once between each pair of hours


def looks_of(person: int, dice: Random, midnight: float) -> Iterator[tuple[float, int]]:
    for day in count():
        for hours in LOOKS:
            yield midnight + day * DAY + dice.uniform(*hours) * HOUR, person


class Group:
    """One hand. Its seed fixes the cards, the time of the deal and when people look in."""

    def __init__(self, seed: int, turn: int, do_flip: bool) -> None:
        self.bench = bench = Bench("changpai", turn, hands=1)
        self.table, self.dice, self.do_flip = bench.table, Random(seed), do_flip
        self.tally: Counter[str] = Counter()
        bench.policy.dice.seed(seed)
        self.table.secret, midnight = f"{seed:064}", -bench.ctx.wall % DAY
        self.looks = heapq.merge(*(looks_of(p, Random(f"{seed} {p}"), midnight) for p in PEOPLE))
        for person in PEOPLE:
            bench.chats[person].preferences.quiet = QUIET
        for _ in range(self.dice.randint(1, len(PEOPLE) * len(LOOKS))):
            bench.now, opener = next(self.looks)
        bench.deal()
        self.began, self.record = bench.now, self.table.record
        self.look_in(opener)

    def play(self) -> float:
        """Returns how many days the hand took."""
        bench, table = self.bench, self.table
        while table.hand:
            at, person = next(self.looks)
            while table.hand and (table.wake_at() or at) < at:
                bench.wake()
            if table.hand:
                bench.now = at
                self.look_in(person)
        state = GAME.start(self.record.deal, self.record.options)
        for seat, move in (line.split(" ", 1) for line in self.record.moves):
            self.tally["claims"] += GAME.is_waiting_in_secret(state)
            self.tally["wins lost"] += WIN in GAME.legal(state, int(seat)) and move != WIN
            GAME.apply(state, int(seat), move)
        return (bench.now - self.began) / DAY

    def look_in(self, person: int) -> None:
        bench, table, seat = self.bench, self.table, self.table.seat(person)
        seating.come_back(table, bench.ctx, seat)
        while legal := table.legal(person):
            move = GAME.hint(table.view(person), legal, self.dice).move
            pressed = moves.Pressed(seat.serial, table.move_code(move))
            bench.deliver(moves.make(table, bench.ctx, seat, pressed))
            self.tally["taps"] += 1
            self.tally["waited for"] += sum(turn.secret for turn in table.turns)
            if self.do_flip and not table.turn_of(person):
                self.flip(seat)

    def flip(self, seat: Seat) -> None:
        """A tap for each standing answer with which they disagree."""
        table = self.table
        for forecast, is_yes in plans.for_the_hand(table, seat):
            if self.would_claim(seat, forecast.id) != is_yes:
                code = table.move_code(forecast.id)
                forecasts.answer(table, self.bench.ctx, seat, table.dealt, code, not is_yes)
                self.tally["taps"] += 1

    def would_claim(self, seat: Seat, forecast: str) -> bool:
        claim, card = forecast.split()
        view = self.table.view(seat.player)
        offer = Event((view.seat + 1) % SEATS, "discard", KINDS[card])
        view = view._replace(events=(*view.events, offer))
        return GAME.hint(view, (claim, PASS), self.dice).move == claim


def measure(hands: int, turn: int, do_flip: bool) -> tuple[Counter[str], list[float]]:
    tally: Counter[str] = Counter()
    days = []
    for seed in range(hands):
        group = Group(seed, turn, do_flip)
        days.append(group.play())
        tally += group.tally
    return tally, days


def main(hands: int = 150, hours: int = 24) -> int:
    """Fails if the table ever waits for a claim, or a win is lost."""
    faults = 0
    for name, do_flip in (("all keep the defaults", False), ("all flip what they dislike", True)):
        tally, days = measure(hands, hours * HOUR, do_flip)
        faults += tally["waited for"] + tally["wins lost"]
        margin = 1.96 * statistics.stdev(days) / hands**0.5
        print(
            f"{name}: {tally['waited for']} of {tally['claims']} claims waited for, "
            f"{tally['wins lost']} wins lost, {statistics.mean(days):.2f} ± {margin:.2f} days a "
            f"hand, {tally['taps'] / hands / len(PEOPLE):.1f} taps a player"
        )
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

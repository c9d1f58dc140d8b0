"""Plays hands between computer players, without a chat, and adds up what happened."""

import math
import multiprocessing
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from time import monotonic, thread_time
from typing import Any, NamedTuple

from games.errors import Refusal
from games.game import AnyGame, Deal
from games.options import Options
from games.records import Record
from games.registry import load_game
from games.strings import _
from games.text import excerpt

RANDOM = "random"

# Each batch has its own seed, so the results do not depend on which process plays it.
_BATCH = 10
_TICKS_PER_MS = 100
_Z = 1.96


class Match(NamedTuple):
    game_id: str
    options: Options
    players: tuple[str, ...]
    hands: int
    seed: int
    keep_records: bool = False


@dataclass
class Results:
    """The results of one player, or of one seat, over the hands that it took part in."""

    hands: int = 0
    wins: int = 0
    total: int = 0
    squares: int = 0

    def count(self, result: int, won: bool) -> None:
        self.hands += 1
        self.wins += won
        self.total += result
        self.squares += result * result

    def add(self, other: "Results") -> None:
        self.hands += other.hands
        self.wins += other.wins
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float:
        return self.total / max(self.hands, 1)

    @property
    def ci95(self) -> float:
        """Half the width of the mean's 95% interval, by the normal approximation."""
        if self.hands < 2:
            return 0.0
        spread = self.hands * self.squares - self.total**2
        return _Z * math.sqrt(spread / (self.hands - 1)) / self.hands

    @property
    def win_rate(self) -> float:
        return self.wins / max(self.hands, 1)

    @property
    def win_ci95(self) -> float:
        """By Agresti and Coull's method, which does not claim certainty from a clean sweep."""
        hands = self.hands + _Z**2
        rate = (self.wins + _Z**2 / 2) / hands
        return _Z * math.sqrt(rate * (1 - rate) / hands)


@dataclass
class Tally:
    """The sums over some or all of a match's hands."""

    players: list[Results]
    seats: list[Results]
    thinking: list[Counter[int]]  # per player: how many moves took each number of ticks
    kinds: Counter[str] = field(default_factory=Counter)
    hands: int = 0
    decisions: int = 0
    real_decisions: int = 0  # among two or more legal moves
    began: float = math.inf
    ended: float = -math.inf

    @classmethod
    def empty(cls, match: Match) -> "Tally":
        seats = load_game(match.game_id).players_among(len(match.players))
        return cls(
            [Results() for _name in match.players],
            [Results() for _seat in range(seats)],
            [Counter() for _name in match.players],
        )

    def add(self, other: "Tally") -> None:
        for mine, theirs in zip(
            self.players + self.seats, other.players + other.seats, strict=True
        ):
            mine.add(theirs)
        for times, more in zip(self.thinking, other.thinking, strict=True):
            times.update(more)
        self.kinds.update(other.kinds)
        self.hands += other.hands
        self.decisions += other.decisions
        self.real_decisions += other.real_decisions
        self.began = min(self.began, other.began)
        self.ended = max(self.ended, other.ended)

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    def p99_ms(self, player: int) -> float | None:
        """The CPU time within which 99% of the player's moves were chosen. `random` has none."""
        times = self.thinking[player]
        remaining = math.ceil(times.total() * 0.99)
        for ticks in sorted(times):
            remaining -= times[ticks]
            if remaining <= 0:
                return ticks / _TICKS_PER_MS
        return None


class Batch(NamedTuple):
    tally: Tally
    records: list[dict[str, Any]]


def check_players(game: AnyGame, players: Sequence[str]) -> None:
    levels = (RANDOM, *game.players)
    for name in players:
        if name not in levels:
            raise Refusal(
                _(
                    "There is no player called `{name}`. The players are: {levels}.",
                    name=excerpt(name),
                    levels=", ".join(levels),
                )
            )
    if len(players) not in game.seats:
        raise Refusal(
            _(
                "This game takes {least} to {most} players, not {count}.",
                least=game.seats[0],
                most=game.seats[-1],
                count=len(players),
            )
        )


def play_batches(match: Match, jobs: int = 1) -> Iterator[Batch]:
    """The match's hands in order, a few at a time, and the same for any number of `jobs`."""
    starts = range(0, match.hands, _BATCH)
    play = partial(_play_batch, match)
    jobs = min(jobs, len(starts))
    if jobs <= 1:
        yield from map(play, starts)
        return
    # Ctrl-C is the parent's to handle. Spawning is safe beside a progress bar's thread.
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap(play, starts, chunksize=min(100, 1 + len(starts) // (jobs * 50)))


def play_match(match: Match, jobs: int = 1) -> Tally:
    tally = Tally.empty(match)
    for batch in play_batches(match, jobs):
        tally.add(batch.tally)
    return tally


def _play_batch(match: Match, first: int) -> Batch:
    game = load_game(match.game_id)
    batch = Batch(Tally.empty(match), [])
    tally = batch.tally
    tally.began = monotonic()
    # The deals have their own generator, so one seed gives every line-up the same cards.
    shuffler = Random(f"deals {match.seed} {first}")
    dice = Random(f"players {match.seed} {first}")
    # Sorting by random keys is a fair shuffle, and far quicker than `shuffle`. The key is the
    # stream's next number whatever the card, with no Python call in between.
    random_key = partial(next, iter(shuffler.random, None))
    deck = game.deck(match.options)
    seats = range(len(tally.seats))
    for hand in range(first, min(first + _BATCH, match.hands)):
        seated = [(hand + seat) % len(match.players) for seat in seats]
        deal = game.deal(sorted(deck, key=random_key), len(seats), match.options)
        state, moves = _play_hand(game, match, deal, seated, dice, tally)
        result = game.result(state)
        assert result is not None
        outcome = game.outcome(state)
        for seat, player in enumerate(seated):
            won = seat in outcome.winners
            tally.players[player].count(result[seat], won)
            tally.seats[seat].count(result[seat], won)
        for kind in outcome.kinds:
            tally.kinds[kind] += 1
        tally.hands += 1
        tally.decisions += len(moves)
        if match.keep_records:
            lines = [f"{seat} {move}" for seat, move in moves]
            record = Record(game, match.options, deal, lines).to_json(result)
            batch.records.append(record | {"players": [match.players[p] for p in seated]})
    tally.ended = monotonic()
    return batch


def _play_hand(
    game: AnyGame, match: Match, deal: Deal, seated: Sequence[int], dice: Random, tally: Tally
) -> tuple[Any, list[tuple[int, str]]]:
    state = game.start(deal, match.options)
    thinkers = [game.players.get(match.players[player]) for player in seated]
    moves = []
    while waiting := game.waiting_on(state):
        seat = waiting[0]
        legal = game.legal(state, seat)
        tally.real_decisions += len(legal) > 1
        think = thinkers[seat]
        if think is None:
            move = legal[int(dice.random() * len(legal))]
        else:
            began = thread_time()
            move = think(game.view(state, seat), legal, dice)
            ticks = math.ceil((thread_time() - began) * 1000 * _TICKS_PER_MS)
            tally.thinking[seated[seat]][ticks] += 1
        game.apply(state, seat, move)
        moves.append((seat, move))
    return state, moves

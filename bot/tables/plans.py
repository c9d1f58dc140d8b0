"""Standing answers: the moves that a person has decided before they are asked.

A game's plans hold for the whole table, and its forecasts for one hand of a slow one. A turn with
one possible move needs no answer at all. An instant move could show a hand, so most of these wait
about as long as the same person lately took over such a move.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.tables.context import Context
from bot.tables.hand import Turn
from bot.tables.model import Table
from bot.tables.seat import Seat
from games.game import Forecast, Plan

_TIMES_KEPT = 8
_LIVE_GUESS, _SLOW_GUESS = (2, 7), (60, 900)  # seconds, for somebody who is yet to make one
_SPREAD = (0.75, 1.25)
_MOST_OF_A_TURN = 0.6  # which is before its warning


class Decided(NamedTuple):
    move: str
    must_wait: bool


def for_the_table(table: Table, seat: Seat) -> list[tuple[Plan, bool]]:
    """Each of the game's plans, and whether it is on."""
    return [
        (plan, is_fixed(table, seat, plan) or seat.plans.get(plan.id, plan.default))
        for plan in table.game.plans
    ]


def is_fixed(table: Table, seat: Seat, plan: Plan) -> bool:
    return plan.is_fixed_when_slow and table.slow and _is_watched(table, seat)


def for_the_hand(table: Table, seat: Seat) -> list[tuple[Forecast, bool | None]]:
    """Each forecast that the seat has just now, and its answer. None: the player will be asked."""
    if not (table.slow and seat.attends and table.is_playing(seat.player)):
        return []
    given, is_watched = table.current.part(seat.player).forecasts, _is_watched(table, seat)
    says_no = any(plan.says_no and is_on for plan, is_on in for_the_table(table, seat))
    return [
        (forecast, given.get(forecast.id, False if says_no else forecast.default))
        for forecast in table.game.forecasts(table.view(seat.player))
        if is_watched or forecast.id in given  # alone, a player keeps nobody waiting
    ]


def decide(table: Table, seat: Seat) -> Decided | None:
    """The move that a person who owes one need not be asked for."""
    game, index = table.game, table.current.players.index(seat.player)
    view, legal = game.view(table.state, index), game.legal(table.state, index)
    for move, is_discreet in _answers(table, seat, view, legal):
        if move:
            return Decided(move, is_discreet and _is_watched(table, seat))
    return None


def put_off(table: Table, ctx: Context, turn: Turn) -> None:
    """If a standing answer will decide this turn, set its time, and ring nobody before then."""
    seat, dice, clock = table.seat(turn.player), ctx.policy.dice, turn.clock
    clock.alarms.pop("plan", None)
    if (decided := decide(table, seat)) is None:
        return
    if times := seat.thinking.get(_kind_of(decided.move)):
        pause = dice.choice(times) * dice.uniform(*_SPREAD)
    else:
        pause = dice.uniform(*(_SLOW_GUESS if table.slow else _LIVE_GUESS))
    # Nobody moves in their quiet hours.
    awake = (table.slow and clock.alarms.get("ring")) or clock.used_by(ctx.now)
    longest = (clock.limit - awake) * _MOST_OF_A_TURN * dice.uniform(_SPREAD[0], 1)
    clock.alarms["plan"] = clock.alarms["ring"] = awake + min(pause, longest)


def note_time(table: Table, ctx: Context, turn: Turn, move: str) -> None:
    """Keep how long a person took over a move."""
    times = table.seat(turn.player).thinking.setdefault(_kind_of(move), [])
    times[:] = [*times, round(turn.clock.used_by(ctx.now), 1)][-_TIMES_KEPT:]


def _answers(
    table: Table, seat: Seat, view: Any, legal: Sequence[str]
) -> Iterator[tuple[str | None, bool]]:
    """What each would do, and whether it must wait, from the one that overrules the others."""
    game = table.game
    yield game.forced_move(view, legal), False
    is_open = not game.is_waiting_in_secret(table.state)  # or else it is a wait that would tell
    for forecast, is_yes in for_the_hand(table, seat):
        if is_yes is not None:
            yield forecast.choose(view, legal, is_yes), is_open
    is_declined = False
    for plan, is_on in for_the_table(table, seat):
        move = plan.choose(view, legal)
        is_declined |= move is not None
        yield move if is_on else None, plan.is_discreet
    # Somebody who is never asked could never be found absent.
    if len(legal) == 1 and not is_declined and table.current.part(seat.player).own_turns:
        yield legal[0], True


def _is_watched(table: Table, seat: Seat) -> bool:
    return any(other is not seat for other in table.people)


def _kind_of(move: str) -> str:
    return move.partition(" ")[0]

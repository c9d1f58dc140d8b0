"""Waits that look like secret decisions, so that the real ones tell nothing.

A secret decision that comes to nothing leaves only a wait. So each person also seems to have such
decisions when they have none: over twice as often as they really do, and for as long. People who
always take what they are offered cost their table few false pauses.
"""

from bot.tables import allowances, outages
from bot.tables.context import Context
from bot.tables.hand import Turn
from bot.tables.model import Table
from bot.tables.phases import Held
from bot.tables.seat import Seat

# With two, a third of the waits would be real. The rest allows for one that hides inside another.
_FALSE_FOR_EACH_REAL = 2.4
_DECISIONS_KEPT = 24
# Somebody new is taken to have made so many decisions, of which so many came to nothing: most
# after some thought, and now and then one by running out of time.
_ASSUMED, _ASSUMED_THOUGHT, _ASSUMED_LATE = 3, 1, 0.05
_THOUGHT = (1, 8)  # seconds
_BLUR = 0.2  # seconds, so that no wait comes twice


def note(table: Table, ctx: Context, seat: Seat, turn: Turn | None, is_seen: bool) -> None:
    """Keep how long a secret decision held the table up for nothing."""
    if seat.attends and not table.slow:
        waited = 0 if is_seen or turn is None else _wait_for(ctx, turn)
        seat.secret_waits = [*seat.secret_waits, round(waited, 1)][-_DECISIONS_KEPT:]


def hold(table: Table, ctx: Context, ended: Turn | None) -> Held | None:
    """The false pause, if any, that comes before the next turn."""
    hand, game = table.current, table.game
    people = [seat for seat in map(table.seat, hand.players) if seat.attends]
    next_seat = game.waiting_on(table.state)[0]
    if len(people) < 2 or game.paused_view(game.view(table.state, next_seat)) is None:
        return None
    if table.slow:  # its secret decisions have standing answers, and take no time
        return None
    if (held := outages.hold(table, ctx)) or ended is None or not ctx.policy.pacing:
        return held
    # Whoever has just decided in secret must not learn that nobody else was asked.
    asked, waited = (ended.player, _wait_for(ctx, ended)) if ended.secret else (None, 0)
    longest = max(_pretend(table, ctx, seat) for seat in people if seat.player != asked)
    return Held(hand, ctx.now + longest - waited) if longest > waited else None


def again(table: Table, ctx: Context) -> Held:
    """One that a pause of the table has interrupted."""
    seat = ctx.policy.dice.choice(
        [table.seat(player) for player in table.current.players if player > 0]
    )
    return outages.hold(table, ctx) or Held(table.current, ctx.now + _length(table, ctx, seat))


def _pretend(table: Table, ctx: Context, seat: Seat) -> float:
    """For how long this person seems to be deciding. Mostly 0."""
    dice, index = ctx.policy.dice, table.current.players.index(seat.player)
    chance = table.game.secret_chance(table.view(None), index)
    in_vain = sum(map(bool, seat.secret_waits))
    share = (in_vain + _ASSUMED_THOUGHT + _ASSUMED_LATE) / (len(seat.secret_waits) + _ASSUMED)
    if dice.random() * (1 - chance) >= _FALSE_FOR_EACH_REAL * chance * share:
        return 0
    return _length(table, ctx, seat)


def _length(table: Table, ctx: Context, seat: Seat) -> float:
    dice, waits = ctx.policy.dice, [wait for wait in seat.secret_waits if wait]
    limit = min(table.turn, allowances.SHORTEST_DECISION)
    renewed = limit * 4 / 3  # a hidden prompt that gets no answer is followed by a private one
    late = dice.choice([dice.uniform(_THOUGHT[1], renewed), limit, renewed])
    lengths = [min(dice.uniform(*_THOUGHT), limit), late, *waits]
    [length] = dice.choices(lengths, [_ASSUMED_THOUGHT, _ASSUMED_LATE, *[1] * len(waits)])
    return length + dice.uniform(-_BLUR, _BLUR)


def _wait_for(ctx: Context, turn: Turn) -> float:
    """As the others felt it, with the prompt's way to the player. A pause or outage is cut off."""
    return min(max(0, ctx.wall - turn.asked_on), 2 * turn.clock.limit)

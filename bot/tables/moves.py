"""A move as it reaches a table, and whether it is meant for the decision that is open."""

from typing import NamedTuple, TypeAlias

from bot.tables import plans, play, seating, surfaces
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events
from bot.tables.model import Table
from bot.tables.seat import InGroup, InPrivate, Seat, Where
from games.records import LONGEST_MOVE

# The same move again, this soon after the next turn began, was sent twice during lag.
_REPEAT_SECONDS = 1.5


class Pressed(NamedTuple):
    """A button under the player's own hand."""

    serial: int
    code: str
    where: Where = InPrivate()  # that hand is


class PressedOnBoard(NamedTuple):
    """A button that was offered after so many events: by the board, or for an optional move."""

    hand: int
    events: int
    code: str
    where: Where = InGroup()


class Typed(NamedTuple):
    text: str
    is_overheard: bool
    sent_on: float = 0  # if it waited while we were away
    where: Where = InPrivate()


class Computed(NamedTuple):
    serial: int
    move: str


Attempt: TypeAlias = Pressed | PressedOnBoard | Typed | Computed


def acting_seat(table: Table, player: int, attempt: Attempt) -> Seat:
    """A person acts from a seat that they hold. A computer also plays out one that was left."""
    if not isinstance(attempt, Computed):
        return seating.seat_of(table, player)
    if not table.is_playing(player) or table.seat(player).attends:
        raise Refused("decided")
    return table.seat(player)


def check_playing(table: Table, player: int) -> None:
    if table.paused and table.hand:
        raise Refused("paused")
    if not table.is_playing(player):
        raise Refused("no cards")


def check_current(table: Table, seat: Seat, attempt: Attempt) -> None:
    """Another seat's move in the meantime does not make an attempt stale."""
    turn = table.turn_of(seat.player)
    match attempt:
        case Pressed(serial) | Computed(serial) if turn is None or turn.serial != serial:
            raise Refused("decided")
        case Typed(_, _, sent_on) if turn and 0 < sent_on < turn.asked_on - 1:
            raise Refused("decided")
        case PressedOnBoard():
            _check_board(table, seat, attempt)
    check_playing(table, seat.player)


def optional_code(table: Table, move: str) -> str:
    """Unlike the move's own code, it is of no use once the seat is on turn."""
    return table.move_code(f"optional {move}")


def _check_board(table: Table, seat: Seat, pressed: PressedOnBoard) -> None:
    """An optional move, and any at a game played on the board, answers just what was shown."""
    if pressed.hand != table.dealt:
        raise Refused("stale")
    if table.hand is None:
        raise Refused("decided")
    optional = table.optional_moves(seat.player)
    is_exact = optional or table.game.presenter.peek_label
    if is_exact and pressed.events != len(table.view(None).events):
        raise Refused("moved on")
    if table.turn_of(seat.player):
        part = table.current.part(seat.player)
        is_open = pressed.events >= max(part.seen, part.moved_at)
    else:
        is_open = pressed.code in _moves_by_code(table, seat)
    if not is_open:
        raise Refused("paused" if table.paused else "not now")


def make(table: Table, ctx: Context, seat: Seat, attempt: Attempt) -> Events:
    turn, part = table.turn_of(seat.player), table.current.part(seat.player)
    is_public = turn is None or not turn.secret
    if isinstance(attempt, Computed):
        if attempt.move not in table.legal(seat.player):  # another seat's move has changed things
            raise Refused("stale")
        part.computer_turns += is_public
        return play.make_move(table, ctx, seat.player, attempt.move)
    if isinstance(attempt, Typed):
        typed = _read(table, ctx, seat, attempt)
        move = table.game.spell_out(table.state, table.current.players.index(seat.player), typed)
    else:
        typed, move = "", _moves_by_code(table, seat).get(attempt.code, "")
        if not move:
            raise Refused("stale")
    seat.active_at, part.last_move = ctx.now, typed
    part.own_turns += is_public
    if turn and seat.attends:
        plans.note_time(table, ctx, turn, move)
    events = surfaces.follow_press(seat, turn, attempt.where)
    events += seating.come_back(table, ctx, seat)
    table.current.chosen.append(len(table.current.moves))
    events += play.make_move(table, ctx, seat.player, move)
    if table.hand:
        part.seen = len(table.view(None).events)
    return events


def note_hint(table: Table, seat: Seat) -> None:
    part = table.current.part(seat.player)
    part.hinted = sorted({*part.hinted, seat.serial})


def _moves_by_code(table: Table, seat: Seat) -> dict[str, str]:
    optional = table.optional_moves(seat.player)
    coded = {table.move_code(move): move for move in (*table.legal(seat.player), *optional)}
    return coded | {optional_code(table, move): move for move in optional}


def _read(table: Table, ctx: Context, seat: Seat, typed: Typed) -> str:
    game, turn = table.game, table.turn_of(seat.player)
    move = game.read_move(typed.text[:LONGEST_MOVE])
    if typed.is_overheard and move.partition(" ")[0] in game.secret_verbs:
        raise Refused("secret move")
    is_hasty = turn and ctx.policy.pacing and turn.clock.used_by(ctx.now) < _REPEAT_SECONDS
    last_move = table.current.part(seat.player).last_move
    if move == last_move and ctx.now - seat.active_at < 10 and (is_hasty or not turn):
        raise Refused("repeated move")
    if move == game.leaving_move:
        return move
    if turn is None and not table.optional_moves(seat.player):
        raise Refused("not now")
    if _is_behind(table, ctx, seat, typed):
        raise Refused("moved on")
    return move


def _is_behind(table: Table, ctx: Context, seat: Seat, typed: Typed) -> bool:
    """Whether the player cannot have seen the last move. Typed words name no state of their own."""
    turns = table.current.turns
    is_old = any(0 < typed.sent_on < turn.asked_on - 1 for turn in turns)
    if is_old and table.turn_of(seat.player) is None:
        return True
    is_from_board = ctx.policy.pacing and surfaces.surface_of(table, ctx, seat) == "board"
    return is_from_board and seat.chat in table.current.boards_behind

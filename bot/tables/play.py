"""Deals a hand and takes it from move to move. People, timeouts and computers all come here."""

import logging
from collections.abc import Sequence
from random import Random
from typing import Any

from bot.messages import publish
from bot.tables import settling, turns
from bot.tables.model import Hand, Seat, Turn
from bot.tables.work import OpenTable
from games.game import AnyGame
from games.shuffle import shuffled

FALSE_PAUSE_CHANCE = 0.15
FALSE_PAUSE_SECONDS = (2, 5)

log = logging.getLogger(__name__)


def deal(opened: OpenTable) -> None:
    table, game = opened.table, opened.game
    if table.phase == "lobby":
        publish.finish_lobby(opened)
    settling.drop_empty_venues(table)
    table.votes = {}
    players = _playing_order(opened)
    table.dealt += 1
    cards = shuffled(game.deck(table.options), table.secret, table.dealt, table.fresh)
    dealt = game.deal(cards, len(players), table.options)
    hands = [list(hand) for hand in dealt.hands]
    table.hand = Hand(
        table.dealt, players, hands, list(dealt.flips), list(dealt.stock), table.fresh
    )
    table.phase, table.paused = "hand", ""
    opened.state = game.start(dealt, table.options)
    for seat in table.seats:
        seat.seen, seat.last_move = 0, ""
    advance(opened)


def make_move(opened: OpenTable, player: int, move: str, *, timed_out: bool = False) -> None:
    """Make a move, and all that follows from it without anybody's help."""
    turn = opened.hand.turn_of(player)
    _apply(opened, player, move)
    # Time has run out for the whole turn, such as all of a banker's calls.
    while timed_out and _continues(opened, player, move):
        move = default_move(opened, player)
        _apply(opened, player, move)
    continued = turn if _continues(opened, player, move) else None
    advance(opened, continued, may_pause=not (turn and turn.secret))


def advance(opened: OpenTable, continued: Turn | None = None, *, may_pause: bool = False) -> None:
    """Make the moves that need nobody, then settle the hand or ask those who must act."""
    game, hand = opened.game, opened.hand
    while (automatic := _automatic_move(opened)) is not None:
        _apply(opened, *automatic)
    if game.result(opened.state) is not None:
        settling.settle(opened)
        return
    waiting = [hand.players[seat] for seat in game.waiting_on(opened.state)]
    for turn in [turn for turn in hand.turns if turn.player not in waiting]:
        turns.end(opened, turn)
    secret = game.is_waiting_in_secret(opened.state)
    if may_pause and not secret and _pauses_falsely(opened):
        return
    for player in waiting:
        if hand.turn_of(player) is None:
            following = continued if continued and continued.player == player else None
            turns.ask(opened, opened.table.seat(player), secret, following)


def default_move(opened: OpenTable, player: int) -> str:
    index = opened.hand.players.index(player)
    view, legal = opened.game.view(opened.state, index), opened.game.legal(opened.state, index)
    return opened.game.timeout_move(view, legal)


def computer_move(game: AnyGame, level: str, view: Any, legal: Sequence[str], dice: Random) -> str:
    """A fault in a computer player must not stop its table."""
    try:
        move = game.players[level](view, legal, dice)
    except Exception as error:
        log.error("a computer player failed", extra={"game": game.id, "error": type(error)})
        return game.timeout_move(view, legal)
    return move if move in legal else game.timeout_move(view, legal)


def _apply(opened: OpenTable, player: int, move: str) -> None:
    hand = opened.hand
    index = hand.players.index(player)
    opened.game.apply(opened.state, index, move)
    hand.moves.append(f"{index} {move}")
    hand.held_until = None
    opened.work.moves.append(opened.game.id)
    if turn := hand.turn_of(player):
        turns.end(opened, turn)


def _continues(opened: OpenTable, player: int, move: str) -> bool:
    index = opened.hand.players.index(player)
    return index in opened.game.waiting_on(opened.state) and opened.game.continues_turn(index, move)


def _automatic_move(opened: OpenTable) -> tuple[int, str] | None:
    if opened.table.paused:
        return None
    for index in opened.game.waiting_on(opened.state):
        seat = opened.table.seat(opened.hand.players[index])
        if move := _decided_move(opened, seat, index):
            return seat.player, move
    return None


def _decided_move(opened: OpenTable, seat: Seat, index: int) -> str | None:
    game, state = opened.game, opened.state
    if not seat.attends and not game.is_waiting_in_secret(state):
        return None
    view, legal = game.view(state, index), game.legal(state, index)
    if not seat.attends:  # at once, as any wait would betray the decision
        return computer_move(game, seat.level, view, legal, opened.work.dice())
    planned = (plan.choose(view, legal) for plan in game.plans if plan.id in seat.plans)
    return next(filter(None, planned), None) or game.forced_move(view, legal)


def _pauses_falsely(opened: OpenTable) -> bool:
    """Now and then, wait as if somebody were deciding in secret."""
    table, hand, game, policy = opened.table, opened.hand, opened.game, opened.work.policy
    if table.slow or hand.turns or not policy.pacing:
        return False
    if sum(table.seat(player).attends for player in hand.players) < 2:
        return False
    next_seat = game.waiting_on(opened.state)[0]
    if game.paused_view(game.view(opened.state, next_seat)) is None:
        return False
    if policy.dice.random() >= FALSE_PAUSE_CHANCE:
        return False
    pause = min(policy.dice.uniform(*FALSE_PAUSE_SECONDS), table.turn)
    hand.held_until = opened.work.now + pause
    return True


def _playing_order(opened: OpenTable) -> list[int]:
    table = opened.table
    if table.leader == 0:
        by_lot = opened.game.first_lead_by_lot
        first = opened.work.policy.dice.choice(table.present) if by_lot else table.present[0]
        table.leader = first.player
    start = table.seats.index(table.seat(table.leader))
    order = [s.player for s in table.seats[start:] + table.seats[:start] if not s.gone]
    return order[: opened.game.players_among(len(order))]

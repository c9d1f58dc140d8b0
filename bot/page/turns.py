"""A seat's legal moves as the page offers them: cards to pick, buttons, and taps for the rest."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from bot.messages import actions, buttons
from bot.messages.board import Board
from bot.page.protocol import Control, Pick, Tap, Turn
from bot.page.reader import Reader
from bot.strings import _
from bot.tables.moves import optional_code
from bot.tables.seat import Seat
from games.picking import faces_in, places
from games.presentation import COMPOSE, Spread

Controls = list[list[Control]]


def offer(
    board: Board, seat: Seat, view: Any, legal: Sequence[str], spread: Spread, reader: Reader
) -> tuple[Turn, Controls]:
    table, presenter = board.table, board.presenter
    owed = table.turn_of(seat.player)
    assert owed

    def data(move: str) -> str:
        return actions.Move(table.id, seat.player, seat.serial, table.move_code(move)).data

    choices = presenter.choices(view, legal, board.scene)
    labels = {move: label for row in choices for label, move in row}
    held = faces_in(spread.hand)
    places_of = cache(partial(places, held=held))
    picks = {move: sets for move in legal if (sets := presenter.picks(view, move))}
    turn = Turn(seat.serial, length=round(owed.clock.limit), confirms_taps=presenter.confirms_taps)
    if not {"alone", "outage"}.intersection(owed.clock.stops):
        turn.deadline = round(owed.shown_deadline)
    if picks:
        turn.pick_label = reader.words(spread.pick_label or _("Play"))
    for move, sets in picks.items():
        label = reader.words(labels.get(move, ""))
        turn.picks += [Pick(list(map(places_of, each)), data(move), label) for each in sets]
    if table.hints:
        turn.hint = reader.control(buttons.command(_("Hint"), "hint", table.id))
    others = [move for move in legal if move not in picks]
    if any(move not in labels for move in others):
        turn.taps = _taps(board, view, others, data, reader)
    rows = [
        [
            Control(reader.words(label), "" if move == COMPOSE else data(move))
            for label, move in row
            if move not in picks and (move != COMPOSE or turn.taps)
        ]
        for row in choices
    ]
    if turn.taps and COMPOSE not in labels:
        rows.append([Control(reader.words(_("Other move…")))])
    return turn, [row for row in rows if row]


def unasked(board: Board, seat: Seat, view: Any, reader: Reader) -> Controls:
    """What a seat may do out of turn."""
    table, count = board.table, len(view.events)
    optional = table.optional_moves(seat.player)
    row = [
        Control(
            reader.words(label),
            actions.BoardMove(table.id, table.dealt, count, optional_code(table, move)).data,
        )
        for row in (board.presenter.choices(view, optional, board.scene) if optional else ())
        for label, move in row
        if move in optional
    ]
    return [row] if row else []


def _taps(
    board: Board, view: Any, moves: Sequence[str], data: Callable[[str], str], reader: Reader
) -> list[Tap]:
    root = Tap("")
    for move in moves:
        tap = root
        for label in map(reader.words, board.presenter.taps(view, move)):
            step = next((each for each in reversed(tap.further) if each.label == label), None)
            if step is None:
                tap.further.append(step := Tap(label))
            tap = step
        tap.data = data(move)
    return root.further

"""A seat's legal moves as the page offers them: cards to pick, buttons, and taps for the rest."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from bot.messages import actions, buttons
from bot.messages.board import Board
from bot.messages.draft import dotted
from bot.page.protocol import Control, Pick, Tap, Turn
from bot.page.reader import Reader
from bot.strings import _
from bot.tables.model import Table
from bot.tables.moves import optional_code
from bot.tables.seat import Seat
from games.picking import faces_in, places
from games.presentation import COMPOSE, Face, Presenter, Scene, Spread
from games.text import Text

Controls = list[list[Control]]


class Decision(NamedTuple):
    presenter: Presenter[Any]
    view: Any
    legal: Sequence[str]
    scene: Scene
    spread: Spread


def owed(table: Table, seat: Seat, decision: Decision, reader: Reader) -> tuple[Turn, Controls]:
    def data(move: str) -> str:
        return actions.Move(table.id, seat.player, seat.serial, table.move_code(move)).data

    turn, controls = offer(decision, seat.serial, data, reader)
    due = table.turn_of(seat.player)
    assert due
    turn.length = round(due.clock.limit)
    if not {"alone", "outage"}.intersection(due.clock.stops):
        turn.deadline = round(due.shown_deadline)
    if table.hints:
        turn.hint = reader.control(buttons.command(_("Hint"), "hint", table.id))
    return turn, controls


def offer(
    decision: Decision, serial: int, data: Callable[[str], str], reader: Reader
) -> tuple[Turn, Controls]:
    presenter, view, legal, scene, spread = decision
    choices = presenter.choices(view, legal, scene)
    labels = {move: label for row in choices for label, move in row}
    picks = {move: sets for move in legal if (sets := presenter.picks(view, move))}
    turn = Turn(serial, confirms_taps=presenter.confirms_taps)
    if picks:
        turn.pick_label = reader.words(spread.pick_label or _("Play"))
        turn.picks = _picks(decision, picks, labels, data, reader)
    others = [move for move in legal if move not in picks]
    if any(move not in labels for move in others):
        turn.taps = _taps(decision, others, data, reader)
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


def _picks(
    decision: Decision,
    picks: Mapping[str, Sequence[Sequence[Face]]],
    labels: Mapping[str, Text],
    data: Callable[[str], str],
    reader: Reader,
) -> list[Pick]:
    """A move is named if other cards make it too, or if its cards also make another."""
    presenter, view = decision.presenter, decision.view
    places_of = cache(partial(places, held=faces_in(decision.spread.hand)))
    readings = Counter(tuple(sorted(faces)) for sets in picks.values() for faces in sets)

    def label(move: str, faces: Sequence[Face]) -> str:
        if len(picks[move]) == readings[tuple(sorted(faces))] == 1:
            return ""
        named = labels.get(move) or presenter.label(view, move)
        return reader.words(named or dotted(*presenter.taps(view, move)))

    return [
        Pick(list(map(places_of, faces)), data(move), label(move, faces))
        for move, sets in picks.items()
        for faces in sets
    ]


def _taps(
    decision: Decision, moves: Sequence[str], data: Callable[[str], str], reader: Reader
) -> list[Tap]:
    root = Tap("")
    for move in moves:
        tap = root
        for label in map(reader.words, decision.presenter.taps(decision.view, move)):
            step = next((each for each in reversed(tap.further) if each.label == label), None)
            if step is None:
                tap.further.append(step := Tap(label))
            tap = step
        tap.data = data(move)
    return root.further

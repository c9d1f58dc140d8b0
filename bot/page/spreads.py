"""Lays a game's spread out on the page, for a table or a lesson alike."""

from collections.abc import Sequence
from typing import Any

from bot.messages.board import RECENT_EVENTS
from bot.messages.draft import has_tag
from bot.page import protocol
from bot.page.reader import Reader
from games.forfeits import amount
from games.game import AnyGame
from games.presentation import Scene, Spread
from games.text import Tag, Text


def lay_out(
    frame: protocol.Table, spread: Spread, reader: Reader, *, with_tips: bool = False
) -> None:
    """The frame's seats are still in the hand's order."""
    left_out: list[Tag] = ["detail"] if with_tips else ["detail", "tip"]
    middle = spread.middle._replace(lines=_without(left_out, spread.middle.lines))
    frame.middle, frame.effect = reader.panel(middle), spread.effect
    frame.hand, frame.picks_one = reader.groups(spread.hand), spread.picks_one
    if spread.hand:
        left_out.append("pictured")
    frame.prompt = reader.lines(_without(left_out, spread.prompt))
    for seat, side in zip(frame.seats, spread.sides, strict=False):  # a game may give no sides
        seat.role, seat.said = reader.words(side.role), reader.words(side.said)
        seat.held = side.held
        seat.played, seat.laid = reader.groups(side.played), reader.rows(side.laid)


def latest(game: AnyGame, public: Any, scene: Scene, reader: Reader) -> list[protocol.Line]:
    return reader.lines(
        game.presenter.event(each, scene) for each in public.events[-RECENT_EVENTS:]
    )


def settle(
    frame: protocol.Table, game: AnyGame, state: Any, scene: Scene, reader: Reader, unit: str
) -> None:
    """`unit` is that of a forfeit, and empty for points."""
    frame.result = reader.panel(game.presenter.settlement(game.view(state, None), scene))
    result, winners = game.result(state) or (), game.outcome(state).winners
    for index, seat in enumerate(frame.seats):
        seat.gain, seat.has_won = result[index], index in winners
        if unit and seat.gain:
            seat.forfeit = reader.words(amount(seat.gain, unit))
        if seat.is_mine and seat.played == frame.hand:  # it has been laid on the table
            frame.hand = []


def turn_to_viewer(frame: protocol.Table) -> None:
    first = next((at for at, seat in enumerate(frame.seats) if seat.is_mine), 0)
    frame.seats = frame.seats[first:] + frame.seats[:first]


def _without(tags: Sequence[Tag], lines: Sequence[Text]) -> list[Text]:
    return [line for line in lines if not any(has_tag(line, tag) for tag in tags)]

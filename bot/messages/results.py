"""Settlements, and the message of a table that nobody attends."""

from bot.messages import actions, buttons
from bot.messages.board import Board
from bot.messages.draft import Draft, DraftButton, has_tag, tagged
from bot.messages.names import hand_title, title
from bot.messages.standings import totals
from bot.messages.times import moment
from bot.strings import _
from bot.tables.context import Context
from bot.tables.events import HandSettled
from bot.tables.model import Table
from bot.tables.rating import helped
from bot.tables.seat import Seat
from games.text import Text, join


class Settlement:
    def __init__(self, settled: HandSettled, ctx: Context) -> None:
        self._table, self._is_last = settled.table, settled.is_last
        self._board = board = Board(settled.table, ctx)
        self._sheet = board.presenter.settlement(board.view, board.scene)
        standing = tagged([totals(settled.table, ctx)], "board")
        self._lines = [*self._sheet.lines, "", *standing, *_help(board)]
        self._offered = settled.offered
        details = actions.ResultDetails(settled.table.id, board.hand.number)
        has_details = any(has_tag(line, "detail") for line in self._sheet.lines)
        self._details = [DraftButton(_("Details"), details)] if has_details else []

    def public(self) -> Draft:
        """The board goes, so it must be said here if the clock made one of the last moves."""
        board, count = self._board, len(self._board.view.events)
        was_timed_out = any(events >= count - 1 for events, _player in board.hand.timeouts)
        ending = board.events(count) if was_timed_out else []
        lines = [hand_title(self._table), *ending, *self._lines]
        return Draft(lines, [self._details], self._sheet.picture)

    def private(self, seat: Seat) -> Draft:
        """The last state of a player's own message."""
        table, board = self._table, self._board
        is_venue = table.venue_of(seat.player) is not None
        ending = [
            board.heading(seat),
            *(board.events(board.seen_by(seat)) if table.slow or is_venue else ()),
            *tagged([board.cards(seat)], "news"),
        ]
        if is_venue:  # the settlement itself follows in this chat
            return Draft(ending, silent=True)
        row = [buttons.next_hand(table)] if seat.player in self._offered else []
        row += [buttons.take_seat_back(table)] if seat.stand_in else []
        farewell = [_("That was the last hand.")] if self._is_last else []
        lines = [*ending, "", *self._lines, *farewell]
        return Draft(lines, [[*row, *self._details]], self._sheet.picture, silent=True)


def _help(board: Board) -> list[Text]:
    """Only people are rated, and only against each other."""
    players, aided = board.hand.players, helped(board.table)
    names = [
        name for player, name in zip(players, board.scene.names, strict=True) if player in aided
    ]
    if not names or sum(player > 0 for player in players) < 2:
        return []
    return [_("🤖 Had help, so gains no rating: {names}", names=join(names, _(", ")))]


def dealt_again(table: Table, ctx: Context) -> Draft:
    board = Board(table, ctx)
    sheet = board.presenter.settlement(board.view, board.scene)
    return Draft([hand_title(table), *sheet.lines], silent=True)


def unattended(table: Table, closes_on: float) -> Draft:
    news = _(
        "Nobody is playing, so the table has paused. Unless somebody takes their seat back, it "
        "closes: {time}",
        time=moment(closes_on),
    )
    return Draft([title(table), news], [[buttons.take_seat_back(table)]])

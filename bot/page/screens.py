"""A table as one viewer sees it. Cards come from that viewer's view of the hand, and no other."""

import json
from functools import cached_property, lru_cache
from typing import Any

from bot.manager.unit_of_work import UnitOfWork
from bot.messages import actions, buttons
from bot.messages.board import FIRST_HANDS, Board
from bot.messages.closing import about, closing
from bot.messages.draft import DraftButton, dotted
from bot.messages.lobby import LEVELS, players_needed, terms
from bot.messages.names import hand_number, names_at, sitting_out
from bot.messages.times import countdown
from bot.page import menus, protocol, spreads, turns
from bot.page.reader import Reader
from bot.page.viewer import Viewer
from bot.store import hands
from bot.strings import _
from bot.tables.events import TableClosed
from bot.tables.model import Table
from bot.tables.phases import Interlude, Starting
from bot.tables.rematch import following
from bot.tables.seat import Seat
from bot.tables.setup import Setup
from games.presentation import Scene, Sheet
from games.records import Record
from games.text import Local, Text


class Screens:
    """One instant of a table, from which every page of it is drawn."""

    def __init__(self, work: UnitOfWork, table: Table) -> None:
        self._work, self._ctx, self._table = work, work.ctx, table
        self._presenter = table.game.presenter
        self._names = self._board.names if table.hand else names_at(table, work.ctx)
        self._is_local = any(isinstance(name, Local) for name in self._names.values())
        self._latest: dict[tuple[str, str], list[protocol.Line]] = {}  # for those who read alike

    def of(self, viewer: Viewer, reader: Reader) -> protocol.Table:
        table = self._table
        own = table.seat(viewer.person) if table.is_seated(viewer.person) else None
        frame = protocol.Table(reader.words(table.game.title), "", "lobby", [])
        frame.subtitle = reader.words(self._subtitle)
        frame.menu = menus.of_a_table(table, viewer, reader)
        if table.hand:
            self._hand(frame, own, reader)
        elif table.in_lobby:
            self._lobby(frame, own, reader)
        else:
            self._result(frame, own, reader)
        spreads.turn_to_viewer(frame)
        if table.closed:
            self._close(frame, viewer, reader)
            return frame
        notice, way_on = self._standing(viewer, own)
        if notice:
            frame.notice = reader.line(notice)
        if way_on:
            frame.controls = reader.controls([way_on])
        if own and table.talk and len(table.people) > 1:
            frame.reactions = menus.reactions(reader.language)
        return frame

    @cached_property
    def _board(self) -> Board:
        return Board(self._table, self._ctx)

    @cached_property
    def _subtitle(self) -> Text:
        table, preset = self._table, self._table.preset
        if table.closed and table.played:
            return dotted(f"#{table.id}", about(table))
        number = hand_number(table) if table.dealt else ""
        return dotted(f"#{table.id}", number, preset.label if preset else "")

    def _hand(self, frame: protocol.Table, own: Seat | None, reader: Reader) -> None:
        table, board, hand = self._table, self._board, self._table.current
        seat = own if own and own.player in hand.players else None
        view = table.view(seat.player) if seat else board.view
        legal = table.legal(seat.player) if seat and seat.attends else []
        spread = self._presenter.spread(view, legal, board.scene)
        frame.phase, frame.deal = "hand", f"{table.id}.{hand.number}.{hand.fresh[:8]}"
        frame.seats = self._seats(hand.players, own, reader)
        spreads.lay_out(frame, spread, reader, with_tips=not own or own.score.hands < FIRST_HANDS)
        self._tell_events(frame, board.view, board.scene, reader)
        for index, shown in enumerate(frame.seats):
            shown.is_awaited = index in board.view.waiting and not table.paused
            shown.deadline = hand.public_deadlines.get(shown.player, 0)
        if seat and legal:
            decision = turns.Decision(self._presenter, view, legal, board.scene, spread)
            frame.turn, frame.controls = turns.owed(table, seat, decision, reader)
        elif seat:
            frame.controls = turns.unasked(board, seat, view, reader)
            frame.controls += menus.while_waiting(table, seat, frame, reader)

    def _lobby(self, frame: protocol.Table, own: Seat | None, reader: Reader) -> None:
        table = self._table
        frame.seats = self._seats([seat.player for seat in table.present], own, reader)
        lacking = table.game.seats[0] - len(table.present)
        lines = [self._presenter.summary, terms(Setup.like(table), table.most_hands or 0)]
        if lacking > 0:
            lines.append(players_needed(lacking))
        frame.middle = reader.panel(Sheet(lines))
        if own:
            gather = [buttons.command(_("Invite friends"), "invite", table.id)]
            if len(table.present) < table.game.seats[-1]:
                gather.append(buttons.command(_("Add computer"), "addbot", table.id))
            deal = buttons.command(_("Deal"), "deal", table.id, primary=lacking <= 0)
            frame.controls = reader.controls([gather, [deal]])

    def _result(self, frame: protocol.Table, own: Seat | None, reader: Reader) -> None:
        table, game, stored = self._table, self._table.game, self._last_hand
        frame.phase = "result"
        if own:
            frame.controls = reader.controls([[buttons.next_hand(table)]])
        if stored is None:
            frame.seats = self._seats([seat.player for seat in table.present], own, reader)
            return
        players, state = stored.seated, _ended(stored.record)
        totals = [table.seat(player).score.total for player in players]
        scene = Scene([self._names[player] for player in players], totals, table.hints)
        public = game.view(state, None)
        view = (
            game.view(state, players.index(own.player)) if own and own.player in players else public
        )
        frame.deal = f"{table.id}.{stored.number}.{stored.fresh[:8]}"
        frame.seats = self._seats(players, own, reader)
        spread = self._presenter.spread(view, (), scene)
        if table.closed:  # the standings take the middle
            spread = spread._replace(middle=Sheet(()))
        spreads.lay_out(frame, spread, reader)
        self._tell_events(frame, public, scene, reader)
        spreads.settle(frame, game, state, scene, reader, table.unit)

    def _close(self, frame: protocol.Table, viewer: Viewer, reader: Reader) -> None:
        table = self._table
        draft = closing(table, self._ctx, TableClosed("", {}), viewer.chat or table.home)
        again, *looking_back = draft.buttons
        frame.phase = "closed"
        frame.middle = reader.panel(Sheet(draft.lines[1:]), looking_back if viewer.chat else ())
        if following(table):
            frame.notice = reader.line(_("The next table is open."))
            again = [DraftButton(_("I'm in"), actions.Rematch(table.id), primary=True)]
        frame.controls = reader.controls([again] if viewer.chat else ())

    def _standing(self, viewer: Viewer, own: Seat | None) -> tuple[Text, list[DraftButton]]:
        """What keeps the viewer from playing, or comes next, and any button that is the way on."""
        table, phase = self._table, self._table.phase
        if own is None and viewer.chat and table.venue_of(viewer.chat):
            return _("You are watching."), [
                buttons.command(_("Join"), "join", table.id, primary=True)
            ]
        if own and own.stand_in:
            return _("A computer is standing in for you."), [buttons.take_seat_back(table)]
        if table.paused:
            resume = buttons.command(_("Resume"), "resume", table.id, primary=True)
            return _("⏸ Paused."), [resume] if own else []
        notes = sitting_out(table, self._names)
        if isinstance(phase, Interlude | Starting):
            starts = countdown(self._ctx.moment.to_wall(phase.until))
            notes.insert(0, _("Next hand: {time}", time=starts))
        if own is None and viewer.person:
            notes.append(_("To play, press **Join** in the chat."))
        return dotted(*notes) if notes else "", []

    @cached_property
    def _last_hand(self) -> hands.StoredHand | None:
        return hands.get(self._work.tx, self._table.id, self._table.dealt)

    def _tell_events(
        self, frame: protocol.Table, public: Any, scene: Scene, reader: Reader
    ) -> None:
        if (tongue := (reader.language, reader.audience * self._is_local)) not in self._latest:
            self._latest[tongue] = spreads.latest(self._table.game, public, scene, reader)
        frame.events, frame.latest = len(public.events), self._latest[tongue]

    def _seats(self, players: list[int], own: Seat | None, reader: Reader) -> list[protocol.Seat]:
        return [
            protocol.Seat(
                seat.player,
                reader.words(self._names[seat.player]),
                seat.score.total,
                is_mine=seat is own,
                note=reader.words(self._note(seat)),
            )
            for seat in map(self._table.seat, players)
        ]

    def _note(self, seat: Seat) -> Text:
        if not seat.is_person:
            return LEVELS[seat.level] if self._table.in_lobby else ""
        return "" if seat.attends or not self._table.hand else _("computer standing in")


@lru_cache(maxsize=256)
def _ended(record: str) -> Any:
    """The last state of a stored hand. Nothing changes it, so pages may share it."""
    return Record.from_json(json.loads(record)).replay()

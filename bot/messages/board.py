"""A hand under way: the public board, and each player's private message. Both come from views."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from bot.messages import keys
from bot.messages.draft import Draft, Key, dotted, in_rows
from bot.messages.names import hand_title, home_of, name_of
from bot.messages.times import duration, moment
from bot.strings import _
from bot.tables import turns
from bot.tables.model import Seat, Turn
from bot.tables.work import OpenTable
from games.presentation import Presenter, Scene
from games.text import Shared, Text, join

RECENT_EVENTS = 4
MOST_UNSEEN_EVENTS = 24  # more than two rounds of any game


def event_line(presenter: Presenter[Any], event: Any, scene: Scene) -> Text:
    return join(["›", presenter.event(event, scene)])


class Board:
    """One instant of a hand, from which all its messages are written."""

    def __init__(self, opened: OpenTable) -> None:
        self.opened, self.table, self.hand = opened, opened.table, opened.hand
        self.presenter = opened.game.presenter
        self.view = opened.view(None)
        self._events: dict[int, Text] = {}
        self._is_unhurried = self.table.slow and bool(opened.work.realm)  # in a terminal
        self.scene = Scene(
            [name_of(opened, player) for player in self.hand.players],
            [self.table.seat(player).total for player in self.hand.players],
            self.table.hints,
        )

    def public(self) -> Draft:
        table, count = self.table, len(self.view.events)
        choices = () if table.paused else self.presenter.board_choices(self.view)
        moves = [
            Key(label, keys.pack("all", table.id, table.dealt, count, keys.move_code(move, table)))
            for label, move in choices
        ]
        others = [keys.my_hand(table)]
        if table.paused:
            others.append(keys.command(_("Resume"), "resume", table.id))
        if any(seat.stand_in for seat in table.people):
            others.append(keys.take_seat_back(table))
        lines = [hand_title(table), *self.story(count), "", *self._bystanders(), self._waiting]
        lines.append(_("🔒 Your cards and moves come in private: press **My hand**."))
        return Draft(lines, [*in_rows(moves, 5), others])

    def private(self, seat: Seat, *, in_full: bool = True) -> Draft:
        """Unless it is `in_full`, a waiting seat's message changes only when its cards do."""
        opened, table = self.opened, self.table
        view, turn = opened.view(seat.player), table.turn_of(seat.player)
        legal = opened.legal(seat.player) if seat.attends else []
        sheet = self.presenter.hand(view, legal, self.scene)
        if in_full or legal:
            status = self._call_to_act(turn) if turn and legal else self._waiting
            lines = [self.heading(seat), *self.story(self.seen_by(seat)), "", *sheet.lines, status]
        else:
            status = _("⏳ The table is in the group. I will write when it is your turn.")
            lines = [self.heading(seat), *sheet.lines, status]
        if seat.stand_in:
            lines.append(_("A computer is standing in for you."))
            return Draft(lines, [[keys.take_seat_back(table)]], sheet.picture)
        rows: list[Sequence[Key]] = [
            [keys.move(table, seat, choice) for choice in row]
            for row in (self.presenter.choices(view, legal, self.scene) if legal else ())
        ]
        return Draft(lines, [*rows, self._aids(bool(legal))], sheet.picture)

    def heading(self, seat: Seat) -> Text:
        return hand_title(self.table, home_of(self.opened.work, self.table, seat.player))

    def seen_by(self, seat: Seat) -> int:
        """Somebody who is not playing their seat would otherwise be told the whole hand."""
        count = len(self.view.events)
        return max(seat.seen, count - MOST_UNSEEN_EVENTS) if seat.attends else count

    def story(self, seen: int) -> list[Text]:
        """The events that the reader has not seen, or at least the last few, then the state."""
        return [*self.events(seen), self._state]

    def events(self, seen: int) -> list[Text]:
        events = self.view.events
        start = max(0, min(seen, len(events) - RECENT_EVENTS))
        lines: list[Text] = []
        for index in range(start, len(events) + 1):
            lines += [
                _(
                    "⏰ {name} ran out of time, so a move was made for them.",
                    name=name_of(self.opened, player),
                )
                for before, player in self.hand.timeouts
                if before == index
            ]
            if index < len(events):
                lines.append(self._event(index))
        return [*lines, ""] if lines else []

    def _event(self, index: int) -> Text:
        if index not in self._events:
            line = event_line(self.presenter, self.view.events[index], self.scene)
            self._events[index] = Shared(line)
        return self._events[index]

    @cached_property
    def _state(self) -> Text:
        return Shared(join(self.presenter.board(self.view, self.scene), "\n"))

    @cached_property
    def _waiting(self) -> Text:
        if self.table.paused:
            return _("⏸ Paused. `/resume` starts the clocks again.")
        names = [self._awaited(self.hand.players[seat]) for seat in self.view.waiting]
        line = dotted(
            _("⏳ Waiting for {names}", names=join(names, _(", "))),
            "" if self._is_unhurried else _("{length} a turn", length=duration(self.table.turn)),
            _("last hand") if self.table.closing else "",
        )
        return Shared(line)

    def _awaited(self, player: int) -> Text:
        name, seat = name_of(self.opened, player), self.table.seat(player)
        if not seat.is_person:
            return name
        if not seat.attends:
            return _("{name} ({note})", name=name, note=_("computer standing in"))
        away_until = self.opened.work.chat(player).preferences.away_until
        if self.table.slow and away_until > self.opened.work.wall:
            note = _("away, back: {time}", time=moment(away_until))
            return _("{name} ({note})", name=name, note=note)
        return name

    def _bystanders(self) -> list[Text]:
        out = [s.player for s in self.table.present if s.player not in self.hand.players]
        names = join([name_of(self.opened, player) for player in out], _(", "))
        return [_("Sitting this hand out: {names}", names=names)] if out else []

    def _call_to_act(self, turn: Turn) -> Text:
        if self._is_unhurried:
            return _("👉 **Your turn**")
        if self.table.slow:
            deadline = moment(turns.shown_deadline(self.opened, turn))
            call = _("👉 **Your turn** · time runs out: {time}", time=deadline)
            if self.opened.work.chat(turn.player).preferences.zone != "UTC":
                return call
            return join([call, _("`/settings` has your time zone and quiet hours.")], "\n")
        length = min(turn.deadline - turn.asked_at, turns.length_of(self.table, turn.secret))
        return _("👉 **Your turn** ({length} to move)", length=duration(length))

    def _aids(self, on_turn: bool) -> list[Key]:
        aids = []
        if on_turn and self.table.hints:
            aids.append(keys.command(_("Hint"), "hint", self.table.id))
        if self.opened.game.plans:
            aids.append(Key(_("Answer in advance"), keys.pack("plan", self.table.id, "", "")))
        return aids

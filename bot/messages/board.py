"""A hand under way: the public board, and each player's private message. Both come from views."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from bot.messages import actions, buttons, forecasts, standings, talk
from bot.messages.draft import Draft, DraftButton, dotted, has_tag, tagged, unabridged
from bot.messages.names import hand_title, home_of, names_at, sitting_out
from bot.messages.news import PAUSED
from bot.messages.times import countdown, duration, moment
from bot.strings import _
from bot.tables.context import Context
from bot.tables.hand import Turn
from bot.tables.model import Table
from bot.tables.moves import optional_code
from bot.tables.profiles import Chat
from bot.tables.seat import Seat
from games.composer import FRONT, Composer, Key, Screen
from games.game import Hint
from games.presentation import COMPOSE, Presenter, Scene, tip
from games.rows import in_rows
from games.text import Text, join

RECENT_EVENTS = 4
FIRST_HANDS = 3  # at a table, in which a player is shown tips
MOST_UNSEEN_EVENTS = 24  # more than two rounds of any game
_TIMED_OUT = _("⏰ {name} ran out of time, so a move was made for them.")
_MOST_ROWS = 5  # of buttons, on any platform


def event_line(presenter: Presenter[Any], event: Any, scene: Scene) -> Text:
    return join(["›", presenter.event(event, scene)])


def cards_line(presenter: Presenter[Any], view: Any) -> Text:
    if presenter.peek_label:
        return _("{label}: {value}", label=presenter.peek_label, value=presenter.cards(view))
    return _("Your cards: {cards}", cards=presenter.cards(view))


def hint_line(hint: Hint, composer: Composer) -> Text:
    advice = _("💡 **{move}**", move=composer.label(hint.move))
    return _("{label}: {value}", label=advice, value=hint.reason) if hint.reason else advice


class Board:
    """One instant of a hand, from which all its messages are written."""

    def __init__(self, table: Table, ctx: Context) -> None:
        self.table, self.ctx, self.hand = table, ctx, table.current
        self.presenter = table.game.presenter
        self.view = table.view(None)
        self.names = names_at(table, ctx)
        self._is_unhurried = table.is_unhurried or (table.slow and ctx.is_terminal)
        self.scene = Scene(
            [self.names[player] for player in self.hand.players],
            [table.seat(player).score.total for player in self.hand.players],
            table.hints,
        )

    def public(self, group: Chat) -> Draft:
        table, count = self.table, len(self.view.events)
        choices = () if table.paused else self.presenter.board_choices(self.view)
        moves = [self._board_button(*choice) for choice in choices]
        # Where the board is the hand, it has the hand's aids.
        others = [*self._hint(), *self._plans()] if table.is_on_board else [buttons.my_hand(table)]
        others += buttons.nudge(table)
        if peek_label := self.presenter.peek_label:
            others.insert(0, DraftButton(peek_label, actions.Peek(table.id), primary=True))
        elif self.ctx.links.get(group.platform) and not (table.slow or group.private):
            others.append(DraftButton(_("Peek at my cards"), actions.Peek(table.id)))
        if table.paused:
            others.append(buttons.command(_("Resume"), "resume", table.id))
        if any(seat.stand_in for seat in table.people):
            others.append(buttons.take_seat_back(table))
        lines = [self._title(), *self._standings, *self.events(count), *self._state, ""]
        lines += [*sitting_out(table, self.names), self._waiting]
        if not peek_label:
            lines.append(_("🔒 Press **My hand** for your cards and moves. Only you see them."))
        rows = in_rows(moves, 3 if peek_label and len(moves) <= 9 else 5)
        page = buttons.open_table_in(table, self.ctx, group)
        return Draft(lines, [*rows, others, page, talk.reactions(table)])

    def private(self, seat: Seat, *, in_full: bool = True, composing: bool = True) -> Draft:
        """Unless it is `in_full`, a waiting seat's message changes only when its cards do.

        Unless the player is `composing` in it, it does not change with their taps.
        """
        table = self.table
        view, turn = table.view(seat.player), table.turn_of(seat.player)
        legal = table.legal(seat.player) if seat.attends else []
        sheet = self.presenter.hand(view, legal, self.scene)
        own = sheet.lines
        if seat.score.hands >= FIRST_HANDS:
            own = [line for line in own if not has_tag(line, "tip")]
        if in_full or legal:
            status = self._call_to_act(turn) if turn and legal else [self._waiting]
            news = self._news(seat) if legal else self.events(self.seen_by(seat))
            story = [*self._standings, *news, *self._spare_state]
            lines = [self.heading(seat), *story, "", *own, *status]
        else:
            away = _("⏳ The table is in the group. I will write when it is your turn.")
            lines = [self.heading(seat), *own, away]
        if seat.stand_in:
            lines.append(_("A computer is standing in for you."))
            return Draft(lines, [[buttons.take_seat_back(table)]], sheet.picture)
        screens = Composer(self.presenter, view, legal, self.scene).screens
        screen = self._reached(screens, turn if composing else None)
        lines += screen.lines
        rows: list[Sequence[DraftButton]] = [
            [self._button(seat, key) for key in row] for row in screen.rows
        ]
        if screen is not screens[FRONT]:
            return Draft(lines, rows, sheet.picture)
        if not legal and not self._is_unhurried:
            ahead = forecasts.questions(table, seat)
            lines, rows = [*lines, *ahead.lines], list(ahead.buttons)
        if not legal and (in_full or not table.is_on_board):
            rows = [*self._optional_rows(seat, view), *rows]
        details = DraftButton(_("Details"), actions.HandDetails(table.id))
        aids = self._hint() if legal else [*self._plans(), *buttons.nudge(table)]
        rows.append([*aids, details, *buttons.open_table(table, self.ctx, seat.player)])
        if len(rows) < _MOST_ROWS and (reactions := talk.reactions(table)):
            rows.append(reactions)
        return Draft(lines, rows, sheet.picture)

    def details(self, seat: Seat) -> Draft:
        """All that a player's own message may have left out."""
        table = self.table
        legal = table.legal(seat.player) if seat.attends else []
        own = self.presenter.hand(table.view(seat.player), legal, self.scene).lines
        story = [*self._standings, *self.events(self.seen_by(seat)), *self._state]
        lines = unabridged([self._title(), *story, "", *own])
        return Draft(lines, [[buttons.my_hand(table), *self._plans()]], silent=True)

    def cards(self, seat: Seat) -> Text:
        return cards_line(self.presenter, self.table.view(seat.player))

    def elsewhere(self, seat: Seat) -> Draft:
        """The private message of a player who is playing in the group."""
        note = _("You are playing in the group. `/hand` brings the game back here.")
        return Draft([self.heading(seat), self.cards(seat), note])

    def heading(self, seat: Seat) -> Text:
        return hand_title(self.table, home_of(self.table, self.ctx, seat.player))

    def _board_button(self, label: Text, move: str) -> DraftButton:
        table, count = self.table, len(self.view.events)
        action = actions.BoardMove(table.id, table.dealt, count, table.move_code(move))
        beyond = self.presenter.board_shortcuts(self.view) if move == COMPOSE else ()
        return DraftButton(label, action, shortcuts=[self._board_button(*each) for each in beyond])

    def _title(self) -> Text:
        preset = self.table.preset
        return dotted(hand_title(self.table), preset.label if preset else "")

    def seen_by(self, seat: Seat) -> int:
        """Somebody who is not playing their seat would otherwise be told the whole hand."""
        count = len(self.view.events)
        seen = self.hand.part(seat.player).seen
        return max(seen, count - MOST_UNSEEN_EVENTS) if seat.attends else count

    def events(self, seen: int, recent: int = RECENT_EVENTS) -> list[Text]:
        """Those that the reader has not seen, or at least the last few."""
        events = self.view.events
        start = max(0, min(seen, len(events) - recent))
        lines = [event_line(self.presenter, event, self.scene) for event in events[start:]]
        for before, player in reversed(self.hand.timeouts):
            if before >= start:
                lines.insert(before - start, _TIMED_OUT.filled(name=self.names[player]))
        return tagged([*lines, ""], "news") if lines else []

    def _news(self, seat: Seat) -> list[Text]:
        """A prompt repeats nothing that its reader knows but the latest event."""
        is_told = self.presenter.board_tells_all
        return self.events(len(self.view.events) if is_told else self.seen_by(seat), recent=1)

    @cached_property
    def _standings(self) -> list[Text]:
        return tagged(standings.on_the_board(self.table, self.ctx), "standings")

    @cached_property
    def _state(self) -> Sequence[Text]:
        return self.presenter.board(self.view, self.scene)

    @cached_property
    def _spare_state(self) -> list[Text]:
        return tagged(self._state, "board")

    @cached_property
    def _waiting(self) -> Text:
        if self.table.paused:
            return PAUSED
        names = [self._awaited(self.hand.players[seat]) for seat in self.view.waiting]
        return dotted(
            _("⏳ Waiting for {names}", names=join(names, _(", "))),
            "" if self._is_unhurried else _("{length} a turn", length=duration(self.table.turn)),
            _("last hand") if self.table.closing else "",
        )

    def _awaited(self, player: int) -> Text:
        name, seat = self.names[player], self.table.seat(player)
        if not seat.is_person:
            return name
        if not seat.attends:
            return _("{name} ({note})", name=name, note=_("computer standing in"))
        away_until = self.ctx.chat(player).preferences.away_until
        if self.table.slow and away_until > self.ctx.wall:
            note = _("away, back: {time}", time=moment(away_until))
            return _("{name} ({note})", name=name, note=note)
        return name

    def _call_to_act(self, turn: Turn) -> list[Text]:
        if self._is_unhurried:
            return [_("👉 **Your turn**")]
        time = (moment if self.table.slow else countdown)(turn.shown_deadline)
        call = _("👉 **Your turn** · time runs out: {time}", time=time)
        if self.table.slow and self.ctx.chat(turn.player).preferences.zone == "UTC":
            return [call, tip(_("`/settings` has your time zone and quiet hours."))]
        return [call]

    def _reached(self, screens: Mapping[str, Screen], turn: Turn | None) -> Screen:
        """The front, if another seat's move has taken away all that the player's taps led to."""
        if turn and turn.screen:
            for name, screen in screens.items():
                if self.table.move_code(name) == turn.screen:
                    return screen
        return screens[FRONT]

    def _button(self, seat: Seat, key: Key) -> DraftButton:
        table = self.table
        if key.move:
            move = actions.Move(table.id, seat.player, seat.serial, table.move_code(key.move))
            return DraftButton(key.label, move, primary=key.confirms)
        tap = actions.Tap(table.id, seat.player, seat.serial, table.move_code(key.screen))
        return DraftButton(key.label, tap)

    def _optional_rows(self, seat: Seat, view: Any) -> list[list[DraftButton]]:
        table, count = self.table, len(self.view.events)
        optional = table.optional_moves(seat.player)
        return [
            [
                DraftButton(
                    label,
                    actions.BoardMove(table.id, table.dealt, count, optional_code(table, move)),
                )
                for label, move in row
                if move in optional
            ]
            for row in (self.presenter.choices(view, optional, self.scene) if optional else ())
        ]

    def _hint(self) -> list[DraftButton]:
        return [buttons.command(_("Hint"), "hint", self.table.id)] if self.table.hints else []

    def _plans(self) -> list[DraftButton]:
        button = DraftButton(_("Automatic moves"), actions.Plan(self.table.id))
        return [button] if self.table.game.plans else []

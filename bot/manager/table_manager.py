"""Everything that can be done to a table. Commands, timers and computer players all come here."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.clock import BEAT
from bot.manager import openings, room
from bot.manager.records import record
from bot.manager.unit_of_work import UnitOfWork
from bot.messages import news
from bot.messages.announcements import announce
from bot.messages.outgoing import Outgoing
from bot.messages.reminders import reminder
from bot.messages.slots import board_slot
from bot.messages.views import Attention, views
from bot.store import invites, next_game, outbox, pages, tables
from bot.tables import (
    allowances,
    calls,
    composing,
    events,
    forecasts,
    going_back,
    motions,
    moves,
    nudges,
    outages,
    page,
    play,
    prompts,
    rematch,
    seating,
    settling,
    surfaces,
    talk,
    timeouts,
    turns,
    waking,
)
from bot.tables.errors import Refused
from bot.tables.events import Events, Motion
from bot.tables.model import SLOW_TURN, Table, Venue
from bot.tables.phases import Starting
from bot.tables.seat import Seat
from bot.tables.setup import Setup

_RETRY_ASIDE = 3600
_MISSED_BEAT = 2 * BEAT


class ComputerTurn(NamedTuple):
    """A computer's decision, to be made outside the transaction and brought back to `move`."""

    table_id: int
    player: int
    serial: int
    decide: Callable[[], str]


class TableManager:
    """Each operation locks its table, applies a rule from `bot.tables`, and publishes the result.

    A refusal is raised, as `Refused` or as a game's `Refusal`, and the caller undoes the work.
    `entropy` comes from a player's event, and goes into the next shuffle.
    """

    def __init__(self, work: UnitOfWork, entropy: str = "") -> None:
        self._work, self._ctx, self._entropy = work, work.ctx, entropy

    def visit(self, table_id: int) -> Table:
        """An open table that a player's request is about. It stays as it is until the commit."""
        table = self._lock(table_id)
        table.mix(self._entropy)
        return table

    def open(self, setup: Setup, person: int, venue: Venue, menu: str = "") -> Table:
        """The lobby takes the place of the message `menu`, if there is one."""
        table = self._new(setup, person, venue, menu)
        self._publish(table, [])
        openings.call_to(self._work, table, venue)
        return table

    def open_alone(self, setup: Setup, person: int, venue: Venue, menu: str = "") -> Table:
        """Deal at once, against computers."""
        table = self._new(setup, person, venue, menu)
        seating.fill(table, self._ctx)
        self._publish(table, seating.start_hand(table, self._ctx, table.seat(person), None))
        return table

    def rematch(self, table_id: int, person: int, venue: Venue) -> Table:
        """The open table that follows a closed one. If there is none, this person opens it."""
        old, table = self._closed_and_next(table_id)
        if table is None:
            table = self._follow(old, Setup.like(old), person, venue)
            barred = self._barred([seat.player for seat in old.people])
            self._publish(table, [])
            openings.call_to(self._work, table, venue)
            self._publish(old, rematch.call(old, self._ctx, person, barred))
        return table

    def change_game(
        self, table_id: int, setup: Setup, person: int, venue: Venue, menu: str
    ) -> Table:
        """Likewise, but the people keep their seats, and it deals when they have had time to go."""
        old, table = self._closed_and_next(table_id)
        if table is not None:
            return table
        table = self._follow(old, setup, person, venue, menu)
        kept = rematch.still_there(old, self._ctx, person)
        barred = {person, *self._barred({chat for s in kept for chat in (s.player, s.chat)})}
        for seat in kept:
            if (there := old.venue_of(seat.chat)) and barred.isdisjoint((seat.player, seat.chat)):
                with suppress(Refused):  # they have too many tables, or this one is full
                    self._sit(table, seat.player, there)
        if kept:
            wait = settling.pause_between_hands(table.turn) if len(kept) > 1 else 0
            table.phase = Starting(self._ctx.now + wait)
        self._publish(table, [])
        openings.call_to(self._work, table, venue)
        return table

    def join(self, table_id: int, person: int, venue: Venue) -> None:
        table = self._lock(table_id)
        self._publish(table, self._sit(table, person, venue))

    def step_away(self, table_id: int, person: int) -> None:
        table, seat = self._seat(table_id, person)
        moves.check_playing(table, person)
        self._publish(table, seating.step_away(table, self._ctx, seat))

    def come_back(self, table_id: int, person: int, venue: Venue | None = None) -> None:
        """Take a seat back from its stand-in, and play it from another chat if one is given."""
        table, seat = self._seat(table_id, person)
        happened = seating.come_back(table, self._ctx, seat)
        if venue:
            room.check_group(self._work, table, person, venue)
            seating.follow_from(table, seat, venue)
        self._publish(table, happened)

    def add_computer(self, table_id: int, level: str) -> None:
        table = self._lock(table_id)
        self._publish(table, seating.seat_computer(table, self._ctx, level))

    def leave(self, table_id: int, person: int) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, seating.stand_up(table, self._ctx, seat.player))

    def deal(self, table_id: int, person: int, after: int | None = None) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, seating.start_hand(table, self._ctx, seat, after))

    def move(self, table_id: int, player: int, attempt: moves.Attempt) -> None:
        table = self._lock(table_id)
        seat = moves.acting_seat(table, player, attempt)
        moves.check_current(table, seat, attempt)
        happened = moves.make(table, self._ctx, seat, attempt)
        self._publish(table, happened)

    def tap(self, table_id: int, person: int, tapped: composing.Tapped) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, composing.tap(table, self._ctx, seat, tapped), [person])

    def note_hint(self, table_id: int, person: int) -> None:
        moves.note_hint(*self._seat(table_id, person))

    def plan(self, table_id: int, person: int, plan: str, is_wanted: bool) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, play.set_plan(table, self._ctx, seat.player, plan, is_wanted))

    def forecast(
        self, table_id: int, person: int, hand: int, code: str, is_yes: bool | None
    ) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, forecasts.answer(table, self._ctx, seat, hand, code, is_yes))

    def nudge(self, table_id: int, person: int) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, nudges.nudge(table, self._ctx, seat.player))

    def say(self, table_id: int, person: int, words: str, heard_in: int = 0) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, talk.say(table, self._ctx, seat.player, words, heard_in))

    def vote(self, table_id: int, person: int, motion: Motion, admin_of: int = 0) -> bool:
        """Returns whether the motion is carried. `admin_of` is a chat where the person is admin."""
        table = self._lock(table_id)
        # An admin rules where the table was opened. Anybody is admin of a group of their own.
        happened = motions.vote(table, self._ctx, person, motion, admin_of == table.home)
        self._publish(table, happened)
        return not any(isinstance(event, events.Voted) for event in happened)

    def readmit(self, table_id: int, person: int, player: int, admin_of: int = 0) -> None:
        table = self._lock(table_id)
        self._publish(table, motions.readmit(table, person, player, admin_of == table.home))

    def dismiss(self, table_id: int, chat: int) -> None:
        """Take a table out of a group that it was brought to."""
        table = self._lock(table_id)
        self._publish(table, seating.leave_group(table, chat))

    def evict(self, table_id: int, chat: int) -> None:
        """A person leaves. A group's own table closes, and any other goes on without it."""
        self._evict(self._lock(table_id), chat)

    def wake(self, table_id: int) -> list[ComputerTurn]:
        """Do what is due: a warning, a timeout, the next deal or the close."""
        table = self._work.lock(table_id, wait=False)
        if table is None:
            return []
        self._catch_up(table)
        if table.closed:
            return []
        happened = waking.wake(table, self._ctx)
        self._publish(table, happened)
        for event in happened:
            turn = table.turn_of(event.player) if isinstance(event, events.Warned) else None
            if turn and turn.surface != "page":
                self._remind(table, turn.player)
        due = [event for event in happened if isinstance(event, events.ComputerDue)]
        return [self._computer_turn(table, e.player) for e in due if table.turn_of(e.player)]

    def close(self, table_id: int, reason: events.CloseReason = "") -> None:
        """Close a table without a vote. A hand under way is void."""
        table = self._caught_up(table_id)
        if not table.closed:
            self._publish(table, settling.close(table, self._ctx, reason))

    def show(self, table_id: int, *, hand_of: int = 0, board_in: int = 0) -> None:
        """Bring a table's messages up to date, and post a hand or board anew if one is named."""
        table = self._lock(table_id)
        self._publish(
            table, surfaces.try_private(table, hand_of) if hand_of else [], wanting=[board_in]
        )

    def play_in_group(self, table_id: int, person: int, hidden: str, *, is_new: bool) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, surfaces.open_hidden(self._ctx, seat, hidden, is_new=is_new), [person])

    def play_in_private(self, table_id: int, person: int) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, surfaces.go_private(table, seat))

    def lose_hidden(self, table_id: int, person: int, hidden: str) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, surfaces.lose_hidden(table, seat, hidden))

    def open_page(self, table_id: int, person: int) -> None:
        table, seat = self._seat(table_id, person)
        self._publish(table, page.arrive(table, self._ctx, seat))

    def leave_page(self, table_id: int, person: int, unseen_for: float) -> None:
        table, seat = self._seat(table_id, person)
        page.leave(table, self._ctx, seat, unseen_for)
        self._publish(table, [])

    def acknowledge(self, table_id: int, receipt: prompts.Receipt | timeouts.Checked) -> None:
        """Delivery's word on a prompt or a check. It publishes nothing, and so is quick."""

        def receive(table: Table) -> None:
            outages.catch_up(table, self._ctx)
            if isinstance(receipt, prompts.Receipt):
                prompts.receive(table, self._ctx, receipt)
            else:
                has_failed = receipt.had_failed or self._has_lost_page(table, receipt.player)
                timeouts.receive(table, self._ctx, receipt._replace(had_failed=has_failed))

        self._work.adjust(table_id, receive)

    def was_open(self, table_id: int, generation: str, player: int, serial: int) -> bool:
        """Whether this decision of an earlier generation was open in the restored backup."""
        try:
            return (generation, player, serial) in self._lock(table_id).restores.open_turns
        except Refused:
            return False

    def tell_of_absence(self, table_id: int, person: int) -> None:
        table = self._lock(table_id)
        if table.slow and table.is_seated(person):
            self._publish(table, [events.news(table, "away", person)])

    def tell_of_outages(self, table_id: int) -> None:
        table = self._lock(table_id)
        self._publish(table, outages.review(table, self._ctx))

    def tell_of_drain(self, table_id: int) -> None:
        table = self._lock(table_id)
        self._publish(table, [events.news(table, "draining")])

    def merge_chats(self, table_id: int, old: int, new: int) -> None:
        self._lock(table_id).merge_chats(old, new)

    def set_aside(self, table_id: int, *, lacks_game: bool) -> None:
        """Keep a table that cannot be played out of the way, untouched, and try it again later."""
        work = self._work
        stored = tables.lock(work.tx, table_id)
        if stored is None or stored.wake_at is None:
            return
        tables.save(work.tx, stored, "aside", work.now + _RETRY_ASIDE, stored.document)
        if stored.status == "open":
            notice = news.set_aside(table_id, lacks_game=lacks_game)
            work.send(*(Outgoing(work.chat(c), notice) for c in tables.members(work.tx, table_id)))

    def retry(self, table_id: int) -> None:
        """Bring back a table that was set aside. Everybody is notified, so no secret turn shows."""
        table = self._caught_up(table_id)
        if table.closed:
            return
        notified = [events.Notified(seat.player) for seat in table.people_playing]
        groups = [venue.chat for venue in table.venues]
        self._publish(table, [events.news(table, "retried"), *notified], wanting=groups)

    def drop(self, table_id: int) -> None:
        """Close a table that cannot be played even so far. Its document stays, and is not read."""
        work = self._work
        stored, members = tables.lock(work.tx, table_id), tables.members(work.tx, table_id)
        if stored is None or stored.wake_at is None:
            raise Refused("closed")
        tables.save(work.tx, stored, "dropped", None, stored.document)
        tables.set_members(work.tx, table_id, set(members), set())
        invites.withdraw(work.tx, table_id)
        work.send(*(Outgoing(work.chat(chat), news.dropped(table_id)) for chat in members))

    def _publish(self, table: Table, happened: Events, wanting: Collection[int] = ()) -> None:
        """Record what has happened, tell of it, and send everybody their view."""
        work, ctx = self._work, self._ctx
        happened = happened + prompts.review(table, ctx)
        attention = Attention(events.asked(happened), events.notified(happened), wanting)
        allowances.update_shown_deadlines(table, ctx)
        page.keep_up(table, ctx, happened)
        record(work, table, happened)
        for event in happened + calls.review(table, ctx, attention.notified):
            work.send(*announce(event, table, ctx))
        work.show(table, views(table, ctx, attention), has_asked=bool(attention.asked))

    def _lock(self, table_id: int) -> Table:
        table = self._caught_up(table_id)
        if table.closed:
            raise Refused("closed")
        return table

    def _caught_up(self, table_id: int) -> Table:
        """A table that was open, though catching up may have closed it."""
        table = self._work.lock(table_id)
        if table is None or table.closed:
            raise Refused("closed")
        self._catch_up(table)
        return table

    def _catch_up(self, table: Table) -> None:
        """With what has happened since the last look: outages, a restore, or being set aside."""
        outages.catch_up(table, self._ctx)
        page.follow_policy(table, self._ctx)
        if (
            table.restores.generation != (generation := self._work.worker.generation)
            and not table.closed
        ):
            happened = going_back.go_back(table, self._ctx, generation)
            self._publish(table, happened, wanting=[venue.chat for venue in table.venues])
        if table.id in self._work.returned:
            self._work.returned.remove(table.id)
            self._publish(table, turns.ask_afresh(table, self._ctx))
            for chat in sorted(self._barred(table.members())):
                if not table.closed:
                    self._evict(table, chat)

    def _has_lost_page(self, table: Table, player: int) -> bool:
        """Its worker has stopped, and it has neither come back nor given way to the chat."""
        tx, since = self._work.tx, self._work.now - _MISSED_BEAT
        return table.seat(player).is_on_page and pages.has_lost_a_worker(
            tx, table.id, player, since
        )

    def _barred(self, chats: Collection[int]) -> set[int]:
        """Those that are blocked or erased."""
        return self._work.blocked(chats) | {c for c in chats if not self._work.chat(c).platform}

    def _evict(self, table: Table, chat: int) -> None:
        if table.is_seated(chat):
            self._publish(table, seating.stand_up(table, self._ctx, chat))
        elif (venue := table.venue_of(chat)) and not venue.private:
            if chat == table.home:
                self._publish(table, settling.close(table, self._ctx, "operator"))
            else:
                self._publish(table, seating.leave_group(table, chat))

    def _new(self, setup: Setup, person: int, venue: Venue, menu: str) -> Table:
        if setup.turn < SLOW_TURN:
            room.check_host(self._work, venue)
        if self._ctx.is_draining:
            raise Refused("draining")
        table = self._work.add(
            lambda table_id: seating.new_table(table_id, self._ctx, setup, person, venue.chat)
        )
        table.restores.generation = self._work.worker.generation
        page.follow_policy(table, self._ctx)
        self._sit(table, person, venue)
        if menu:
            taken_over = {(venue.chat, board_slot(table)): outbox.Posted(menu, self._ctx.now)}
            outbox.record_posts(self._work.tx, taken_over)
        return table

    def _closed_and_next(self, table_id: int) -> tuple[Table, Table | None]:
        old = self._work.lock(table_id)
        if old is None or not old.closed:
            raise Refused("no rematch")
        table = self._work.lock(following) if (following := rematch.following(old)) else None
        return old, None if table is None or table.closed else table

    def _follow(self, old: Table, setup: Setup, person: int, venue: Venue, menu: str = "") -> Table:
        """A table with the old one's computers. Its people get a call or a seat of their own."""
        next_game.remove(self._work.tx, venue.chat, [seat.player for seat in old.people])
        table = self._new(setup, person, venue, menu)
        rematch.follow(old, table)
        self._work.published.add(old.id)  # its pages go along
        for seat in old.present:
            if not seat.is_person and len(table.present) < table.game.seats[-1]:
                seating.seat_computer(table, self._ctx, seat.level)
        return table

    def _seat(self, table_id: int, person: int) -> tuple[Table, Seat]:
        table = self._lock(table_id)
        return table, seating.seat_of(table, person)

    def _sit(self, table: Table, person: int, venue: Venue) -> Events:
        room.check_person(self._work, person)
        room.check_group(self._work, table, person, venue)
        table.mix(self._entropy)
        return seating.sit(table, self._ctx, person, venue)

    def _computer_turn(self, table: Table, player: int) -> ComputerTurn:
        seat, view, legal = table.seat(player), table.view(player), table.legal(player)
        decide = partial(play.computer_move, table.game, seat.level, view, legal, self._ctx.dice())
        return ComputerTurn(table.id, player, seat.serial, decide)

    def _remind(self, table: Table, player: int) -> None:
        """One message stands for all of a person's slow tables whose reminders are near."""
        due = [table]
        for seen in self._work.tables_of(self._work.chat(player)) if table.slow else ():
            if seen.id != table.id and waking.is_reminder_near(seen, self._ctx, player):
                other = self._work.lock(seen.id)
                if other and waking.is_reminder_near(other, self._ctx, player):
                    waking.drop_reminder(other, self._ctx, player)
                    due.append(other)
        self._work.send(reminder(due, self._ctx, player))

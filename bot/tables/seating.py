"""Opening a table, sitting down, standing up, and stand-ins."""

from itertools import count

from bot import limits
from bot.messages import publish
from bot.messages.names import name_of
from bot.store import tables
from bot.store.chats import Person
from bot.strings import _
from bot.tables import play, settling, turns
from bot.tables.model import Seat, Table, Venue
from bot.tables.setup import Setup
from bot.tables.work import OpenTable, Work
from games.errors import Refusal
from games.text import join


def open_table(work: Work, setup: Setup, person: Person, venue: Venue) -> OpenTable:
    stored = tables.add(work.tx, work.realm)
    options = dict(setup.options)
    if work.policy.unit and "unit" in options:
        options["unit"] = work.policy.unit
    secret = f"{work.policy.dice.getrandbits(256):064x}"
    table = Table(stored.id, setup.game.id, options, setup.turn, person.id, secret)
    table.home = venue.chat
    table.most_hands, table.hints, table.reveal = setup.most_hands, setup.hints, setup.reveal
    opened = work.opened[table.id] = OpenTable(work, stored, table)
    sit(opened, person, venue)
    return opened


def sit(opened: OpenTable, person: Person, venue: Venue) -> None:
    table, work = opened.table, opened.work
    if len(tables.open_in(work.tx, person.id, work.realm)) >= limits.TABLES_PER_PERSON:
        raise Refusal(
            _(
                "You sit at {most} tables, the most allowed. `/leave` one first.",
                most=limits.TABLES_PER_PERSON,
            )
        )
    _make_room(opened)
    bring_to(opened, venue)
    seat = _seat_for(opened, person.id)
    seat.chat, seat.misses, seat.stand_in = venue.chat, 0, False
    if turn := table.turn_of(person.id):
        turns.wind_up(opened, turn)
    if table.paused == "unattended":
        resume(opened)


def seat_computer(opened: OpenTable, level: str) -> None:
    table = opened.table
    if len(table.present) >= table.game.seats[-1]:
        raise Refusal(_("All {most} seats are taken.", most=table.game.seats[-1]))
    free = next(-n for n in count(1) if not table.is_seated(-n) and not table.is_playing(-n))
    _seat_for(opened, free).level = level


def stand_up(opened: OpenTable, player: int, *, kicked: bool = False) -> None:
    table, game, seat = opened.table, opened.game, opened.table.seat(player)
    name = name_of(opened, player)
    news = _("{name} was removed.", name=name) if kicked else _("{name} has left.", name=name)
    seat.gone = True
    if table.opener == player and table.people:
        table.opener = table.people[0].player
    if table.is_playing(player):
        quits = game.leaving_move is not None and not kicked
        fate = (
            _("That counts as quitting this hand.")
            if quits
            else _("A computer plays out the hand for them.")
        )
        opened.tell(join([news, fate], "\n"))
        _leave_the_hand(opened, seat, quits)
    elif table.people and (table.dealt or not seat.is_person or kicked or seat.chat == player):
        opened.tell(news)
    if not table.people and not table.closed:
        _last_person_left(opened)
    elif not table.is_playing(player) and (venue := table.venue_of(player)) and not table.closed:
        publish.finish_venue(opened, venue)
        table.venues.remove(venue)


def stand_in_for(opened: OpenTable, seat: Seat) -> None:
    seat.stand_in = True
    opened.tell(
        _(
            "{name} missed two turns, so a computer stands in until they take the seat back.",
            name=name_of(opened, seat.player),
        )
    )


def come_back(opened: OpenTable, seat: Seat) -> None:
    was_away, seat.stand_in, seat.misses = seat.stand_in, False, 0
    if was_away:
        opened.tell(_("{name} is back.", name=name_of(opened, seat.player)))
        if turn := opened.table.turn_of(seat.player):
            turns.wind_up(opened, turn)
    if opened.table.paused == "unattended":
        resume(opened)


def pause(opened: OpenTable) -> None:
    table = opened.table
    table.paused = "asked"
    table.until = opened.work.now + settling.patience(table)
    for turn in table.hand.turns if table.hand else ():
        turns.withdraw_warning(opened, turn)


def resume(opened: OpenTable) -> None:
    table = opened.table
    table.paused = ""
    table.until = opened.work.now + (settling.patience(table) if table.phase == "lobby" else 0)
    if table.hand:
        table.hand.held_until = None
        for turn in table.hand.turns:
            turns.wind_up(opened, turn)
        play.advance(opened)


def _leave_the_hand(opened: OpenTable, seat: Seat, quits: bool) -> None:
    publish.finish_seat(opened, seat)
    if turn := opened.hand.turn_of(seat.player):
        turns.withdraw_warning(opened, turn)
        turns.wind_up(opened, turn)
    if quits and opened.game.leaving_move:
        try:
            play.make_move(opened, seat.player, opened.game.leaving_move)
        except Refusal:
            pass  # they had quit already
        else:
            return
    if opened.hand.held_until is None:
        play.advance(opened)


def _last_person_left(opened: OpenTable) -> None:
    if opened.table.hand is None:
        settling.close(opened, _("Everybody has left."))
    elif opened.table.paused:
        resume(opened)


def _make_room(opened: OpenTable) -> None:
    """At a full table, a computer gives way to a person."""
    table = opened.table
    if len(table.present) < table.game.seats[-1]:
        return
    computers = [seat for seat in table.present if not seat.is_person]
    if not computers:
        raise Refusal(
            _("All {most} seats are taken. `/play` opens another table.", most=table.game.seats[-1])
        )
    computers[-1].gone = True


def bring_to(opened: OpenTable, venue: Venue) -> None:
    work = opened.work
    if opened.table.venue_of(venue.chat):
        return
    crowded = len(tables.open_in(work.tx, venue.chat, work.realm)) >= limits.TABLES_PER_CHAT
    if crowded and not venue.private:
        raise Refusal(
            _(
                "This chat has {most} tables, the most allowed. `/end` one first.",
                most=limits.TABLES_PER_CHAT,
            )
        )
    opened.table.venues.append(venue)


def _seat_for(opened: OpenTable, player: int) -> Seat:
    table = opened.table
    table.seats = [
        seat
        for seat in table.seats
        if not seat.gone
        or seat.hands
        or table.is_playing(seat.player)
        or seat.player == table.leader
    ]
    if all(seat.player != player for seat in table.seats):
        if len(table.seats) >= limits.PEOPLE_PER_TABLE:
            raise Refusal(_("This table takes no more newcomers. `/play` opens another."))
        table.seats.append(Seat(player, total=table.game.starting_total(table.options)))
    seat = table.seat(player)
    seat.gone = False
    opened.names.clear()
    if table.phase == "lobby":
        table.until = opened.work.now + settling.patience(table)
    return seat

"""Sitting down, standing up, stand-ins, and starting or stopping play."""

from contextlib import suppress
from itertools import count
from typing import Literal

from bot.config import limits
from bot.tables import calls, knockout, match, play, settling, turns
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events, HandLeft, VenueLeft, news
from bot.tables.model import Seat, Table, Venue
from bot.tables.setup import Setup
from games.errors import Refusal

HANDS_BEFORE_SEAT_IS_FREED = 3


def new_table(table_id: int, ctx: Context, setup: Setup, opener: int, home: int) -> Table:
    options = dict(setup.with_unit(ctx.policy.unit).options)
    secret = f"{ctx.policy.dice.getrandbits(256):064x}"
    table = Table(table_id, setup.game.id, options, setup.turn, opener, secret, home=home)
    table.most_hands, table.hints, table.reveal = setup.most_hands, setup.hints, setup.reveal
    table.is_match, table.talk = setup.is_match, setup.talk
    return table


def seat_of(table: Table, player: int) -> Seat:
    if not table.is_seated(player):
        raise Refused("not seated")
    return table.seat(player)


def sit(table: Table, ctx: Context, person: int, venue: Venue) -> Events:
    if table.closing:
        raise Refused("no joining")
    if person in table.kicked:
        raise Refused("kicked")
    _make_room(table)
    seat = _seat_for(table, ctx, person)
    seat.misses, seat.stand_in, seat.hands_away = 0, False, 0
    follow_from(table, seat, venue)
    events = _take_over(table, ctx, seat)
    if table.paused == "unattended":
        events += resume(table, ctx)
    if table.is_playing(person):
        events.append(news(table, "back", person))
    elif table.phase != "lobby":
        events.append(news(table, "joined", person))
    return events


def follow_from(table: Table, seat: Seat, venue: Venue) -> None:
    """The seat's owner plays from this chat, which gets the table's messages from now on."""
    seat.chat, seat.hidden = venue.chat, ""
    if not table.venue_of(venue.chat):
        table.venues.append(venue)


def leave_group(table: Table, chat: int) -> Events:
    """Those who played from that group go on in private."""
    venue = table.venue_of(chat)
    if venue is None:
        raise Refused("stale")
    events: Events = [VenueLeft(venue)]
    for seat in table.people:
        if seat.chat == chat:
            events += calls.withdraw(table, seat)
            follow_from(table, seat, Venue(seat.player, private=True))
    table.venues.remove(venue)
    return events


def seat_computer(table: Table, ctx: Context, level: str) -> Events:
    if len(table.present) >= table.game.seats[-1]:
        raise Refused("full", table)
    if knockout.has_begun(table):
        raise Refused("knockout begun")
    free = next(-n for n in count(1) if not table.is_seated(-n) and not table.is_playing(-n))
    _seat_for(table, ctx, free).level = level
    return [] if table.phase == "lobby" else [news(table, "computer joined")]


def stand_up(table: Table, ctx: Context, player: int, *, kicked: bool = False) -> Events:
    seat = table.seat(player)
    _vacate(table, seat)
    if kicked and seat.is_person:
        table.kicked.append(player)
    events: Events = []
    if table.is_playing(player):
        events += _leave_the_hand(table, ctx, seat, kicked)
    elif table.people and (table.dealt or not seat.is_person or kicked or seat.chat == player):
        events.append(news(table, "removed" if kicked else "left", player))
    if table.closed:
        return events
    if not table.people:
        return events + _last_person_left(table, ctx)
    if not table.is_playing(player) and (venue := table.venue_of(player)):
        table.venues.remove(venue)
        events.append(VenueLeft(venue))
    return events


def come_back(table: Table, ctx: Context, seat: Seat) -> Events:
    was_away = seat.stand_in
    seat.misses, seat.stand_in, seat.hands_away = 0, False, 0
    events: Events = []
    if was_away:
        events += [news(table, "back", seat.player), *_take_over(table, ctx, seat)]
    if table.paused == "unattended":
        events += resume(table, ctx)
    return events


def start_hand(table: Table, ctx: Context, seat: Seat, after: int | None) -> Events:
    """A player asks for a deal: the one `after` that hand, if they name one."""
    if after not in (None, table.dealt):
        raise Refused("dealt already")
    if table.hand:
        raise Refused("hand under way")
    if table.paused == "asked":
        raise Refused("paused")
    if len(table.present) not in table.game.seats:
        raise Refused("too few players", table)
    if ctx.is_draining:
        raise Refused("draining")
    seat.active_at = ctx.now
    return come_back(table, ctx, seat) + next_hand(table, ctx)


def next_hand(table: Table, ctx: Context) -> Events:
    """Deal, without those whose stand-ins have played long enough."""
    events: Events = []
    for seat in table.people:
        if seat.hands_away >= HANDS_BEFORE_SEAT_IS_FREED:
            events.append(news(table, "seat freed", seat.player))
            _vacate(table, seat)
    if knockout.is_decided(table):
        return events + settling.close(table)
    while len(table.present) < table.game.seats[0]:
        events += seat_computer(table, ctx, "strong")
    if table.is_match and not table.dealt and not table.is_knockout:
        table.most_hands = match.length(table, ctx)
    return events + play.deal(table, ctx)


def pause(table: Table, ctx: Context, why: Literal["asked", "unattended"] = "asked") -> Events:
    table.paused = why
    table.until = ctx.now + settling.idle_limit(table)
    open_turns = table.hand.turns if table.hand else []
    return [event for turn in open_turns for event in turns.withdraw_warning(turn)]


def resume(table: Table, ctx: Context) -> Events:
    table.paused = ""
    table.until = ctx.now + (settling.idle_limit(table) if table.phase == "lobby" else 0)
    if table.hand is None:
        return []
    table.hand.held_until = None
    return turns.restart_clocks(table, ctx) + play.advance(table, ctx)


def drop_spent_handles(table: Table) -> None:
    """A handle may hold an account id, so none outlives its seat. The last edit needs it first."""
    for seat in table.seats:
        if seat.gone or table.closed:
            seat.hidden = ""


def _vacate(table: Table, seat: Seat) -> None:
    seat.gone = True
    if table.opener == seat.player and table.people:
        table.opener = table.people[0].player


def _take_over(table: Table, ctx: Context, seat: Seat) -> Events:
    """A seat has changed hands between a person and a computer, so its clock starts anew."""
    turn = table.turn_of(seat.player)
    return turns.withdraw_warning(turn) + turns.start_clock(table, ctx, turn) if turn else []


def _leave_the_hand(table: Table, ctx: Context, seat: Seat, kicked: bool) -> Events:
    quitting = None if kicked else table.game.leaving_move
    if kicked:
        events: Events = [news(table, "removed in mid-hand", seat.player)]
    else:
        events = [news(table, "quit" if quitting else "left in mid-hand", seat.player)]
    if seat.is_person:
        events += [HandLeft(seat.player), *calls.withdraw(table, seat)]
    events += _take_over(table, ctx, seat)
    if quitting:
        with suppress(Refusal):  # they had quit already
            return events + play.make_move(table, ctx, seat.player, quitting)
    if table.current.held_until is None:
        events += play.advance(table, ctx)
    return events


def _last_person_left(table: Table, ctx: Context) -> Events:
    if table.hand is None:
        return settling.close(table, "everybody left")
    return resume(table, ctx) if table.paused else []


def _make_room(table: Table) -> None:
    """At a full table, a computer gives way to a person."""
    if len(table.present) < table.game.seats[-1]:
        return
    computers = [seat for seat in table.present if not seat.is_person]
    if not computers:
        raise Refused("full of people", table)
    computers[-1].gone = True


def _seat_for(table: Table, ctx: Context, player: int) -> Seat:
    table.seats = [
        seat
        for seat in table.seats
        if not seat.gone
        or seat.hands
        or table.is_playing(seat.player)
        or seat.player == table.leader
    ]
    if all(seat.player != player for seat in table.seats):
        if knockout.has_begun(table):
            raise Refused("knockout begun")
        if player > 0 and len(table.seats) >= limits.PEOPLE_PER_TABLE:
            raise Refused("no newcomers")
        start = table.game.starting_total(table.options)
        table.seats.append(
            Seat(player, total=start, missed=table.played, penalty=table.worst_total)
        )
    seat = table.seat(player)
    seat.gone, seat.joined_after = False, table.dealt
    if table.phase == "lobby":
        table.until = ctx.now + settling.idle_limit(table)
    return seat

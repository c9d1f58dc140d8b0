"""Sitting down, standing up, stand-ins, and starting or stopping play."""

from contextlib import suppress
from itertools import count

from bot.config import limits
from bot.tables import (
    allowances,
    calls,
    false_pauses,
    knockout,
    match,
    play,
    queue,
    settling,
    standings,
    turns,
)
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events, HandLeft, VenueLeft, news
from bot.tables.hand import Turn
from bot.tables.model import Table, Venue
from bot.tables.phases import Held, Interlude, Lobby, Paused, PauseReason, Playing
from bot.tables.seat import InGroup, Score, Seat
from bot.tables.setup import Setup
from games.errors import Refusal

HANDS_BEFORE_SEAT_IS_FREED = 3
_USUAL_PLAYERS = 3


def new_table(table_id: int, ctx: Context, setup: Setup, opener: int, home: int) -> Table:
    options = dict(setup.with_unit(ctx.policy.unit).options)
    table = Table(table_id, setup.game.id, options, setup.turn, opener, new_secret(ctx), home=home)
    table.most_hands, table.hints, table.reveal = setup.most_hands, setup.hints, setup.reveal
    table.is_match, table.talk, table.waits_alone = setup.is_match, setup.talk, setup.waits_alone
    return table


def new_secret(ctx: Context) -> str:
    return f"{ctx.policy.dice.getrandbits(256):064x}"


def seat_of(table: Table, player: int) -> Seat:
    if not table.is_seated(player):
        raise Refused("not seated")
    return table.seat(player)


def sit(table: Table, ctx: Context, person: int, venue: Venue) -> Events:
    if table.is_last_hand and not table.is_playing(person):
        raise Refused("no joining")
    if person in table.kicked:
        raise Refused("kicked")
    _make_room(table)
    waiting = table.turns if table.is_unhurried else []
    seat = _seat_for(table, ctx, person)
    seat.misses = seat.hands_away = 0
    follow_from(table, seat, venue)
    events = _take_over(table, ctx, seat)
    for turn in (turn for turn in waiting if "alone" in turn.clock.stops):
        events += _ask_again(table, ctx, turn)
    if table.paused == "unattended":
        events += resume(table, ctx)
    if table.is_playing(person):
        events.append(news(table, "back", person))
    elif not table.in_lobby:
        events.append(news(table, "joined", person))
    return events


def follow_from(table: Table, seat: Seat, venue: Venue) -> None:
    """The seat's owner plays from this chat, which gets the table's messages from now on."""
    seat.chat, seat.where = venue.chat, InGroup()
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
    return [] if table.in_lobby else [news(table, "computer joined")]


def fill(table: Table, ctx: Context) -> None:
    """With as many computers as make a good game."""
    seats = table.game.seats
    while len(table.present) < min(max(_USUAL_PLAYERS, seats[0]), seats[-1]):
        seat_computer(table, ctx, "strong")


def stand_up(table: Table, ctx: Context, player: int, *, kicked: bool = False) -> Events:
    seat = table.seat(player)
    _vacate(table, seat, is_own_doing=not (kicked and seat.attends))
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


def step_away(table: Table, ctx: Context, seat: Seat) -> Events:
    """A player asks for a stand-in."""
    if not seat.attends:
        return []
    seat.presence = "away"
    return [news(table, "stepped away", seat.player), *_take_over(table, ctx, seat)]


def come_back(table: Table, ctx: Context, seat: Seat) -> Events:
    was_away = seat.stand_in
    seat.presence, seat.misses, seat.hands_away = "here", 0, 0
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
    if not table.can_be_dealt and all(venue.private for venue in table.venues):
        fill(table, ctx)
    if not table.can_be_dealt:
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
            _vacate(table, seat, is_own_doing=True)
    if knockout.is_decided(table):
        return events + settling.close(table, ctx)
    while len(table.present) < table.game.seats[0]:
        events += seat_computer(table, ctx, "strong")
    if table.is_match and not table.dealt and not table.is_knockout:
        table.most_hands = match.length(table, ctx)
    return events + play.deal(table, ctx)


def pause(table: Table, ctx: Context, reason: PauseReason, by: int = 0) -> Events:
    assert isinstance(table.phase, Playing | Held | Interlude)
    table.phase = Paused(table.phase, reason, ctx.now + settling.idle_limit(table), by)
    return [event for turn in table.turns for event in _ask_again(table, ctx, turn)]


def resume(table: Table, ctx: Context) -> Events:
    paused = table.phase
    assert isinstance(paused, Paused)
    match paused.interrupted:
        case Interlude(offered=offered):
            table.phase = Interlude(ctx.now, offered)
            return []
        case Held():  # a real decision would be asked for again, and take its time
            table.phase = false_pauses.again(table, ctx)
            return []
    table.phase = paused.interrupted
    for turn in table.turns:
        if turn.player != paused.by and table.seat(turn.player).attends:
            allowances.leave_time_to_come_back(table, ctx, turn)
    asked = [event for turn in table.turns for event in _ask_again(table, ctx, turn)]
    return asked + play.advance(table, ctx)


def drop_spent_handles(table: Table) -> None:
    """A handle may hold an account id, so none outlives its seat. The last edit needs it first."""
    for seat in table.seats:
        if (seat.hidden or seat.is_on_page) and (seat.gone or table.closed):
            seat.where = InGroup()


def _vacate(table: Table, seat: Seat, *, is_own_doing: bool) -> None:
    if is_own_doing and seat.is_person and not table.is_last_hand:
        seat.score.cut_short |= standings.has_rivals(table, seat.player)
    seat.presence = "gone"
    if table.opener == seat.player and table.people:
        table.opener = table.people[0].player


def _take_over(table: Table, ctx: Context, seat: Seat) -> Events:
    """A seat has changed hands between a person and a computer."""
    if table.is_playing(seat.player):
        table.current.part(seat.player).had_stand_in = True
    turn = table.turn_of(seat.player)
    return _ask_again(table, ctx, turn) if turn else []


def _ask_again(table: Table, ctx: Context, turn: Turn) -> Events:
    return turns.withdraw_warning(turn) + turns.hand_over(table, ctx, turn)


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
    if not isinstance(table.stage, Held):
        events += play.advance(table, ctx)
    return events


def _last_person_left(table: Table, ctx: Context) -> Events:
    if table.hand is None:
        return settling.close(table, ctx, "everybody left")
    return resume(table, ctx) if table.paused else []


def _make_room(table: Table) -> None:
    """At a full table a computer gives way to a person. After that, people take turns."""
    if len(table.present) < table.game.seats[-1]:
        return
    if computers := [seat for seat in table.present if not seat.is_person]:
        computers[-1].presence = "gone"
    elif table.is_knockout or len(table.present) >= limits.SEATED_AT_ONCE:
        raise Refused("full of people", table)


def _seat_for(table: Table, ctx: Context, player: int) -> Seat:
    """Whoever comes back has their old position if it is free. Otherwise it is the first free."""
    table.seats = [
        s for s in table.seats if not s.gone or s.score.hands or table.is_playing(s.player)
    ]
    taken = {seat.position for seat in table.present}
    free = next(position for position in count() if position not in taken)
    if all(seat.player != player for seat in table.seats):
        if knockout.has_begun(table):
            raise Refused("knockout begun")
        if player > 0 and len(table.seats) >= limits.PEOPLE_PER_TABLE:
            raise Refused("no newcomers")
        table.seats.append(
            Seat(player, free, score=Score(table.game.starting_total(table.options)))
        )
    seat = table.seat(player)
    seat.presence, seat.position = "here", free if seat.position in taken else seat.position
    if table.dealt:
        queue.send_to_the_back(table, [player])
    if isinstance(table.phase, Lobby):
        table.phase = settling.new_lobby(table, ctx)
    return seat

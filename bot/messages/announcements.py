"""Which chat is told what, for each thing that can happen to a table."""

from functools import singledispatch

from bot.messages import buttons, calling, closing, lobby, news, results, talk
from bot.messages.draft import Draft
from bot.messages.hidden import to_hidden
from bot.messages.names import hand_title, mention
from bot.messages.outgoing import Outgoing, is_asleep, to_venues
from bot.messages.slots import board_slot, check_slot, hand_slot, lobby_slot, warning_slot
from bot.messages.views import has_hand_in_chat
from bot.store.outbox import Action, Priority
from bot.strings import _
from bot.tables import events
from bot.tables.context import Context
from bot.tables.model import Table, Venue
from bot.tables.phases import Interlude
from bot.tables.surfaces import must_open_chat, sees_group

_OVER = _("The hand is over. The result is in the chat.")


@singledispatch
def announce(event: events.Event, table: Table, ctx: Context) -> list[Outgoing]:
    """An event that is not named below shows only in the views."""
    return []


@announce.register
def _news(event: events.News, table: Table, ctx: Context) -> list[Outgoing]:
    return to_venues(table, ctx, news.line(table, ctx, event), event.venues)


@announce.register
def _voted(event: events.Voted, table: Table, ctx: Context) -> list[Outgoing]:
    return to_venues(table, ctx, news.vote(table, ctx, event), table.venues)


@announce.register
def _outage_changed(event: events.OutageChanged, table: Table, ctx: Context) -> list[Outgoing]:
    elsewhere = [v for v in table.venues if ctx.chat(v.chat).platform != event.platform]
    return to_venues(table, ctx, news.outage(table, event), elsewhere)


@announce.register
def _lobby_ended(event: events.LobbyEnded, _now: Table, ctx: Context) -> list[Outgoing]:
    table = event.table
    if table.dealt:
        return _last_boards(table, ctx, None, "retract")
    # The first stays until the close, for its terms and its seal.
    return _last_boards(table, ctx, lobby.gathered(table, ctx), "update")


@announce.register
def _interlude_ended(event: events.InterludeEnded, table: Table, ctx: Context) -> list[Outgoing]:
    """Its buttons have served. Where the next hand gets a board, that takes their place."""
    before = event.table
    assert isinstance(before.stage, Interlude)
    with_board = [v for v in table.venues if table.hand and not table.is_playing(v.chat)]
    slot, rest = hand_slot(before), Priority.REST
    over = Draft([hand_title(before), _OVER], silent=True)
    return [
        *(
            Outgoing(ctx.chat(v.chat), None, v.thread, board_slot(before), "retract")
            for v in before.venues
            if v not in with_board
        ),
        *(
            Outgoing(ctx.chat(p), over, "", slot, "keep", priority=rest)
            for p in before.stage.offered
        ),
    ]


@announce.register
def _venue_left(event: events.VenueLeft, table: Table, ctx: Context) -> list[Outgoing]:
    venue = event.venue
    return [Outgoing(ctx.chat(venue.chat), None, venue.thread, board_slot(table), "retract")]


@announce.register
def _said(event: events.Said, table: Table, ctx: Context) -> list[Outgoing]:
    return talk.carried(table, ctx, event)


@announce.register
def _nudged(event: events.Nudged, table: Table, ctx: Context) -> list[Outgoing]:
    return [calling.nudge(table, ctx, event)]


@announce.register
def _warning_withdrawn(
    event: events.WarningWithdrawn, table: Table, ctx: Context
) -> list[Outgoing]:
    slot = warning_slot(table, event.player)
    return [Outgoing(ctx.chat(event.player), None, slot=slot, action="retract")]


@announce.register
def _called(event: events.CalledInPublic, table: Table, ctx: Context) -> list[Outgoing]:
    person, name = ctx.chat(event.player), mention(table, ctx, event.player)
    button, link = buttons.my_hand(table), ctx.links.get(person.platform)
    by_my_hand = _("{name}, your turn: press **{button}**.", name=name, button=button.label)
    # Until they have pressed in a hidden message, nothing says that their app shows one.
    may_need_chat = must_open_chat(table, ctx, person.id)
    row = [button, *[buttons.open_private_chat(f"{link}t{table.id}")] * may_need_chat]
    if table.is_on_board:
        advice = _("{name}, your turn: make your move on the board.", name=name)
    elif table.seat(person.id).hidden:
        advice = by_my_hand
    elif may_need_chat:
        advice = _("{name}, open our private chat and press Start to get your cards.", name=name)
        row.remove(button)
    elif link:
        advice = _("{name}, press **{button}** to see your cards.", name=name, button=button.label)
    elif event.is_first:
        advice = _(
            "{name}, I cannot send you a DM. Press **{button}** to see your cards and move; "
            "only you will see them. To be told of every decision, allow DMs from this "
            "server and send me `/hand` there.",
            name=name,
            button=button.label,
        )
    else:
        advice = by_my_hand
    draft = Draft([hand_title(table), advice], [row], silent=is_asleep(table, ctx, person))
    venue = table.venue_of(table.seat(person.id).chat)
    assert venue
    slot, turn = warning_slot(table, person.id), table.turn_of(person.id)
    group, serial = ctx.chat(venue.chat), turn.serial if turn else 0
    return [Outgoing(group, draft, venue.thread, slot, prompt=serial, priority=Priority.PROMPT)]


@announce.register
def _time_is_up(event: events.TimeIsUp, table: Table, ctx: Context) -> list[Outgoing]:
    """In the player's own queue, so that a private prompt which waits there arrives first."""
    person, slot = ctx.chat(event.player), check_slot(table, event.player)
    return [Outgoing(person, None, "", slot, "check", event.serial, Priority.PROMPT)]


@announce.register
def _call_withdrawn(event: events.CallWithdrawn, table: Table, ctx: Context) -> list[Outgoing]:
    venue, slot = event.venue, warning_slot(table, event.player)
    return [Outgoing(ctx.chat(venue.chat), None, venue.thread, slot, "retract")]


@announce.register
def _hand_left(event: events.HandLeft, table: Table, ctx: Context) -> list[Outgoing]:
    draft = Draft([_("You have left table #{table}.", table=table.id)])
    private = Outgoing(ctx.chat(event.player), draft, slot=hand_slot(table), action="finish")
    return [private, *to_hidden(table, ctx, table.seat(event.player), draft, Priority.NEWS)]


@announce.register
def _hidden_dropped(event: events.HiddenDropped, table: Table, ctx: Context) -> list[Outgoing]:
    seat = table.seat(event.player)
    removals = to_hidden(table, ctx, seat, Draft([], hidden=event.hidden), Priority.REST)
    # In the slot it cancels what still waits for that message. But a new one needs the slot.
    return [removal._replace(slot="") for removal in removals] if seat.hidden else removals


@announce.register
def _hand_ended(event: events.HandEnded, _now: Table, ctx: Context) -> list[Outgoing]:
    table = event.table
    over = Draft([hand_title(table), _OVER])
    players = table.people_playing
    hidden = [m for seat in players for m in to_hidden(table, ctx, seat, over, Priority.BOARD)]
    if not event.is_void:
        # Behind the settlement, which takes the board's place.
        boards = _last_boards(table, ctx, None, "retract")
        return hidden + [board._replace(priority=Priority.BOARD) for board in boards]
    draft = Draft([hand_title(table), _("This hand is void.")])
    return (
        hidden
        + _last_boards(table, ctx, draft, "finish")
        + [
            Outgoing(ctx.chat(player), draft, slot=hand_slot(table), action="finish")
            for player in table.current.players
            if player > 0
        ]
    )


@announce.register
def _dealt_again(event: events.DealtAgain, table: Table, ctx: Context) -> list[Outgoing]:
    return to_venues(table, ctx, results.dealt_again(event.table, ctx), table.venues)


@announce.register
def _hand_settled(event: events.HandSettled, _now: Table, ctx: Context) -> list[Outgoing]:
    table, settlement = event.table, results.Settlement(event, ctx)
    hands = [
        Outgoing(
            ctx.chat(seat.player),
            settlement.private(seat),
            slot=hand_slot(table),
            action="update" if seat.player in event.offered else "keep",
            priority=Priority.REST if sees_group(table, ctx, seat) else Priority.NEWS,
        )
        for seat in table.people
        if table.is_playing(seat.player) and has_hand_in_chat(table, seat)
    ]
    public = settlement.public()
    return hands + [m for venue in table.venues for m in _to_any(table, ctx, public, venue)]


@announce.register
def _unattended(event: events.Unattended, table: Table, ctx: Context) -> list[Outgoing]:
    return to_venues(
        table, ctx, results.unattended(table, ctx.wall + event.idle_limit), table.venues
    )


@announce.register
def _closed(event: events.TableClosed, table: Table, ctx: Context) -> list[Outgoing]:
    # People may never look at the group of a slow table, and cannot at one that is closed to us.
    absent = [
        s for s in table.people if not (sees_group(table, ctx, s) or table.venue_of(s.player))
    ]
    readers = [*table.venues, *(Venue(seat.player, private=True) for seat in absent)]
    slot = lobby_slot(table, 0)
    messages = [Outgoing(ctx.chat(v.chat), None, v.thread, slot, "retract") for v in table.venues]
    for venue in readers:
        draft = closing.closing(table, ctx, event, venue.chat)
        if not venue.private:
            draft = draft._replace(buttons=[*draft.buttons, [buttons.next_game()]])
        messages += _to_any(table, ctx, draft, venue)
    return messages


@announce.register
def _rematch_called(event: events.RematchCalled, table: Table, ctx: Context) -> list[Outgoing]:
    messages = []
    for venue in {venue.chat: venue for venue in event.called.values()}.values():
        there = [p for p, where in event.called.items() if where == venue and not venue.private]
        draft = closing.rematch_call(table, ctx, event.caller, there)
        messages += to_venues(table, ctx, draft, [venue])
    return messages


def _to_any(table: Table, ctx: Context, draft: Draft, venue: Venue) -> list[Outgoing]:
    """Word that a group has opened again can be missed, so a result tries a closed one too."""
    is_probe = not (venue.private or ctx.chat(venue.chat).is_open(venue.thread))
    return to_venues(table, ctx, draft._replace(is_probe=is_probe), [venue])


def _last_boards(table: Table, ctx: Context, draft: Draft | None, action: Action) -> list[Outgoing]:
    return [
        Outgoing(ctx.chat(venue.chat), draft, venue.thread, board_slot(table), action)
        for venue in table.venues
    ]

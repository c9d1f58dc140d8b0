"""What the page means to a table: who has it in sight, and what it shows beside their views."""

from bot.tables import events, seating, surfaces
from bot.tables.context import Context
from bot.tables.events import Events
from bot.tables.model import Remark, Table
from bot.tables.seat import InGroup, OnPage, Seat

_REMARKS_KEPT = 6


def follow_policy(table: Table, ctx: Context) -> None:
    """The operator may turn the page on or off while a table is open."""
    if ctx.policy.page_url:
        table.page_secret = table.page_secret or seating.new_secret(ctx)
    elif table.page_secret:
        for seat in table.seats:
            seat.where = InGroup() if seat.is_on_page else seat.where


def arrive(table: Table, ctx: Context, seat: Seat) -> Events:
    if turn := table.turn_of(seat.player):
        turn.passed_over = [surface for surface in turn.passed_over if surface != "page"]
    return surfaces.follow(seat, OnPage())


def leave(table: Table, ctx: Context, seat: Seat, unseen_for: float) -> None:
    """The chat takes over, and that costs no time. But only once a turn, or it would buy some."""
    if not seat.is_on_page:
        return
    seat.where, turn = InGroup(), table.turn_of(seat.player)
    if turn and turn.surface == "page" and not ("prompt" in turn.clock.stops or turn.is_renewed):
        turn.is_renewed = True
        turn.clock.stop("prompt", ctx.now)
        turn.clock.turn_back(unseen_for)
        turn.clock.start("check", ctx.now)  # if its time was up, it no longer is
        turn.alarms.pop("timeout", None)


def keep_up(table: Table, ctx: Context, happened: Events) -> None:
    if table.page_secret:
        _keep_remarks(table, ctx, happened)
        if table.hand:
            _set_public_deadlines(table, ctx)


def _keep_remarks(table: Table, ctx: Context, happened: Events) -> None:
    remarks = table.remarks
    for event in happened:
        number = remarks[-1].number + 1 if remarks else 1
        match event:
            case events.News(kind, player):
                remarks.append(Remark(number, ctx.now, kind, player))
            case events.Said(player, words):
                remarks.append(Remark(number, ctx.now, "", player, words))
            case events.Voted(person, (kind, whom), lacking):
                remarks.append(Remark(number, ctx.now, kind, person, "", whom, lacking))
    del remarks[:-_REMARKS_KEPT]
    for said in (remark for remark in remarks if remark.words):
        if said.words_go_at <= ctx.now or table.closed or not table.is_seated(said.player):
            said.words = ""


def _set_public_deadlines(table: Table, ctx: Context) -> None:
    """They change only with what all can see. A turn's own clock could betray a secret decision."""
    hand, view = table.current, table.view(None)
    is_timed = not (table.paused or table.slow or table.is_unhurried)
    before = hand.public_deadlines if hand.public_events == len(view.events) else {}
    hand.public_events, hand.public_deadlines = len(view.events), {}
    for player in (hand.players[index] for index in view.waiting):
        if is_timed and table.seat(player).attends:
            turn = table.turn_of(player)
            left = turn.clock.left(ctx.now) if turn and not turn.secret else table.turn
            hand.public_deadlines[player] = before.get(player, round(ctx.wall + left))

"""Moves, pressed or typed; hints; and answers given in advance."""

from collections.abc import Callable

from bot.chat import Press
from bot.commands import learn
from bot.commands.reply import Later, Reply, ack
from bot.commands.request import Interruption, Request, number, stale_button
from bot.messages import keys
from bot.messages.board import Board
from bot.messages.draft import Draft, Key
from bot.messages.names import title
from bot.strings import _
from bot.tables import play, seating
from bot.tables.model import Seat, Table
from bot.tables.work import OpenTable
from games.errors import Refusal, UnreadableMove
from games.records import LONGEST_MOVE
from games.text import Text, join

# The same move again, this soon after the next turn began, was sent twice during lag.
_REPEAT_SECONDS = 1.5
_NOT_NOW = _("You have nothing to decide just now. You will be asked when you do.")


def pressed(request: Request, table_id: str, player: str, serial: str, code: str) -> Reply:
    request.table_id, request.is_about_a_hand = number(table_id), True
    if number(player) != request.person.id:
        raise Refusal(_("That button is somebody else's. `/hand` shows your own."))
    opened, seat = request.seat()
    if seat.serial != number(serial) or opened.table.turn_of(seat.player) is None:
        outdated = _("That has been decided already.")
        if _is_ephemeral(request) and opened.table.is_playing(seat.player):
            raise Interruption(_refreshed(opened, seat, outdated))
        raise Refusal(outdated)
    return _make(request, opened, seat, _move_with_code(opened, seat, code))


def pressed_on_board(request: Request, table_id: str, hand: str, events: str, code: str) -> Reply:
    request.table_id, request.is_about_a_hand = number(table_id), True
    opened, seat = request.seat()
    if opened.table.dealt != number(hand):
        raise stale_button()
    if opened.table.turn_of(seat.player) is None or number(events) < seat.seen:
        raise Refusal(_NOT_NOW)
    return _make(request, opened, seat, _move_with_code(opened, seat, code))


def typed(request: Request) -> Reply:
    person, work = request.person, request.work
    if request.chat.private and learn.is_under_way(request):
        return learn.typed(request)
    is_overheard = not request.chat.private and not request.traits.private_replies
    # In public, which table is meant must not depend on who holds a secret decision.
    opened, seat = request.seat(None if is_overheard else _waits_for(person.id))
    game = opened.game
    _check_playing(opened, seat)
    request.is_about_a_hand = True
    try:
        move = game.read_move(request.text[:LONGEST_MOVE])
    except UnreadableMove as error:
        note = _("Or use the buttons: `/hand` shows them again.")
        raise Refusal(join([error.reason, note], "\n")) from None
    if is_overheard and move.partition(" ")[0] in game.secret_verbs:
        request.is_about_a_hand = False
        raise Refusal(
            _("That move is secret, so it does not count here. Make it in our private chat.")
        )
    turn = opened.table.turn_of(seat.player)
    is_hasty = turn and work.policy.pacing and work.now - turn.asked_at < _REPEAT_SECONDS
    if move == seat.last_move and work.now - seat.active_at < 10 and (is_hasty or not turn):
        raise Refusal(_("You have just made that move. If you mean it again, send it once more."))
    if turn is None and move != game.leaving_move:
        raise Refusal(_NOT_NOW)
    spelled = game.spell_out(opened.state, opened.hand.players.index(seat.player), move)
    reply = _make(request, opened, seat, spelled)
    seat.last_move = move
    if request.chat.private and not request.traits.private_replies:
        opened.pinged.add(seat.player)  # their own message has pushed the hand up
    return reply


def hint(request: Request) -> Later:
    opened, seat = request.seat(_waits_for(request.person.id) if request.chat.private else None)
    if not opened.table.hints:
        raise Refusal(_("Hints are off at this table."))
    _check_playing(opened, seat)
    request.is_about_a_hand = True
    game, legal = opened.game, opened.legal(seat.player)
    if not legal:
        raise Refusal(_NOT_NOW)
    view, scene, dice = opened.view(seat.player), Board(opened).scene, request.work.dice()

    def advise() -> Reply:
        move, reason = game.hint(view, legal, dice)
        choices = game.presenter.choices(view, legal, scene)
        label = next(choice.label for row in choices for choice in row if choice.move == move)
        advice = _("💡 **{move}**", move=label)
        line = _("{label}: {value}", label=advice, value=reason) if reason else advice
        return Reply(Draft([line]), "secret", "brief")

    return advise


def plan(request: Request, table_id: str, plan_id: str, wanted: str) -> Reply:
    request.table_id, request.is_about_a_hand = number(table_id), True
    opened, seat = request.seat()
    table, plans = opened.table, opened.game.plans
    if any(plan.id == plan_id for plan in plans):
        seat.plans = sorted({*seat.plans} - {plan_id} | ({plan_id} if wanted == "on" else set()))
        if table.turn_of(seat.player) and not table.paused:
            play.advance(opened)
    rows = []
    for each in plans:
        mark, switch = ("✅", "off") if each.id in seat.plans else ("⬜", "on")
        rows.append([Key(join([mark, each.label]), keys.pack("plan", table.id, each.id, switch))])
    advice = _("A ticked answer is given for you at once, in every hand here, until you untick it.")
    return Reply(Draft([title(table), advice], rows), "secret", replaces=bool(plan_id))


def _make(request: Request, opened: OpenTable, seat: Seat, move: str) -> Reply:
    seat.active_at, seat.last_move = request.work.now, ""
    seating.come_back(opened, seat)
    play.make_move(opened, seat.player, move)
    if opened.table.hand:
        seat.seen = len(opened.view(None).events)
    if not _is_ephemeral(request):
        return ack(_("Done."))
    if opened.table.hand:
        return _refreshed(opened, seat)
    over = Draft(
        [_("The hand is over. The result is in the chat.")], [[keys.my_hand(opened.table)]]
    )
    return Reply(over, "secret", replaces=True)


def _refreshed(opened: OpenTable, seat: Seat, *notes: Text) -> Reply:
    """A hand shown in an ephemeral reply is not kept up to date, so each press renews it."""
    draft = Board(opened).private(seat)
    refresh = keys.command(_("Refresh"), "hand", opened.table.id)
    rows = draft.keys if opened.legal(seat.player) else [*draft.keys, [refresh]]
    return Reply(Draft([*notes, *draft.lines], rows), "secret", replaces=True)


def _move_with_code(opened: OpenTable, seat: Seat, code: str) -> str:
    _check_playing(opened, seat)
    for move in opened.legal(seat.player):
        if keys.move_code(move, opened.table) == code:
            return move
    raise stale_button()


def _check_playing(opened: OpenTable, seat: Seat) -> None:
    if opened.table.paused and opened.table.hand:
        raise Refusal(_("The table is paused. `/resume` starts it again."))
    if not opened.table.is_playing(seat.player):
        raise Refusal(_("You hold no cards just now. `/table` shows how things stand."))


def _waits_for(player: int) -> Callable[[Table], bool]:
    return lambda table: table.turn_of(player) is not None


def _is_ephemeral(request: Request) -> bool:
    return isinstance(request.event, Press) and request.event.ephemeral

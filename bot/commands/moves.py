"""Moves, pressed or typed, and answers given in advance."""

from collections.abc import Callable

from bot.commands import learn, stand_in, status
from bot.commands.pad import handlers as pad
from bot.commands.reply import SILENCE, Reply, ack, refusal
from bot.commands.request import Request
from bot.commands.typed_names import with_seat_number
from bot.messages import actions, buttons
from bot.messages.board import Board
from bot.messages.draft import Draft, DraftButton
from bot.messages.names import title
from bot.messages.refusals import WORDING
from bot.store import chats
from bot.strings import _
from bot.tables import plans
from bot.tables.composing import Tapped
from bot.tables.errors import Refused
from bot.tables.model import Table
from bot.tables.moves import Attempt, Pressed, PressedOnBoard, Typed, check_current, check_playing
from bot.tables.seat import InGroup, InPrivate
from games.composer import Composer
from games.errors import Refusal, UnreadableMove
from games.presentation import COMPOSE
from games.text import Text, join


def pressed(request: Request, button: actions.Move) -> Reply:
    def move(table: Table, hidden: str) -> Reply:
        where = request.where(table, hidden)
        return _move(request, table, Pressed(button.serial, button.code, where))

    return _under_own_hand(request, button.player, move)


def tapped(request: Request, button: actions.Tap) -> Reply:
    def tap(table: Table, hidden: str) -> Reply:
        if request.is_in_hidden and request.traits.answers_directly and not hidden:
            where = InGroup(table.seat(button.player).hidden)
            request.manager.tap(
                table.id, button.player, Tapped(button.serial, button.screen, where)
            )
            return _renewed(request, table)
        step = Tapped(button.serial, button.screen, InGroup(hidden) if hidden else InPrivate())
        request.manager.tap(table.id, button.player, step)
        return SILENCE

    return _under_own_hand(request, button.player, tap)


def pressed_on_board(request: Request, button: actions.BoardMove) -> Reply:
    request.is_about_a_hand = True
    table = request.table()
    attempt = PressedOnBoard(button.hand, button.events, button.code, request.where(table))
    if button.code == table.move_code(COMPOSE):
        return _compose_from_board(request, table, attempt)
    return _move(request, table, attempt)


def typed(request: Request) -> Reply:
    person, is_in_private = request.person.id, request.is_in_private_chat
    if is_in_private and learn.is_under_way(request):
        return learn.typed(request)
    if is_in_private and pad.takes_bare_text(request):
        return pad.pad(request)
    if answer := stand_in.typed(request):
        return answer
    is_overheard = request.is_overheard
    # In public, which table is meant must not depend on who holds a secret decision.
    table = request.table(None if is_overheard else waits_for(person))
    check_playing(table, person)
    request.is_about_a_hand = True
    text = with_seat_number(request, table)
    attempt = Typed(text, is_overheard, request.event.sent_on, request.where(table))
    try:
        reply = _move(request, table, attempt)
    except UnreadableMove as error:
        note = _("Or use the buttons: `/hand` shows them again.")
        raise Refusal(join([error.reason, note], "\n")) from None
    except Refused as error:
        request.is_about_a_hand = error.reason != "secret move"  # said where it was overheard
        raise
    if is_in_private and not request.event.ephemeral and not table.closed:
        request.manager.play_in_private(table.id, person)  # their message has pushed the hand up
    return reply


def plan(request: Request, button: actions.Plan) -> Reply:
    request.is_about_a_hand = True
    table, person = request.table(), request.person.id
    if any(plan.id == button.plan for plan in table.game.plans):
        request.manager.plan(table.id, person, button.plan, button.switch == "on")
    rows = []
    for each, is_on in plans.for_the_table(table, seat := table.seat(person)):
        mark, switch = ("✅", "off") if is_on else ("⬜", "on")
        mark = "🔒" if plans.is_fixed(table, seat, each) else mark
        rows.append(
            [DraftButton(join([mark, each.label]), actions.Plan(table.id, each.id, switch))]
        )
    advice = _("A ticked answer is given for you in every hand here, until you untick it.")
    return Reply(Draft([title(table), advice], rows), "secret", replaces=bool(button.plan))


def forecast(request: Request, button: actions.Forecast) -> Reply:
    table = own_table(request, button.player)
    is_yes = None if button.answer == "ask" else button.answer == "yes"
    request.manager.forecast(table.id, button.player, button.hand, button.code, is_yes)
    return _done(request, table)


def own_table(request: Request, player: int) -> Table:
    """For a button under a player's cards."""
    request.is_about_a_hand = True
    if player != request.person.id:
        raise Refusal(_("That button is somebody else's. `/hand` shows your own."))
    return request.table()


def _under_own_hand(request: Request, player: int, act: Callable[[Table, str], Reply]) -> Reply:
    """`act` gets the table, and the handle of the hand if that is a hidden message."""
    person = request.person
    if request.is_in_hidden and not (person.reachable or person.contact.sees_hidden):
        with chats.editing(request.work.tx, person):  # before the table is locked
            person.contact.sees_hidden = True
    table = own_table(request, player)
    hidden = request.hidden_at(table) if request.is_in_hidden else ""
    try:
        return act(table, hidden)
    except Refused as error:
        if not (error.reason == "decided" and request.is_in_hidden and table.is_playing(player)):
            raise
    # The hidden message is out of date, as after a restart, and this press brings it back.
    if hidden:
        request.manager.play_in_group(table.id, player, hidden, is_new=False)
    if request.traits.answers_directly:
        return _renewed(request, table, WORDING["decided"])._replace(refused=True)
    return refusal(WORDING["decided"], secret=True)


def _compose_from_board(request: Request, table: Table, attempt: PressedOnBoard) -> Reply:
    """Does what **My hand** does, with the hand open at the first taps."""
    seat = table.seat(request.person.id)
    check_current(table, seat, attempt)
    if seat.stand_in:
        request.manager.come_back(table.id, seat.player)
    view, scene = table.view(seat.player), Board(table, request.work.ctx).scene
    first = Composer(table.game.presenter, view, table.legal(seat.player), scene).first_taps
    step = Tapped(seat.serial, table.move_code(first), attempt.where)
    request.manager.tap(table.id, seat.player, step)
    return status.hand(request)


def _move(request: Request, table: Table, attempt: Attempt) -> Reply:
    request.manager.move(table.id, request.person.id, attempt)
    return _done(request, table)


def _done(request: Request, table: Table) -> Reply:
    is_kept_up = not request.is_in_hidden or table.seat(request.person.id).hidden
    if is_kept_up or not request.traits.answers_directly:
        return ack(_("Done."))
    if table.hand:
        return _renewed(request, table)
    over = Draft([_("The hand is over. The result is in the chat.")], [[buttons.my_hand(table)]])
    return Reply(over, "secret", replaces=True)


def _renewed(request: Request, table: Table, *notes: Text) -> Reply:
    """A hidden hand at a slow table, or in another chat, is renewed only by a press."""
    person = request.person.id
    draft = Board(table, request.work.ctx).private(table.seat(person))
    refresh = buttons.command(_("Refresh"), "hand", table.id)
    rows = (
        draft.buttons
        if table.legal(person) or table.seat(person).hidden
        else [*draft.buttons, [refresh]]
    )
    return Reply(Draft([*notes, *draft.lines], rows), "secret", replaces=True)


def waits_for(player: int) -> Callable[[Table], bool]:
    return lambda table: table.turn_of(player) is not None

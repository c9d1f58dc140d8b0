"""A hint, and the button that plays it."""

from bot.commands.moves import own_table, waits_for
from bot.commands.reply import Later, Reply
from bot.commands.request import Request
from bot.messages import actions
from bot.messages.board import Board, hint_line
from bot.messages.draft import Draft, DraftButton
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.moves import Pressed, check_playing
from games.composer import Composer
from games.errors import Refusal


def hint(request: Request) -> Later:
    person, ctx = request.person.id, request.work.ctx
    table = request.table(waits_for(person) if request.chat.private else None)
    if not table.hints:
        raise Refusal(_("Hints are off at this table."))
    check_playing(table, person)
    request.is_about_a_hand = True
    game, legal, serial = table.game, table.legal(person), table.seat(person).serial
    if not legal:
        raise Refused("not now")
    request.manager.note_hint(table.id, person)
    view, scene, dice = table.view(person), Board(table, ctx).scene, ctx.dice()
    # A toast can have no button, but is better than a message in another chat.
    is_seen_here = request.chat.private or request.traits.takes_messages(request.event)

    def advise() -> Reply:
        advice = game.hint(view, legal, dice)
        line = hint_line(advice, Composer(game.presenter, view, legal, scene))
        action = actions.PlayHint(table.id, person, serial, table.move_code(advice.move))
        draft = Draft([line], [[DraftButton(_("Play this hint"), action, primary=True)]])
        return Reply(draft, "secret", "message" if is_seen_here else "brief")

    return advise


def play(request: Request, button: actions.PlayHint) -> Reply:
    """The hint is a message of its own, so the hand stays where it is."""
    table, person = own_table(request, button.player), button.player
    attempt = Pressed(button.serial, button.code, request.where(table))
    request.manager.move(table.id, person, attempt)
    if request.chat.private and not request.event.ephemeral and not table.closed:
        request.manager.play_in_private(table.id, person)  # the hint has pushed the hand up
    return Reply(Draft([_("You played the hint.")], silent=True), "secret", replaces=True)

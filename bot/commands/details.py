"""All the words of a message that may have been shortened to fit one screen."""

from bot.commands.history import totals_after
from bot.commands.reply import Later, Reply
from bot.commands.request import Request
from bot.messages import actions
from bot.messages.board import Board
from bot.messages.draft import Draft, unabridged
from bot.messages.names import names_at, title
from bot.store import hands
from bot.strings import _
from bot.tables.errors import Refused
from games.presentation import Scene


def of_a_hand(request: Request, _button: actions.HandDetails) -> Reply:
    request.is_about_a_hand = True
    table, person = request.table(), request.person.id
    if not table.is_playing(person):
        raise Refused("no cards")
    return Reply(Board(table, request.work.ctx).details(table.seat(person)), "secret")


def of_a_result(request: Request, button: actions.ResultDetails) -> Later:
    table = request.named_table()
    stored = hands.get(request.work.tx, table.id, button.hand) if table else None
    if table is None or stored is None:
        raise Refused("stale")
    if not request.traits.takes_messages(request.event):
        request.once(f"details {table.id} {button.hand}")
    names = names_at(table, request.work.ctx)

    def tell() -> Reply:
        game, state = table.game, stored.as_record().replay()
        scene = Scene([names[player] for player in stored.seated], totals_after(table, stored))
        sheet = game.presenter.settlement(game.view(state, None), scene)
        lines = [title(table, _("hand {n}", n=button.hand)), *sheet.lines]
        return Reply(Draft(unabridged(lines), silent=True))

    return tell

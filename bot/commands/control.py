"""Ending, pausing and resuming a table, and removing a player."""

from bot.commands.pad import handlers as pad
from bot.commands.reply import Reply, ack
from bot.commands.request import Request
from bot.commands.typed_names import spellings_at, squeeze
from bot.messages import actions
from bot.messages.draft import Draft
from bot.messages.names import names_at
from bot.strings import _
from bot.tables.events import Motion
from bot.tables.model import Table
from games.errors import Refusal
from games.numbers import read_whole_number
from games.text import excerpt, join, trim


def end(request: Request) -> Reply:
    when = trim(request.text)
    if when not in ("", "now", "void", "现在", "立即"):
        raise Refusal(
            _(
                "`/end` takes nothing, or `now` to void the hand, not `{given}`.",
                given=excerpt(when),
            )
        )
    if not when and (offer := pad.offer_to_end(request)):
        return offer
    table = request.table()
    is_a_guest_here = not request.chat.private and request.chat.id != table.home
    if is_a_guest_here and not table.is_seated(request.person.id) and request.is_admin():
        request.manager.dismiss(table.id, request.chat.id)
        news = _("Table #{table} has left this chat. Its players go on in private.", table=table.id)
        return Reply(Draft([news]), "chat")
    return _vote(request, table, Motion("void" if when else "end"))


def pause(request: Request) -> Reply:
    return _vote(request, request.table(), Motion("pause"))


def resume(request: Request) -> Reply:
    return _vote(request, request.table(lambda table: bool(table.paused)), Motion("resume"))


def kick(request: Request) -> Reply:
    table = request.table()
    return _vote(request, table, Motion("kick", _player_named(request, table)))


def readmit(request: Request, button: actions.Readmit) -> Reply:
    table = request.table()
    request.manager.readmit(table.id, request.person.id, button.player, _admin_of(request))
    return ack(_("Done."))


def _admin_of(request: Request) -> int:
    return request.chat.id if request.is_admin() else 0


def _vote(request: Request, table: Table, motion: Motion) -> Reply:
    if not request.manager.vote(table.id, request.person.id, motion, _admin_of(request)):
        return ack(_("Your vote is counted."))
    return ack(_("The table is closed.") if table.closed else _("Done."))


def _player_named(request: Request, table: Table) -> int:
    names = names_at(table, request.work.ctx)
    whole, wanted = squeeze(request.text), squeeze(trim(request.text))
    number = read_whole_number(wanted.rstrip("号"))
    everybody = spellings_at(request, table)
    spellings = {seat.player: everybody[seat.player] for seat in table.present}
    if request.text not in ("", ".", "。"):
        found = (
            [player for player, spelled in spellings.items() if whole in spelled]
            or [player for player, spelled in spellings.items() if wanted in spelled]
            or [player for place, player in enumerate(spellings, 1) if place == number]
            or [player for player, spelled in spellings.items() if wanted in " ".join(spelled)]
        )
    else:
        found = [seat.player for seat in table.people if seat.misses]
    if len(found) != 1:
        listed = [join([f"{place}.", names[player]]) for place, player in enumerate(spellings, 1)]
        raise Refusal(
            _("Whom? Send `/kick` with a name or number: {players}", players=join(listed, " · "))
        )
    return found[0]

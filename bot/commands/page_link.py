"""A person's own link to a table's page, for those who press **Open the table** in public."""

from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.messages import actions, buttons
from bot.messages.draft import Draft
from bot.messages.names import title
from bot.strings import _
from bot.tables import keys
from bot.tables.errors import Refused
from bot.tables.model import Table


def pressed(request: Request, _button: actions.OpenTable) -> Reply:
    table, chat = request.table(), request.chat.id
    payload = f"w{chat}-{keys.to_watch(table)}"
    return _own_link(request, table, chat)._replace(opens_chat=payload)


def arrive(request: Request, payload: str) -> Reply | None:
    """The press has led to the private chat. Its key shows that they have seen the table."""
    chat, _dash, given = payload.partition("-")
    if (key := keys.read(given)) is None or key.person or not request.chat.private:
        return None
    work = request.work
    table = work.lock(key.table)
    if table is None or not keys.opens(given, table, work.ctx):
        raise Refused("stale")
    if table.closed:
        raise Refused("closed")
    groups = {str(venue.chat): work.chat(venue.chat) for venue in table.venues if not venue.private}
    if chat not in groups or groups[chat].platform != request.chat.platform:
        raise Refused("stale")
    return _own_link(request, table, groups[chat].id)


def _own_link(request: Request, table: Table, chat: int) -> Reply:
    row = buttons.open_table(table, request.work.ctx, request.person.id, chat)
    if not row:
        raise Refused("stale")
    warning = _("This button is yours alone. `/invite` has a link for friends.")
    return Reply(Draft([title(table), warning], [row], silent=True), "secret")

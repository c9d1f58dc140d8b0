"""Links to pass on from a page, each with a QR code for those in the same room."""

import segno

from bot.manager.unit_of_work import UnitOfWork
from bot.messages.draft import bold
from bot.page import protocol
from bot.page.reader import Reader
from bot.store import invites
from bot.strings import _
from bot.tables import keys
from bot.tables.context import Context
from bot.tables.model import Table
from games.presentation import Sheet
from games.text import Text


def for_joining(work: UnitOfWork, table: Table, reader: Reader) -> protocol.Sheet | None:
    """None if the table's invitation has been withdrawn."""
    if (invitation := invites.current(work.tx, table.id, work.wall)) is None:
        return None
    code, _expires_on = invitation
    lines = [bold(_("Invite friends")), _("They scan this or open the link, and need no account.")]
    if not work.namespace:
        lines.append(_("In a chat with the bot, they send `/join {code}`.", code=code))
    return _sheet(lines, keys.invitation(work.ctx, code), reader)


def for_watching(table: Table, ctx: Context, reader: Reader) -> protocol.Sheet:
    lines = [bold(_("Show on a big screen")), _("This link shows the table, and nobody's cards.")]
    return _sheet(lines, keys.address(ctx, keys.to_watch(table)), reader)


def _sheet(lines: list[Text], link: str, reader: Reader) -> protocol.Sheet:
    return protocol.Sheet(reader.panel(Sheet(lines)), segno.make(link).png_data_uri(scale=8), link)

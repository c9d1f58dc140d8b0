"""Links to pass on from a page, each with a QR code for those in the same room."""

from urllib.parse import urlsplit

import segno

from bot.manager.unit_of_work import UnitOfWork
from bot.messages.draft import bold
from bot.page import protocol
from bot.page.reader import Reader
from bot.store import invites
from bot.strings import _
from bot.tables import keys
from bot.tables.model import Table
from games.presentation import Sheet
from games.text import Text

_THIS_MACHINE_ONLY = _(
    "Only this computer can open the link. For phones and screens nearby, start Paizhuo again "
    "with `--lan`."
)


def for_joining(work: UnitOfWork, table: Table, reader: Reader) -> protocol.Sheet | None:
    """None if the table's invitation has been withdrawn."""
    if (invitation := invites.current(work.tx, table.id, work.wall)) is None:
        return None
    code, _expires_on = invitation
    heading, link = bold(_("Invite friends")), keys.invitation(work.ctx, code)
    if _reaches_nobody_else(work):
        return protocol.Sheet(reader.panel(Sheet([heading, _THIS_MACHINE_ONLY])), link=link)
    lines = [heading, _("They scan this or open the link, and need no account.")]
    if not work.namespace:
        lines.append(_("In a chat with the bot, they send `/join {code}`.", code=code))
    return _sheet(lines, link, reader)


def for_watching(work: UnitOfWork, table: Table, reader: Reader) -> protocol.Sheet:
    lines = [bold(_("Show on a big screen")), _("This link shows the table, and nobody's cards.")]
    link = keys.address(work.ctx, keys.to_watch(table))
    if _reaches_nobody_else(work):
        return protocol.Sheet(reader.panel(Sheet([*lines, _THIS_MACHINE_ONLY])), link=link)
    return _sheet(lines, link, reader)


def _reaches_nobody_else(work: UnitOfWork) -> bool:
    """That is so of `paizhuo play --web` without `--lan`."""
    return bool(work.namespace) and urlsplit(work.ctx.policy.page_url).hostname == "127.0.0.1"


def _sheet(lines: list[Text], link: str, reader: Reader) -> protocol.Sheet:
    return protocol.Sheet(reader.panel(Sheet(lines)), segno.make(link).png_data_uri(scale=8), link)

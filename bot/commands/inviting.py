"""Codes that bring a table to any chat on any platform."""

from bot.chat import PAGE
from bot.commands.reply import Reply, brief, refusal
from bot.commands.request import Request
from bot.config import limits
from bot.manager.unit_of_work import UnitOfWork
from bot.messages.draft import Draft
from bot.messages.names import title
from bot.messages.times import moment
from bot.store import chats, invites
from bot.strings import _
from bot.tables import keys
from bot.tables.context import Context
from bot.tables.model import Table
from games.errors import Refusal
from games.text import Span, Text, excerpt, fold, trim

LIFETIME = 3 * 24 * 3600
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # without the letters that pass for digits
_LENGTH = 10
_LOOKALIKES = str.maketrans("OIL", "011")


def invite(request: Request) -> Reply:
    work, table = request.work, request.table()
    if work.ctx.is_terminal:
        raise Refusal(_("A table in the terminal takes no guests. `/addbot` seats a computer."))
    if trim(request.text) in ("off", "withdraw", "cancel", "revoke", "撤回", "取消"):
        invites.withdraw(work.tx, table.id)
        return brief(_("The code no longer works. `/invite` gives a new one."))
    if trim(request.text):
        raise Refusal(
            _(
                "`/invite` takes nothing, or `off` to withdraw the code, not `{given}`.",
                given=excerpt(request.text),
            )
        )
    current = invites.current(work.tx, table.id, work.wall + 3600)
    if current is None:
        current = "".join(work.ctx.policy.dice.choices(_ALPHABET, k=_LENGTH)), work.wall + LIFETIME
        invites.issue(work.tx, table.id, *current)
    code, expires_on = current
    expiry = _("The code expires: {time}. `/invite off` withdraws it.", time=moment(expires_on))
    return Reply(Draft([title(table), *_ways_in(work.ctx, code), expiry]))


def _ways_in(ctx: Context, code: str) -> list[Text]:
    """The page comes first, as it asks the least of a friend."""
    lines: list[Text] = []
    by_command = _("Join my table! Send this to the bot, in any group or private chat:")
    # The list also has platforms that nobody serves any more, such as the terminal.
    served = {name for name, each in ctx.platforms.items() if each.down_at is None} - {PAGE}
    links = [link for platform, link in ctx.links.items() if link or platform in served]
    if ctx.policy.page_url:
        on_page = _("Join my table! Open this in any browser. You need no account:")
        lines += [on_page, Span(keys.invitation(ctx, code), "link"), ""]
        by_command = _("Or send this to the bot, in any group or private chat:")
    lines += [by_command, _("`/join {code}`", code=code)]
    lines += [_("Or tap: {link}", link=Span(f"{link}j{code}", "link")) for link in links if link]
    lines.append("")
    if not all(links):  # a platform has no link to the bot
        lines.append(_("If you cannot find the bot, join a server that it is in."))
    return lines


def invited_to(work: UnitOfWork, typed: str) -> Table | None:
    code = "".join(filter(str.isalnum, fold(typed).removeprefix("/join"))).upper()
    table_id = invites.table_for(work.tx, code.translate(_LOOKALIKES), work.wall)
    table = work.lock(table_id) if table_id else None
    return table if table and not table.closed else None


def table_with_code(request: Request, typed: str) -> Table | Reply:
    """A wrong code is answered, not raised, as a refusal would undo the count of guesses."""
    work, person = request.work, request.person
    tried = person.activity.wrong_codes
    recent = [on for on in tried if abs(work.wall - on) < limits.WRONG_CODES_WINDOW]
    if len(recent) >= limits.WRONG_CODES:
        raise Refusal(_("Too many wrong codes. Try again in ten minutes."))
    if table := invited_to(work, typed):
        return table
    with chats.editing(work.tx, person):
        person.activity.wrong_codes = [*recent, work.wall]
    return refusal(
        _("That code is wrong, expired or withdrawn. Ask your friend for a new one from `/invite`.")
    )

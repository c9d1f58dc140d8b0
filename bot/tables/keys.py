"""Keys to a table's page. They are signed with the table's own secret, and so are not stored."""

import hashlib
import hmac
import re
from typing import NamedTuple

from bot.clock import DAY
from bot.tables.context import Context
from bot.tables.model import Table

_KEY = re.compile(r"(\d{1,9})(?:-(\d{1,9})-(\d{1,9})-(\d{1,6}))?-[0-9a-f]{32}", re.ASCII)


class Key(NamedTuple):
    """Without a person it is for watching, and may stand in public."""

    table: int
    person: int = 0
    chat: int = 0  # where they asked for it
    last_day: int = 0  # counted from 1970

    def signed(self, table: Table) -> str:
        body = "-".join(map(str, self if self.person else [self.table]))
        mac = hmac.new(table.page_secret.encode(), body.encode(), hashlib.sha256)
        return f"{body}-{mac.hexdigest()[:32]}"


def to_watch(table: Table) -> str:
    return Key(table.id).signed(table)


def for_person(table: Table, ctx: Context, person: int, chat: int) -> str:
    """It lasts a day longer than a turn, and changes once a day so as to cost no more edits."""
    return Key(table.id, person, chat, int((ctx.wall + table.turn) // DAY) + 1).signed(table)


def address(ctx: Context, key: str) -> str:
    """A browser sends nobody what follows the `#`."""
    return f"{ctx.policy.page_url}/#k={key}"


def invitation(ctx: Context, code: str) -> str:
    return f"{ctx.policy.page_url}/#j={code}"


def read(given: str) -> Key | None:
    """What it claims to be. `opens` says whether it is."""
    found = _KEY.fullmatch(given)
    return Key(*(int(part or 0) for part in found.groups())) if found else None


def opens(given: str, table: Table, ctx: Context) -> bool:
    key = read(given)
    if key is None or not table.page_secret or not hmac.compare_digest(given, key.signed(table)):
        return False
    return not key.person or ctx.wall // DAY <= key.last_day

"""What migration 0003 does to the chats. Like it, this must never change once released."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

# The keys that leave `preferences`, by the column to which they go.
_MOVED = {
    "contact": "server nicknames let_in_by has_own_menu refused_on closed_threads",
    "activity": "lesson wrong_codes",
}


def upgrade() -> None:
    for column in _MOVED:
        op.add_column("chats", sa.Column(column, sa.Text, nullable=False, server_default="{}"))
    # Erased people kept their dates, and a race could give them their name or settings back.
    blank = "name = '', preferences = '{}', active_on = 0, last_hand_on = 0"
    op.execute(f"UPDATE chats SET {blank} WHERE platform = ''")
    connection, rows = op.get_bind(), []
    for chat, stored in connection.execute(sa.text("SELECT id, preferences FROM chats")):
        with suppress(ValueError):  # one damaged row must not stop the upgrade
            rows.append({"id": chat, **_parted(stored)})
    if rows:
        parts = "preferences = :preferences, contact = :contact, activity = :activity"
        connection.execute(sa.text(f"UPDATE chats SET {parts} WHERE id = :id"), rows)


def _parted(stored: str) -> dict[str, str]:
    old = json.loads(stored)
    if "quiet" in old:
        old["quiet_chosen"] = True
    if "zone" in old:  # a known zone now brings quiet hours
        old.setdefault("quiet", [23 * 60, 8 * 60])
        city = old["zone"].rpartition("/")[2].replace("_", " ")
        old["zone_name"] = "Beijing" if city == "Shanghai" else city  # as `/settings` showed it
    parts = {
        column: {key: old.pop(key) for key in keys.split() if key in old}
        for column, keys in _MOVED.items()
    }
    return {column: json.dumps(part) for column, part in {**parts, "preferences": old}.items()}

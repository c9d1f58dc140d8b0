"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_TYPES = {"integer": sa.BigInteger, "text": sa.Text, "time": sa.Double, "flag": sa.Boolean}


def _create(name: str, key: str, *extras: Any, **columns_by_type: str) -> None:
    columns: list[sa.Column[Any]] = [
        sa.Column(column, _TYPES[kind], nullable=False, autoincrement=False)
        for kind, names in columns_by_type.items()
        for column in names.split()
    ]
    if key == "id":
        columns.insert(0, sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")))
    primary_key = sa.PrimaryKeyConstraint(*key.split())
    op.create_table(name, *columns, *extras, primary_key, sqlite_autoincrement=key == "id")


def upgrade() -> None:
    _create(
        "chats",
        "id",
        sa.UniqueConstraint("key"),
        flag="private reachable",
        time="last_hand_on rested_at",
        text="key platform address name channel preferences",
    )
    _create(
        "tables",
        "id",
        sa.Column("wake_at", sa.Double),
        integer="version",
        text="realm status document",
    )
    _create("members", "chat_id table_id", integer="chat_id table_id", flag="active")
    _create(
        "hands",
        "id",
        integer="table_id number",
        time="finished_on",
        text="game unit players fresh record",
    )
    _create("chat_hands", "chat_id hand_id", integer="chat_id hand_id")
    _create(
        "totals",
        "chat_id period game unit player",
        integer="chat_id player amount hands",
        text="period game unit",
    )
    _create("figures", "person game figure", integer="person value", text="game figure")
    _create(
        "invites",
        "table_id",
        sa.UniqueConstraint("code"),
        integer="table_id",
        text="code",
        time="expires_on",
    )
    _create(
        "outbox",
        "id",
        integer="chat_id prompt",
        time="queued_at",
        text="realm platform worker thread slot action letter",
    )
    _create(
        "posted",
        "chat_id slot",
        integer="chat_id prompt",
        text="slot messages",
        time="posted_at prompted_at",
    )
    _create("seen", "digest", integer="digest", time="seen_on")
    _create("realms", "realm", text="realm", time="beat_at beat_on")
    _create("workers", "worker", text="worker realm", time="beat_at")
    _create("links", "platform", text="platform link")

    op.create_index("tables_due", "tables", ["realm", "wake_at"])
    op.create_index("members_active", "members", ["chat_id", "active", "table_id"])
    op.create_index("members_table", "members", ["table_id"])
    op.create_index("hands_table", "hands", ["table_id", "number"], unique=True)
    op.create_index("outbox_unclaimed", "outbox", ["worker", "realm", "platform", "id"])
    op.create_index("outbox_chat", "outbox", ["chat_id"])
    op.create_index("seen_age", "seen", ["seen_on"])

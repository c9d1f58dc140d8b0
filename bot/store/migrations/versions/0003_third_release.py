"""Brings columns and stored documents to the forms of release 0.3."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations import chats_0003, hands_0003, tables_0003

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _plain_names()
    _tables()
    _ratings()
    hands_0003.upgrade()
    _backups()
    _pages()
    chats_0003.upgrade()


def _plain_names() -> None:
    op.rename_table("realms", "namespaces")
    for table in ("namespaces", "tables", "outbox", "workers", "platforms"):
        op.alter_column(table, "realm", new_column_name="namespace")
    op.alter_column("namespaces", "era", new_column_name="generation")
    op.alter_column("outbox", "letter", new_column_name="content")


def _tables() -> None:
    tables_0003.upgrade(op.get_bind())
    op.add_column("tables", sa.Column("waits_for", sa.Text, nullable=False, server_default=""))
    op.create_index("tables_waiting", "tables", ["waits_for"])
    op.drop_column("posted", "prompt")
    op.drop_column("posted", "prompted_at")
    op.execute("DELETE FROM posted WHERE messages = ''")  # they held only a prompt's time


def _ratings() -> None:
    """Each rating goes on from the figure that its chat was shown."""
    op.add_column("ratings", sa.Column("points", sa.Double, nullable=False, server_default="0"))
    op.execute("UPDATE ratings SET points = 1000 + 20 * (mu - 3 * sigma)")
    for column in ("mu", "sigma", "matches"):
        op.drop_column("ratings", column)


def _backups() -> None:
    op.create_table(
        "backups",
        sa.Column("occasion", sa.Text, primary_key=True),
        sa.Column("begun_on", sa.Double, nullable=False),
        sa.Column("taken_on", sa.Double, nullable=False),
        sa.Column("path", sa.Text, nullable=False),
    )


def _pages() -> None:
    op.create_table(
        "pages",
        sa.Column("page", sa.Text, primary_key=True),
        sa.Column("table_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("person", sa.BigInteger, nullable=False),
        sa.Column("namespace", sa.Text, nullable=False),
        sa.Column("worker", sa.Text, nullable=False),
    )
    op.create_index("pages_seat", "pages", ["table_id", "person"])
    op.create_index("pages_worker", "pages", ["worker"])

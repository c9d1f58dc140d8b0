"""Brings columns and stored documents to the forms of release 0.3."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _plain_names()


def _plain_names() -> None:
    op.rename_table("realms", "namespaces")
    for table in ("namespaces", "tables", "outbox", "workers", "platforms"):
        op.alter_column(table, "realm", new_column_name="namespace")
    op.alter_column("namespaces", "era", new_column_name="generation")
    op.alter_column("outbox", "letter", new_column_name="content")
    op.execute("""UPDATE tables SET document = replace(document, '"era":', '"generation":')""")

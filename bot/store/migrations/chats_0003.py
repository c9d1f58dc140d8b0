"""What migration 0003 does to the chats. Like it, this must never change once released."""

from alembic import op


def upgrade() -> None:
    op.execute("UPDATE chats SET active_on = 0, last_hand_on = 0 WHERE platform = ''")  # erased

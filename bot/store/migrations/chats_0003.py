"""What migration 0003 does to people and groups. It must never change once released."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from games.errors import Refusal
from games.records import Record

# The keys that leave `preferences`, by the column to which they go.
_MOVED = {
    "contact": "server nicknames let_in_by has_own_menu refused_on closed_threads",
    "activity": "lesson wrong_codes",
}


def upgrade() -> None:
    _part_preferences()
    _count_winning_hu()


def _part_preferences() -> None:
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
    old.pop("focus", None)  # it lasted two minutes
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


def _count_winning_hu() -> None:
    """Release 0.1 lacked this figure. Its hands come before the first that lists chosen moves."""
    old_hands = """SELECT players, record FROM hands WHERE game = 'changpai'
        AND id < coalesce((SELECT min(id) FROM hands WHERE chosen <> '[]'), id + 1)"""
    raise_best = """INSERT INTO figures (person, game, figure, value)
        SELECT person, game, 'winning_hu', :hu FROM figures
        WHERE person = :person AND game = 'changpai' AND figure = 'wins'
        ON CONFLICT (person, game, figure) DO UPDATE SET value = excluded.value
        WHERE figures.value < excluded.value"""
    connection = op.get_bind()
    best: dict[int, int] = {}
    for players, stored in connection.execute(sa.text(old_hands)):
        with suppress(ValueError, Refusal):
            record = Record.from_json(json.loads(stored))
            outcome = record.game.outcome(record.replay())
            for seat in outcome.winners:
                person = json.loads(players)[seat]
                best[person] = max(best.get(person, 0), outcome.figures[seat]["winning_hu"])
    for person, hu in best.items():
        connection.execute(sa.text(raise_best), {"person": person, "hu": hu})

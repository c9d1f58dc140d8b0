"""For migration 0003: rewrites the table documents of releases 0.1 and 0.2.

It works on plain JSON, so that it needs neither today's classes nor the table's game.
"""

import json
from contextlib import suppress
from typing import Any, TypeAlias

import sqlalchemy as sa

Json: TypeAlias = dict[str, Any]

_BATCH = 1000
_SLOW_TURN = 30 * 60
_ASK_AGAIN_AFTER = 15 * 60
_SCORE = ("total", "stood_in", "carried", "out_after", "secret_figures")
_PART = ("seen", "moved_at", "last_move", "forecasts", "own_turns", "computer_turns")
_DERIVED = ("hands", "missed", "penalty", "joined_after", "told_closed", "gone", "stand_in")
_WHERE = ("hidden", "left_board", "moved_in_group")


def upgrade(connection: sa.Connection) -> None:
    """Call it while `posted` still says when each prompt arrived."""
    arrivals: dict[tuple[int, str], float | None] = {}  # by chat and slot. None: it still waits
    for chat, slot, at in connection.execute(
        sa.text("SELECT chat_id, slot, prompted_at FROM posted")
    ):
        arrivals[chat, slot] = at
    for chat, slot in connection.execute(
        sa.text("SELECT chat_id, slot FROM outbox WHERE priority = 0")
    ):
        arrivals[chat, slot] = None
    read = sa.text(f"SELECT id, document FROM tables WHERE id > :id ORDER BY id LIMIT {_BATCH}")
    last = 0
    while rows := connection.execute(read, {"id": last}).all():
        last, changed = rows[-1].id, []
        for table_id, document in rows:
            with suppress(ValueError, LookupError, TypeError, AttributeError):  # it is set aside
                table = _table(json.loads(document), arrivals)
                changed.append(
                    {
                        "id": table_id,
                        "document": json.dumps(table, ensure_ascii=False, separators=(",", ":")),
                    }
                )
                _renumber_boards(connection, table)
        if changed:
            connection.execute(
                sa.text("UPDATE tables SET document = :document WHERE id = :id"), changed
            )


def _table(table: Json, arrivals: dict[tuple[int, str], float | None]) -> Json:
    seats = {seat["player"]: seat for seat in table["seats"]}
    if hand := table.pop("hand"):
        _hand(table, hand, seats, arrivals)
    table["phase"] = _phase(table, hand)
    leader = table.pop("leader")
    table["lead"] = list(seats).index(leader) if leader in seats else None
    table["seats"] = [_seat(table, seat, at) for at, seat in enumerate(seats.values())]
    table["restores"] = {
        "generation": table.pop("era", ""),
        "open_turns": table.pop("restored_turns", []),
    }
    table.get("notes", {}).pop("partners", None)
    _take(table, "offers_peek", "worst_total")
    return table


def _phase(table: Json, hand: Json | None) -> Json:
    old = _take(table, "phase", "until", "paused", "closing", "closed")
    rematch = _take(table, "rematch", "rematch_called_at")
    if old["closed"]:
        return {"type": "closed", **rematch}
    stage = {"type": old["phase"], "until": old["until"]}
    if hand:
        hand["is_last"], held_until = old["closing"], hand.pop("held_until")
        stage = {"type": "playing", "hand": hand}
        if held_until is not None:
            stage |= {"type": "held", "until": held_until}
    if old["paused"] and stage["type"] != "lobby":
        return {
            "type": "paused",
            "interrupted": stage,
            "reason": old["paused"],
            "until": old["until"],
        }
    return stage


def _seat(table: Json, seat: Json, position: int) -> Json:
    old, score = _take(seat, *_DERIVED, *_WHERE, *_PART), _take(seat, *_SCORE)
    # Hands in which the seat rested now count. Release 0.1 did not tell them from missed ones.
    ready = table["played"] - old["missed"] + score["stood_in"] if "missed" in old else 0
    score["hands"] = max(
        old["hands"], ready if table.get("notes", {}).get("hands") == table["played"] else 0
    )
    score["cut_short"] = old["gone"] and old.get("missed", 0) > 0
    is_in_group = old.get("hidden") or old.get("moved_in_group") or not old.get("left_board")
    where = (
        {"type": "group", "hidden": old.get("hidden", "")} if is_in_group else {"type": "private"}
    )
    presence = "gone" if old["gone"] else "away" if old["stand_in"] else "here"
    seat["plans"] = dict.fromkeys(seat["plans"], True)
    return seat | {"position": position, "where": where, "presence": presence, "score": score}


def _hand(
    table: Json, hand: Json, seats: dict[int, Json], arrivals: dict[tuple[int, str], float | None]
) -> None:
    playing = [seats[player] for player in hand["players"]]
    hand["parts"] = [_take(seat, *_PART) | {"is_called": seat["told_closed"]} for seat in playing]
    hand["resting"] = [
        player
        for player, seat in seats.items()
        if seat not in playing and not seat["gone"] and seat.get("joined_after", 0) < table["dealt"]
    ]
    board = f"{table['id']}:board:{table['dealt']}"
    hand["boards_behind"] = sorted(
        {s["chat"] for s in playing if arrivals.get((s["chat"], board), 0) is None}
    )
    turns = []
    for turn in hand["turns"]:
        seat = seats[turn["player"]]
        slots = (
            (seat["player"], f"{table['id']}:hand:{table['dealt']}"),
            (seat["chat"], f"{table['id']}:hidden:{seat['player']}"),
            (seat["chat"], board),
        )
        times = [arrivals.get(slot, 0) for slot in slots]
        arrived_at = None if None in times else max(at or 0 for at in times)
        turns.append(_turn(table, seat, turn, arrived_at))
    hand["turns"] = turns


def _turn(table: Json, seat: Json, old: Json, arrived_at: float | None) -> Json:
    turn = _take(old, "player", "serial", "secret", "warned", "screen")
    turn |= {"asked_on": old.get("asked_on", 0), "shown_deadline": old["deadline_on"]}
    turn["downtime"], asked_at = old.get("lost", 0), old["asked_at"]
    stops = ["pause"] if table["paused"] else []
    if old["by_computer"]:
        clock = {"limit": table["turn"], "stops": [*stops, "prompt", "stand-in"]}
        return turn | {"clock": clock, "alarms": {"think": old["deadline"]}}
    marks = {"warn": old["warn_at"], "ring": old["ping_at"], "plan": old.get("planned_at")}
    alarms = {name: max(0, at - asked_at) for name, at in marks.items() if at is not None}
    since = asked_at if old["started"] else arrived_at
    if since is None:
        stops.append("prompt")
        turn["alarms"] = {"late": asked_at + _ASK_AGAIN_AFTER}
    elif arrived_at:
        turn["due_on"] = 0
    limit, since = old["deadline"] - asked_at, max(asked_at, since or 0)
    turn["clock"] = {"limit": limit, "stops": stops, "since": since, "alarms": alarms}
    if old["quiet"]:
        turn["quiet"] = old["zone"], old["quiet"]
    is_in_group = "ring" in alarms and "plan" not in alarms and table["turn"] < _SLOW_TURN
    turn["surface"] = ("hidden" if seat.get("hidden") else "board") if is_in_group else "private"
    return turn


def _renumber_boards(connection: sa.Connection, table: Json) -> None:
    """A board that waits as a prompt was numbered by the moves, and now is by the decisions."""
    hand = table["phase"].get("hand")
    if hand and hand["boards_behind"]:
        number = sum(seat["serial"] for seat in table["seats"] if seat["player"] in hand["players"])
        slot = f"{table['id']}:board:{table['dealt']}"
        renumber = sa.text("UPDATE outbox SET prompt = :number WHERE slot = :slot AND prompt > 0")
        connection.execute(renumber, {"number": number, "slot": slot})


def _take(document: Json, *names: str) -> Json:
    return {name: document.pop(name) for name in names if name in document}

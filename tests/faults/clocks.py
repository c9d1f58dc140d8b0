"""Holds each timeout against the time that its player really had."""

import math
from itertools import pairwise
from typing import NamedTuple

_SLACK = 0.5  # the clock is set by heartbeats
_HEARD_WITHIN = 2  # of a chat's reopening


class Timeout(NamedTuple):
    decision: str
    user: str
    asked: float
    at: float  # when its time was up. The timeout is stored once the platform has answered
    owed: float  # seconds with the prompt in sight
    board: str  # the state of the board that is also its prompt, if any is


def nobody_is_timed_out_unfairly(evidence):
    """Neither our backlog nor an outage may cost a player time. Refusing our messages may."""
    prompted, in_chat, readers = {}, {}, {sight.reader for sight in evidence.sights}
    for sight in evidence.sights:
        prompted.setdefault(sight.decision, sight.at)
        if sight.platform != "page":
            in_chat.setdefault(sight.decision, sight.at)
    for timeout in timeouts(evidence):
        if evidence.was_closed(timeout.user, timeout.asked - _HEARD_WITHIN, timeout.at):
            continue
        absences = [
            away
            for away in evidence.absences
            if away.subject == timeout.user and away.start < timeout.at and timeout.asked < away.end
        ]
        is_away = absences or timeout.user not in readers  # or a kill took their key from them
        if is_away and evidence.is_guest(timeout.user):  # who has no chat to take over
            continue
        outages = [o for o in evidence.outages if o.subject == evidence.platforms[timeout.user]]
        since = min(prompted.get(each, timeout.at) for each in (timeout.decision, timeout.board))
        taken_over = min(in_chat.get(each, math.inf) for each in (timeout.decision, timeout.board))
        # From when the page was left until the chat had the prompt. It is given back once.
        gaps = [
            away._replace(end=taken_over)
            for away in absences[:1]
            if since < away.start < taken_over < min(away.end, timeout.at)
        ]
        had = timeout.at - since - _covered([*outages, *gaps], since, timeout.at)
        if any(o.start + _SLACK < timeout.at < o.end for o in outages):
            yield f"{timeout} fell in an outage"
        elif had < timeout.owed - _SLACK:
            yield f"{timeout} came after {had:.1f} s with the prompt"


def timeouts(evidence):
    pressed = {press.data.rpartition("|")[0] for press in evidence.presses}
    for table_id, versions in evidence.histories.items():
        asked, was_up = {}, {}
        for before, after in pairwise(versions):
            old, new = _turns(before.table), _turns(after.table)
            for key, turn in new.items():
                if turn["is_up"] and not (key in old and old[key]["is_up"]):
                    was_up[key] = after.at
            for player, serial in new.keys() - old.keys():
                # A decision that follows the player's own move shares that one's time.
                share = 1 / 4 if (player, serial - 1) in old else 1
                asked[player, serial] = after.at, share * after.table["turn"]
            for player, serial in old.keys() - new.keys():
                decision = f"move|{table_id}|{player}|{serial}"
                if _ran_out(old[player, serial], before.table, after.table, decision in pressed):
                    since, owed = asked[player, serial]
                    user = evidence.addresses[player]
                    board = _board(before.table, evidence.platforms[user])
                    is_up = old[player, serial]["is_up"]
                    at = was_up[player, serial] if is_up else after.at
                    yield Timeout(decision, user, since, at, owed, board)


def _covered(periods, start, end):
    """The seconds between these that fall in any of the periods."""
    seconds = 0
    for period in sorted(periods, key=lambda period: period.start):
        first, last = max(start, period.start), min(end, period.end)
        if first < last:
            seconds, start = seconds + last - first, last
    return seconds


def _board(table, platform):
    state = f"all|{table['id']}|{table['dealt']}|{len(table['hand']['moves'])}|{platform}"
    return state if table["game_id"] == "dice" else ""


def _turns(table):
    return {(t["player"], t["serial"]): t for t in (table["hand"] or {}).get("turns", ())}


def _ran_out(turn, before, after, was_pressed):
    was, now = (
        next(s for s in t["seats"] if s["player"] == turn["player"]) for t in (before, after)
    )
    if not turn["secret"]:
        return now["misses"] > was["misses"]
    # A missed secret decision is not counted anywhere, but nothing else would have ended it.
    hand = after["hand"]
    mover = f"{before['hand']['players'].index(turn['player'])} "
    moves = hand["moves"][len(before["hand"]["moves"]) :] if hand else []
    has_moved = bool(moves) and moves[0].startswith(mover)
    return has_moved and not (was_pressed or turn["by_computer"] or now["gone"] or now["plans"])

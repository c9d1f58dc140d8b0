"""Votes to end, pause or resume a table, to void a hand, or to remove a player."""

from bot.tables import outages, seating, settling, standings
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events, Motion, Voted, news
from bot.tables.model import Table


def vote(table: Table, ctx: Context, person: int, motion: Motion, is_admin: bool) -> Events:
    """Count this person's vote, and carry the motion out if that decides it."""
    if motion.kind == "void" and table.hand is None:
        motion = Motion("end")
    _check(table, ctx, motion)
    if motion.kind == "resume" and table.paused == "unattended":  # any player ends that pause
        return seating.come_back(table, ctx, seating.seat_of(table, person))
    is_alone = not table.votes.get(motion.kind)
    if lacking := _count(table, ctx, person, motion, is_admin):
        return [Voted(person, motion, lacking)]
    return _carry_out(table, ctx, motion, person if is_alone and table.is_seated(person) else 0)


def readmit(table: Table, person: int, player: int, is_admin: bool) -> Events:
    """Let somebody who was removed sit down again."""
    if not _decides_alone(table, person, is_admin):
        raise Refused("not in charge", table, table.opener)
    if player not in table.kicked:
        raise Refused("decided")
    table.kicked.remove(player)
    return [news(table, "readmitted", player)]


def _decides_alone(table: Table, person: int, is_admin: bool) -> bool:
    return is_admin or (person == table.opener and table.is_seated(person))


def _check(table: Table, ctx: Context, motion: Motion) -> None:
    match motion.kind:
        case "pause" if table.paused:
            raise Refused("paused")
        case "end" | "pause" if table.closing:
            raise Refused("closing")
        case "pause" if table.in_lobby:
            raise Refused("no clock")
        case "resume" if not table.paused:
            raise Refused("not paused")
        case "kick" if table.is_playing(motion.player):
            if _is_present(table, ctx, motion.player) and not table.seat(motion.player).misses:
                raise Refused("is playing", table, motion.player)


def _is_present(table: Table, ctx: Context, player: int) -> bool:
    is_out_of_reach = (outages.down_for(ctx, player) or 0) >= outages.LONGEST_LIVE
    return table.seat(player).attends and not is_out_of_reach


def _could_gain(table: Table, ctx: Context, person: int, motion: Motion) -> bool:
    """Whether one who is playing would remove a rival, or stop while ahead."""
    if not (table.is_seated(person) and table.dealt):
        return False
    if motion.kind == "kick":
        rival = motion.player
        return rival != person and (rival < 0 or _is_present(table, ctx, rival))
    return motion.kind in ("end", "void") and standings.has_rivals(table, person)


def _needs_a_majority(table: Table, ctx: Context, person: int, motion: Motion) -> bool:
    if not (table.is_race and _could_gain(table, ctx, person, motion)):
        return False
    return motion.player > 0 if motion.kind == "kick" else person in standings.leaders(table)


def _count(table: Table, ctx: Context, person: int, motion: Motion, is_admin: bool) -> int:
    """How many more votes it takes. The opener or an admin decides alone, or else most people."""
    key = f"kick {motion.player}" if motion.kind == "kick" else motion.kind
    voters = _voters(table, ctx, person, motion)
    ayes = voters & {*table.votes.pop(key, []), person}
    is_in_charge = motion.kind != "void" and _decides_alone(table, person, is_admin)
    if not is_in_charge or _needs_a_majority(table, ctx, person, motion):
        if not table.is_seated(person):
            raise Refused("not a voter")
        # Half can resume, or a leader could sit out a duel behind a pause.
        needed = (len(voters) + 1) // 2 if motion.kind == "resume" else len(voters) // 2 + 1
        if len(ayes) < needed:
            table.votes[key] = sorted(ayes)
            return needed - len(ayes)
    if len(ayes) == 1 and _could_gain(table, ctx, person, motion):
        table.seat(person).score.cut_short = True
    return 0


def _voters(table: Table, ctx: Context, person: int, motion: Motion) -> set[int]:
    if motion.kind == "void":
        # Voiding cancels what others have won, so it is up to all who hold cards, present or not.
        voters = {player for player in table.current.players if player > 0} or {person}
        if person not in voters:
            raise Refused("holds no cards")
        return voters
    voters = {seat.player for seat in table.people if seat.attends}
    if motion.player in voters:  # who cannot block their own removal by being absent
        has_dozed = table.seat(motion.player).misses and not table.is_race
        if has_dozed or not _is_present(table, ctx, motion.player):
            voters.remove(motion.player)
    return voters | {person}


def _carry_out(table: Table, ctx: Context, motion: Motion, by: int) -> Events:
    match motion.kind:
        case "end" if table.hand:
            table.hand.is_last = True
            return [news(table, "closing"), *(seating.resume(table, ctx) if table.paused else ())]
        case "end" | "void":
            return settling.close(table, ctx)
        case "pause":
            return [*seating.pause(table, ctx, "asked", by), news(table, "paused")]
        case "resume":
            return [news(table, "resumed"), *seating.resume(table, ctx)]
        case "kick":
            return seating.stand_up(table, ctx, motion.player, kicked=True)

"""Who may end, pause or resume a table, or remove a player."""

from bot.strings import _
from bot.tables.work import OpenTable
from games.errors import Refusal


def votes_lacking(opened: OpenTable, motion: str, person: int, is_admin: bool) -> int:
    """Count this person's vote. The opener or an admin decides alone, or else most people do."""
    table = opened.table
    if is_admin or (person == table.opener and table.is_seated(person)):
        table.votes.pop(motion, None)
        return 0
    # Those for whom a computer stands in, or who are being removed as absent, cannot block.
    voters = {
        seat.player
        for seat in table.people
        if seat.attends and not (seat.misses and motion == f"kick {seat.player}")
    }
    return _count(opened, motion, person, voters | {person})


def votes_lacking_to_void(opened: OpenTable, person: int) -> int:
    """Voiding cancels what others have won, so it is up to all who hold cards, present or not."""
    voters = {player for player in opened.hand.players if player > 0} or {person}
    if person not in voters:
        raise Refusal(_("Only the people who hold cards in this hand can void it."))
    return _count(opened, "void", person, voters)


def _count(opened: OpenTable, motion: str, person: int, voters: set[int]) -> int:
    table = opened.table
    if not table.is_seated(person):
        raise Refusal(_("Only the people at the table can ask for that."))
    ayes = voters & {*table.votes.pop(motion, ()), person}
    lacking = max(0, len(voters) // 2 + 1 - len(ayes))
    if lacking:
        table.votes[motion] = sorted(ayes)
    return lacking

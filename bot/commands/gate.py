"""Turns away what would only be noise: a member's flood, and what piled up while we were away."""

from bot.chat import Command
from bot.commands.catalogue import CommandSpec
from bot.commands.reply import SILENCE, Reply, refusal
from bot.commands.request import Request
from bot.config import limits
from bot.manager.unit_of_work import UnitOfWork
from bot.store import outbox, seen
from bot.strings import _
from bot.tables.context import Availability
from games.errors import Refusal

FLOODING = refusal(_("I am still answering. Wait a little, then send it again."))

_STILL_WANTED = 600  # seconds


def is_flooding(work: UnitOfWork, platform: str, most: int = limits.WAITING_PER_PERSON) -> bool:
    if work.ctx.is_terminal or not work.ctx.policy.pacing:
        return False
    return outbox.waiting_from(work.tx, work.sender, platform) >= most


def check_other_platforms(request: Request) -> None:
    """A backlog on another platform refuses only the request that has just added to it."""
    work = request.work
    told = {m.platform for m in work.messages if m.priority == outbox.Priority.NEWS}
    for platform in () if work.moves else told - {request.event.place.platform}:
        is_up = work.ctx.platforms.get(platform, Availability()).down_at is None
        most = limits.WAITING_PER_PERSON if is_up else limits.WAITING_IN_AN_OUTAGE
        if is_flooding(work, platform, most):
            raise Refusal(
                _(
                    "Too many of your messages have yet to reach the table's other chats. Try "
                    "again when they have arrived."
                )
            )


def turn_away_late(request: Request, command: Command, spec: CommandSpec | None) -> Reply | None:
    """People repeat a command that gets no answer, and in the end go and do something else."""
    work, chat = request.work, request.chat.id
    if not command.sent_on:
        return None
    if work.wall - command.sent_on > _STILL_WANTED and not (spec and spec.lasting):
        if not seen.is_new(work.tx, f"away:{chat}", work.wall, _STILL_WANTED):
            return SILENCE
        return refusal(_("I was away, and am back now. Send that again if you still want it."))
    repeat = f"late:{work.sender}:{chat}:{command.name}:{command.text}"
    return None if seen.is_new(work.tx, repeat, work.wall, 60) else SILENCE

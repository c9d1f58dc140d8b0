"""One chat's waiting messages: which replaces which, and which goes next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from bot.messages.content import Content
from bot.messages.slots import table_in
from bot.store.outbox import Entry, Priority

# How long each kind gives way to newer prompts. The earliest due goes first: none waits for ever.
TARGET_DELAY = {Priority.PROMPT: 0, Priority.NEWS: 4, Priority.BOARD: 45, Priority.REST: 150}


@dataclass(eq=False)
class Job:
    entry: Entry
    order: int
    due: float
    rows: list[Entry]  # of the outbox, which stay until it is done
    stale: list[str] = field(default_factory=list)  # if any, the job is to delete these messages
    sent: list[str] = field(default_factory=list)  # the parts that have gone out so far
    must_post: bool = False  # an edit has turned out to be impossible
    failing_since: float | None = None
    bugs: int = 0

    @property
    def handle(self) -> str:
        """Of the hidden message that is to show it."""
        with suppress(ValueError):  # unreadable content fails alone, in its turn
            return Content.load(self.entry.content).hidden
        return ""


class ChatQueue:
    """Unless calls are `rationed`, it keeps the order of arrival."""

    def __init__(self, rationed: bool, finish: Callable[[list[Entry]], None]) -> None:
        self.jobs: list[Job] = []  # in order of arrival
        self._rationed, self._finish = rationed, finish

    def add(self, entry: Entry) -> None:
        due = entry.queued_at + TARGET_DELAY[Priority(entry.priority)] if self._rationed else 0
        job = Job(entry, entry.id, due, [entry])
        if earlier := self._in_slot(entry.slot):
            self.jobs[self.jobs.index(earlier)] = self._merge(earlier, job)
        else:
            self.jobs.append(job)

    def put_back(self, job: Job) -> None:
        """A job that was taken out for a call is not done. Something newer may have come since."""
        if not job.sent and not job.stale and (later := self._in_slot(job.entry.slot)):
            self.jobs.remove(later)
            job = self._merge(job, later)
        self.jobs.append(job)
        self.jobs.sort(key=lambda waiting: waiting.order)

    def delete_later(self, after: Job, messages: list[str], now: float) -> None:
        """Deleting can wait, as the buttons of an old message know that they are stale."""
        entry = after.entry._replace(slot="", priority=Priority.REST, sender=0)
        due = now + 2 * TARGET_DELAY[Priority.REST] if self._rationed else 0
        for message in messages:
            self.put_back(Job(entry, after.order, due, [], [message]))

    def most_urgent(self, jobs: list[Job], rank: Callable[[Job], float]) -> Job:
        return min(jobs, key=lambda job: (rank(job), job.order)) if self._rationed else jobs[0]

    def first_before(self, job: Job) -> Job:
        """The job, or one that it must not overtake, as a prompt does not overtake a settlement."""
        return next(other for other in self.jobs if other is job or _comes_first(other, job))

    def drop_outdated_by(self, job: Job) -> None:
        """Once a new hand's message has arrived, it is pointless to finish the last hand's."""
        if job.entry.action not in ("post", "update") or not job.entry.slot:
            return
        for old in (waiting for waiting in self.jobs if waiting.entry.slot):
            is_leftover = (old.entry.action, old.entry.priority) == ("keep", Priority.REST)
            if is_leftover and old.order < job.order and _same_table(old, job):
                old.entry = old.entry._replace(action="retract")

    def take_messages(self) -> list[Job]:
        """All but the checks, which are for the platform and not for this chat."""
        taken = [job for job in self.jobs if job.entry.action != "check"]
        self.jobs = [job for job in self.jobs if job.entry.action == "check"]
        return taken

    def _in_slot(self, slot: str) -> Job | None:
        return next((j for j in self.jobs if slot and j.entry.slot == slot and not j.sent), None)

    def _merge(self, earlier: Job, later: Job) -> Job:
        """The later takes the earlier's place, and with it the urgency and sound that it owed."""
        old, new = earlier.entry, later.entry
        is_answered = old.priority == Priority.PROMPT and old.prompt != new.prompt
        if not is_answered and new.action != "retract":
            later.due, later.failing_since = min(earlier.due, later.due), earlier.failing_since
            new = new._replace(priority=min(old.priority, new.priority))
            if old.action == "post" and new.action == "update":
                with suppress(ValueError):  # unreadable content fails alone, in its turn
                    new = new._replace(action="post", content=_as_loud_as(old.content, new.content))
        kept = []
        if new != later.entry:  # the rows that it owes these to stay, or a restart would lose them
            loud = [row for row in earlier.rows if row.action == "post"]
            kept = [min(earlier.rows, key=lambda row: row.priority), *loud[-1:]]
        self._finish([row for row in earlier.rows if row not in kept])
        later.entry, later.order, later.rows = new, earlier.order, kept + later.rows
        return later


def _comes_first(earlier: Job, job: Job) -> bool:
    """News keeps its order, but one member's requests do not hold up anything else."""
    old, new = earlier.entry, job.entry
    is_news = (
        old.priority == Priority.NEWS and old.action != "hide" and old.sender in (0, new.sender)
    )
    return is_news or bool(old.slot and old.slot == new.slot)


def _same_table(one: Job, other: Job) -> bool:
    return table_in(one.entry.slot) == table_in(other.entry.slot)


def _as_loud_as(earlier: str, stored: str) -> str:
    content = Content.load(stored)
    content.silent = Content.load(earlier).silent
    return content.dump()

"""Delivers one chat's queue, a call at a time, and deals with whatever the platform answers."""

import logging
import zlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.chat import (
    AttachmentRefused,
    ChatMoved,
    DeliveryError,
    MessageGone,
    Place,
    Platform,
    Rejected,
    SlowDown,
    ThreadClosed,
    Unreachable,
)
from bot.clock import Clock
from bot.config.limits import BUSY_FOR_FREE_CALLS
from bot.delivery.fitting import fit, fit_hidden
from bot.delivery.pace import ChatPace
from bot.delivery.queue import TARGET_DELAY, ChatQueue, Job
from bot.delivery.reach import Reach
from bot.delivery.receipts import Receipts, Report
from bot.delivery.scrolling import ScrollTracker
from bot.manager.unit_of_work import Worker
from bot.messages.content import NO_PICTURE, Content
from bot.messages.slots import player_in, surface_in, table_in
from bot.messages.stamps import stamp
from bot.monitoring import metrics
from bot.pictures.renderer import Renderer
from bot.store.outbox import Entry, Posted, Priority
from bot.tables.prompts import Receipt
from bot.tables.timeouts import Checked

_TOO_OLD_TO_RING = 120
_LOOK_AGAIN = 1  # at a call that is put off, as the load changes and other calls fall due
_LONGEST_BACK_OFF = 10
_GIVE_UP_AFTER = 600  # seconds of failure, while other chats are reached
_TRIES_AFTER_A_BUG = 3
_AHEAD = 10**6  # a free call holds up nothing, so it goes before any other

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    """What the senders of one platform share."""

    platform: Platform
    worker: Worker
    clock: Clock
    renderer: Renderer
    receipts: Receipts
    scrolling: ScrollTracker
    reach: Reach


class Call(NamedTuple):
    job: Job
    due: float
    wait: float  # for the chat's own limits
    is_free: bool  # it uses none of the platform's allowance
    changes_in: float = 0  # seconds, after which a more urgent call stops waiting


class ChatSender:
    def __init__(self, services: Services, pace: ChatPace, first: Entry) -> None:
        self._services, self._platform, self._pace = services, services.platform, pace
        self._chat_id, self._address = first.chat_id, first.place.chat
        self._queue = ChatQueue(self._platform.traits.is_rationed, self._finish)
        self._posted: dict[str, Posted | None] = {}
        self._failures = 0

    def add(self, entry: Entry) -> None:
        self._posted.setdefault(entry.slot, entry.posted)
        self._queue.add(entry)

    def next_call(self) -> Call | None:
        """A call that the chat's allowance holds back holds up none that does without it."""
        lanes: dict[bool, list[Job]] = {}
        for job in self._queue.jobs:
            lanes.setdefault(self._bypasses_chat(job), []).append(job)
        calls = sorted(map(self._next_among, lanes.values()), key=_soonest)
        if len(calls) > 1 and calls[1].due < calls[0].due:
            return calls[0]._replace(changes_in=calls[1].wait)
        return calls[0] if calls else None

    def take(self, call: Call) -> None:
        """From now on nothing merges with its job, until `make` has ended."""
        self._queue.jobs.remove(call.job)
        if not (call.is_free or call.job.stale or self._bypasses_chat(call.job)):
            self._pace.spend(call.job.entry)

    def _next_among(self, jobs: list[Job]) -> Call:
        queue, pace = self._queue, self._pace
        urgent = queue.most_urgent(jobs, self._rank)
        if self._is_free(urgent):
            wait = max(pace.held_for, min(self._cpu_wait(urgent), _LOOK_AGAIN))
            return Call(urgent, urgent.due, wait, is_free=True)
        if self._bypasses_chat(urgent):
            return Call(urgent, urgent.due, pace.held_for, is_free=False)
        job = queue.first_before(urgent)
        own_wait = 0 if job.stale else max(pace.wait(job.entry), pace.members_wait(job.entry))
        return Call(job, urgent.due, max(own_wait, pace.held_for), self._is_free(job))

    async def make(self, call: Call) -> None:
        job = call.job
        try:
            is_done, has_failed = await self._attempt(job, call), False
        except Exception as error:
            is_done, has_failed = self._on_error(job, error), True
        if is_done:
            self._end(job, has_failed)
        else:
            self._queue.put_back(job)

    def _end(self, job: Job, has_failed: bool) -> None:
        if job.entry.prompt and job.entry.priority == Priority.PROMPT:
            rows, receipt = [row.id for row in job.rows], self._receipt(job, has_failed)
            self._services.receipts.reports.append(Report(table_in(job.entry.slot), receipt, rows))
        else:
            self._finish(job.rows)

    async def _attempt(self, job: Job, call: Call) -> bool:
        """Make the job's next call. Returns whether that was its last."""
        if job.stale:
            return await self._delete(job, call.is_free)
        if job.entry.action == "hide":
            await self._show_hidden(job)
            return True
        if job.entry.action == "check":
            with self._services.reach.calling(self._chat_id):
                await self._platform.check()
            return True
        return await self._show(job, call)

    def _receipt(self, job: Job, has_failed: bool) -> Receipt | Checked:
        slot, number = job.entry.slot, job.entry.prompt
        if job.entry.action == "check":  # one that is given up must not hold its table for ever
            return Checked(self._chat_id, number, job.failing_since is not None and not has_failed)
        surface = surface_in(slot)
        is_unsure = surface in ("hidden", "call")
        outcome: Literal["shown", "sent", "refused"] = (
            "refused" if has_failed else "sent" if is_unsure else "shown"
        )
        owner = player_in(slot) if is_unsure else self._chat_id
        return Receipt(surface, owner, number, outcome)

    def _rank(self, job: Job) -> float:
        if self._is_free(job):
            return job.due + _AHEAD if self._cpu_wait(job) else job.due - _AHEAD
        if self._bypasses_chat(job):
            return job.due
        if self._pace.members_wait(job.entry):
            return float("inf")
        return job.due + self._pace.members_debt(job.entry)

    def _cpu_wait(self, job: Job) -> float:
        """A free call still costs CPU. The less is left, the longer a waiting hand is put off."""
        shortage = min(self._services.worker.cpu_share, 1) - BUSY_FOR_FREE_CALLS
        if shortage <= 0 or job.entry.priority < Priority.REST or job.stale:
            return 0
        start_at = job.due - TARGET_DELAY[Priority.REST] * (1 - shortage)
        return max(0, start_at - self._services.clock.now())

    def _is_free(self, job: Job) -> bool:
        if job.stale:
            return self._platform.is_free(job.stale[0])
        if job.entry.action == "hide":
            traits = self._platform.traits
            if traits.hidden_counts_in_group:  # one that is too late to open must waste nothing
                return self._platform.is_free(job.handle)
            return traits.hidden_is_free
        target = self._edit_target(job)
        return self._needs_no_call(job) or bool(target and self._platform.is_free(target))

    def _bypasses_chat(self, job: Job) -> bool:
        """Whether it is a hidden message that uses only the platform's overall allowance."""
        traits = self._platform.traits
        is_hidden = job.entry.action == "hide"
        return is_hidden and not (traits.hidden_is_free or traits.hidden_counts_in_group)

    def _needs_no_call(self, job: Job) -> bool:
        action = job.entry.action
        return action == "retract" or (action == "finish" and not self._old(job))

    def _old(self, job: Job) -> list[str]:
        """The messages that this one takes the place of."""
        if job.entry.action == "replace":
            return job.entry.slot.split()
        posted = self._posted[job.entry.slot]
        return posted.messages.split() if posted else []

    def _edit_target(self, job: Job) -> str:
        entry, old, services = job.entry, self._old(job), self._services
        if len(old) != 1 or job.must_post or entry.action == "post":
            return ""
        if entry.action == "update" and not entry.place.private:
            posted = self._posted[entry.slot]
            if posted and services.clock.now() - posted.posted_at > self._platform.traits.edits_for:
                return ""
            if services.scrolling.is_out_of_sight(self._place(job), entry.slot):
                return ""
        return old[0]

    def _place(self, job: Job) -> Place:
        return job.entry.place._replace(chat=self._address)

    async def _show(self, job: Job, call: Call) -> bool:
        entry, place, services = job.entry, self._place(job), self._services
        if self._needs_no_call(job):
            self._conclude(job, [])
            return True
        content, target = self._content(job), self._edit_target(job)
        now = services.clock.source.wall()
        messages = await fit(
            content, self._platform, services.renderer, now, editable=bool(entry.slot)
        )
        if target and len(messages) == 1:
            with services.reach.calling(self._chat_id):
                await self._platform.edit(place, target, messages[0])
            self._conclude(job, [target])
            return True
        job.must_post = True
        if call.is_free:  # that went for an edit
            return False
        part, digest = len(job.sent), zlib.crc32(entry.content.encode())
        key = f"{entry.id:x}.{part}.{digest:x}{services.worker.generation}"
        with services.reach.calling(self._chat_id):
            job.sent.append(await self._platform.send(place, messages[part], key))
        services.scrolling.count(place)
        if content.is_probe:
            services.receipts.opened.add((self._chat_id, place.thread))
        if len(job.sent) < len(messages):
            return False
        self._conclude(job, job.sent)
        return True

    async def _show_hidden(self, job: Job) -> None:
        services, content = self._services, self._content(job)
        now, place, message = services.clock.source.wall(), self._place(job), None
        if content.spans:
            message = await fit_hidden(content, self._platform, services.renderer, now)
        with services.reach.calling(self._chat_id):
            await self._platform.show_hidden(place, content.hidden, message)

    def _content(self, job: Job) -> Content:
        entry, content = job.entry, Content.load(job.entry.content)
        stands_in_for_edit = entry.action != "post" and bool(self._old(job))
        is_old = self._services.clock.now() - entry.queued_at > _TOO_OLD_TO_RING
        content.silent |= stands_in_for_edit or (is_old and entry.priority != Priority.PROMPT)
        if not self._pace.takes("picture"):
            content.picture = NO_PICTURE
        if not self._pace.takes("file"):
            content.file = None
        return stamp(content, self._services.worker.generation)

    async def _delete(self, job: Job, is_free: bool) -> bool:
        """Where one call deletes several messages, it takes all that wait."""
        most = 1 if is_free else self._platform.traits.deletes_per_call
        for other in [j for j in self._queue.jobs if j.stale][: most - len(job.stale)]:
            self._queue.jobs.remove(other)
            job.stale += other.stale
        with self._services.reach.calling(self._chat_id):
            await self._platform.delete(self._place(job), *job.stale)
        return True

    def _conclude(self, job: Job, messages: list[str]) -> None:
        """Note where the slot's message is now. It is stored together with the job's end."""
        entry, now, services = job.entry, self._services.clock.now(), self._services
        self._failures = 0
        self._queue.drop_outdated_by(job)
        self._queue.delete_later(job, [old for old in self._old(job) if old not in messages], now)
        if not entry.slot or entry.action == "replace":
            return
        if entry.action not in ("post", "update"):
            services.scrolling.forget(self._place(job), entry.slot)
            self._store_post(entry.slot, None)
        elif job.sent:
            services.scrolling.posted(self._place(job), entry.slot)
            self._store_post(entry.slot, Posted(" ".join(messages), now))

    def _store_post(self, slot: str, posted: Posted | None) -> None:
        if posted != self._posted[slot]:
            self._posted[slot] = self._services.receipts.posts[self._chat_id, slot] = posted

    def _on_error(self, job: Job, error: Exception) -> bool:
        """Returns whether the job is given up."""
        receipts, entry = self._services.receipts, job.entry
        match error:
            case SlowDown():
                metrics.REFUSED_CALLS.labels(self._platform.name).inc()
                self._pace.hold(error.seconds)
            case _ if job.stale:
                return True
            case ChatMoved() | MessageGone() | Rejected() | Unreachable() if entry.action == "hide":
                if entry.slot:
                    receipts.lost_hidden.add((entry.slot, job.handle))
                return True
            case MessageGone() if not job.must_post:
                job.must_post = True
            case ChatMoved():
                receipts.moved.append((self._place(job), error.chat))
                self._address, self._posted = error.chat, dict.fromkeys(self._posted)
                job.sent.clear()
            case Unreachable() if not entry.place.thread:
                receipts.closed_chats.add(self._chat_id)
                for waiting in self._queue.take_messages():
                    self._end(waiting, has_failed=True)
                return True
            case Unreachable() | ThreadClosed():
                receipts.closed_threads.add((self._chat_id, entry.place.thread))
                return True
            case Rejected():
                return not self._drop_attachment(job, error)
            case _:
                return self._back_off(job, error)
        return False

    def _drop_attachment(self, job: Job, error: Rejected) -> bool:
        """Returns whether there was one. The text says all that a picture does."""
        content = Content.load(job.entry.content)
        if isinstance(error, AttachmentRefused):
            self._pace.refuse("file" if content.file else "picture")
        else:
            metrics.ERRORS.labels("delivery").inc()
            log.error("a platform rejected a message", extra={"reason": str(error)})
        if not (content.picture or content.file):
            return False
        content.picture, content.file = NO_PICTURE, None
        job.entry, job.sent = job.entry._replace(content=content.dump()), []
        return True

    def _back_off(self, job: Job, error: Exception) -> bool:
        metrics.ERRORS.labels("delivery").inc()
        self._pace.hold(min(0.25 * 2 ** min(self._failures, 10), _LONGEST_BACK_OFF))
        self._failures += 1
        if not isinstance(error, DeliveryError):
            log.error("a message could not be delivered", exc_info=error)
            job.bugs += 1
        now = self._services.clock.now()
        if job.failing_since is None or self._is_platform_down():
            job.failing_since = now
        return job.bugs >= _TRIES_AFTER_A_BUG or now - job.failing_since > _GIVE_UP_AFTER

    def _is_platform_down(self) -> bool:
        known = self._services.worker.platforms.get(self._platform.name)
        return self._services.reach.is_lost or bool(known and known.down_at is not None)

    def _finish(self, rows: list[Entry]) -> None:
        self._services.receipts.finished += [row.id for row in rows]


def _soonest(call: Call) -> tuple[float, float, int]:
    return call.wait, call.due, call.job.order

"""What a worker does every second: keep the clock, show that it lives, and tidy up."""

from contextlib import suppress
from typing import NamedTuple

from bot.clock import Clock
from bot.store import outbox, seen, tables, workers
from bot.tables import settling
from bot.tables.work import BrokenTable, Surroundings, Work

DEAD_AFTER = 8  # seconds without a beat; more than the clock runs on without one
_STALE_REALM = 24 * 3600


class Pulse(NamedTuple):
    at: float
    was_known: bool  # False: the others gave this worker up, and its claims are void
    links: dict[str, str]


def beat(work: Work, clock: Clock) -> Pulse:
    tx, realm = work.tx, work.realm
    at = clock.agree(*workers.lock_clock(tx, realm))
    was_known = workers.beat(tx, realm, work.surroundings.worker, at, work.wall)
    for dead in workers.silent_since(tx, realm, at - DEAD_AFTER):
        sign_off(work, dead)
    seen.prune(tx, work.wall)
    return Pulse(at, was_known, workers.links(tx))


def sign_off(work: Work, worker: str) -> None:
    outbox.release(work.tx, worker)
    workers.remove(work.tx, worker)
    work.tx.notify(worker)


def clear_realm(work: Work, realm: str) -> None:
    """A terminal has ended: close its tables, and drop what it would have been told."""
    inside = Work(work.tx, work.moment, Surroundings(realm, "", work.policy))
    for table_id in tables.unclosed(work.tx, realm):
        with suppress(BrokenTable):
            if opened := inside.open(table_id):
                settling.close(opened)
    inside.save()
    outbox.empty(work.tx, realm)
    workers.remove_realm(work.tx, realm)


def clear_stale_realms(work: Work) -> None:
    for realm in workers.stale_realms(work.tx, work.wall - _STALE_REALM):
        clear_realm(work, realm)

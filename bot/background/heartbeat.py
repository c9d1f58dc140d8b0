"""What a worker does every second: keep the clock, say how its platforms are, and tidy up."""

from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple

from bot.clock import Clock
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import BrokenTable, UnitOfWork, Worker
from bot.store import outbox, platforms, seen, tables, workers
from bot.store.platforms import Shared
from bot.store.workers import About, Connection, Running
from bot.tables.context import Availability

# Seconds without a beat, and more than the clock runs on without one. It is shorter than
# `workers.SILENT_SECONDS`, as players wait for it, and a worker that returns loses nothing by it.
_TAKE_OVER_AFTER = 8
_STALE_NAMESPACE = 24 * 3600
_VERSION = version("paizhuo")  # read once: an upgrade may be installed while this one runs


class Heartbeat(NamedTuple):
    at: float
    was_known: bool  # False: the others gave this worker up, and may have sent its messages
    links: dict[str, str]
    platforms: dict[str, Shared]
    stop_on: float | None


def beat(work: UnitOfWork, clock: Clock, connections: Mapping[str, Connection]) -> Heartbeat:
    """`connections` has the platforms to which this worker has connected since it started."""
    tx, namespace, me = work.tx, work.namespace, work.worker.id
    at = clock.agree(*workers.lock_clock(tx, namespace))
    was_known, stop_on = workers.beat(
        tx, namespace, _as_stored(work.worker, work.wall), at, connections
    )
    workers.give_up_silent(tx, namespace, at - _TAKE_OVER_AFTER)
    seen.prune(tx, work.wall)
    links, alive = workers.links(tx), workers.connections(tx, namespace)
    stored, shared = platforms.read(tx, namespace), {}
    for name in links:
        serving = {worker: own[name] for worker, own in alive.items() if name in own}
        before = stored.get(name, Shared())
        sender = _sender(before.sender, me, serving)
        availability = _availability(before.availability, at, serving)
        is_as_before = (availability.down_at is None) == (before.availability.down_at is None)
        since_on = before.since_on if is_as_before and name in stored else work.wall
        shared[name] = Shared(sender, availability, since_on)
        if shared[name] != stored.get(name):
            platforms.save(tx, namespace, name, shared[name])
    up = [name for name, each in shared.items() if each.availability.down_at is None]
    tables.wake_waiting(tx, namespace, up, at)
    return Heartbeat(at, was_known, links, shared, stop_on)


def _as_stored(worker: Worker, wall: float) -> Running:
    about = About(_VERSION, worker.serves, worker.started_on, wall)
    return Running(worker.id, about, worker.stop_on)


def _sender(sender: str, me: str, serving: Mapping[str, Connection]) -> str:
    """One worker sends all of a platform's messages, so that one scheduler sees every call."""
    hearing = [worker for worker, connection in serving.items() if connection.hears]
    if sender not in serving:
        return me if me in serving else ""
    return hearing[0] if sender == me and hearing and me not in hearing else sender


def _availability(
    before: Availability, at: float, serving: Mapping[str, Connection]
) -> Availability:
    """Each worker may hear players of its own, so a platform is down if it is so for any."""
    load = max((connection.load for connection in serving.values()), default=0)
    if serving and all(c.hears and c.reaches for c in serving.values()):
        return Availability(None, before.lost_by(at), load)
    return Availability(at if before.down_at is None else before.down_at, before.lost, load)


def start_up(work: UnitOfWork) -> None:
    """A restart may have brought back the game, or the mended code, that a table waits for."""
    tables.retry_aside(work.tx, work.namespace, work.now)
    for namespace in workers.stale_namespaces(work.tx, work.wall - _STALE_NAMESPACE):
        clear_namespace(work, namespace)


def sign_off(work: UnitOfWork, clock: Clock) -> None:
    beat(work, clock, {})
    workers.remove(work.tx, work.worker.id)
    if work.namespace:
        clear_namespace(work, work.namespace)


def clear_namespace(work: UnitOfWork, namespace: str) -> None:
    """A terminal has ended: close its tables, and drop what it would have been told."""
    inside = UnitOfWork(work.tx, work.ctx.moment, Worker("", namespace, work.ctx.policy))
    for table_id in tables.unclosed(work.tx, namespace):
        with suppress(BrokenTable):
            TableManager(inside).close(table_id)
    inside.flush()
    outbox.empty(work.tx, namespace)
    workers.remove_namespace(work.tx, namespace)

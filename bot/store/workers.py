"""What running processes share: each namespace's clock, who is alive, and the platforms' links."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
import sqlalchemy
from sqlalchemy import delete, select, text, update

from bot.clock import BEAT
from bot.store.schema import LinkRow, NamespaceRow, PageRow, PlatformRow, WorkerRow, table_of
from bot.store.transaction import Transaction

_namespaces, _workers, _links = table_of(NamespaceRow), table_of(WorkerRow), table_of(LinkRow)
_r, _w = _namespaces.c, _workers.c
_GIVEN_UP = ""  # in the place of a worker's platforms

# Until it has been silent for this long, a worker that has not signed off counts as running.
SILENT_SECONDS = 30


class Connection(NamedTuple):
    """How one worker fares with one platform."""

    hears: bool
    reaches: bool
    load: float


class About(msgspec.Struct):
    """What a worker tells the operator of itself."""

    version: str = ""
    serves: tuple[str, ...] = ()  # the platforms that it has a token for
    started_on: float = 0
    beat_on: float = 0


class Running(NamedTuple):
    worker: str
    about: About
    stop_on: float | None


def is_alive(beat_on: float, wall: float) -> bool:
    return wall - beat_on < SILENT_SECONDS


def lock_clock(tx: Transaction, namespace: str) -> tuple[float, float]:
    """The namespace's time at its last heartbeat, and the Unix time of that beat."""
    new = tx.upsert(_namespaces).values(namespace=namespace, beat_at=0, beat_on=0)
    tx.execute(new.on_conflict_do_nothing())
    row = tx.execute(select(_namespaces).where(_r.namespace == namespace).with_for_update()).one()
    return row.beat_at, row.beat_on


def generation(tx: Transaction, namespace: str) -> str:
    return tx.execute(select(_r.generation).where(_r.namespace == namespace)).scalar() or ""


def read_clock(tx: Transaction, namespace: str, wall: float) -> float:
    """The namespace's time, for a process that is no worker."""
    row = tx.execute(select(_namespaces).where(_r.namespace == namespace)).first()
    if row is None:
        return 0
    age = wall - row.beat_on
    return float(row.beat_at + (age if 0 <= age <= 1.5 * BEAT else 0))


def beat(
    tx: Transaction, namespace: str, me: Running, at: float, own: Mapping[str, Connection]
) -> tuple[bool, float | None]:
    """Returns whether the worker was known, and by when it is to stop.

    One that was given up for dead has lost its claims.
    """
    on = me.about.beat_on
    tx.execute(update(_namespaces).where(_r.namespace == namespace).values(beat_at=at, beat_on=on))
    values = {
        "beat_at": at,
        "platforms": msgspec.json.encode(own).decode(),
        "about": msgspec.json.encode(me.about).decode(),
    }
    renewal = update(_workers).where(_w.worker == me.worker, _w.platforms != _GIVEN_UP)
    if known := tx.execute(renewal.values(values).returning(_w.stop_on)).first():
        return True, known.stop_on
    new = tx.upsert(_workers).values(
        worker=me.worker, namespace=namespace, stop_on=me.stop_on, **values
    )
    back = new.on_conflict_do_update(index_elements=_workers.primary_key, set_=values)
    return False, tx.execute(back.returning(_w.stop_on)).scalar()


def running(tx: Transaction, wall: float) -> list[Running]:
    """The chats' workers, the oldest first. One that was killed has a row until the next start."""
    rows = tx.execute(select(_w.worker, _w.about, _w.stop_on).where(_w.namespace == ""))
    found = [Running(r.worker, msgspec.json.decode(r.about, type=About), r.stop_on) for r in rows]
    alive = [each for each in found if is_alive(each.about.beat_on, wall)]
    return sorted(alive, key=lambda each: each.about.started_on)


def fresh_beats(connection: sqlalchemy.Connection, wall: float) -> dict[str, float]:
    """When each running worker last beat, terminals included. It reads any release's schema."""
    rows = connection.execute(text("SELECT * FROM workers")).mappings()
    beats = {
        row["worker"]: msgspec.json.decode(row.get("about") or "{}", type=About).beat_on
        for row in rows
    }
    return {worker: on for worker, on in beats.items() if is_alive(on, wall)}


def set_stop(tx: Transaction, on: float | None) -> None:
    """For the chats' workers that run now, and for none that starts later."""
    lock_clock(tx, "")  # in a heartbeat's order
    tx.execute(update(_workers).where(_w.namespace == "").values(stop_on=on))


def connections(tx: Transaction, namespace: str) -> dict[str, dict[str, Connection]]:
    """By worker, and then by platform."""
    trusted = _w.namespace == namespace, _w.platforms != _GIVEN_UP
    rows = tx.execute(select(_w.worker, _w.platforms).where(*trusted))
    return {worker: msgspec.json.decode(own, type=dict[str, Connection]) for worker, own in rows}


def give_up_silent(tx: Transaction, namespace: str, before: float) -> None:
    """Their rows stay until they no longer count as running, or they would seem signed off."""
    silent = _w.namespace == namespace, _w.beat_at < before
    if tx.execute(update(_workers).where(*silent).values(platforms=_GIVEN_UP)).rowcount:
        tx.execute(delete(_workers).where(*silent, _w.beat_at < before - SILENT_SECONDS))


def remove_others(tx: Transaction, namespace: str, platform: str, me: str) -> None:
    for worker, own in connections(tx, namespace).items():
        if worker != me and platform in own:
            remove(tx, worker)


def remove(tx: Transaction, worker: str) -> None:
    tx.execute(delete(_workers).where(_w.worker == worker))


def stale_namespaces(tx: Transaction, before: float) -> list[str]:
    return list(
        tx.execute(select(_r.namespace).where(_r.namespace != "", _r.beat_on < before)).scalars()
    )


def remove_namespace(tx: Transaction, namespace: str) -> None:
    for table in (_namespaces, _workers, table_of(PlatformRow), table_of(PageRow)):
        tx.execute(delete(table).where(table.c.namespace == namespace))


def links(tx: Transaction) -> dict[str, str]:
    return {row.platform: row.link for row in tx.execute(select(_links))}


def keep_link(tx: Transaction, platform: str, link: str) -> None:
    new = tx.upsert(_links).values(platform=platform, link=link)
    tx.execute(new.on_conflict_do_update(index_elements=_links.primary_key, set_={"link": link}))

"""`paizhuo drain` says that the host has stopped only once every worker has signed off."""

import asyncio
import json
import signal
import time
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.schema import WorkerRow
from tests.support.discord import DiscordStandIn
from tests.support.process import HostProcess
from tests.support.rows import add, everything, writing
from tests.support.telegram import TelegramStandIn

pytestmark = pytest.mark.slow


@pytest.fixture
async def workers(postgres_url, tmp_path):
    async with (
        TelegramStandIn() as telegram,
        DiscordStandIn() as discord,
        HostProcess(tmp_path / "first", telegram, database=postgres_url) as first,
        HostProcess(tmp_path / "second", discord, database=postgres_url) as second,
    ):
        yield first, second


def count(url, query):
    with closing(Database(url)) as database, database.engine.connect() as connection:
        return connection.exec_driver_sql(f"SELECT count(*) FROM {query}").scalar()


async def stall(worker):
    """Between transactions: a lock left held would use up some of the 30 s that a drain waits."""
    holders = """pg_stat_activity WHERE datname = current_database()
        AND state = 'idle in transaction' AND state_change < now() - interval '0.2 s'"""
    while True:
        worker.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(0.3)
        if not count(worker.database, holders):
            return
        worker.process.send_signal(signal.SIGCONT)
        await asyncio.sleep(0.2)


async def test_a_worker_that_stalls_and_is_given_up_is_still_waited_for(workers):
    first, second = workers
    await stall(second)
    while not count(first.database, "workers WHERE platforms = ''"):  # noqa: ASYNC110
        await asyncio.sleep(0.3)
    draining = asyncio.create_task(first.cli("drain"))
    assert await first.process.wait() == 0
    await asyncio.sleep(2)
    assert not draining.done()
    second.process.send_signal(signal.SIGCONT)
    status, printed, errors = await draining
    assert (status, "The host has stopped." in printed) == (0, True), errors
    assert await second.process.wait() == 0
    assert everything(first.database)["workers"] == []


def test_a_worker_that_stays_silent_fails_the_drain(paizhuo):
    with writing(url := "sqlite:///paizhuo.db") as connection:
        last_beat = time.time() - 26
        add(connection, WorkerRow, worker="w", about=json.dumps({"beat_on": last_beat}))
    done = paizhuo(url, "drain")
    assert (done.exit_code, "has stopped" in done.stdout) == (1, False)
    assert "silent for 30 s" in done.stderr and time.time() >= last_beat + 30

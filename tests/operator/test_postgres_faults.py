"""PostgreSQL as it is hosted: it fails over, restarts, and sits behind a pooler."""

import asyncio
import logging
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import text

from bot.store import tables
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.snapshot import snapshot
from bot.store.timeouts import call_timeout
from bot.store.transaction import Notice
from bot.store.writers import Writer
from tests.support.chat import World
from tests.support.discord import DiscordStandIn
from tests.support.players import Players, open_table, prompt_for, refereed_hands
from tests.support.process import SEEDED, HostProcess
from tests.support.relay import Relay
from tests.support.rows import everything
from tests.support.telegram import TelegramStandIn


async def test_the_host_outlives_silent_connections_and_obeys_sigterm(tmp_path, postgres_url):
    async with Relay(postgres_url) as relay, TelegramStandIn(flood_limits=False) as server:
        group, users = server.group("Friday"), [server.user("Mei"), server.user("Jon")]
        async with HostProcess(tmp_path, server, database=relay.url, program=SEEDED) as host:
            await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
            await server.until(lambda: all(map(prompt_for, users)))
            relay.go_silent()
            await users[0].command(group, "/help")
            await server.until(lambda: group.find("/rules"), 30)
            async with Players(server, users):
                await server.until(lambda: group.find(button="Rematch"))
            # New connections may have served the whole hand while one job still waits.
            await server.until(lambda: "the server has not answered" in host.log, 30)

            relay.go_silent(new_ones_too=True)
            assert await host.stop() == 0
    assert "Traceback" not in host.log


async def test_a_job_whose_commit_is_not_answered_is_not_run_again(postgres_url):
    async with Relay(postgres_url) as relay:
        with closing(Database(relay.url)) as database:
            await asyncio.to_thread(database.migrate)
            writer = Writer(database)
            relay.go_silent_after(b"COMMIT\0")
            with pytest.raises(StoreError, match="has not answered"):
                await writer.run(lambda tx: tables.add(tx, ""))
            assert await writer.run(lambda tx: tables.unclosed(tx, "")) == [1]
            await writer.close()


@pytest.mark.parametrize("cut_before", [None, b"S\0\0\0\4"], ids=["after it", "before its Sync"])
async def test_a_job_that_is_cut_off_in_a_batch_leaves_no_lock_behind(postgres_url, cut_before):
    def job(tx):
        tx.execute_each(
            text("UPDATE tables SET namespace = :namespace"), [{"namespace": "batch"}] * 2
        )

    async with Relay(postgres_url) as relay:
        with closing(Database(relay.url)) as database:
            await asyncio.to_thread(database.migrate)
            writer = Writer(database)
            await writer.run(lambda tx: tables.add(tx, ""))
            relay.go_silent_after(b"batch", cut_before)
            await writer.run(job)
            assert await writer.run(lambda tx: tables.unclosed(tx, "batch")) == [1]
            await writer.close()


@pytest.mark.parametrize("last_words", [b"BEGIN", b"DECLARE", b"FETCH", b"ROLLBACK"])
async def test_no_step_of_a_long_read_waits_for_ever(postgres_url, last_words):
    def read(database):
        with call_timeout(0.5), snapshot(database) as connection:
            relay.go_silent_after(last_words)
            connection.commit()
            rows = text("SELECT generate_series(1, 10)").execution_options(yield_per=3)
            connection.execute(rows).all()
            connection.rollback()

    async with Relay(postgres_url) as relay:
        with closing(Database(relay.url)) as database:
            await asyncio.to_thread(database.migrate)
            with pytest.raises(StoreError, match="has not answered"):
                await asyncio.wait_for(asyncio.to_thread(read, database), 30)


async def test_connections_that_the_server_ends_cost_no_job_and_log_no_traceback(
    postgres_url, caplog
):
    async def until_heard(sender):
        async with asyncio.timeout(30):
            while sender not in heard:
                await writer.run(lambda tx: tx.notify(Notice(sender, True, [])))
                await asyncio.sleep(0.05)

    heard = []
    with closing(Database(postgres_url)) as database:
        writer = Writer(database)
        writer.listen(lambda notice: heard.append(notice.worker))
        await until_heard("before")
        with psycopg.connect(postgres_url) as admin:
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid != pg_backend_pid()"
            )
        await until_heard("after")
        await writer.close()
    assert [r for r in caplog.records if r.exc_info or r.levelno >= logging.ERROR] == []


async def test_two_workers_play_a_table_behind_pgbouncer(tmp_path, pgbouncer_url):
    async with (
        TelegramStandIn(flood_limits=False) as telegram,
        DiscordStandIn(flood_limits=False) as discord,
        HostProcess(tmp_path / "1", telegram, database=pgbouncer_url, program=SEEDED) as one,
        HostProcess(tmp_path / "2", discord, database=pgbouncer_url, program=SEEDED) as two,
    ):
        discord.answer_seconds = 60
        group, mei, jon = telegram.group("Friday"), telegram.user("Mei"), discord.user("Jon")
        await mei.command(mei.dm, "/start")
        await mei.command(group, "/play shuiyu hands=2 turn=10m")
        await mei.command(group, "/invite")
        invitation = await telegram.until(lambda: group.find("/join "))
        await jon.command(jon.dm, f"/join {invitation.text.split('/join ')[1].split()[0]}")
        await jon.command(jon.dm, "/deal")
        async with Players(telegram, [mei]), Players(discord, [jon]):
            await telegram.until(lambda: group.find(button="Rematch"), 120)
        assert len(await refereed_hands(one)) == 2
        assert (await one.stop(), await two.stop()) == (0, 0)
    for log in one.log, two.log:
        assert "a connection pooler is in use" in log
        assert "Traceback" not in log and "the database failed" not in log


async def test_transfer_and_backup_work_through_pgbouncer(pgbouncer_url, paizhuo):
    async with World("sqlite:///source.db", pacing=False) as world:
        _group, *users = await world.table("wind hands=1")
        await world.play(users, world.records)
    assert paizhuo("sqlite:///source.db", "transfer", pgbouncer_url).exit_code == 0
    assert paizhuo(pgbouncer_url, "backup", "back.db").exit_code == 0
    assert paizhuo("sqlite:///new.db", "restore", "back.db").exit_code == 0
    assert paizhuo(pgbouncer_url, "restore", "back.db").exit_code == 2
    assert everything("sqlite:///new.db")["hands"] == everything("sqlite:///source.db")["hands"]

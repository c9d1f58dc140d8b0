"""Daily backups and pruning, on a clock that is moved by hand."""

import asyncio
import json
import stat
from contextlib import closing

import pytest

from bot.chat import Place
from bot.store.backup import take
from bot.store.database import Database
from bot.store.errors import StoreError
from tests.operator.test_old_databases import DUMPS, load
from tests.support.chat import World, scores_of
from tests.support.rows import everything

URL, DAY = "sqlite:///paizhuo.db", 24 * 3600
LEDGER = ("totals", "ratings", "figures")


async def pass_days(world, days, at_once=False):
    for seconds in [days * DAY] if at_once else [DAY] * days:
        await world.wait(seconds)
        await world.host.upkeep.do_what_is_due()
        await world.tick()


def rows(world, *names):
    stored = everything(world.url)
    return [stored[name] for name in names]


async def played_table(world, line="shuiyu hands=1", names=("Mei", "Jon")):
    group, *users = await world.table(line, names)
    await world.play(users, lambda: "is closed" in group.text)
    return group, *users


async def test_one_backup_a_day_is_taken_and_an_erased_person_leaves_with_the_last(database_url):
    def backups_with(name):
        return sum(name in path.read_bytes() for path in folder.iterdir())

    async with World(database_url, daily_backups=3) as world:
        folder = world.database.backups.path
        secret = await world.user("Rumpelstiltskin")
        await pass_days(world, 4)
        await world.restart()
        await world.host.upkeep.do_what_is_due()
        names = sorted(path.name for path in folder.iterdir())
        assert names == [f"daily-202703{day}-120000.db" for day in range(10, 13)]
        assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}

        await secret.say(secret, "/forget yes")
        await pass_days(world, 2)
        assert backups_with(b"Rumpelstiltskin") == 1
        await pass_days(world, 1)
        assert backups_with(b"Rumpelstiltskin") == 0


async def test_workers_on_two_machines_take_one_backup_a_day_between_them(
    postgres_url, tmp_path, monkeypatch, paizhuo
):
    worlds = []
    for machine in ("one", "two"):
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / machine))
        worlds.append(World(postgres_url, daily_backups=2))
    one, two = worlds
    two.time = one.time
    async with one, two:
        await asyncio.gather(*(world.host.upkeep.do_what_is_due() for world in worlds))
    (first,) = tmp_path.rglob("daily-*")
    idle, busy = (two, one) if first.is_relative_to(tmp_path / "one") else (one, two)
    for _ in range(2):  # now the other is always the quicker
        one.time.elapsed += DAY
        for world in idle, busy:
            async with world:
                await world.host.upkeep.do_what_is_due()
    kept = sorted(tmp_path.rglob("daily-*"))
    assert [path.parent for path in kept] == [idle.database.backups.path] * 2
    status = paizhuo(postgres_url, "status", "--json", XDG_DATA_HOME=str(tmp_path / "three"))
    assert json.loads(status.stdout)["last_backup"]["file"] == str(kept[-1])
    assert paizhuo(URL, "restore", kept[-1]).exit_code == 0


def blocked_folder(url):
    folder = Database(url).backups.path
    folder.parent.mkdir(exist_ok=True)
    folder.write_text("a file in the folder's place")
    return folder


async def test_a_failed_backup_is_told_once_and_tried_again(database_url):
    folder = blocked_folder(database_url)
    operator = Place("hidden", "boss", private=True)
    async with World(database_url, daily_backups=7, operator=operator) as world:
        await pass_days(world, 2)
        (told,) = [shown.text for shown in world.hidden.shown if shown.place == operator]
        assert "The daily backup" in told and "is a file, not a folder" in told
        folder.unlink()
        await world.wait(3600)
        await world.host.upkeep.do_what_is_due()
        assert world.database.backups.newest(check_again=True)


def test_backups_dated_by_a_wrong_clock_push_out_no_others():
    with closing(Database(URL)) as database:
        database.migrate()
        taken = [take(database, "daily", day * DAY) for day in (1, 2, 9000, 9001)]
    folder = database.backups
    folder.thin_out(2, now=2 * DAY)
    assert sorted(folder.path.iterdir()) == taken[:2]


async def test_no_migration_runs_without_a_backup_which_goes_after_a_month(database_url):
    load(DUMPS[0], database_url)
    before, folder = everything(database_url), blocked_folder(database_url)
    with closing(Database(database_url)) as old, pytest.raises(StoreError, match="not been upgr"):
        old.migrate()
    assert everything(database_url) == before

    folder.unlink()
    world, _twin = await asyncio.gather(*(asyncio.to_thread(World, database_url) for _ in range(2)))
    _twin.database.close()
    (backup,) = world.database.backups.kept("upgrade")
    assert everything(f"sqlite:///{backup.path}") == before
    world.time.start = backup.taken_on + 31 * DAY
    async with world:
        await world.host.upkeep.do_what_is_due()
    assert not backup.path.exists()


async def test_by_default_only_bookkeeping_goes(database_url):
    async with World(database_url, pacing=False) as world:
        await played_table(world)
        group, mei, _jon = await world.table("wind", deal=False)
        await mei.say(group, "/invite")
        await world.tamper(
            "INSERT INTO posted (chat_id, slot, messages, posted_at) VALUES (1, '1:hand:1', '7', 0)"
        )
        before = rows(world, "hands", "chat_hands", *LEDGER)
        await pass_days(world, 2)  # the first day's pass may come before the lobby has closed
        await pass_days(world, 3650, at_once=True)
        assert rows(world, "hands", "chat_hands", *LEDGER) == before
        assert rows(world, "seen", "posted", "invites", "outbox") == [[]] * 4
        assert world.sql("SELECT id FROM tables") == [(1,)]
        assert world.sql("SELECT count(*) FROM chats") == [(6,)]


async def test_retention_removes_old_tables_whole_and_the_scores_stay(database_url, paizhuo):
    async with World(database_url, pacing=False, retention_days=5) as world:
        group, mei, jon = await played_table(world, "wind hands=1")
        closing_message = group.with_button("Rematch")
        slow, *_players = await world.table("wind turn=7d")
        await pass_days(world, 4, at_once=True)
        assert len(world.records()) == 1
        await played_table(world)
        ledger, scores = rows(world, *LEDGER), await scores_of("Wind", mei, group)

        await pass_days(world, 2, at_once=True)
        assert [record["game"] for record in world.records()] == ["shuiyu"]
        assert world.sql("SELECT DISTINCT table_id FROM members ORDER BY 1") == [(2,), (3,)]
        assert world.sql("SELECT count(*) FROM chat_hands") == [(1,)]
        assert all(ledger) and rows(world, *LEDGER) == ledger
        assert await scores_of("Wind", mei, group) == scores
        assert "closed" not in slow.text
        assert paizhuo(database_url, "export").stdout.count("\n") == 1
        for button in closing_message.buttons:  # each is answered, and none fails
            assert await jon.press(closing_message, button)


async def test_retention_removes_only_chats_that_are_abandoned(database_url):
    def names():
        return sorted(name for (name,) in world.sql("SELECT name FROM chats"))

    async with World(database_url, pacing=False, retention_days=5) as world:
        quiet, mei, _jon = await played_table(world)
        left, ada, _bo = await played_table(world, names=("Ada", "Bo"))
        await ada.say(left, "/help", chat_title="Left")
        for gone in left, ada, mei:
            await world.host.chat_closed(gone.place)
        _once, regular = await world.user("Once"), await world.user("Regular")
        await regular.say(world.group(title="Never played"), "/help")
        await regular.say(world.group(title="Ruled"), "/settings changes=admins", is_admin=True)
        await pass_days(world, 4, at_once=True)
        assert len(names()) == 10
        await regular.say(regular, "/help")

        await pass_days(world, 4)
        assert names() == ["Bo", "Friday", "Jon", "Mei", "Regular", "Ruled"]
        assert "Mei" in await regular.say(quiet, "/scores")
        assert "Seats taken" in await ada.say(left, "/play shuiyu")

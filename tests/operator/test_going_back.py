"""After a restore, the chats have seen a future that the database has not."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import Database
from bot.tables.phases import Interlude
from tests.support.chat import World
from tests.support.installing import run
from tests.support.postgres import postgres_program
from tests.support.rows import add_hand, add_table, everything, writing

FIRST = "sqlite:///first.db"


async def go_back(world, paizhuo, url):
    await world.__aexit__(None, None, None)
    done = paizhuo(url, "restore", "backup.db")
    assert done.exit_code == 0, done.stderr
    world.url, world.database = url, Database(url)
    await world.__aenter__()


async def move(world, users):
    user = next(user for user in users if user.prompts and world.is_awaited(user))
    world.time.elapsed += 1
    await user.press(user.prompts[-1], user.prompts[-1].moves[0])


class Restorable(World):
    def is_awaited(self, user):
        [(person,)] = self.sql("SELECT id FROM chats WHERE address = :a", a=user.actor.user)
        return self.stored().turn_of(person) is not None


def buttons_sent(world):
    """Each button that names a table, as it ever was."""
    return [
        (shown, button)
        for shown in world.hidden.shown + world.open.shown
        for version in shown.versions
        for row in version.buttons
        for button in row
        if "|" in button.data and {"1", "2"} & set(button.data.split("~")[0].split("|")[1:3])
    ]


async def assert_all_are_dead(world, old_buttons, users):
    def tables():
        return [world.stored(table) for (table,) in world.sql("SELECT id FROM tables ORDER BY id")]

    before = tables()
    for shown, button in old_buttons:
        user = next((user for user in users if user.place == shown.place), users[0])
        assert "restored from a backup" in await user.press(shown, button), button
    assert old_buttons and tables() == before


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_a_hand_goes_back_says_so_and_plays_on(paizhuo, database_url, platform):
    async with Restorable(FIRST, pacing=False) as world:
        group, *users = await world.table(
            "wind hands=1 turn=10m", platform=getattr(world, platform)
        )
        await move(world, users)
        await world.wait(400)
        assert paizhuo(FIRST, "backup", "backup.db").exit_code == 0
        saved = world.stored().hand.moves
        awaited = next(filter(world.is_awaited, users))
        prompt = awaited.prompts[-1]
        used, still_good = prompt.moves[0], {button.data for button in prompt.buttons}
        await move(world, users)
        await move(world, users)
        old_buttons = [(s, b) for s, b in buttons_sent(world) if b.data not in still_good]

        await go_back(world, paizhuo, database_url)
        assert world.stored().hand.moves == saved
        assert group.text.count("went back") == 1
        assert all("Your cards" in user.messages[-1].text for user in users)
        await world.wait(400)
        assert world.stored().hand.moves == saved, "the turn has its full time again"
        await awaited.press(prompt, used)  # the backup has this decision open
        for _ in range(2):  # the same moves, so the same decision numbers and codes
            await assert_all_are_dead(world, old_buttons, users)
            await move(world, users)
        assert len(world.stored().hand.moves) == len(saved) + 3

        await world.restart()
        while not world.records():
            await move(world, users)
        assert group.text.count("went back") == 1


async def test_a_table_number_is_used_again_after_each_of_two_restores(paizhuo):
    async with World(FIRST, pacing=False) as world:
        await world.table("wind", deal=False)
        assert paizhuo(FIRST, "backup", "backup.db").exit_code == 0
        group, mei, jon = await world.table("shuiyu")
        for url in "sqlite:///second.db", "sqlite:///third.db":
            old_buttons = buttons_sent(world)
            await go_back(world, paizhuo, url)
            assert "#2" in await mei.say(group, "/play shuiyu")
            await assert_all_are_dead(world, old_buttons, [jon, mei])
            await jon.press(group.with_button("Join"), "Join")
            assert len(world.stored(2).seats) == 2


async def test_a_table_between_hands_can_go_on(paizhuo):
    async with World(FIRST) as world:
        group, *users = await world.table("shuiyu turn=1d")
        await world.play(users, world.records)
        assert isinstance(world.stored().phase, Interlude)
        assert paizhuo(FIRST, "backup", "backup.db").exit_code == 0
        await go_back(world, paizhuo, "sqlite:///second.db")
        await users[0].press(group.with_button("Next hand"), "Next hand")
        assert world.stored().dealt == 2


async def test_after_a_restore_the_next_deal_is_new_and_every_hand_can_be_checked(paizhuo):
    async with World(FIRST) as world:
        group, *users = await world.table("wind turn=1d hands=2")
        await world.play(users, world.records)
        assert paizhuo(FIRST, "backup", "backup.db").exit_code == 0
        await world.play(users, lambda: world.stored().closed)
        seen, published = world.records()[1]["hands"], world.stored().secret
        await go_back(world, paizhuo, "sqlite:///second.db")
        await world.play(users, lambda: world.stored().closed)
        assert world.records()[1]["hands"] != seen and world.stored().secret != published
        assert "All 2 deals follow" in await users[0].say(group, "/verify")
    Path("hands.jsonl").write_text(paizhuo("sqlite:///second.db", "export").stdout)
    assert paizhuo("sqlite:///second.db", "verify", "hands.jsonl").exit_code == 0


@pytest.mark.parametrize("has_served", [False, True])
async def test_a_backup_that_is_copied_into_place_is_known_for_one(paizhuo, has_served):
    async with World(FIRST) as world:
        group, *_users = await world.table("wind")
        assert paizhuo(FIRST, "backup", "backup.db").exit_code == 0
    shutil.copy("backup.db", "first.db")
    if has_served:  # release 0.1 plays on from a backup, and leaves its mark in it
        with closing(sqlite3.connect("first.db")) as connection:
            connection.execute("PRAGMA journal_mode=WAL")
    for _start in range(2):
        world.database.migrate()
        async with world:
            assert group.text.count("went back") == 1


@pytest.mark.parametrize("first_command", ["doctor", "status", "backup", "restore b.db"])
def test_a_killed_host_s_log_is_not_replayed_into_a_backup_copied_over_its_file(
    paizhuo, first_command
):
    with writing(FIRST) as connection:
        add_table(connection)
    paizhuo(FIRST, "backup", "b.db")
    with writing(FIRST) as connection:
        for number in range(50):
            add_hand(connection, 1, number)
        connection.commit()
        left = {path: path.read_bytes() for path in Path().glob("first.db-*")}
    for path, content in left.items():
        path.write_bytes(content)
    shutil.copy("b.db", "first.db")
    paizhuo(FIRST, *first_command.split())
    assert len(left) == 2 and everything(FIRST) == everything("sqlite:///b.db")


def test_the_log_of_a_backup_that_release_0_1_served_is_its_own(paizhuo):
    with writing(FIRST):
        paizhuo(FIRST, "backup", "b.db")
    with closing(sqlite3.connect("b.db")) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; INSERT INTO links VALUES ('a', 'b')")
        for suffix in ("", "-wal"):
            shutil.copy(f"b.db{suffix}", f"killed.db{suffix}")
    assert everything("sqlite:///killed.db")["links"] == [("a", "b")]


async def test_a_restore_by_postgresql_s_own_tools_is_noticed(postgres_url, second_postgres_url):
    async with World(postgres_url) as world:
        group, *_users = await world.table("wind")
    dump = run(postgres_program("pg_dump"), postgres_url)
    run(postgres_program("psql"), second_postgres_url, input=dump)
    for url, times in (postgres_url, 0), (second_postgres_url, 1), (second_postgres_url, 1):
        world.url, world.database = url, Database(url)
        world.database.migrate()
        async with world:
            assert group.text.count("went back") == times


async def test_a_transfer_is_no_restore(paizhuo):
    async with World(FIRST) as world:
        await world.table("wind")
    assert paizhuo(FIRST, "transfer", "sqlite:///second.db").exit_code == 0
    assert everything("sqlite:///second.db") == everything(FIRST)

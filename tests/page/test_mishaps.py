"""Pages that meet a fault at a bad moment, and keys that are tried beyond their use."""

import asyncio

import pytest

from bot.manager.table_manager import TableManager
from bot.store.errors import StoreError
from tests.page.test_keys import at_the_door
from tests.page.test_surface import NAMES, at_the_page, time_left
from tests.support.page import WorldPage, link_for, pages_of


async def test_a_restart_does_not_time_out_somebody_whose_page_has_yet_to_come_back(paged):
    _group, _user, page, _others = await at_the_page(paged)
    await paged.wait(time_left(paged) - 1)
    await paged.restart(downtime=60)
    await paged.wait(3)
    assert (await page.open()).turn and not paged.stored().hand.moves


async def test_a_page_whose_arrival_was_stored_but_not_answered_for_leaves_nothing(paged):
    group, mei, *_others = await paged.table("wind", NAMES)
    link, transactions = await link_for(mei, group), paged.host._transactions
    drawing = transactions.on_done

    def lose_the_answer():
        raise StoreError("the connection was lost as it committed")

    def at_the_end(work):
        has_arrived = any(seat.is_on_page for table in work.tables for seat in table.seats)
        return lose_the_answer if has_arrived else drawing(work)

    transactions.on_done, paged.is_strict = at_the_end, False
    page = WorldPage(paged, link)
    page.page = paged.host.pages.open(page.address, lambda: paged.host.pages.close(page.page))
    await page.send(type="enter", **page.entry)
    transactions.on_done = drawing
    assert paged.sql("SELECT * FROM pages")
    await paged.wait(3)
    assert not paged.sql("SELECT * FROM pages")
    assert not any(seat.is_on_page for seat in paged.stored().seats)


@pytest.mark.parametrize("steps", range(0, 12, 2))
async def test_a_page_that_closes_as_it_is_let_in_afresh_leaves_nothing(paged, steps):
    _group, _user, page, others = await at_the_page(paged)
    await page.set_visible(False)
    coming_back = asyncio.create_task(page.set_visible(True))
    for _ in range(steps):
        await asyncio.sleep(0)
    page.close()
    await coming_back
    await paged.wait(3)
    assert len(paged.sql("SELECT * FROM pages")) == len(others)
    assert sum(seat.is_on_page for seat in paged.stored().seats) == len(others)


async def test_watching_a_table_that_is_set_aside_does_not_bring_it_back(paged):
    group, *_users = await paged.table("wind", NAMES)
    public = group.with_button("Open the table").button("Open the table").app.url
    await WorldPage(paged, public).open()
    await paged.host._transactions.run(lambda w: TableManager(w).set_aside(1, lacks_game=False))
    await paged.wait(2)
    assert paged.sql("SELECT status FROM tables") == [("aside",)]


async def test_a_key_from_before_a_restore_opens_nothing(paged):
    """People's numbers are used again after one."""
    group, mei, *_others = await paged.table("wind", NAMES)
    link = await link_for(mei, group)
    await paged.tamper("UPDATE namespaces SET generation = 'b'")
    await paged.restart()
    assert "no longer works" in at_the_door(await WorldPage(paged, link).open())
    await mei.say(mei, "/hand")
    assert "no longer works" in at_the_door(await WorldPage(paged, link).open())
    renewed = mei.with_button("Open the table").button("Open the table").url
    assert (await WorldPage(paged, renewed).open()).hand


async def in_private(world, line):
    mei = await world.user("Mei")
    await mei.say(mei, line)
    link = mei.with_button("Open the table").button("Open the table").url
    return mei, await WorldPage(world, link).open()


async def test_a_move_that_names_a_game_opens_no_table_from_a_page(paged):
    _mei, page = await in_private(paged, "/play wind turn=1d")
    assert (await page.act("/move dice"))["done"]["is_refused"]
    assert paged.sql("SELECT count(*) FROM tables") == [(1,)]


async def test_a_move_from_a_page_is_not_taken_for_the_lesson_in_the_chat(paged):
    mei, page = await in_private(paged, "/play wind turn=1d")
    await page.press("Add computer")
    await page.press("Deal")
    await mei.say(mei, "/learn dice")
    await page.act("/move autoplay")
    assert paged.stored().seats[0].stand_in


async def test_a_key_reads_no_hand_of_another_table(paged):
    group, mei, jon = await paged.table("wind hands=1")
    await paged.play([mei, jon], paged.records)
    await mei.say(group, "/play shuiyu")
    [page] = await pages_of(group, mei)
    asking = ("/replay #1", "do|replay|1|", "count|1|1", "step|1|1|0|", "record|1", "review|1")
    for data in (*asking, "/verify #1", "rematch|1", "another|1|dice"):
        assert (await page.act(data))["done"].get("is_refused"), data

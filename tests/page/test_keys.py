"""Who gets in at the page, and what their key opens."""

import pytest

from bot.clock import DAY
from bot.config import limits
from bot.page import guests
from tests.support.page import WorldPage, invitation, link_for, pages_of, text_of

NAMES = ("Mei", "Jon", "Ada")


def at_the_door(page):
    assert page.screen["type"] == "door" and not any("seats" in frame for frame in page.frames[-1:])
    return text_of(*page.screen["lines"]) + page.screen.get("error", "")


async def rule(world, name, target):
    await world.tamper("INSERT INTO access VALUES (:name, :target, 0)", name=name, target=target)


async def test_a_key_that_has_been_changed_opens_nothing(paged):
    group, mei, _jon = await paged.table("shuiyu")
    await paged.table("shuiyu")
    table, person, chat, day, mac = (await link_for(mei, group)).rpartition("=")[2].split("-")
    for key in (
        f"2-{person}-{chat}-{day}-{mac}",
        f"{table}-{int(person) + 1}-{chat}-{day}-{mac}",
        f"{table}-{person}-{chat}-{int(day) + 9}-{mac}",
        f"{table}-{mac}",
        f"99-{mac}",
        f"{person}.{mac}",
        "\x00.\x00",
        "１-" + mac,
    ):
        assert "no longer works" in at_the_door(await WorldPage(paged, key=key).open()), key


async def test_a_key_expires_and_a_slow_tables_outlasts_its_turn(paged):
    group, mei, _jon = await paged.table("shuiyu turn=3d")
    link = await link_for(mei, group)
    await paged.restart(downtime=3.9 * DAY)
    assert (await WorldPage(paged, link).open()).hand
    await paged.restart(downtime=1.2 * DAY)
    assert "no longer works" in at_the_door(await WorldPage(paged, link).open())


async def test_a_key_dies_with_forget_even_in_an_open_page(paged):
    group, mei, *_others = await paged.table("wind", NAMES)
    link = await link_for(mei, group)
    page = await WorldPage(paged, link).open()
    await mei.say(mei, "/forget yes")
    assert "erased" in at_the_door(page)
    assert "erased" in at_the_door(await WorldPage(paged, link).open())


async def test_a_key_does_nothing_beyond_its_table(paged):
    group, mei, jon = await paged.table("shuiyu")
    [page] = await pages_of(group, mei)
    await mei.say(group, "/play dice endless")
    await jon.say(group, "/play wind endless")
    code = (await jon.say(group, "/invite #3")).partition("#j=")[2][:10]
    before = paged.sql("SELECT document FROM tables WHERE id > 1")
    for data in ("/leave #2", "do|addbot|2|", "/end #2", "/forget yes", "/play dice", "go 2"):
        assert (await page.act(data))["done"]["is_refused"], data
    await page.act(f"/join {code}")
    assert paged.sql("SELECT document FROM tables WHERE id > 1") == before


async def test_a_watcher_sees_the_table_and_can_only_read_the_rules(paged):
    group, mei, *_others = await paged.table("wind", NAMES)
    public = group.with_button("Open the table").button("Open the table").app.url
    page = await WorldPage(paged, public, locale="zh-CN").open()
    assert len(page.screen["seats"]) == 3 and not page.hand and not page.turn
    assert (await page.act(page.screen["menu"][0]["data"]))["sheet"]
    for data in ("/end", "/invite", "do|join|1|", "/scores", "prefs|language", "react|1|0"):
        assert (await page.act(data))["done"]["is_refused"], data
    assert (await WorldPage(paged, public, user=mei).open()).hand


async def test_somebody_in_the_group_watches_and_then_joins(paged):
    group, *_users = await paged.table("shuiyu", deal=False)
    [page] = await pages_of(group, await paged.user("Kim"))
    await page.press("Join")
    assert page.screen["seats"][0]["name"] == "Kim" and "Kim" in group.last("Seats taken").text


async def test_a_guest_sits_only_with_a_name_and_has_the_seat_tomorrow(paged):
    group, mei, _jon = await paged.table("shuiyu turn=2d")
    link, people = await invitation(mei, group), paged.sql("SELECT count(*) FROM chats")
    page = await WorldPage(paged, link).open()
    assert "Mei, Jon" in at_the_door(page)
    assert "Type a name" in at_the_door(await page.enter(name=" \u200b"))
    assert paged.sql("SELECT count(*) FROM chats") == people
    await page.enter(name="Li")
    await paged.settled()
    assert "Li joins" in group.text
    kept = page.entry["guest"]
    assert kept.partition(".")[2] not in str(paged.sql("SELECT * FROM chats"))
    for days in (1, 5):  # by when the invitation has expired
        await paged.restart(downtime=days * DAY)
        again = await WorldPage(paged, link, guest=kept).open()
        assert again.screen["type"] == "table" and again.control("Leave")
    await paged.restart(downtime=guests.KEPT_FOR)
    assert at_the_door(await WorldPage(paged, guest=kept).open())


async def test_a_guest_is_removed_like_anybody_and_can_erase_themselves(paged):
    group, mei, _jon = await paged.table("shuiyu", deal=False)
    link = await invitation(mei, group)
    page = await WorldPage(paged, link).open(name="Lily")
    await mei.say(group, "/kick Lily")
    assert page.screen["type"] == "home"
    again = await WorldPage(paged, link, guest=page.entry["guest"]).open(name="Lily")
    assert "You were removed" in at_the_door(again)
    await page.press("Erase me")
    assert "erased" in at_the_door(page) and "Lily" not in str(paged.sql("SELECT * FROM chats"))
    assert at_the_door(await WorldPage(paged, guest=page.entry["guest"]).open())


async def test_a_block_holds_at_the_door_and_in_an_open_page(paged):
    group, mei, *_others = await paged.table("shuiyu", NAMES)
    link = await link_for(mei, group)
    page = await WorldPage(paged, link).open()
    move = page.moves[0]
    await rule(paged, "blocked", f"hidden:{mei.actor.user}")
    assert (await page.act(move))["done"]["is_refused"] and not paged.stored().hand.moves
    assert "blocked you" in at_the_door(await WorldPage(paged, link).open())


@pytest.mark.parametrize(
    ("rules", "is_let_in"),
    [
        ([("blocked", "web:guests")], False),
        ([("allowed", "GROUP")], False),
        ([("allowed", "GROUP"), ("allowed", "web:guests")], True),
    ],
)
async def test_the_operator_decides_on_guests(paged, rules, is_let_in):
    group, mei, _jon = await paged.table("shuiyu", deal=False)
    link = await invitation(mei, group)
    for name, target in rules:
        await rule(paged, name, target.replace("GROUP", f"hidden:{group.place.chat}"))
    page = await WorldPage(paged, link).open(name="Li")
    assert len(paged.stored().seats) == 2 + is_let_in
    assert is_let_in or "no guests" in at_the_door(page)


async def test_one_address_brings_only_so_many_guests_a_minute(paged):
    group, mei, _jon = await paged.table("shuiyu", deal=False)
    link = await invitation(mei, group)
    for _ in range(limits.GUESTS_PER_MINUTE):
        (await WorldPage(paged, link).open(name="Li")).close()
    assert "Too many" in at_the_door(await WorldPage(paged, link).open(name="Li"))
    await paged.wait(61)
    assert "is full" in at_the_door(await WorldPage(paged, link).open(name="Li"))

"""One member cannot spoil a group's night, and its admins have the last word."""

import re

import pytest

from tests.support.chat import Room


@pytest.fixture(params=["hidden", "open"])
def platform(request, lite):
    return getattr(lite, request.param)


def open_tables(world):
    return [table for (table,) in world.sql("SELECT id FROM tables WHERE status = 'open'")]


def topic(group, thread):
    return Room(group.platform, group.place._replace(thread=thread), group.title)


async def code_from(user, room):
    return re.search(r"/join (\w{10})", await user.say(room, "/invite"))[1]


async def test_the_same_play_again_leads_to_the_open_lobby(lite, platform):
    group, mei, jon = await lite.table("wind", platform=platform, deal=False)
    for _ in range(21):
        assert "#1" in await mei.say(group, "/play wind endless")
    assert open_tables(lite) == [1]
    assert sum("Seats taken" in shown.text for shown in group.messages) == 1
    await jon.say(group, "/play wind")
    await mei.say(group, "/deal #1")
    await mei.say(group, "/play wind")
    assert open_tables(lite) == [1, 2, 3]


async def test_nobody_holds_more_than_three_unused_lobbies_in_a_group(lite, platform):
    group, mei, jon = await lite.table("wind", platform=platform, deal=False)
    for hands in (1, 2):
        await mei.say(group, f"/play wind hands={hands}")
    assert "3 tables here" in await mei.say(group, "/play shuiyu")
    await mei.say(mei, "/play shuiyu daily")
    code = re.search(r"/join (\w{10})", await mei.say(mei, "/invite #4"))[1]
    assert "3 tables here" in await mei.say(group, f"/join {code}")
    await jon.say(group, "/play shuiyu")
    await mei.say(group, "/deal #1")
    await mei.say(group, "/play shuiyu")
    assert sorted(open_tables(lite)) == [1, 2, 3, 4, 5, 6]


async def test_a_kicked_player_stays_out_until_let_back(lite, platform):
    group, mei, jon, ada = await lite.table("wind", ["Mei", "Jon", "Ada"], platform, deal=False)
    code = await code_from(mei, group)
    await mei.say(group, "/kick Jon")
    await mei.say(group, "/addbot")
    assert "You were removed" in await jon.press(group.with_button("Join"), "Join")
    for line in (f"/join {code}", f"/start j{code}"):
        assert "You were removed" in await jon.say(jon, line)
    for user in (jon, ada):
        assert "Only Mei or an admin" in await user.press(group.last("Jon was"), "Let them back")
    await mei.press(group.last("Jon was"), "Let them back")
    assert "Jon may join again" in group.text
    await jon.press(group.with_button("Join"), "Join")
    assert len(lite.stored().people) == 3


async def test_admins_keep_the_settings_to_themselves(lite, platform):
    group, mei, jon = await lite.table("wind", platform=platform, deal=False)
    assert "Only an admin" in await jon.say(group, "/settings changes=admins")
    await mei.say(group, "/settings changes=admins", is_admin=True)
    for change in ("language=zh", "rugao", "wind.base=10", "changes=anyone"):
        assert "Only admins change this" in await jon.say(group, f"/settings {change}")
    await jon.say(group, "/play")
    menus = jon if platform.traits.answers_directly else group
    await jon.press(menus.with_button("Changpai"), "Changpai")
    assert "Only admins change this" in await jon.press(menus.with_button("Remember"), "Remember")
    assert "Rugao" in await jon.say(group, "/play changpai rugao")
    assert "Rugao" not in await mei.say(group, "/play changpai")
    await jon.say(group, "/settings zone=Tokyo")
    assert "Tokyo" in await jon.say(jon, "/settings")
    assert "只有管理员" in await mei.say(group, "/settings 语言=中文", is_admin=True)


async def test_the_platform_is_asked_who_is_admin_only_when_it_matters(lite):
    group, mei, _jon = await lite.table("wind", platform=lite.open, deal=False)
    asked = []

    async def is_admin(_place, user):
        asked.append(user)
        return True

    lite.open.is_admin = is_admin
    await mei.say(group, "/settings pace=daily")
    await mei.press(group.last(), "For admins")
    assert asked == []
    await mei.press(group.last(), "Only admins")
    assert asked == [mei.actor.user]
    assert "Only admins change settings" in group.last().text


async def test_admins_choose_the_topics_where_tables_open(lite):
    group, mei, jon = await lite.table("wind", platform=lite.open, deal=False)
    await mei.say(group, "/end")
    closing, cards, news = group.last(), topic(group, "7"), topic(group, "8")
    await mei.say(cards, "/settings tables=here", is_admin=True)
    await jon.say(jon, "/play shuiyu")
    for line in ("/play", "/play wind", f"/join {await code_from(jon, jon)}"):
        assert "other channels or topics" in await jon.say(news, line)
    assert "other channels or topics" in await jon.press(closing, "Rematch")
    assert "Seats taken" in await jon.say(cards, "/play wind")
    await mei.say(news, "/settings tables=anywhere", is_admin=True)
    await mei.say(news, "/settings tables=not here", is_admin=True)
    assert "other channels or topics" in await jon.say(news, "/play wind")
    assert "Seats taken" in await jon.say(group, "/play wind")


async def test_on_a_server_the_admins_choices_hold_for_every_channel(world):
    cards, general = world.group(title="#cards"), world.group(title="#general")
    mei = await world.user("Mei")
    await mei.say(cards, "/settings tables=here changes=admins", is_admin=True, server="5")
    assert "Try: #cards" in await mei.say(general, "/play wind", server="5")
    assert "Only admins" in await mei.say(general, "/settings pace=daily", server="5")
    assert "Seats taken" in await mei.say(topic(cards, "9"), "/play wind", server="5")
    assert "Seats taken" in await mei.say(world.group(), "/play wind", server="6")


async def test_an_admin_sends_a_visiting_table_away(lite, platform):
    home, mei, _jon = await lite.table("wind", deal=False)
    guests = lite.group(platform)
    eve, admin = [await lite.user(name, platform) for name in ("Eve", "Admin")]
    await eve.say(guests, f"/join {await code_from(mei, home)}")
    await mei.say(home, "/deal")
    assert "Only the people at the table" in await admin.say(guests, "/end")
    assert "has left this chat" in await admin.say(guests, "/end", is_admin=True)
    assert "Waiting for" not in guests.text
    assert "no open table" in await admin.say(guests, "/table")
    assert "Waiting for Mei" in await eve.say(eve, "/table")


async def test_a_refused_change_of_settings_is_not_saved_in_part(world):
    group, mei = world.group(), await world.user("Mei")
    await mei.say(group, "/help")
    before = world.sql("SELECT preferences FROM chats ORDER BY id")
    line = "/settings changes=admins language=zh-Hant pictures=off pace=banana"
    assert "banana" in await mei.say(group, line, is_admin=True)
    assert mei.answer.refused
    assert world.sql("SELECT preferences FROM chats ORDER BY id") == before

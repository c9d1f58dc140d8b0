import re

from tests.support.chat import LINK, Shown


async def code_from(user, room):
    return re.search(r"/join (\w+)", await user.say(room, "/invite"))[1]


async def test_a_code_brings_the_table_to_any_chat_each_in_its_own_language(world):
    home, mei = await world.table("wind hands=1", ["Mei"], deal=False)
    code = await code_from(mei, home)
    assert f"{LINK}j{code}" in mei.last().text
    assert "join a server" in mei.last().text
    far, li = world.group(world.open), await world.user("Mei", world.open, "zh-CN")
    ada = await world.user("Ada", world.open, started=False)
    await li.say(far, f"/join {code[:5].lower()}-{code[5:]}")
    await ada.say(ada, f"/start j{code}")
    await mei.say(home, "/deal")
    await world.play([mei, li, ada], lambda: world.stored().closed)
    totals = [
        re.findall(r"(?:Mei \(2\)|Mei|Ada) -?\d+", room.messages[-2].text.splitlines()[-1])
        for room in (home, far, ada)
    ]
    assert len(totals[0]) == 3
    assert totals[0] == totals[1] == totals[2]
    assert "累计" in far.text
    assert "你的牌" in li.text
    assert "Tonight" in await mei.say(home, "/scores")
    assert "今晚" in await li.say(far, "/scores")


async def test_a_code_expires_and_can_be_withdrawn(world):
    home, mei = await world.table("wind daily", ["Mei"], deal=False)
    jon = await world.user("Jon")
    code = await code_from(mei, home)
    assert await code_from(mei, home) == code
    await mei.say(home, "/invite off")
    assert "withdrawn" in await jon.say(jon, f"/join {code}")
    code = await code_from(mei, home)
    await world.wait(3 * 86400 + 1)
    assert "expired" in await jon.say(jon, f"/join {code}")
    assert len(world.stored().seats) == 1


async def test_wrong_guesses_are_limited(world):
    home, mei = await world.table("wind", ["Mei"], deal=False)
    code, eve = await code_from(mei, home), await world.user("Eve")
    for n in range(5):
        await eve.say(eve, f"/join GUESS{n}")
    assert "Too many wrong codes" in await eve.say(eve, f"/join {code}")
    await world.wait(601)
    await eve.say(eve, f"/join {code}")
    assert len(world.stored().seats) == 2


async def test_a_chat_sees_only_the_tables_that_were_brought_to_it(world):
    home, mei, jon = await world.table("wind")
    await world.play([mei, jon], world.records)
    other, eve = world.group(), await world.user("Eve")
    for user in (eve, mei):
        for line in ("/table #1", "/join #1", "/replay #1", "/verify #1", "/end #1"):
            assert "no table #1 here" in await user.say(other, line)
    forged = Shown("0", other.place, home.with_button("Next hand").message, 0)
    assert "no table #1 here" in await eve.press(forged, "Next hand")
    assert other.ever == []


async def test_being_admin_of_an_invited_chat_gives_no_power_over_the_table(lite):
    home, mei, _jon = await lite.table("wind", deal=False)
    own, eve = lite.group(), await lite.user("Eve")
    await eve.say(own, f"/join {await code_from(mei, home)}")
    await eve.say(own, "/end", is_admin=True)
    assert not lite.stored().closed


async def test_a_seated_player_can_bring_the_table_to_a_group_of_theirs(lite):
    home, mei, _jon = await lite.table("wind")
    other = lite.group()
    assert "Waiting for Mei" in await mei.say(other, f"/join {await code_from(mei, home)}")


async def test_a_guest_who_was_removed_needs_a_code_to_come_back(lite):
    home, mei, _jon = await lite.table("wind", deal=False)
    eve = await lite.user("Eve")
    await eve.say(eve, f"/join {await code_from(mei, home)}")
    await mei.say(home, "/kick Eve")
    await mei.press(home.last("removed"), "Let them back")
    assert "/join CODE" in await eve.say(eve, "/join #1")


async def test_a_guest_chat_inherits_no_authority_and_counts_no_hand_without_its_players(lite):
    mei, jon, ada, admin = [await lite.user(name) for name in ("Mei", "Jon", "Ada", "Admin")]
    await mei.say(mei, "/play wind daily")
    code, guests = await code_from(mei, mei), lite.group()
    await jon.say(guests, f"/join {code}")
    await ada.say(ada, f"/join {code}")
    await mei.say(mei, "/leave")
    assert "Only the people at the table" in await admin.say(guests, "/kick Ada", is_admin=True)
    await jon.say(guests, "/leave")
    await ada.say(ada, "/addbot easy")
    await ada.say(ada, "/deal")
    await lite.play([ada], lite.records)
    assert "No hand has been finished" in await jon.say(guests, "/scores")


async def test_a_platform_that_nobody_serves_adds_no_advice(lite):
    group, mei, _jon = await lite.table("shuiyu", deal=False)
    await lite.tamper("UPDATE links SET link = 'https://chat.invalid/?start='")
    await lite.tamper("INSERT INTO links VALUES ('terminal', '')")
    await lite.tick()
    invitation = await mei.say(group, "/invite")
    assert "/join" in invitation and "cannot find the bot" not in invitation

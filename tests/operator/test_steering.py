"""What the operator does to a running host, as its players see it."""

import asyncio

import pytest

from bot.chat import Place
from bot.operating.steering import Steering
from bot.operating.targets import CannotDo
from bot.store.database import Database
from tests.support.chat import World
from tests.support.rows import everything


async def steer(world, name, whom):
    """Through a connection of its own, and on the world's clock."""

    def act():
        database = Database(world.url)
        try:
            steering = Steering(database, world.policy, world.time)
            given = steering.find(id_of(whom)) if hasattr(whom, "place") else whom
            return getattr(steering, name)(given.person.id if name == "erase" else given)
        finally:
            database.close()

    result = await asyncio.to_thread(act)
    await world.tick()
    return result


def id_of(room):
    return room.place if isinstance(room.place, str) else ":".join(room.place[:2])


class Id:
    def __init__(self, text):
        self.place = text


async def set_aside(world, user):
    sound = world.stored().dump()
    await world.tamper("UPDATE tables SET document = '{'")
    world.is_strict = False
    await user.press(user.prompts[-1], user.prompts[-1].moves[0])
    world.is_strict = True
    return sound


async def test_closing_voids_the_hand_and_tells_the_players(world):
    group, mei, _jon = await world.table("wind")
    prompt = mei.prompts[-1]
    move = prompt.moves[0]
    await steer(world, "close", 1)
    assert "Whoever runs this bot has closed it." in group.text
    assert "This hand is void." in mei.text
    assert "closed" in await mei.press(prompt, move)
    assert world.records() == []
    for table, words in ((1, "closed already"), (2, "no table 2")):
        with pytest.raises(CannotDo, match=words):
            await steer(world, "close", table)


async def test_a_table_that_cannot_be_read_is_closed_all_the_same(world):
    group, mei, jon = await world.table("wind")
    await set_aside(world, mei)
    await steer(world, "close", 1)
    assert all("has closed table #1" in room.text for room in (group, mei, jon))
    assert "closed" in await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    for command in ("/replay", "/verify #1", "/tables", "/play wind"):
        await mei.say(group, command)
    await world.restart()
    assert world.sql("SELECT status, document FROM tables WHERE id = 1") == [("dropped", "{")]


async def test_a_mended_table_is_retried_with_a_whole_turn(world):
    group, mei, jon = await world.table("wind turn=60s hands=1")
    with pytest.raises(CannotDo, match="not set aside"):
        await steer(world, "retry", 1)
    sound = await set_aside(world, mei)
    assert await steer(world, "retry", 1) == "DecodeError"
    await world.wait(600)
    await world.tamper("UPDATE tables SET document = :sound", sound=sound)
    assert await steer(world, "retry", 1) is None
    assert group.text.count("The table is back") == 1
    await world.wait(55)
    assert world.stored().hand.moves == []
    await world.play([mei, jon], world.records)


async def test_a_blocked_person_leaves_and_is_refused_until_unblocked(world):
    group, mei, jon = await world.table("wind")
    assert await steer(world, "block", jon) == 1
    assert "Jon has left" in group.text
    assert "has blocked you" in await jon.say(group, "/join")
    assert "has blocked you" in await jon.say(jon, "/play wind")
    await world.play([mei], world.records)
    assert await steer(world, "unblock", jon)
    await jon.say(group, "/join")
    assert len(world.stored().people) == 2


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_a_blocked_person_can_be_forgotten_and_stays_blocked(lite, platform):
    jon = await lite.user("Jon", getattr(lite, platform))
    await steer(lite, "block", jon)
    await jon.say(jon, "/forget")
    assert "erased" in await jon.press(jon.with_button("Erase me"), "Erase me")
    assert "has blocked you" in await jon.say(jon, "/help")
    assert lite.sql("SELECT name FROM chats") == [("",)]


async def test_a_blocked_group_loses_its_tables_and_hears_of_it_once(lite):
    elsewhere, ada = await lite.table("wind", ["Ada"], deal=False)
    code = (await ada.say(elsewhere, "/invite")).split("/join ")[1].split()[0]
    group, mei, _jon = await lite.table("wind", platform=lite.open)
    await mei.say(group, f"/join {code}")
    assert await steer(lite, "block", group) == 2
    assert lite.stored(2).closed
    assert [venue.private for venue in lite.stored(1).venues] == [False, True]
    assert "has blocked this chat" in await mei.say(group, "/play wind")
    assert await mei.say(group, "/play wind") == ""
    await lite.host.chat_moved("open", group.place.chat, "-100")
    group.place = group.place._replace(chat="-100")
    assert "has blocked this chat" in await mei.say(group, "/play wind")


async def test_a_server_is_blocked_with_all_its_channels(world):
    mei = await world.user("Mei")
    first, second, other = (world.group(server=server) for server in ("77", "77", "777"))
    for group in (first, other):
        await mei.say(group, "/play wind")
    assert await steer(world, "block", Id("hidden:77")) == 1
    assert "has blocked this chat" in await mei.say(second, "/play wind")
    assert [world.stored(n).closed for n in (1, 2)] == [True, False]


async def test_a_private_bot_keeps_to_its_groups_and_their_people(world):
    ours, theirs = world.group(world.open), world.group(world.open)
    mei, jon, eve = [await world.user(n, world.open, started=False) for n in ("Mei", "Jon", "Eve")]
    await mei.say(ours, "/help")
    await steer(world, "allow", ours)
    assert id_of(theirs) in await eve.say(theirs, "/play wind")
    assert id_of(eve) in await eve.say(eve, "/start")
    assert {name for (name,) in world.sql("SELECT name FROM chats")} == {"Mei", "Friday"}

    for user, line in ((mei, "/play wind hands=1"), (jon, "/join")):
        await user.say(ours, line)
        await user.say(user, "/settings pictures=off")
    code = (await mei.say(ours, "/invite")).split("/join ")[1].split()[0]
    await eve.say(eve, f"/join {code}")
    assert len(world.stored().people) == 2
    await mei.say(ours, "/deal")
    await world.play([mei, jon], world.records)
    assert "private" not in await jon.say(jon, "/scores")

    await steer(world, "allow", Id("open:1"))
    await steer(world, "disallow", ours)
    assert "This bot is private" in await jon.say(jon, "/play wind")


async def test_a_table_from_before_the_list_plays_on_and_no_other_opens(lite):
    group, mei, jon = await lite.table("wind hands=1")
    await steer(lite, "allow", Id("hidden:1"))
    assert "private" in await mei.say(group, "/play wind")
    assert "private" in await mei.say(mei, "/play wind")
    await lite.play([mei, jon], lite.records)
    assert "This bot is private" in await mei.say(group, "/help")


async def test_the_operator_is_always_let_in(tmp_path):
    operator = Place("hidden", "user-1-", private=True)
    async with World(f"sqlite:///{tmp_path}/paizhuo.db", operator=operator) as world:
        boss = await world.user("Boss", started=False)
        await steer(world, "allow", Id("hidden:1"))
        assert "Your cards" in await boss.say(boss, "/play wind")


async def test_erasing_is_forgetting(world):
    group, mei, jon = await world.table("wind")
    await steer(world, "erase", jon)
    assert [seat.player for seat in world.stored().people] == [world.stored().opener]
    await world.play([mei], world.records)
    assert "Jon" not in await mei.say(group, "/scores")
    assert not [row for row in world.sql("SELECT * FROM chats") if jon.actor.user in str(row)]


@pytest.mark.parametrize("how", ["forget", "erase", "block"])
@pytest.mark.parametrize("by_itself", [False, True])
async def test_a_table_that_comes_back_frees_the_seat_of_who_has_gone(lite, how, by_itself):
    _group, mei, jon, _ada = await lite.table("wind daily", ["Mei", "Jon", "Ada"])
    sound = await set_aside(lite, mei)
    await (jon.say(jon, "/forget yes") if how == "forget" else steer(lite, how, jon))
    heard = jon.all_said
    await lite.tamper("UPDATE tables SET document = :sound", sound=sound)
    await (lite.wait(3601) if by_itself else steer(lite, "retry", 1))
    assert [seat.gone for seat in lite.stored().seats] == [False, True, False]
    assert jon.all_said == heard


async def test_a_table_that_comes_back_to_a_blocked_group_closes_unheard(world):
    group, mei, _jon = await world.table("wind")
    sound = await set_aside(world, mei)
    await steer(world, "block", group)
    heard = group.all_said
    await world.tamper("UPDATE tables SET document = :sound", sound=sound)
    assert await steer(world, "retry", 1) is None
    assert world.stored().closed
    assert "This hand is void." in mei.text
    assert group.all_said == heard


async def test_erasing_reaches_the_account_id_in_a_table_that_cannot_be_loaded(world):
    world.open.hides = True
    group, mei, _jon = await world.table("wind", platform=world.open)
    await mei.press(group.with_button("My hand"), "My hand")
    await world.tamper("UPDATE tables SET document = replace(document, 'wind', 'gone')")
    await world.wait(120)
    assert world.sql("SELECT status FROM tables") == [("aside",)]
    await steer(world, "erase", mei)
    assert mei.actor.user not in repr(everything(world.url))
    await world.tamper("""UPDATE tables SET document = replace(document, ':"gone"', ':"wind"')""")
    assert await steer(world, "retry", 1) is None


@pytest.mark.parametrize("status", ["closed", "dropped"])
async def test_erasing_leaves_no_account_id_in_a_table_that_is_over(world, status):
    world.open.hides = True
    group, mei, _jon = await world.table("wind", platform=world.open)
    await mei.press(group.with_button("My hand"), "My hand")
    assert mei.actor.user in world.sql("SELECT document FROM tables")[0][0]
    if status == "dropped":
        await world.tamper("UPDATE tables SET document = replace(document, 'wind', 'gone')")
    await steer(world, "close", 1)
    assert world.sql("SELECT status FROM tables") == [(status,)]
    await steer(world, "erase", mei)
    assert mei.actor.user not in repr(everything(world.url))


async def test_whoever_asks_about_a_table_that_is_set_aside_is_told_so(world):
    group, mei, jon = await world.table("wind")
    await set_aside(world, mei)
    for line in ("/tables", "/leave", "/end", "/end #1", "/replay #1"):
        assert "Table #1 is set aside" in await jon.say(group, line)
    admin = await world.user("Ada")
    assert "Table #1 is set aside" in await admin.say(group, "/end", is_admin=True)


@pytest.mark.parametrize("server", ["", "77"])
async def test_a_blocked_group_hears_its_table_close_and_nothing_after(world, server):
    group, mei, jon = world.group(server=server), await world.user("Mei"), await world.user("Jon")
    await mei.say(group, "/pad Mei Jon Ada classic")
    await jon.say(group, "/play wind")
    await mei.say(group, "/nextgame")
    await steer(world, "block", Id("hidden:77") if server else group)
    assert "Whoever runs this bot has closed it." in group.text
    assert world.sql("SELECT * FROM next_game") == []
    heard = group.all_said
    await mei.say(mei, "/pad end")
    await mei.press(mei.with_button("Yes, end"), "Yes, end")
    assert '"ended"' in world.sql("SELECT document FROM pads")[0][0]
    assert group.all_said == heard


@pytest.mark.parametrize("pace", ["live", "daily"])
async def test_a_rematch_does_not_call_a_blocked_person(lite, pace):
    group, mei, jon = await lite.table(f"wind hands=1 {pace}")
    await lite.play([mei, jon], lite.records)
    await steer(lite, "block", jon)
    heard = jon.all_said
    said = await mei.press(group.with_button("Rematch"), "Rematch")
    assert "Seats taken" in said and "Jon" not in said
    assert jon.all_said == heard


async def test_a_listed_group_that_gets_a_new_id_still_lets_its_people_in(world):
    group, mei = world.group(world.open), await world.user("Mei", world.open)
    await mei.say(group, "/help")
    await steer(world, "allow", group)
    await mei.say(group, "/help")
    await world.host.chat_moved("open", group.place.chat, "-100")
    assert "not at any table" in await mei.say(mei, "/tables")


@pytest.mark.parametrize("line", ["/forget", "/forget yes"])
async def test_a_stranger_who_asks_to_be_forgotten_is_not_stored(lite, line):
    await steer(lite, "allow", Id("open:1"))
    eve = await lite.user("Eve", lite.open, started=False)
    assert "This bot is private" in await eve.say(eve, "/start")
    assert "nothing to erase" in await eve.say(eve, line)
    assert lite.sql("SELECT * FROM chats") == []


async def test_a_drain_ends_with_the_last_live_hand_and_the_next_start_deals(world):
    group, mei, jon = await world.table("wind")
    slow_group, *_ = await world.table("wind daily", ["Ada", "Bo"])
    lobby, eve = await world.table("wind", ["Eve"], computers=1, deal=False)
    assert await steer(world, "drain", 3600) == 1
    await steer(world, "drain", 3000)
    assert [room.text.count("restart soon") for room in (group, slow_group)] == [1, 0]
    assert "about to restart" in await eve.say(lobby, "/deal")
    assert "about to restart" in await eve.say(eve, "/play wind")
    assert not world.host.drained.is_set()
    await world.play([mei, jon], world.records)
    await world.wait(120)
    assert world.host.drained.is_set()
    assert world.stored().dealt == 1

    await world.restart()
    await world.wait(11)
    assert world.stored().dealt == 2
    assert not world.host.drained.is_set()


async def test_a_drain_can_be_called_off_and_has_a_time_limit(lite):
    await lite.table("wind turn=10m")
    await steer(lite, "drain", 60)
    await steer(lite, "drain", None)
    await lite.wait(90)
    await steer(lite, "drain", 60)
    await lite.wait(59)
    assert not lite.host.drained.is_set()
    await lite.wait(2)
    assert lite.host.drained.is_set()
